"""`lifeboard recover`: the way back to boards and lessons whose browser has lost its cookies."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

import click

from lifeboard.cli.options import HELP, data_option
from lifeboard.errors import PatternError
from lifeboard.formats.pattern import one_line
from lifeboard.store.folder import Folder


@click.command(context_settings=HELP)
@data_option
def recover(data: Path | None) -> None:
    """List each browser's boards and lessons, with a link that gives them to the browser that opens it."""
    folder = Folder(data)
    if not folder.database_path.exists():
        raise PatternError(f"There are no boards in {folder.path}.")
    database = folder.database()
    if database.problem:
        raise PatternError(f"The boards in {folder.path} cannot be read: {database.problem}.")
    owners = defaultdict[str, list[str]](list)
    for board in database.listings():
        note = " (deleted)" if board.deleted_at else " (automatic copy)" if board.is_automatic else ""
        owners[board.owner].append(_line(board.changed_at, board.code, board.label + note))
    for lesson in database.lessons.listings():
        title = (one_line(lesson.title) or "Untitled") + (" (deleted)" if lesson.deleted_at else "")
        owners[lesson.owner].append(_line(lesson.changed_at, "lesson", title))
    database.close()

    address = None if folder.claim() else folder.address()
    for owner, lines in owners.items():
        click.echo("\n".join(lines))
        click.echo(f"To take these, open {address or 'ADDRESS/'}recover/{owner}\n")
    if not owners:
        click.echo("No boards have been stored yet.")
    elif not address:
        click.echo("Start Lifeboard first. ADDRESS is the one that it prints.")


def _line(changed_at: float, code: str, title: str) -> str:
    return f"{datetime.fromtimestamp(changed_at):%Y-%m-%d %H:%M}  {code}  {title}"
