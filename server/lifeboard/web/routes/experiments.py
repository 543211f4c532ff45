"""Experiments. The page asks for one short batch of trials after another, so it cancels by asking no more."""

import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count

import gevent
import msgspec
from flask import Blueprint, Response
from gevent.lock import Semaphore

from lifeboard.board import soup_of
from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import annotation_of
from lifeboard.languages import Language
from lifeboard.learn.experiments.tally import things_on
from lifeboard.learn.experiments.trials import outcome_of, seed_of_trial
from lifeboard.library.objects import name_of
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.two_state import TwoStateRule, two_state
from lifeboard.message import say
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.protocol.experiments import (
    MAX_SOUP_SIDE,
    MOST_GENERATIONS,
    Condition,
    Experiment,
    FoundThing,
    Soup,
    Trial,
    Trials,
)
from lifeboard.web.routes.context import as_json, board_in, json_body, language, services
from lifeboard.web.runtime.scheduler import CORES

BATCH_SECONDS = 0.25
LEAST_SIDE_FOR_THREADS = 128
"""A smaller trial is mostly Python, which more threads only slow down."""

experiments = Blueprint("experiments", __name__, url_prefix="/api/rooms/<code>/experiment")
_free_cores = Semaphore(max(1, CORES - 1))
"""Shared by everyone's experiments. One core is left for playing boards."""


@experiments.post("")
def run_trials(code: str) -> Response:
    access, sent = board_in(code, None, uses_board=False), json_body(Experiment, 16_384)
    rules = access.run(lambda: [_rule_of(condition) for condition in sent.conditions])
    places, total, found = count(sent.done), sent.trials * len(rules), dict[int, Trial]()

    scheduler = services().scheduler

    def run_batch() -> None:
        deadline = time.monotonic() + BATCH_SECONDS
        while time.monotonic() < deadline and (place := next(places)) < total:
            number, column = divmod(place, len(rules))
            seed = seed_of_trial(sent.seed, column * sent.trials + number)
            found[place] = _trial(column, sent.conditions[column], rules[column], seed, access.quota)

    def take_a_core() -> RefusedError | None:
        with _free_cores:
            try:
                return scheduler.run_file_job(run_batch, access.quota)
            except RefusedError as error:
                return error

    is_large = max(one.size for one in sent.conditions) >= LEAST_SIDE_FOR_THREADS and not access.quota.guest
    for task in [gevent.spawn(take_a_core) for _ in range(max(1, _free_cores.counter) if is_large else 1)]:
        if error := task.get():
            raise error
    return as_json(Trials([found[place] for place in sorted(found)], MOST_GENERATIONS))


@experiments.post("/open")
def open_soup(code: str) -> Response:
    access, sent = board_in(code, "edit"), json_body(Soup, 4096)
    access.check_may_use_ready_made()
    initial = access.run(partial(_soup_board, sent, language(), access.quota))
    return as_json(access.open(lambda _: initial))


def linked_soup(text: str) -> partial[InitialBoard]:
    """For someone who may not change the board in view, a soup opens as a new board of their own."""
    try:
        sent = msgspec.json.decode(text, type=Soup)
    except msgspec.DecodeError as error:
        raise RefusedError(say("Bad request: {cause}.", cause=str(error)[:200])) from None
    _rule_of(sent.condition)
    return partial(_soup_board, sent, language())


def _soup_board(sent: Soup, reader: Language, quota: Quota) -> InitialBoard:
    size, density, _, edges = msgspec.structs.astuple(sent.condition)
    board = soup_of((size, size), density, sent.seed, _rule_of(sent.condition), edges, quota)
    labels = (annotation_of(((sent.label[0] % size, sent.label[1] % size),), sent.label[2]),) if sent.label else ()
    percent = round(100 * density, 4)
    name = say("Soup {seed}, {percent}% alive", seed=str(sent.seed), percent=percent if percent % 1 else int(percent))
    board.about = replace(board.about, name=reader.words(name), annotations=labels)
    return InitialBoard(board)


def _rule_of(condition: Condition) -> TwoStateRule:
    """This checks the rest of the condition too."""
    if not 1 <= condition.size <= MAX_SOUP_SIDE:
        raise RefusedError(
            say(
                "A soup's side is from 1 to {most} cells. The command lifeboard soups takes larger.", most=MAX_SOUP_SIDE
            )
        )
    if not 0 <= condition.density <= 1:
        raise RefusedError(say("A density is from 0% to 100%."))
    return two_state(parse_rule(condition.rule), "experiment")


def _trial(column: int, condition: Condition, rule: TwoStateRule, seed: int, quota: Quota) -> Trial:
    soup = soup_of((condition.size, condition.size), condition.density, seed, rule, condition.edges, quota)
    if not (outcome := outcome_of(soup, MOST_GENERATIONS)):
        return Trial(column, seed)
    things = things_on(outcome.board, outcome.period or 1)
    first = dict(reversed(things))
    found = [
        FoundThing(name_of(name), many, list(first[name])) for name, many in Counter(one.name for one in things).items()
    ]
    return Trial(column, seed, outcome.settled_at, outcome.board.population, outcome.period, found)
