"""Every circuit in the Wireworld lesson does what its step says, for all of its inputs."""

from itertools import pairwise, product

import pytest

from lifeboard.learn.lessons.boards import step_board
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from tests.library.measure import later
from tests.support.circuits import HEAD, TAIL, WIRE, clock_loops, inputs, outputs, pulses, touching, with_inputs
from tests.support.states import states_of

STEPS = {step.title: step for step in built_in_lessons()["wireworld"].steps}
CLOCK_PERIOD, WATCHED = 6, 120


def in_binary(number, digits):
    return tuple(map(int, f"{number:0{digits}b}"))


TABLES = {
    "A clock": lambda a, b: (a, b),
    "A diode": lambda a: (a,),
    "The diode turned round": lambda _: (0,),
    "An OR gate": lambda a, b: (a | b,),
    "An XOR gate": lambda a, b: (a ^ b,),
    "XOR with both inputs on": lambda a, b: (a ^ b,),
    "An AND-NOT gate": lambda a, b: (a & ~b,),
    "A mystery gate": lambda a, b: (a & b,),
    "A half adder": lambda a, b: in_binary(a + b, 2),
    "Add 1 and 0": lambda a, b: in_binary(a + b, 2),
    "A full adder": lambda a, b, c: in_binary(a + b + c, 2),
    "Two numbers": lambda a2, b2, a1, b1: in_binary(2 * a2 + a1 + 2 * b2 + b1, 3),
    "Your turn to add": lambda a2, b2, a1, b1: in_binary(2 * a2 + a1 + 2 * b2 + b1, 3),
}


def circuit(title, generation=0):
    return states_of(later(step_board(STEPS[title], Quota()), generation))


def answer_of(cells):
    """For each output, from the top: 1 if it has an electron for every tick, and 0 if it never has one."""
    found = pulses(cells, outputs(cells), WATCHED)
    for times in filter(None, found):
        assert times == list(range(times[0], WATCHED, CLOCK_PERIOD))
        assert times[0] < 40
    return tuple(int(bool(times)) for times in found)


def most_heads_beside(title, cell):
    frames = (circuit(title, generation) for generation in range(30))
    return max(sum(cells[other] == HEAD for other in touching(cells, cell)) for cells in frames)


def labelled(title, cells):
    """The label that is nearest to each of these cells."""
    labels = STEPS[title].labels
    return [min(labels, key=lambda label: abs(label.at[0] - x) + abs(label.at[1] - y)).text for x, y in cells]


@pytest.mark.parametrize("title", TABLES)
def test_a_circuit_has_its_whole_truth_table(title):
    cells = circuit(title)
    assert with_inputs(cells, inputs(cells)) == cells
    for bits in product((0, 1), repeat=len(inputs(cells))):
        assert answer_of(with_inputs(cells, bits)) == TABLES[title](*bits), bits


@pytest.mark.parametrize("title", STEPS)
def test_a_step_s_view_holds_its_cells_and_labels_and_suits_a_phone(title):
    view = Rect(*STEPS[title].view)
    assert all(view.holds(Rect(*at, 1, 1)) for at in [*circuit(title), *(label.at for label in STEPS[title].labels)])
    assert view.width <= 45


@pytest.mark.parametrize(
    "title", [title for title, step in STEPS.items() if any("=" in one.text for one in step.labels)]
)
def test_the_labels_give_the_inputs(title):
    names = labelled(title, [loop[0] for loop in clock_loops(circuit(title))])
    assert names == [f"{name} = {bit}" for name, bit in zip("ABC", inputs(circuit(title)), strict=False)]


def test_an_electron_moves_along_and_three_heads_do_not_light_a_wire():
    for generation in range(STEPS["An electron"].generations + 1):
        cells = circuit("An electron", generation)
        electron = [(x, state) for (x, _), state in sorted(cells.items()) if state != WIRE]
        assert electron == [(4 + generation, TAIL), (5 + generation, HEAD)]
    question, cells = STEPS["Three heads"], circuit("Three heads")
    cell = question.arrows[0].end
    assert [cells[other] for other in touching(cells, cell)].count(HEAD) == 3
    assert (cells[cell], circuit("Three heads", 1)[cell], question.answer) == (WIRE, WIRE, "Still wire")


def test_a_clock_s_period_is_the_length_of_its_loop():
    assert [len(loop) for loop in clock_loops(circuit("A clock"))] == [CLOCK_PERIOD] * 2
    assert labelled("A clock", outputs(circuit("A clock"))) == list(map(str, answer_of(circuit("A clock"))))
    cells = circuit("A slower clock")
    (loop,), (times,) = clock_loops(cells), pulses(cells, outputs(cells), WATCHED)
    assert {after - before for before, after in pairwise(times)} == {len(loop)}
    assert STEPS["A slower clock"].answer == str(len(loop))


@pytest.mark.parametrize(
    ("title", "cell", "heads"),
    [
        ("A diode", (12, 1), 2),
        ("The diode turned round", (12, 1), 3),
        ("XOR with both inputs on", (14, 4), 3),
        ("An AND-NOT gate", (12, 2), 4),
    ],
)
def test_the_heads_that_pass_or_stop_an_electron(title, cell, heads):
    assert most_heads_beside(title, cell) == heads


def test_the_gates_questions():
    assert (answer_of(circuit("The diode turned round")), STEPS["The diode turned round"].answer) == (
        (0,),
        "None",
    )
    assert (answer_of(circuit("XOR with both inputs on")), STEPS["XOR with both inputs on"].answer) == ((0,), "0")
    assert STEPS["A mystery gate"].answer == "A and B"
    assert circuit("A mystery gate").items() < circuit("A half adder").items()


def test_the_sums_of_single_digits():
    for title, answer in ("A half adder", (1, 0)), ("Add 1 and 0", (0, 1)), ("A full adder", (1, 1)):
        assert (labelled(title, outputs(circuit(title))), answer_of(circuit(title))) == (["carry", "sum"], answer)
    assert STEPS["Add 1 and 0"].answer == "Carry 0, sum 1"


@pytest.mark.parametrize(
    ("title", "a", "b", "lit"), [("Two numbers", 3, 1, "4s"), ("Your turn to add", 3, 2, "4s and 1s")]
)
def test_the_sums_of_two_numbers(title, a, b, lit):
    cells = circuit(title)
    assert labelled(title, [loop[0] for loop in clock_loops(cells)]) == ["A 2s", "B 2s", "A 1s", "B 1s"]
    assert (inputs(cells)[::2], inputs(cells)[1::2]) == (in_binary(a, 2), in_binary(b, 2))
    names = labelled(title, outputs(cells))
    assert names == ["4s", "2s", "1s"]
    assert " and ".join(name for name, bit in zip(names, answer_of(cells), strict=True) if bit) == lit
    assert getattr(STEPS[title], "right_answers", ()) in ((), (lit,))
