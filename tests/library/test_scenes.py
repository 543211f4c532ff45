"""Every scene does what its text says, in its view and at its speed.

A claim is a function that measures a scene with the engine and returns the words that say what it found. The text
must contain those words, and no number besides them.
"""

import re
from collections import Counter
from fractions import Fraction
from itertools import compress, pairwise, product
from math import comb, lcm
from string import ascii_uppercase

import pytest

from lifeboard.library.scenes import categories, scenes
from lifeboard.life.geometry import Rect
from tests.library import automata_claims
from tests.library.claims import counted, heading, population_at, size, view_of, watch
from tests.library.measure import (
    at_origin,
    board_with,
    bounds,
    census,
    fate,
    film,
    growth,
    later,
    motion,
    name_of,
    opened,
    pieces,
    start,
)
from tests.support.oracle import as_array, drawn, live, moved

SPEEDS = {0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1000, 2000, 4000, 8000, 16000}
GUN_PERIOD = 30
PUFFERS = {"first-puffer", "puffer-train", "blinker-puffer", "space-rake"}
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

every_scene = pytest.mark.parametrize("scene", scenes().values(), ids=scenes())


def listed(objects):
    words = [counted(count, name) for name, count in sorted(objects.items())]
    return re.sub(r"\b1 ", "a ", re.sub(r"\b1 (?=[aeiou])", "an ", " and ".join(words))) or "nothing"


def box(scene):
    rect = bounds(start(scene))
    return f"{rect.width} × {rect.height}"


def has(name):
    return lambda scene: listed({name: census(start(scene))[name]})


def still(scene):
    assert motion(opened(scene)) == (1, 0, 0)
    return "will never change"


def neighbours(scene):
    cells = start(scene)
    counts = {len(cells & drawn("### / #.# / ###", at=(x - 1, y - 1))) for x, y in cells}
    return " or ".join(map(str, sorted(counts))) + " neighbours"


def becomes_a_tub(scene):
    assert start(scene) - {(2, 0)} == start(scenes()["tub"])
    return "rub out the top right cell and you have a tub"


def mirrored(scene):
    for cells in film(opened(scene), 200):
        assert at_origin(cells) in (at_origin({(-x, y) for x, y in cells}), at_origin({(x, -y) for x, y in cells}))
    return "mirror each other"


