"""Naming the mistake in a wrong program. No name is better than a false one, so each must fit all the evidence.

The evidence is what the program did to every board, and the marks that it was seen to write on the way through one.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from lifeboard.board import loads
from lifeboard.learn.diagnosis import Exercise
from lifeboard.learn.marking import boards
from lifeboard.learn.marking.calls import Call
from lifeboard.learn.marking.task import Task
from lifeboard.learn.mistakes import IN_PLACE, MARKS_LEFT, RARE, Mistake, Mutation, fates_of
from lifeboard.learn.programs import OFFSETS, Program
from lifeboard.life.geometry import Rect, cells_of
from lifeboard.life.in_place import Rows
from lifeboard.life.rules.two_state import LIFE_COUNTS
from lifeboard.message import Message, Words, in_turn, listed, say, say_in

MOST_MARKS = 4
"""A program with more kinds of mark than this keeps counts in its cells, so its marks do not stand for fates."""
SMALL_CELLS, SMALL_BOARDS_STEP = 9, 7
"""A wrong program is compared with the student's on each larger board, and on every seventh of the small ones."""

WRITE_IT = say("Write into the board's own cells, as in board[row][column] = 1.")
COUNT_OLD_STATES = say(
    "When you count, treat a mark as the state that its cell had: 1 for a cell that is marked to die, and 0 for one "
    "that is marked to be born."
)
SHARES_ROWS = say("If you used board.copy() or board[:], that shares the board's rows.")
USE_MARKS = in_turn(
    [
        say(
            "Later cells are judged by neighbours that have already changed. "
            "Mark a cell that will change with another number, and turn the marks into 0 and 1 at the end."
        ),
        COUNT_OLD_STATES,
        SHARES_ROWS,
    ]
)
USE_A_COPY = in_turn(
    [
        say(
            "Later cells are judged by neighbours that have already changed. "
            "Count on the old board, and write into a new one."
        ),
        SHARES_ROWS,
    ]
)
UNCHANGED = Mistake(
    say_in("mistake", "leaving the board as it was"),
    say(
        "No cell of the board that it was given is changed, and no board is returned. "
        "A line such as board = new_board does not change the caller's board."
    ),
)
RESHAPED = Mistake(
    say_in("mistake", "changing the board's shape"),
    say("The board must keep its number of rows, and the length of each."),
)
NO_SET = Mistake(
    say_in("mistake", "not returning a set of cells"), say("Return the live cells as pairs, such as {(0, 1), (1, 1)}.")
)
AS_TEXT = Mistake(say_in("mistake", "text in place of numbers"), say("Write the numbers 0 and 1, with no quotes."))
AS_CHARACTERS = Mistake(
    say_in("mistake", "characters in place of 0 and 1"),
    say("The board that you are given has 1 for alive and 0 for dead, and so must yours."),
)
FRACTIONS = Mistake(
    say_in("mistake", "fractions left in the board"),
    say("If they come from dividing, use //. In Python 3, 3 / 2 is 1.5."),
)
SHARED_ROWS = Mistake(
    say_in("mistake", "rows that are all one list"),
    say("Every row comes out the same. [[0] * n] * m repeats one row m times. Write [[0] * n for _ in range(m)]."),
)
MARKS_ADDED = Mistake(
    say_in("mistake", "adding up marks as if they were cells"),
    in_turn([say("n += board[r][c] adds the mark's own number."), COUNT_OLD_STATES]),
)
MARKS_AS_NEW = Mistake(say_in("mistake", "counting marks as the cells' new states"), COUNT_OLD_STATES)


def mistakes_in(calls: list[Call], observed: Call | None, task: Task) -> list[Mistake]:
    """`observed` is a call on the checker's test board, with its marks, if they could be seen."""
    seen = [*calls, observed] if observed else calls
    if not all(call.has_kept_shape for call in seen):
        return [NO_SET if task.takes_set else RESHAPED]
    if any(call.result.has_strays for call in calls):
        return []
    marked = observed if observed and _marks_of(observed) else None
    if odd := {cell for call in seen for row in call.got or [] for cell in row} - {0, 1}:
        return _odd_cells(odd, calls, marked)
    if marked and (mistake := _turned_back(marked) or _marks_added(marked, task)):
        return [mistake]
    if all(call.got == call.before for call in calls):
        return [UNCHANGED] if observed and not (marked or observed.uses_returned) else []
    if not any(cell for call in calls for row in call.got or [] for cell in row):
        return []  # Almost any miscount leaves every board empty.
    if _has_shared_rows(calls, task):
        return [SHARED_ROWS]

    def for_task(mistake: Mistake) -> Mistake:
        if marked and mistake.advice == IN_PLACE.advice:
            return MARKS_AS_NEW
        advice = COUNT_OLD_STATES if marked else USE_MARKS if task.needs_in_place else USE_A_COPY
        return Mistake(mistake.name, _replaced(mistake.advice, IN_PLACE.advice, advice))

    mistakes = set(map(for_task, _diagnosed(calls, task)))
    return list(mistakes) if len(mistakes) == 1 else []


