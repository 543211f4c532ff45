"""A board, a lesson or a class's drawings as one web page that plays anywhere."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec
from flask import Blueprint, Response, abort

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.parsing.parts import Parts
from lifeboard.formats.pattern import About
from lifeboard.formats.pictures import parse_rect
from lifeboard.learn.lessons.boards import step_board
from lifeboard.life.quota import Quota
from lifeboard.message import Words, say, say_in
from lifeboard.rooms.classroom.seats import BoardKey
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, ShortText
from lifeboard.rooms.teaching.results import listed, shown_work
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.pages import POLICY, board_page, gallery_page, lesson_page
from lifeboard.web.routes.context import board_in, language, query_as, seat_in
from lifeboard.web.routes.downloads import attachment, download
from lifeboard.web.routes.lessons.lookup import lesson_at, lesson_to_read, run_for_caller
from lifeboard.web.sessions.room_session import RoomSession

web_pages = Blueprint("web_pages", __name__)


class BoardQuery(msgspec.Struct):
    view: str = ""
    keep_in_view: bool = False


class LessonQuery(msgspec.Struct):
    practice: bool = False


class GalleryQuery(msgspec.Struct):
    run: ShortText = ""
    """With `step`, whose drawings to show. By default, the wall's."""
    step: Id = 0
    names: bool = False
    inline: bool = False
    """Whether the browser should show the page, and not save it."""


@web_pages.get("/api/rooms/<code>/export/html")
def board(code: str) -> Response:
    query, appearance, speed = (
        query_as(BoardQuery),
        query_as(Appearance),
        board_in(code, "run").read(lambda game: game.speed),
    )
    view, reader = parse_rect(query.view) if query.view else None, language()

    def write(board: Board) -> Parts[bytes]:
        yield 1, board_page(board, appearance, view, speed, query.keep_in_view, reader)

    return download(code, write, "html", "text/html")


@web_pages.get("/api/lessons/<lesson_id>/page")
def lesson(lesson_id: str) -> Response:
    chosen, appearance, is_practice = lesson_at(lesson_id), query_as(Appearance), query_as(LessonQuery).practice
    reader = language()
    page = run_for_caller(lambda: lesson_page(chosen, lesson_id, appearance, is_practice, reader))
    title = lesson_to_read(lesson_id).title[:45] or say_in("name of a file", "lesson")
    name = (
        say_in("name of a file", "{title} practice", title=title)
        if is_practice
        else say_in("name of a file", "{title} homework", title=title)
    )
    return attachment(page, name, "html", "text/html")


@web_pages.get("/api/rooms/<code>/gallery")
def gallery(code: str) -> Response:
    """Unless `names` is asked for, a drawing has only its student's made-up name, and no words that they wrote."""
    (room, _), query, appearance = seat_in(code, "host"), query_as(GalleryQuery), query_as(Appearance)
    room.save()  # This records what has just been drawn at a step.
    subject, found = _handed_in(room, query.run, query.step) if query.run else ("", _on_the_wall(room))
    drawings, reader = [], language()
    for member, drawing in found:
        guest, about = room.roster.guests[member], drawing.about
        drawing.about = replace(about, name=guest.full_name) if query.names else About(guest.name)
        drawings += [drawing] if drawing.population else []
    if not drawings:
        raise RefusedError(say("There are no drawings to show yet."))
    drawings.sort(key=lambda one: reader.sort_key(one.name))
    name = room.class_name()
    title = reader.words(say("{class_name}: {step}", class_name=name, step=subject) if subject else name)
    page = run_for_caller(lambda: gallery_page(title, drawings, appearance, reader))
    if not query.inline:
        return attachment(page, say_in("name of a file", "{title} gallery", title=title[:50]), "html", "text/html")
    return Response(page, headers={"Content-Security-Policy": f"{POLICY}; sandbox allow-scripts allow-modals"})


def _on_the_wall(room: RoomSession) -> Iterator[tuple[str, Board]]:
    for member in room.roster.students():
        key = room.board_of(member)
        if key.run.drawings(member, key.step) if key.run else key.member in room.with_boards:
            yield from ((member, drawing) for drawing in _drawing_at(room, key))


def _handed_in(room: RoomSession, run_id: str, index: int) -> tuple[Words, Iterator[tuple[str, Board]]]:
    """The step's title, and the drawing that Results shows for each student."""
    run = room.store.get(run_id)
    if not run or run.state.student or index >= len(run.lesson.steps) or not run.lesson.steps[index].is_drawn:
        abort(404, say("That step has no drawings. Its results may have been deleted."))

    step = run.lesson.steps[index].reworded(lambda text: language().words(run.authorship.shown(text)))

    def drawings() -> Iterator[tuple[str, Board]]:
        for member, guest in listed(run, room.roster).items():
            if guest.standing == "removed" or not (work := shown_work(run, member, index)):
                continue
            if work.answer.is_on_board:
                yield from ((member, one) for one in _drawing_at(room, BoardKey.of_step(run, index, member)))
            else:
                yield member, step_board(step, Quota.scratch(), work.answer.cells)

    return step.title or run.title, drawings()


def _drawing_at(room: RoomSession, key: BoardKey) -> list[Board]:
    """The last drawing on a board, however far it has been played. There is none if the board cannot be loaded."""

    def drawing(live: LiveBoard) -> Board:
        return live.game.with_about_in(reader, live.game.last_edit.board()).detached(Quota())

    reader = language()
    try:
        with room.boards.visiting(key) as session:
            return [session.loop.read(drawing)]
    except RefusedError:
        return []
