"""The `lifeboard` command. Bad input is one line on stderr, and exit status 2."""

import io
import logging
import sys

import click

from lifeboard.cli.backup import backup, restore
from lifeboard.cli.check import check
from lifeboard.cli.recover import recover
from lifeboard.cli.run import run
from lifeboard.cli.serve import serve
from lifeboard.cli.soups import soups
from lifeboard.errors import RefusedError

BAD_INPUT, INTERRUPTED = 2, 130
COMMANDS = {"run": run, "check": check, "soups": soups, "recover": recover, "backup": backup, "restore": restore}


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows pipe cannot take every name.
    try:
        if arguments and arguments[0] in COMMANDS:
            _explain_compiling()
            COMMANDS[arguments[0]].main(arguments[1:], f"lifeboard {arguments[0]}", standalone_mode=False)
        else:
            serve.main(arguments, "lifeboard", standalone_mode=False)
    except click.Abort:
        _fail("Stopped.", INTERRUPTED)
    except click.ClickException as error:
        _fail(error.format_message())
    except RefusedError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        _fail("The computer ran out of memory.")


def _explain_compiling() -> None:
    """At a terminal, say once that kernels are being compiled. The kernels' cache logs each one that it compiles."""

    def explain(_record: logging.LogRecord) -> bool:
        logger.setLevel(logging.WARNING)
        click.echo("lifeboard: Compiling the engines for this computer. Later runs will not have to wait.", err=True)
        return False

    if sys.stderr.isatty():
        logger = logging.getLogger("lifeboard.life.kernels.cache")
        logger.setLevel(logging.INFO)
        logger.addFilter(explain)


def _fail(message: str, status: int = BAD_INPUT) -> None:
    click.echo(f"lifeboard: {' '.join(message.split())}", err=True)
    sys.exit(status)
