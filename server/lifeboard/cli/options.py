"""Options that the commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from lifeboard.life.memory import BOARD_MB, TOTAL_MB
from lifeboard.store.space import STORE_MB

HELP = {"help_option_names": ["-h", "--help"]}


def memory_options(command: Callable[..., None]) -> Callable[..., None]:
    option = partial(click.option, type=click.IntRange(1), metavar="MB", show_default=True)
    board = option("--board-memory", default=BOARD_MB, help="Memory that one board may use.")
    return board(option("--total-memory", default=TOTAL_MB, help="Memory that all boards may use.")(command))


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where boards are kept. By default, in your own data folder.",
)

store_size_option = click.option(
    "--store-size",
    type=click.IntRange(1),
    default=STORE_MB,
    metavar="MB",
    show_default=True,
    help="Disk space that stored boards may use.",
)

rules_option = click.option(
    "--rules",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to look for Golly's .rule files.",
)