def _replaced(advice: Words, old: Words, new: Message) -> Words:
    """The advice for a pair of mistakes is made of the advice for each."""
    if advice == old or isinstance(advice, str):
        return new if advice == old else advice
    values = {
        name: _replaced(one, old, new) if isinstance(one, Message) else one for name, one in advice.values.items()
    }
    return Message(advice.id, values, advice.plural, advice.context)


def _marks_of(call: Call) -> dict[int | str, set[tuple[int, int | str]]]:
    """For each mark that was seen, the pairs of what its cells should have become and what they did."""
    fates: dict[int | str, set[tuple[int, int | str]]] = {}
    for mark, expected, got in _cells_of(call):
        if mark not in (0, 1):
            fates.setdefault(mark, set()).add((expected, got))
    return fates


def _cells_of(call: Call) -> list[tuple[int | str, int, int | str]]:
    """Each cell's mark, what it should have become, and what it did."""
    marks, got = call.result.marks or [], call.got or []
    return list(zip(chain(*marks), chain(*call.expected), chain(*got), strict=False))


def _odd_cells(odd: set[int | str], calls: list[Call], marked: Call | None) -> list[Mistake]:
    if odd <= {"'0'", "'1'"}:
        return [AS_TEXT]
    is_all_text = all(str(cell).startswith("'") for call in calls for row in call.got or [] for cell in row)
    if is_all_text and len(odd) <= 2:
        return [AS_CHARACTERS]
    if not marked or "None" in odd:
        return []
    if odd <= {"0.5", "1.5"}:
        return [FRACTIONS]
    left = listed(sorted(map(str, odd))[:MOST_MARKS])
    if all(mark == got for mark, _, got in _cells_of(marked) if mark not in (0, 1)) and not marked.result.loops_again:
        return [MARKS_LEFT]
    advice = say(
        "These are still in it at the end: {left}. The second pass must turn every mark into 0 or 1.", left=left
    )
    return [Mistake(say_in("mistake", "marks left in the board"), advice)]


def _turned_back(call: Call) -> Mistake | None:
    """Whether the first pass is right, so that each mark stands for one fate, but some mark ends as the other state."""
    fates = _marks_of(call)
    if len(fates) > MOST_MARKS or any(len(pairs) > 1 for pairs in fates.values()):
        return None
    if any(mark in (0, 1) and got != expected for mark, expected, got in _cells_of(call)):
        return None
    sentences = [
        say(
            "Every cell that you mark {mark} should end as {expected}, but it ends as {got}.",
            mark=str(mark),
            expected=expected,
            got=str(got),
        )
        for mark, ((expected, got),) in fates.items()
        if got != expected
    ]
    return Mistake(say_in("mistake", "turning a mark into the wrong state"), in_turn(sentences)) if sentences else None


def _marks_added(call: Call, task: Task) -> Mistake | None:
    """Whether each cell got the fate of a count in which the neighbours before it were added up as their marks."""
    marks, right = call.result.marks or [], task.right_program
    if list(map(len, marks)) != list(map(len, call.before)) or any(isinstance(mark, str) for mark in chain(*marks)):
        return None
    if any(abs(int(mark)) > 2**31 for mark in chain(*marks)):
        return None
    before, got = np.array(call.before), np.array(call.got)
    turn = np.arange(before.size).reshape(before.shape)
    windows = [np.s_[y : y + len(before), x : x + before.shape[1]] for y, x in OFFSETS if (y, x) != (1, 1)]
    for unmarked in before, got:  # A cell with no mark may change in the second pass, or at once.
        old, seen, turns = map(right.rim, (before, np.where(np.isin(marks, (0, 1)), unmarked, marks), turn))
        counts = sum(np.where(turns[near] < turn, seen[near], old[near]) for near in windows)
        fates = [pair in right.fates for pair in zip(before.flat, np.ravel(counts), strict=True)]
        if fates == got.ravel().tolist() and got.any() and not call.is_right:
            return MARKS_ADDED
    return None


