"""`lifeboard recover`: the way back to boards whose browser has lost its cookies."""

from datetime import datetime
from pathlib import Path

import click

from lifeboard.cli.options import HELP, data_option
from lifeboard.errors import PatternError
from lifeboard.store.database import Listing
from lifeboard.store.folder import Folder


@click.command(context_settings=HELP)
@data_option
def recover(data: Path | None) -> None:
    """List every browser's boards, each lot with a link that hands them to the browser that opens it."""
    folder = Folder(data)
    if not folder.database_path.exists():
        raise PatternError(f"There are no boards in {folder.path}.")
    database = folder.database()
    if database.problem:
        raise PatternError(f"The boards in {folder.path} cannot be read: {database.problem}.")
    owners: dict[str, list[Listing]] = {}
    for listing in database.listings():
        owners.setdefault(listing.owner, []).append(listing)
    database.close()

    address = None if folder.claim() else folder.address()
    for owner, listings in owners.items():
        for listing in listings:
            note = " (deleted)" if listing.deleted_at else " (automatic copy)" if listing.is_automatic else ""
            changed = datetime.fromtimestamp(listing.changed_at)
            click.echo(f"{changed:%Y-%m-%d %H:%M}  {listing.code}  {listing.label}{note}")
        click.echo(f"To take these, open {address or 'ADDRESS/'}recover/{owner}\n")
    if not owners:
        click.echo("No boards have been stored yet.")
    elif not address:
        click.echo("Start Lifeboard first. ADDRESS is the one that it prints.")