def tumbles(scene):
    half_way = live(later(opened(scene), motion(opened(scene))[0] // 2))
    assert at_origin(half_way) == at_origin({(x, -y) for x, y in start(scene)})
    return "upside down"


def repeats(scene):
    period, dx, dy = motion(opened(scene))
    assert (dx, dy) == (0, 0)
    watch(scene, 3 * period, set().union(*film(opened(scene), period)))
    return f"every {period} generations"


def swells(scene):
    populations = [len(cells) for cells in film(opened(scene), motion(opened(scene))[0])]
    return f"between {min(populations)} and {max(populations)} cells"


def travels(scene):
    period, dx, dy = motion(opened(scene))
    assert 0 in (dx, dy) or abs(dx) == abs(dy)
    assert scene.edges == "wrap"
    assert live(later(opened(scene), period * lcm(*scene.size))) == start(scene)
    watch(scene, 10 * period)
    return f"{counted(max(abs(dx), abs(dy)), 'cell')} {heading(dx, dy)} every {period} generations"


def gains(scene):
    _, period, gain = growth(scene)
    watch(scene, 3 * period)
    return f"{gain} cells every {period} generations"


def makes(scene):
    board, period, _ = growth(scene)
    watch(scene, 3 * period)
    return f"{listed(census(live(later(board, period))) - census(live(board)))} every {period} generations"


def fires(scene):
    """A gun is whole again, where it began, whenever it has fired twice."""
    twice = 2 * growth(scene)[1]
    assert start(scene) < live(later(opened(scene), twice))
    watch(scene, twice, live(later(opened(scene), twice)))
    return makes(scene)


def endless(scene):
    populations = [later(opened(scene), generations).population for generations in (0, 2000, 8000, 32000)]
    assert all(after > 2 * before for before, after in pairwise(populations))
    return "for ever"


def fills_the_plane(scene):
    middle = Rect(-100, -100, 200, 200)
    inside = [(x, y) for x, y in later(opened(scene), 500).cells().tolist() if middle.holds(Rect(x, y, 1, 1))]
    assert len(inside) == middle.width * middle.height // 2
    assert len({x % 2 for x, _ in inside}) == 1
    assert later(opened(scene), 4000).population > 3.8 * later(opened(scene), 2000).population
    return "stripes"


def settles(scene):
    watch(scene, fate(scene).lifespan, fate(scene).ash)
    return f"at generation {fate(scene).lifespan}"


def ends_with(scene):
    return counted(len(fate(scene).cells), "cell")


def escapes(scene):
    ships = census(fate(scene).cells - fate(scene).ash)
    assert ships
    return listed(ships)


def leaves(scene):
    watch(scene, fate(scene).lifespan, fate(scene).cells)
    return f"leaves {listed(census(fate(scene).cells))}"


def flies_off(scene):
    _, dx, dy = motion(board_with(scene, fate(scene).cells))
    return f"flies {heading(dx, dy)}"


def eats(scene):
    lifespan, cells, ash = fate(scene)
    assert set() < ash == cells < start(scene)
    watch(scene, lifespan, ash)
    return f"eats {listed(census(start(scene) - ash))}"


def catches_a_boat(scene):
    snake = fate(scene).ash
    assert any(cells > snake and census(cells - snake)["boat"] for cells in film(opened(scene), fate(scene).lifespan))
    return "into a boat"


def copies_at(generation):
    def claim(scene):
        cells, original = live(later(opened(scene), generation)), at_origin(start(scene))
        watch(scene, generation, cells)
        corners = {(x - min(original)[0], y - min(original)[1]) for x, y in cells}
        copies = [copy for corner in corners if (copy := moved(original, *corner)) <= cells]
        assert set().union(*copies) == cells
        assert len(copies) * len(original) == len(cells)
        return f"{len(copies)} copies at generation {generation}"

    return claim


def none_survive(scene):
    assert not any(before & after for before, after in pairwise(film(opened(scene), 60)))
    return "every live cell dies"


def all_survive(scene):
    assert all(before < after for before, after in pairwise(film(opened(scene), 60)))
    return "no cell ever dies"


def stays_negative(scene):
    width, height = scene.size
    everywhere = set(product(range(width), range(height)))
    for cells in film(opened(scene), 200):
        assert {((x + width // 2) % width, y) for x, y in cells} == everywhere - cells
    return "the right half is always the negative of the left"


def gate_parts(scene):
    """The switches are the top eaters, from left to right, and the output is the lowest eater."""
    eaters = sorted((piece for piece in pieces(start(scene)) if name_of(piece) == "eater"), key=min)
    rows = [bounds(eater).y for eater in eaters]
    assert rows.count(max(rows)) == 1
    return [eater for eater, y in zip(eaters, rows, strict=True) if y == min(rows)], eaters[rows.index(max(rows))]


def is_fed(scene, rubbed_out, at_generation):
    """Whether gliders reach the output, once the gate has answered. It must then run on without litter."""
    board, (_, output) = later(opened(scene), at_generation), gate_parts(scene)
    board.paint(as_array(set().union(*rubbed_out)), alive=False)
    answered = 14 * GUN_PERIOD
    board.advance(answered)
    watch(scene, answered, live(board))
    assert live(later(board, GUN_PERIOD)) == live(later(board, 200 * GUN_PERIOD)) == live(board)
    x, y, width, height = bounds(output)
    around = set(product(range(x - 2, x + width + 2), range(y - 2, y + height + 2)))
    sights = [cells & around for cells in film(board, GUN_PERIOD)]
    assert any(output <= cells for cells in sights)
    return any(cells != output for cells in sights)


def truth_table(scene):
    switches, _ = gate_parts(scene)
    inputs = list(product((False, True), repeat=len(switches)))
    table = tuple(is_fed(scene, compress(switches, on), 0) for on in inputs)
    return {
        (True, False): "gliders reach the lowest eater only while the input is off",
        (False, False, False, True): "gliders reach the lowest eater only when both inputs are on",
        (False, True, True, True): "gliders reach the lowest eater when either input is on, or both",
    }[table]


def switches(scene):
    """The switches work whenever they are rubbed out, even in the middle of a meal."""
    eaters, _ = gate_parts(scene)
    assert len({is_fed(scene, eaters, generation) for generation in range(GUN_PERIOD)}) == 1
    return "rub out the top eater" if len(eaters) == 1 else f"rub out either of the {len(eaters)} top eaters"


def glider_in(scene):
    return next(piece for piece in pieces(start(scene)) if name_of(piece) == "glider")


def reflects(scene):
    glider = glider_in(scene)
    mirror, cells = start(scene) - glider, live(later(opened(scene), 240))
    assert mirror < cells
    assert name_of(cells - mirror) == "glider"
    (_, *way_in), (_, *way_out) = (motion(board_with(scene, one)) for one in (glider, cells - mirror))
    assert way_in[0] * way_out[0] + way_in[1] * way_out[1] == 0
    return "turns a glider through a right angle"


def recovers(scene):
    """The least gap between two gliders at which, and at every wider one, both are reflected."""
    glider = glider_in(scene)
    mirror, (_, dx, dy) = start(scene) - glider, motion(board_with(scene, glider))

    def reflects_both(gap):
        second = live(later(board_with(scene, moved(glider, -30 * dx, -30 * dy)), 120 - gap))
        cells = live(later(board_with(scene, start(scene) | second), 400))
        return mirror < cells and census(cells - mirror) == {"glider": 2}

    return f"after {next(gap for gap in range(100, 14, -1) if not reflects_both(gap)) + 1} generations"


def conducts(scene):
    herschel = next(piece for piece in pieces(start(scene)) if at_origin(piece) == start(scenes()["herschel"]))
    turned = at_origin({(-y, x) for x, y in herschel})
    frames = enumerate(film(opened(scene), 100))
    generation = next(at for at, cells in frames if turned in map(at_origin, pieces(cells)))
    assert any(start(scene) - herschel < cells for cells in film(later(opened(scene), generation), 20))
    return f"round a corner in {generation} generations"


def follows_its_number(scene):
    number, row, cells = int(scene.rule[1:]), {0}, set()
    for y in range(65):
        cells |= {(x, y) for x in row}
        row = {x for x in range(-70, 70) if number >> 4 * (x - 1 in row) + 2 * (x in row) + (x + 1 in row) & 1}
    assert live(later(opened(scene), 64)) == cells
    watch(scene, 64, cells)
    return f"rule {number}"


def is_pascals_triangle(scene):
    odd = {(2 * k - y, y) for y in range(65) for k in range(y + 1) if comb(y, k) % 2}
    assert live(later(opened(scene), 64)) == odd
    return "a live cell for each odd number"


def grows_left(scene):
    assert later(opened(scene), 200).bounds == (-200, 0, 201, 201)
    return "only to the left"


def tosses_a_coin(scene):
    cells = live(later(opened(scene), 400))
    runs = Counter(tuple((0, y + down) in cells for down in range(3)) for y in range(398))
    assert len(runs) == 8
    assert all(30 < count < 70 for count in runs.values())
    return "the tossing of a coin"


CLAIMS = {
    "snark": [reflects, recovers],
    "buckaroo": [reflects],
    "herschel": [size, settles, escapes],
    "r64": [has("block"), conducts],
    "rule-30": [follows_its_number, tosses_a_coin],
    "rule-90": [follows_its_number, is_pascals_triangle],
    "rule-110": [follows_its_number, grows_left],
    "block tub pond": [size, neighbours, still],
    "beehive loaf snake eater": [size, still],
    "boat": [size, still, becomes_a_tub],
    "blinker toad clock pinwheel octagon figure-eight koks-galaxy pentadecathlon": [repeats],
    "tumbler": [repeats, tumbles],
    "beacon pulsar": [repeats, swells],
    "queen-bee-shuttle twin-bees-shuttle": [repeats, has("block")],
    "glider lightweight-spaceship middleweight-spaceship heavyweight-spaceship loafer": [size, travels],
    "copperhead canada-goose schick-engine bomber bug tiny-ship": [travels],
    "snowflake": [population_at(27)],
    "weekender": [travels, mirrored],
    "gosper-glider-gun simkin-glider-gun new-gun bi-gun": [fires],
    "duelling-guns gun-and-eater glider-relay": [repeats],
    "r-pentomino acorn rabbits b-heptomino": [size, settles, ends_with, escapes],
    "diehard": [size, settles, leaves],
    "pi-heptomino thunderbird": [size, mirrored, settles, ends_with],
    "blinker-puffer space-rake": [makes, endless],
    "first-puffer": [gains, endless],
    "puffer-train": [size, endless],
    "ten-cell-growth": [size, makes, endless],
    "five-by-five-growth": [box, makes, endless],
    "one-line-growth": [box, mirrored, makes, endless],
    "max": [fills_the_plane, endless],
    "eater-and-gliders eater-and-spaceships eater-two": [eats],
    "boat-bit": [has("glider"), catches_a_boat, leaves],
    "vanishing-gliders making-a-block making-an-eater traffic-light honey-farm": [has("glider"), leaves],
    "making-a-pulsar": [has("glider"), leaves],
    "kickback making-a-spaceship": [has("glider"), leaves, flies_off],
    "glider-and-block": [has("glider"), has("block"), leaves],
    "two-glider-mess": [has("glider"), settles, escapes],
    "not-gate and-gate or-gate": [truth_table, switches],
    "highlife-replicator": [copies_at(12), copies_at(36)],
    "copying-face": [copies_at(8), copies_at(32)],
    "seeds": [size, none_survive, population_at(100)],
    "ink-blot": [all_survive, population_at(150)],
    "maze": [size, settles],
    "melting-cross": [settles],
    "day-and-night": [stays_negative],
    **automata_claims.CLAIMS,
}
CLAIMS_BY_ID = {scene_id: claims for ids, claims in CLAIMS.items() for scene_id in ids.split()}


def in_digits(text):
    text = re.sub(r"(?<=\d),(?=\d)", "", text.lower())
    return re.sub(rf"\b({'|'.join(NUMBERS)})\b", lambda word: str(NUMBERS.index(word[0])), text)


@every_scene
def test_text_says_what_the_engine_finds(scene):
    text = unproved = in_digits(scene.text)
    for claim in CLAIMS_BY_ID[scene.id]:
        found = claim(scene)
        words = rf"\b{re.escape(found)}\b"
        assert re.search(words, text), f"The text should say: {found}"
        unproved = re.sub(words, "", unproved, count=1)
    assert not re.search(r"\d", unproved)


@every_scene
def test_period_and_velocity_are_what_the_engine_finds(scene):
    claims = set(CLAIMS_BY_ID[scene.id])
    period, speed = None, 0
    if claims & {still, repeats, travels}:
        period, dx, dy = motion(opened(scene))
        speed = Fraction(max(abs(dx), abs(dy)), period)
    elif fires in claims:
        period = growth(scene)[1]
    elif automata_claims.cycles in claims:
        period = automata_claims.period_of(scene)
    elif claims & {automata_claims.shoots, automata_claims.fires_red}:
        period = automata_claims.gun_period(scene)
    elif scene.id in PUFFERS:
        period = scene.period and growth(scene)[1]
        before, after = (later(opened(scene), generations).bounds for generations in (1280, 2560))
        moves = before.x - after.x, before.y - after.y, after.right - before.right, after.bottom - before.bottom
        speed = Fraction(max(moves), 1280)
    velocity = f"{speed.numerator}c/{speed.denominator}".removeprefix("1") if speed else ""
    assert (scene.period, scene.velocity) == (period, velocity)


@every_scene
def test_scene_opens_whole_and_in_view(scene):
    states = opened(scene).rule.states
    letters = "O" if states == 2 else ascii_uppercase[: states - 1]
    assert re.fullmatch(rf"([.{letters}]+\n)+", scene.cells)
    assert len(start(scene)) == sum(map(scene.cells.count, letters))
    assert view_of(scene).holds(bounds(start(scene)))
    assert (scene.size is None) == (scene.edges == "infinite")
    assert scene.speed in SPEEDS


@every_scene
def test_text_is_one_or_two_sentences(scene):
    assert re.fullmatch(r"[A-Z][^.?!]+[.?!]( [A-Z][^.?!]+[.?!])?", scene.text)


def test_library_has_sixty_distinct_scenes_and_no_claim_is_left_over():
    listed_scenes = [scene for category in categories() for scene in category.scenes]
    assert len(listed_scenes) == len({scene.name for scene in listed_scenes}) >= 60
    assert sorted(scene.id for scene in listed_scenes) == sorted(" ".join(CLAIMS).split())
