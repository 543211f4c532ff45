"""`lifeboard soups`: an experiment without the page."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from lifeboard.board import soup_of
from lifeboard.cli.options import HELP, memory_options, rules_option
from lifeboard.errors import PatternError, quoted
from lifeboard.formats.states.rule_files import RuleFolder
from lifeboard.learn.experiments.trials import outcome_of, seed_of_trial
from lifeboard.life.generations import parse_generations
from lifeboard.life.memory import limit_memory
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.message import in_english

LEAST_CELLS_FOR_THREADS = 128 * 128
"""A smaller trial is mostly Python, which threads only slow down."""


@click.command(context_settings=HELP)
@click.option("--size", required=True, metavar="WxH", help="Such as 64x64.")
@click.option("--density", required=True, metavar="D[,D...]", help="The share of live cells, from 0 to 1.")
@click.option("--trials", required=True, type=click.IntRange(1), metavar="N", help="How many soups of each density.")
@click.option(
    "--seed", default=1, type=click.IntRange(0), metavar="S", show_default=True, help="Another gives new soups."
)
@click.option("--rule", default="B3/S23", metavar="R", show_default=True)
@click.option("--edges", default="wrap", type=str.lower, metavar="E", show_default=True)
@click.option("--limit", default="100000", metavar="N", show_default=True, help="Give up after this many generations.")
@rules_option
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Write to a file.")
@memory_options
def soups(
    size: str,
    density: str,
    trials: int,
    seed: int,
    rule: str,
    edges: str,
    limit: str,
    rules: Path | None,
    output: Path | None,
    board_memory: int,
    total_memory: int,
) -> None:
    """Run random soups until they settle, and print a row of CSV for each."""
    limit_memory(board_memory, total_memory)
    if not (sides := re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})", size.lower())):
        raise PatternError(in_english(f"{quoted(size)} is not a size such as 64x64."))
    width, height, most = int(sides[1]), int(sides[2]), parse_generations(limit)
    densities, chosen = _densities(density), parse_rule(rule, RuleFolder(rules).find)
    soup_of((width, height), 0, 0, chosen, edges, Quota())  # This refuses a bad size or edges before any output.

    def row(index: int) -> str:
        its_seed, its_density = seed_of_trial(seed, index), densities[index // trials]
        outcome = outcome_of(soup_of((width, height), its_density, its_seed, chosen, edges, Quota()), most)
        found = (outcome.settled_at, outcome.board.population, outcome.period or "") if outcome else ("", "", "")
        return ",".join(map(str, (its_seed, its_density, *found)))

    count, unsettled = trials * len(densities), 0
    threads = (os.cpu_count() or 1) if width * height >= LEAST_CELLS_FOR_THREADS and edges != "infinite" else 1
    with click.open_file(output or "-", "w") as file, ThreadPoolExecutor(threads) as pool:
        file.write("seed,density,settled_at,population,period\n")
        hidden = not (output and sys.stderr.isatty())
        with click.progressbar(length=count, file=sys.stderr, hidden=hidden) as progress:
            for first in range(0, count, 4 * threads):  # In batches, so that Ctrl-C has little to wait for.
                indices = range(first, min(first + 4 * threads, count))
                for line in pool.map(row, indices) if threads > 1 else map(row, indices):
                    file.write(f"{line}\n")
                    unsettled += line.endswith(",,,")
                    progress.update(1)
    if unsettled:
        note = f"{unsettled:,} of {count:,} did not settle within {most:,} generations. Their results are empty."
        click.echo(f"lifeboard: note: {note}", err=True)


def _densities(text: str) -> list[float]:
    parts = [part.strip() for part in text.split(",")]
    if bad := [part for part in parts if not re.fullmatch(r"0?\.[0-9]+|0|1(\.0*)?", part)]:
        raise PatternError(in_english(f"A density is from 0 to 1, such as 0.35. {quoted(bad[0])} is not."))
    return list(map(float, parts))
