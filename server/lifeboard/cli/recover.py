"""`lifeboard recover`: the way back to boards and lessons whose browser has lost its cookies."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path

import click

from lifeboard.cli.options import HELP, data_option
from lifeboard.formats.pattern import one_line
from lifeboard.store.folder import Folder


@click.command(context_settings=HELP)
@data_option
def recover(data: Path | None) -> None:
    """List each person's boards and lessons, with a link that gives them to one more browser."""
    folder, people = Folder(data), defaultdict[str, list[str]](list)
    with folder.for_command() as database:
        person_of = database.browsers.person_of
        for board in database.listings():
            note = " (deleted)" if board.deleted_at else " (automatic copy)" if board.is_automatic else ""
            people[person_of(board.owner)].append(_line(board.changed_at, board.code, f"{board.label}{note}"))
        for lesson in database.lessons.listings():
            title = (lesson.title or "Untitled") + (" (deleted)" if lesson.deleted_at else "")
            people[person_of(lesson.owner)].append(_line(lesson.changed_at, "lesson", title))
        address = folder.address() if folder.is_in_use() else None
        for person, lines in people.items():
            click.echo("\n".join(lines))
            click.echo(f"To take these, open {address or 'ADDRESS/'}recover/{database.browsers.new_key(person)}\n")
    if not people:
        click.echo("No boards have been stored yet.")
    elif not address:
        click.echo("Start Lifeboard first. ADDRESS is the one that it prints, up to the last slash.")


def _line(changed_at: float, code: str, title: str) -> str:
    return f"{datetime.fromtimestamp(changed_at):%Y-%m-%d %H:%M}  {code}  {one_line(title)}"
