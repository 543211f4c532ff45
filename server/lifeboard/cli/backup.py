"""`lifeboard backup` and `lifeboard restore`. Both work while Lifeboard runs."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import click

from lifeboard.cli.options import HELP, data_option, store_size_option
from lifeboard.errors import RefusedError
from lifeboard.message import in_english
from lifeboard.store import restoring
from lifeboard.store.backup import copy_rows, opened_backup, write_backup
from lifeboard.store.browsers import OWNER
from lifeboard.store.folder import Folder
from lifeboard.store.space import MB


@click.command(context_settings=HELP)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write everyone's boards, lessons, classes and results to FILE."""
    folder = Folder(data)
    if file.resolve().parent == folder.path.resolve() and file.name.startswith(folder.database_path.name):
        raise RefusedError(in_english("That is the store itself. Choose another name for the backup."))
    # An earlier backup is replaced only by a whole one.
    with folder.for_command() as database, TemporaryDirectory(prefix=".lifeboard-", dir=file.parent) as name:
        copy_rows(database, None, scratch := Path(name))
        with (scratch / "backup").open("wb") as output:
            write_backup(scratch, output, is_whole_folder=True)
        (scratch / "backup").replace(file)
    click.echo(f"Backed up to {file}. It holds students' names and marks, so keep it private.")


@click.command(context_settings=HELP)
@click.argument("file", type=click.File("rb"))
@data_option
@store_size_option
def restore(file: BinaryIO, data: Path | None, store_size: int) -> None:
    """Add what a backup has and this data folder lacks. Nothing is overwritten."""
    with (
        opened_backup(file, 2 * store_size * MB) as opened,
        Folder(data).for_command(store_size, may_create=True) as database,
    ):
        click.echo(restoring.restore(database, opened, OWNER).summary)
