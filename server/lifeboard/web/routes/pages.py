"""The addresses that people visit."""

from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from lifeboard.board import board_of
from lifeboard.formats import detect, link
from lifeboard.formats.colours.themes import themes
from lifeboard.learn.diagnosis import TEST_BOARD
from lifeboard.library.presets import presets
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import PRESETS
from lifeboard.message import from_data, say
from lifeboard.rooms.game.initial_boards import InitialBoard, MakeBoard, empty_board
from lifeboard.rooms.protocol.fields import MAX_VIEW_PIXELS
from lifeboard.rooms.protocol.responses import JoinedClass, RulePreset, Settings, ThemeSummary
from lifeboard.store.browsers import OWNER
from lifeboard.store.codes import as_typed, is_code
from lifeboard.web.routes.browsers import use_key
from lifeboard.web.routes.context import caller, language, room_at, services
from lifeboard.web.routes.experiments import linked_soup
from lifeboard.web.routes.lessons.lookup import add_lesson
from lifeboard.web.routes.sharing import joining

EMPTY = "empty"

pages = Blueprint("pages", __name__)


@pages.get("/")
def home() -> Response:
    """The link that the command prints has a `key`, which makes this browser one of the owner's."""
    if key := request.args.get("key"):
        is_owner = use_key(key) or caller().person == OWNER
        return redirect(url_for(".home", _anchor=None if is_owner else "used-key"))
    return redirect(url_for(".room", code=services().registry.home(caller()), _anchor=_home_lesson()))


@pages.get("/join")
def join() -> str | Response:
    code = as_typed(request.args.get("code", "").rpartition("/")[2])
    return redirect(url_for(".room", code=code[:40])) if code.strip(".") else render_template("join.html")


@pages.get("/<code>")
def bare_code(code: str) -> Response:
    if as_typed(code) == "join":
        return redirect(url_for(".join"))
    if not is_code(as_typed(code)):
        abort(404, say("There is nothing at this address."))
    return redirect(url_for(".room", code=as_typed(code)))


@pages.get("/r/<code>")
def room(code: str) -> ResponseReturnValue:
    """On the first visit to a new room, `start` says what its board should be."""
    if code != as_typed(code):
        return redirect(url_for(".join", code=code))
    if deleted := services().registry.restorable(code, caller()):
        return render_template("deleted.html", title=deleted.label, code=code), 404
    if start := request.args.get("start"):
        # Any site can cause a GET, so the pattern is not read until a page joins.
        room_at(code, _board_named(start))
        return redirect(url_for(".room", code=code))
    session, me = room_at(code), caller()
    member = session.member_among(me.ids)
    session.check_may_join(member)
    seat = session.seat_of(member)
    joined = services().repository.run(lambda database: database.joined(me.person))
    settings = Settings(
        room=code,
        rights=seat.rights if seat else (),
        joining=joining(code) if seat and seat.is_host else None,
        presets=[
            RulePreset(
                name,
                from_data("rule", name),
                PRESETS[name],
                from_data("rule", one.text),
                one.pen,
                from_data("rule", one.hint),
                one.example,
            )
            for name, one in presets().items()
        ],
        tables=services().scheduler.rule_folder.names,
        classes=[JoinedClass(one.code, one.label) for one in joined if one.owner not in me.ids],
        themes=[
            ThemeSummary(name, from_data("theme", one.name), from_data("theme", one.note))
            for name, one in themes().items()
        ],
        test_board=TEST_BOARD,
        max_side=MAX_SIDE,
        max_view_pixels=MAX_VIEW_PIXELS,
    )
    return render_template("board.html", settings=language().builtins(settings))


@pages.post("/r/<code>/restore")
def restore(code: str) -> Response:
    if services().registry.restorable(code, caller()):
        services().repository.run(lambda database: database.set_deleted(code, False))
    return redirect(url_for(".room", code=code), 303)


@pages.get("/new")
def new_board() -> Response:
    return _new_room(request.args.get("soup") or EMPTY)


@pages.get("/p/<packed>")
def pattern_link(packed: str) -> Response:
    link.unpacked(packed)
    return _new_room(packed)


def _home_lesson() -> str | None:
    """Add the command line's lesson to My lessons, and return the fragment that shows it.

    It has the answers, so only the owner gets it.
    """
    if not (lesson := services().home_lesson) or caller().person != OWNER:
        return None
    services().home_lesson = None
    return f"lesson={add_lesson(lesson)}"


def _board_named(start: str) -> MakeBoard:
    if start == EMPTY:
        return empty_board
    return linked_soup(start) if start.startswith("{") else partial(_linked_board, link.unpacked(start))


def _linked_board(rle: bytes, quota: Quota) -> InitialBoard:
    return InitialBoard(board_of(detect.read(rle, quota), quota))


def _new_room(start: str) -> Response:
    code = services().repository.unused_code(caller().person, caller().secret)
    return redirect(url_for(".room", code=code, start=start))
