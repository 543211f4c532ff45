"""`lifeboard check`: whether a student's program printed the right board, and if not, why."""

import sys
from collections.abc import Sequence
from typing import BinaryIO

import click

from lifeboard.cli.options import HELP
from lifeboard.errors import PatternError
from lifeboard.learn import checking
from lifeboard.learn.diagnosis import TEST_BOARD
from lifeboard.life.edges import PLAIN_EDGES, Edges
from lifeboard.life.generations import parse_generations
from lifeboard.life.limits import MAX_FILE_BYTES
from lifeboard.life.quota import Quota
from lifeboard.message import Words, in_english

WRONG = 1
WIDEST_PRINTED_PICTURE = 40


@click.command(context_settings=HELP)
@click.argument("start", type=click.File("rb"))
@click.argument("answer", type=click.File("rb"))
@click.option("-g", "--generations", metavar="N", default="1", show_default=True, help="Generations the program ran.")
@click.option("--edges", type=click.Choice(PLAIN_EDGES, case_sensitive=False), help="Replace START's edges.")
def check(start: BinaryIO, answer: BinaryIO, generations: str, edges: Edges | None) -> None:
    """Check that ANSWER is the board in START, N generations later. Exits with 0 if it is, and 1 if not.

    Either may be - for standard input.
    """
    if start is answer:
        raise PatternError(in_english("Only one of START and ANSWER can be standard input."))
    count = parse_generations(generations)
    report = checking.check(start.read(MAX_FILE_BYTES + 1), answer.read(MAX_FILE_BYTES + 1), count, edges, Quota())
    parts: list[Sequence[Words]] = [[report.summary]]
    if report.differences:
        unlisted = len(report.expected ^ report.given) - len(report.differences)
        more = [f"And {unlisted:,} more."] if unlisted else []
        parts += [_picture(report), [*report.differences, *more]]
    if report.mistakes:
        heading = "This is exactly the output of a program with " + (
            "any one of these mistakes:" if report.mistakes[1:] else "this mistake:"
        )
        parts.append([heading, *(f"- {one.name}. {one.advice}" for one in report.mistakes)])
    test_board = [f"The test board: {''.join(TEST_BOARD.split())}"] if report.suggests_test_board else []
    text = "\n\n".join("\n".join(map(str, part)) for part in (*parts, report.notes, test_board) if part)
    click.echo(text.replace("−", "-"))  # A Windows pipe's encoding has no minus sign.
    sys.exit(0 if report.is_right else WRONG)


def _picture(report: checking.Report) -> list[str]:
    rows = [" ".join(".+?O"[cell] for cell in row) for row in report.picture(WIDEST_PRINTED_PICTURE)]
    return rows and [*rows, "O is right, ? is missing, and + is extra. Rows and columns count from 0."]
