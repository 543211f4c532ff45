"""Following several boards that a program printed, to find where it first went wrong."""

from typing import NamedTuple

from lifeboard.board import Board
from lifeboard.learn.outputs import Output, shape_of
from lifeboard.message import Message, in_turn, say, say_count


class WrongStep(NamedTuple):
    before: Board
    """The last board that was right."""
    generations: int
    output: Output


def first_wrong_step(
    boards: list[Output], start: Board, generations: int, is_last_right: bool
) -> tuple[WrongStep | None, list[Message]]:
    """The first printed board that is wrong, if any, and notes for the student.

    If the last board is right and the generations of the others are not known, they are not judged.
    """
    first = 0 if boards[0].is_same(shape_of(start), start.size) else 1
    counted, headings = first + len(boards) - 1, [board.heading for board in boards if board.heading is not None]
    note = say_count(
        "The answer has {count} board, and the last was taken for generation {generation}.",
        "The answer has {count} boards, and the last was taken for generation {generation}.",
        len(boards),
        generation=generations,
    )
    is_headed = len(headings) == len(boards) and headings == sorted(set(headings))
    if is_headed and 0 <= headings[-1] - generations <= headings[0]:
        numbers = [heading - (headings[-1] - generations) for heading in headings]
    elif counted > generations:
        return None, [
            in_turn(
                [
                    note,
                    say_count(
                        "Ask for {count} generation to have them all judged as one run.",
                        "Ask for {count} generations to have them all judged as one run.",
                        counted,
                    ),
                ]
            )
        ]
    elif is_last_right and counted < generations:
        return None, [in_turn([note, say("The others were not judged.")])]
    else:
        numbers = [*range(first, counted), generations]
    board, passed = start, 0
    for place, (output, number) in enumerate(zip(boards, numbers, strict=True), 1):
        later = advanced(board, number - passed)
        if not output.is_same(shape_of(later), start.size):
            where = say(
                "The first to go wrong is board {number}, which should be generation {generation}.",
                number=place,
                generation=number,
            )
            return WrongStep(board, number - passed, output), [note, where]
        board, passed = later, number
    return None, [note]


def advanced(board: Board, generations: int) -> Board:
    later = board.copy()
    later.advance(generations)
    return later
