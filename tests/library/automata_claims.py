"""The claims about scenes with many states or twisted edges. `test_scenes.py` checks each text against them."""

from collections import Counter
from functools import cache
from itertools import islice, pairwise

from tests.library.claims import counted, heading, population_at, size, watch
from tests.library.measure import at_origin, bounds, census, later, motion, opened, pieces, start
from tests.support.circuits import HEAD, clock_loops, inputs, outputs, pulses
from tests.support.oracle import live
from tests.support.states import board_with, states_of

ALIVE = MARK = RED = 1
BLUE = 2
# An ant's state is one of these plus the way that it faces: up, right, down or left.
ANT_ON_BLANK, ANT_ON_MARK = 2, 6
WAYS = (0, -1), (1, 0), (0, 1), (-1, 0)


def given(scene):
    return states_of(opened(scene))


def history(scene):
    """The states of every generation, from generation 0."""
    board = opened(scene)
    while True:
        yield states_of(board)
        board.advance()


def in_a_list(numbers):
    *others, last = map(str, numbers)
    return f"{', '.join(others)} and {last}"


def interval(times):
    (gap,) = {after - before for before, after in pairwise(times)}
    return gap


@cache
def period_of(scene):
    """The first generation at which every cell has its first state again."""
    first, board = given(scene), opened(scene)
    for generation in range(1, 3000):
        board.advance()
        if board.population == len(first) and states_of(board) == first:
            return generation
    raise AssertionError("The scene does not repeat.")


def cycles(scene):
    watch(scene, 3 * period_of(scene), set().union(*islice(history(scene), period_of(scene))))
    return f"every {period_of(scene)} generations"


def loop_lengths(scene):
    return f"loops of {in_a_list(map(len, clock_loops(given(scene))))} cells"


def ticks(scene):
    times = pulses(given(scene), outputs(given(scene)), 150)
    return f"an electron every {in_a_list(map(interval, times))} generations"


def one_way(scene):
    circuit = given(scene)
    top, bottom = sorted(pieces(circuit), key=min)
    passed, stopped = pulses(circuit, outputs(circuit), 150)
    assert (inputs(circuit), interval(passed), stopped) == ((1, 1), len(clock_loops(circuit)[0]), [])
    forwards, backwards = ({(x, y) for x, y in wire if 12 <= x < 20} for wire in (top, bottom))
    assert at_origin(forwards) == at_origin({(-x, y) for x, y in backwards}) != at_origin(backwards)
    return (
        "1 way only. the top diode passes every electron, and the bottom 1, which is its mirror image, stops them all"
    )


def gate_clocks(scene):
    circuit = given(scene)
    periods = [interval(times) for times in pulses(circuit, [loop[-1] for loop in clock_loops(circuit)], 80)]
    assert periods == periods[:2] * 3
    return f"tick every {in_a_list(periods[:2])} generations"


def gates_answer(scene):
    """Every clock ticks at generation 0, and each gate's answers come a fixed time after the ticks."""
    circuit, span = given(scene), 144
    upper, lower = map(set, pulses(circuit, [loop[-1] for loop in clock_loops(circuit)[:2]], span))
    answers = pulses(circuit, outputs(circuit), 2 * span)
    for times, expected in zip(answers, (upper | lower, upper ^ lower, upper & lower), strict=True):
        delay = times[0] - min(expected)
        assert {time - delay for time in times if time - delay < span} == expected
    return "or answers any tick, xor a lone tick, and and 2 ticks at once"


def lamps_of(scene):
    """The tip of the middle prong of each fork, from the left."""
    bottom = bounds(start(scene)).bottom - 1
    return sorted(cell for cell in start(scene) if cell[1] == bottom)[1::3]


def lamp_values(scene):
    count = len(lamps_of(scene))
    return f"{count} forks are lamps worth {in_a_list(2**place for place in reversed(range(count)))}"


def counts(scene):
    """The lamps are read as the clock ticks, when the last carry has arrived."""
    lamps, period = lamps_of(scene), len(clock_loops(given(scene))[0])
    board, numbers = later(opened(scene), 10), []
    for _ in range(2 ** len(lamps) * 2):
        states = states_of(board)
        lit = [any(states[x, y - up] == HEAD for up in range(10)) for x, y in lamps]
        numbers.append(int("".join(str(int(is_lit)) for is_lit in lit), 2))
        board.advance(period)
    assert numbers == [*range(2 ** len(lamps))] * 2
    watch(scene, period * 2 ** len(lamps), start(scene))
    return f"from 0 to {max(numbers)} and start again, adding 1 every {period} generations"


def all_light_up(scene):
    assert len(clock_loops(given(scene))) == 1
    frames = islice(history(scene), period_of(scene))
    heads = Counter(cell for states in frames for cell, state in states.items() if state == HEAD)
    assert heads == Counter(start(scene))
    return "each cell lights up once"


def never_fires_twice(scene):
    for before, after in pairwise(islice(history(scene), 20)):
        assert ALIVE not in {after.get(cell) for cell in before}
    return "no cell stays alive from 1 generation to the next"


def two_ships(scene):
    """They miss each other for ever, because the whole board repeats."""
    states, found = given(scene), []
    for ship in sorted(pieces(states, reach=2), key=len):
        _, period, (dx, dy) = board_with({cell: states[cell] for cell in ship}, scene.rule).identify()
        pace = "generation" if period == 1 else f"{period} generations"
        found.append(f"{counted(max(abs(dx), abs(dy)), 'cell')} {heading(dx, dy)} every {pace}")
    watch(scene, period_of(scene))
    fast, slow = found
    return f"the fast ship moves {fast}, and the slow ship moves {slow}"


