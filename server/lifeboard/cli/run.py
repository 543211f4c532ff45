"""`lifeboard run`: a pattern some generations later, without the page."""

import gzip
import json
import sys
import time
from pathlib import Path
from typing import BinaryIO

import click

from lifeboard.board import Board, loads
from lifeboard.cli.options import HELP, memory_options, rules_option
from lifeboard.errors import PatternError
from lifeboard.formats import pictures
from lifeboard.formats.filming import Length
from lifeboard.formats.writers import FORMATS
from lifeboard.life.edges import Edges
from lifeboard.life.generations import parse_generations
from lifeboard.life.geometry import Rect
from lifeboard.life.limits import MAX_FILE_BYTES, check_generation
from lifeboard.life.memory import limit_memory
from lifeboard.message import in_english

PROGRESS_SECONDS = 0.2
OUTPUTS = [*FORMATS, *pictures.PICTURES, "html", "stats"]


@click.command(context_settings=HELP)
@click.argument("file", type=click.File("rb"))
@click.option("-g", "--generations", metavar="N", help='Such as 1000, 1e12 or, in quotes, "2^30".  [default: 1]')
@click.option("--rule", metavar="R", help="Use this rule, such as B36/S23, instead of the file's.")
@click.option("--edges", type=str.lower, metavar="E", help="Replace the file's edges: dead, wrap, infinite or others.")
@rules_option
@click.option("--to", type=click.Choice(OUTPUTS, case_sensitive=False), help="The format. By default OUT's, or FILE's.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Write to a file.")
@click.option("--frame", default="pattern", metavar="F", help="A picture's cells: pattern, board or X,Y,WIDTH,HEIGHT.")
@click.option(
    "--length", type=click.Choice(["settled", "cycle"]), help="Where a GIF ends, if not after -g generations."
)
@click.option("--size", type=int, metavar="PIXELS", help="About how long a picture's longer side is.")
@memory_options
def run(
    file: BinaryIO,
    generations: str | None,
    rule: str | None,
    edges: Edges | None,
    rules: Path | None,
    to: str | None,
    output: Path | None,
    frame: str,
    length: Length | None,
    size: int | None,
    board_memory: int,
    total_memory: int,
) -> None:
    """Print the board in FILE, or - for standard input, some generations later. A GIF shows those generations."""
    limit_memory(board_memory, total_memory)
    count = None if generations is None else parse_generations(generations)
    framing = pictures.Framing.parse(frame, size)
    if length and count is not None:
        raise PatternError(in_english("Give a GIF either --length or -g."))
    output = None if output == Path("-") else output
    zipped = output is not None and output.suffix.lower() == ".gz"
    extension = Path(output.stem if zipped else output).suffix[1:].lower() if output else ""
    to = to or ("life106" if extension == "lif" else extension if extension in OUTPUTS else None)
    if to in ("png", "gif") and not output and sys.stdout.isatty():
        raise PatternError(in_english(f"A picture cannot be printed here. Add -o picture.{to}."))
    if output and not output.parent.is_dir():
        raise PatternError(in_english(f"There is no folder {output.parent} to write to."))

    board = loads(file.read(MAX_FILE_BYTES + 1), rule=rule, edges=edges, rules=rules)
    kind = FORMATS.get(to) if to else board.source_format
    if refusal := kind and kind.refusal(board):
        raise PatternError(refusal)
    if to != "gif":  # A web page plays by itself, so by default it opens on the pattern as it is.
        _advance(board, int(to != "html") if count is None else count)
        data = _written(board, to, framing)
    else:
        data = pictures.gif(
            board, length or "settled" if count is None else count, notes=board.warning_messages, framing=framing
        )
    if output:
        output.write_bytes(gzip.compress(data, 6) if zipped else data)
    else:
        click.echo(data, nl=False)
    for warning in filter(None, [*board.warnings, kind and kind.caveat(board)]):
        click.echo(f"lifeboard: note: {warning}", err=True)


def _advance(board: Board, count: int) -> None:
    start, target = board.generation, board.generation + count
    check_generation(target)
    shown_at, line = time.monotonic(), ""
    try:
        while board.generation < target:
            board.advance_slice(target - board.generation)
            if time.monotonic() - shown_at > PROGRESS_SECONDS and sys.stderr.isatty():
                percent = 100 * (board.generation - start) // count
                shown_at, line = time.monotonic(), f"Generation {board.generation:,} of {target:,} ({percent}%)"
                click.echo(f"\r{line}", nl=False, err=True)
    except PatternError as error:
        raise PatternError(in_english(f"Stopped at generation {board.generation:,}. {error}")) from None
    finally:
        if line:
            click.echo(f"\r{' ' * (len(line) + 2)}\r", nl=False, err=True)


def _written(board: Board, to: str | None, framing: pictures.Framing) -> bytes:
    if to == "html":
        from lifeboard.takeaway.pages import board_page

        return board_page(board, view=framing.area if isinstance(framing.area, Rect) else None)
    if to == "png":
        return pictures.png(board, notes=board.warning_messages, framing=framing)
    if to == "svg":
        return pictures.svg(board, framing=framing)
    if to != "stats":
        return board.dumps(to).encode()
    stats = {
        "generation": board.generation,
        "population": board.population,
        "rule": str(board.rule),
        "edges": board.edges,
        "size": board.size,
        "bounds": board.bounds and board.bounds._asdict(),
    }
    return json.dumps(stats).encode() + b"\n"
