"""`lifeboard`: serve the page. Flask and gevent are imported late, so that the other commands start quickly."""

import os
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click

from lifeboard.board import board_of
from lifeboard.cli.options import HELP, data_option, memory_options, rules_option, store_size_option
from lifeboard.errors import RefusedError
from lifeboard.formats import detect
from lifeboard.formats.pattern import name_from_file
from lifeboard.formats.states.rule_files import RuleFolder
from lifeboard.library.collection import Collection
from lifeboard.life.limits import MAX_FILE_BYTES
from lifeboard.life.memory import limit_memory
from lifeboard.life.quota import Quota
from lifeboard.message import in_english
from lifeboard.store.browsers import OWNER
from lifeboard.store.database import Database, StoreError
from lifeboard.store.folder import Folder

NOT_SAVED = 1


@click.command(
    context_settings=HELP,
    epilog="See also the commands run, check, soups, backup, restore and recover, as in: lifeboard run --help",
)
@click.argument("file", type=click.File("rb"), required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port to listen on. By default, a free one."
)
@click.option("--host", metavar="H", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--share", is_flag=True, help="Let phones on this network join.")
@click.option("--public-url", metavar="URL", help="The address at which a proxy serves Lifeboard.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option(
    "--patterns",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    metavar="DIR_OR_ZIP",
    help="Add a collection to the Patterns drawer. May be repeated.",
)
@rules_option
@data_option
@store_size_option
@memory_options
@click.version_option(package_name="lifeboard")
def serve(
    file: BinaryIO | None,
    port: int | None,
    host: str | None,
    share: bool,
    public_url: str | None,
    no_browser: bool,
    patterns: tuple[Path, ...],
    rules: Path | None,
    data: Path | None,
    store_size: int,
    board_memory: int,
    total_memory: int,
) -> None:
    """Conway's Game of Life in the browser. With FILE, it opens on that pattern or lesson."""
    from lifeboard.learn.lessons.files import is_lesson_file, read_lesson
    from lifeboard.rooms.game.initial_boards import InitialBoard
    from lifeboard.web.access.policy import AccessPolicy, parse_origin
    from lifeboard.web.app import create_app, shut_down
    from lifeboard.web.runtime.process import tune_process
    from lifeboard.web.runtime.serving import EVERYWHERE, LOOPBACK, Listener
    from lifeboard.web.runtime.warm_up import warm_up

    tune_process()
    limit_memory(board_memory, total_memory)
    public_origin = None if public_url is None else parse_origin(public_url)
    if public_origin and (file or share):
        raise RefusedError(in_english(f"--public-url cannot be used with {'--share' if share else 'a FILE'}."))
    pattern, lesson, rule_folder = None, None, RuleFolder(rules)
    if file and is_lesson_file(file.name, data_in_file := file.read(MAX_FILE_BYTES + 1)):
        lesson = read_lesson(data_in_file)
    elif file:
        pattern = detect.read(data_in_file, Quota(), rule_folder.find)
        pattern.name(name_from_file(file.name))
    collections = [Collection(path) for path in patterns]
    folder = Folder(data)
    if not public_origin and not folder.claim():
        _point_to(folder, file, share, no_browser)
        return
    wanted_host = host or (EVERYWHERE if share else LOOPBACK)
    try:
        listener = Listener(wanted_host, port)
    except OSError as error:
        place = wanted_host if port is None else f"{wanted_host}, port {port}"
        raise RefusedError(in_english(f"Cannot listen on {place}: {error}.")) from None
    if public_origin and not folder.claim(str(listener.port)):
        raise RefusedError(in_english(f"A Lifeboard that was started without --public-url is using {folder.path}."))
    database = folder.database(store_size)
    policy = AccessPolicy(listener, public_origin, is_personal=host is None or share)
    address = f"{public_origin or policy.local_origin}/"
    link = f"{policy.local_origin}/" if public_origin else _owners_link(database, address)

    def announce() -> None:
        folder.announce(address)
        if database.problem:
            click.echo(f"lifeboard: note: Boards will not be saved in {folder.path}: {database.problem}.", err=True)
        click.echo(f"Lifeboard is at {link}")
        for origin, network in policy.origins():
            click.echo(f"Others reach it at {origin}/{f' ({network})' if network else ''}")
        if share:
            click.echo("Press Share in the page for the link that your class joins by.")
        if policy.is_reachable and not policy.origins():
            click.echo("This computer is on no network just now, so others cannot reach it.")
        if link != address and not public_origin:
            click.echo("That link works once, and brings your boards. For another, start Lifeboard again.")
        click.echo("Press Ctrl-C to stop.")
        if not no_browser and not public_origin:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    app = create_app(
        policy,
        database,
        (lambda quota: InitialBoard(board_of(pattern, quota))) if pattern else None,
        collections,
        lesson,
        rule_folder,
    )
    warm_up(app.extensions["lifeboard"].scheduler)
    listener.serve(app, announce)
    problems = shut_down(app)
    with suppress(OSError):  # The terminal may have been closed.
        for problem in problems:
            click.echo(f"lifeboard: A board was not saved: {problem}.", err=True)
        click.echo("Stopped.")
    # Exit at once. A worker thread may be in the compiler, which cannot be interrupted and may crash if Python shuts
    # down.
    os._exit(NOT_SAVED if problems else 0)


def _owners_link(database: Database, address: str) -> str:
    """On a full disk there is no key, and only the browsers that are the owner's already have the boards."""
    with suppress(StoreError):
        return f"{address}?key={database.browsers.new_key(OWNER)}"
    return address


def _point_to(folder: Folder, file: BinaryIO | None, share: bool, no_browser: bool) -> None:
    if (address := folder.address()) and not folder.is_hosted():
        with suppress(RefusedError), folder.for_command() as database:
            address = _owners_link(database, address)
    click.echo(f"Lifeboard is already running{f' at {address}' if address else ' on this data folder.'}")
    if file:
        click.echo(f"To open {file.name}, drop it on the page.")
    if share:
        click.echo("To let others join, press Share in the page.")
    if address and not no_browser:
        webbrowser.open(address)