def gun_period(scene):
    """The first generation at which the gun is whole again, with more beside it."""
    gun = given(scene).items()
    return next(age for age, states in enumerate(islice(history(scene), 100)) if gun < states.items())


def shoots(scene):
    period = gun_period(scene)
    states = states_of(later(opened(scene), 50 * period))
    assert given(scene).items() < states.items()
    ship = min(pieces(states), key=min)
    kind, _, way = board_with({cell: states[cell] for cell in ship}, scene.rule).identify()
    assert (kind, len(states)) == ("spaceship", len(given(scene)) + 50 * len(ship))
    return f"stands still, and fires a ship of {len(ship)} cells to the {heading(*way)} every {period} generations"


def ant_walk(steps):
    """The plain rule: the ant's turns, its places, and the marks that it leaves."""
    marks, place, facing, turns, places = set(), (0, 0), 0, [], []
    for _ in range(steps):
        turns.append(-1 if place in marks else 1)
        marks ^= {place}
        facing = (facing + turns[-1]) % 4
        place = place[0] + WAYS[facing][0], place[1] + WAYS[facing][1]
        places.append(place)
    return turns, places, marks


def marks_in(states):
    return {cell for cell, state in states.items() if state == MARK or state >= ANT_ON_MARK}


def turns_and_flips(scene):
    assert given(scene) == {(0, 0): ANT_ON_BLANK}
    assert marks_in(states_of(later(opened(scene), 12000))) == ant_walk(12000)[2]
    return "turns right on a blank cell and left on a mark, and flips each"


def builds_a_highway(scene):
    """The highway begins with the first turn from which the turns repeat."""
    turns, places, _ = ant_walk(14000)
    period = next(lag for lag in range(1, 500) if turns[-1000:] == turns[-1000 - lag : -lag])
    begins = 1 + max(step for step in range(len(turns) - period) if turns[step] != turns[step + period])
    assert places[-1] != places[-1 - period]
    watch(scene, begins + 10 * period, places[: begins + 10 * period])
    return f"from generation {begins} it builds a highway, in a cycle of {period} steps"


def tidy_up(scene):
    assert not marks_in(given(scene))
    most = max(len(marks_in(states)) for states in islice(history(scene), period_of(scene)))
    return f"{len(given(scene))} ants make a mess of up to {most} marked cells"


def colours(scene):
    return f"life in {opened(scene).rule.states - 1} colours"


def even_sides(scene):
    (count,) = set(Counter(given(scene).values()).values())
    return f"each side starts with {count} cells"


def red_wins(scene):
    leads = []
    for states in islice(history(scene), 2000):
        tally = Counter(states.values())
        if not tally[BLUE]:
            break
        leads.append(tally[BLUE] - tally[RED])
    assert set(states_of(later(opened(scene), 5000)).values()) == {RED}
    watch(scene, len(leads))
    return f"blue gets {max(leads)} cells ahead, but the last blue cell is gone at generation {len(leads)}"


def fires_red(scene):
    period = gun_period(scene)
    gun, states = given(scene), states_of(later(opened(scene), 20 * period))
    fired = dict(states.items() - gun.items())
    assert gun.items() < states.items()
    assert [state for _, state in sorted(gun.items())] == sorted(gun.values())
    assert set(gun.values()) == {RED, BLUE}
    assert (census(set(fired)), set(fired.values())) == ({"glider": 20}, {RED})
    return f"blue on the right. yet it fires a red glider every {period} generations, and never a blue 1"


def comes_back_mirrored(scene):
    period, _, dy = motion(opened(scene))
    width, height = scene.size
    lap = period * height // abs(dy)
    assert live(later(opened(scene), lap)) == {(width - 1 - x, y) for x, y in start(scene)}
    assert at_origin(live(later(opened(scene), lap))) != at_origin(start(scene))
    return f"its mirror image at generation {lap}"


def comes_home(scene):
    watch(scene, period_of(scene))
    return f"home again at generation {period_of(scene)}"


def turns_at_edges(scene):
    """Between edges it is a glider, which heads another way after each crossing."""
    ways, was_inside, (width, height) = [], False, scene.size
    for states in islice(history(scene), period_of(scene)):
        is_inside = all(0 < x < width - 1 and 0 < y < height - 1 for x, y in states)
        if is_inside and not was_inside:
            ways.append(board_with(states, scene.rule).identify()[2])
        was_inside = is_inside
    assert len(ways) > 2
    assert all(before != after for before, after in pairwise(ways))
    return "turns at each edge"


CLAIMS = {
    "klein-loafer": [comes_back_mirrored, comes_home],
    "sphere-glider": [turns_at_edges, comes_home],
    "wireworld-clocks": [loop_lengths, ticks],
    "wireworld-diodes": [one_way],
    "wireworld-gates": [gate_clocks, gates_answer],
    "binary-counter": [lamp_values, counts],
    "running-lights": [all_light_up, cycles],
    "brain-ships": [two_ships],
    "brain-oscillator": [never_fires_twice, size, cycles],
    "brain-explosion": [size, population_at(100)],
    "star-wars-gun": [shoots],
    "ant-highway": [turns_and_flips, builds_a_highway],
    "tidy-ants": [tidy_up, cycles],
    "red-against-blue": [colours, even_sides, red_wins],
    "two-colour-gun": [fires_red],
}