def _has_shared_rows(calls: list[Call], task: Task) -> bool:
    """The one list ends as the last row that was written, or as every 1 that was. Or it was the copy to count on."""
    models: list[Callable[[Call], Rows]] = [
        lambda call: [call.expected[-1]] * len(call.before),
        lambda call: [list(map(max, zip(*call.expected, strict=True)))] * len(call.before),
        lambda call: boards.next_generation([call.before[-1]] * len(call.before), task),
    ]
    return not task.takes_set and any(all(call.got == model(call) for call in calls) for model in models)


def _slips() -> Iterator[Mutation]:
    """Mistakes that one printed board could not tell from others, and so are named only for programs."""
    short_range = say("A range stops before its end, so range(-1, 1) is only −1 and 0. Write range(-1, 2), or r + 2.")
    for missed, weights in {
        say_in("mistake", "never counting the neighbours below or to the right"): (1, 1, 0, 1, 0, 0, 0, 0, 0),
        say_in("mistake", "never counting the neighbours below"): (1, 1, 1, 1, 0, 1, 0, 0, 0),
        say_in("mistake", "never counting the neighbours to the right"): (1, 1, 0, 1, 0, 0, 1, 1, 0),
    }.items():
        yield Mutation(Mistake(missed, short_range), "weights", weights)
    skip_one = say("dr != 0 and dc != 0 skips the cell's whole row and column. Write dr != 0 or dc != 0.")
    yield Mutation(
        Mistake(say_in("mistake", "counting only the diagonals"), skip_one), "weights", (1, 0, 1, 0, 0, 0, 1, 0, 1)
    )
    from_zero = say("Index 0 is on the board. Test a neighbour with 0 <= r, not 0 < r.")
    to_last = say("Index rows − 1 is on the board. Test a neighbour with r < rows, not r < rows - 1.")
    for unseen, mistake in {
        (0, None): Mistake(say_in("mistake", "never counting neighbours in the first row"), from_zero),
        (None, 0): Mistake(say_in("mistake", "never counting neighbours in the first column"), from_zero),
        (0, 0): Mistake(say_in("mistake", "never counting neighbours in the first row or column"), from_zero),
        (-1, None): Mistake(say_in("mistake", "never counting neighbours in the last row"), to_last),
        (None, -1): Mistake(say_in("mistake", "never counting neighbours in the last column"), to_last),
        (-1, -1): Mistake(say_in("mistake", "never counting neighbours in the last row or column"), to_last),
    }.items():
        yield Mutation(mistake, "unseen", unseen)
    not_reset = Mistake(
        say_in("mistake", "a count that is not reset"), say("Set the count to 0 for each cell, inside both loops.")
    )
    yield from (Mutation(not_reset, "count_is_reset", when, RARE) for when in ("each row", "never"))


def _diagnosed(calls: list[Call], task: Task) -> list[Mistake]:
    """The simplest wrong programs that do what this one did to the checker's test board, and to the others too."""
    diagnosed = next(call for call in calls if call.pattern == boards.DIAGNOSED_BOARD)
    others = [
        call
        for at, call in enumerate(calls)
        if boards.size_of(call.pattern)[0] > SMALL_CELLS or at % SMALL_BOARDS_STEP == 0
    ]
    return _explanations(json.dumps([(call.before, call.got) for call in (diagnosed, *others)]), task)


@lru_cache(maxsize=64)
def _explanations(evidence: str, task: Task) -> list[Mistake]:
    """`evidence` is the JSON of pairs of a start and a result. A class makes the same mistakes, so this is cached."""
    (before, output), *others = ([np.array(rows, np.uint8) for rows in pair] for pair in json.loads(evidence))
    right = task.right_program
    live, (height, width) = frozenset(map(tuple, cells_of(output).tolist())), output.shape

    @cache
    def confirms(program: Program) -> bool:
        if program.margin(1) or not _is_plausible_rule(program, right):
            return False
        return all(np.array_equal(program.run(start, 1), got) for start, got in others)

    rows = ["".join("bo"[cell] for cell in row) for row in before]
    start = loads(f"x = {width}, y = {height}, rule = {task.counts}\n{'$'.join(rows)}!", edges=task.board_edges)
    exercise = Exercise(start, task.counts, Rect(0, 0, width, height), 1, _slips())
    return exercise.diagnose(lambda cells, _: cells == live, output, confirms).mistakes


def _is_plausible_rule(program: Program, right: Program) -> bool:
    """A miscount can act just like another rule. Such a rule differs widely, for both dead and live cells."""
    differences = program.fates ^ right.fates
    if differences and program.weights != right.weights:
        return False
    states, counts = {state for state, _ in differences}, {count for _, count in differences}
    is_near = len(states) < 2 or len(counts) <= 2
    return is_near or program.fates == fates_of(LIFE_COUNTS)
