"""The app factory."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from lifeboard.errors import NoRoomError, NotAllowedError, RefusedError, TooManyRequestsError
from lifeboard.files import top_folder
from lifeboard.formats.states.rule_files import RuleFolder
from lifeboard.languages import prepare
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.library.catalogue import Catalogue
from lifeboard.library.collection import Collection
from lifeboard.message import Message, say
from lifeboard.rooms.game.initial_boards import MakeBoard
from lifeboard.store.database import Database, StoreError
from lifeboard.web.access.language import language_of
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.access.rate_limits import COST_OF_ENDPOINT
from lifeboard.web.routes.ages import ages
from lifeboard.web.routes.album import album
from lifeboard.web.routes.assets import Assets
from lifeboard.web.routes.backups import backups
from lifeboard.web.routes.browsers import browsers
from lifeboard.web.routes.clips import clips
from lifeboard.web.routes.context import Services, as_json, caller, language, services
from lifeboard.web.routes.experiments import experiments
from lifeboard.web.routes.import_export import import_export
from lifeboard.web.routes.language_switch import language_switch
from lifeboard.web.routes.learning import learning
from lifeboard.web.routes.lessons.hand_ins import hand_ins
from lifeboard.web.routes.lessons.printing import printing
from lifeboard.web.routes.lessons.results import results
from lifeboard.web.routes.lessons.running import running
from lifeboard.web.routes.lessons.step_boards import step_boards
from lifeboard.web.routes.lessons.work import work
from lifeboard.web.routes.lessons.writing import writing
from lifeboard.web.routes.my_boards import my_boards
from lifeboard.web.routes.own_program import own_program
from lifeboard.web.routes.pages import pages
from lifeboard.web.routes.patterns import patterns
from lifeboard.web.routes.pictures import pictures
from lifeboard.web.routes.population import population
from lifeboard.web.routes.programs import programs
from lifeboard.web.routes.reshaping import reshaping
from lifeboard.web.routes.sharing import sharing
from lifeboard.web.routes.web_pages import web_pages
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.registry import Registry
from lifeboard.web.sockets.events import handle_sockets
from lifeboard.web.sockets.transport import new_socketio

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "script-src 'self' 'wasm-unsafe-eval'"  # Without this, Firefox cannot hand compiled Python to another worker.
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
BLUEPRINTS = (
    ages,
    backups,
    browsers,
    clips,
    album,
    experiments,
    hand_ins,
    import_export,
    language_switch,
    learning,
    my_boards,
    own_program,
    pages,
    patterns,
    pictures,
    population,
    printing,
    programs,
    reshaping,
    results,
    running,
    sharing,
    step_boards,
    web_pages,
    work,
    writing,
)
STATUSES = {NotAllowedError: 403, NoRoomError: 404, TooManyRequestsError: 429}


def create_app(
    policy: AccessPolicy,
    database: Database,
    home_board: MakeBoard | None = None,
    collections: Sequence[Collection] = (),
    home_lesson: Lesson | None = None,
    rule_folder: RuleFolder | None = None,
) -> Flask:
    app, assets = Flask(__name__, root_path=str(top_folder()), static_folder=None), Assets(HEADERS)
    prepare(app.jinja_env)
    app.jinja_env.globals["assets"] = assets
    app.context_processor(lambda: {"language": language()})
    socketio, scheduler, repository = new_socketio(app), WorkScheduler(rule_folder), BoardRepository(database)
    registry = Registry(home_board, scheduler, repository)
    handle_sockets(socketio, registry, policy)
    app.wsgi_app = _guarded(app.wsgi_app, policy, assets)  # type: ignore[method-assign,assignment]

    # The catalogue is made when it is first asked for, so that no collection delays the first frame.
    find_table = scheduler.rule_folder.find
    catalogue = cache(lambda: gevent.spawn(scheduler.jobs.run, partial(Catalogue, collections, find_table)))
    app.extensions["lifeboard"] = Services(
        policy, scheduler, repository, registry, lambda: catalogue().get(), home_lesson
    )

    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.register_error_handler(RefusedError, lambda error: _refusal(error.message, STATUSES.get(type(error), 400)))
    app.register_error_handler(
        StoreError, lambda error: _refusal(say("The stored boards cannot be reached: {cause}.", cause=str(error)), 503)
    )
    app.register_error_handler(MemoryError, lambda _: _refusal(say("The server has run out of memory for this."), 503))
    app.register_error_handler(HTTPException, lambda error: _refusal(_described(error), error.code))
    app.before_request(_limit_rate)
    app.after_request(_with_headers)
    return app


def shut_down(app: Flask) -> list[Message]:
    """Save every room. Returns the reasons why any could not be."""
    with app.app_context():
        problems = services().registry.save_all()
        services().repository.run(lambda database: database.close())
    return problems


def _limit_rate() -> None:
    if cost := COST_OF_ENDPOINT.get(request.endpoint or ""):
        services().registry.rate_limits.count(cost, caller())


def _guarded(app: WSGIApplication, policy: AccessPolicy, assets: Assets) -> WSGIApplication:
    """Check every request against the policy, and serve the page's files, before Flask or Socket.IO sees it."""

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (refusal := policy.refusal(environ)):
            return assets.answer(environ, start_response) or app(environ, start_response)
        start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
        return [language_of(environ).words(refusal).encode()]

    return guard


def _described(error: HTTPException) -> Message:
    """Flask's own errors come with only English."""
    if isinstance(description := cast(object, error.description), Message):
        return description
    if error.code == 404:
        return say("There is nothing at this address.")
    if error.code == 413:
        return say("That is past the limit on the size of a request.")
    return say("Lifeboard could not answer that request: error {status}.", status=str(error.code))


def _refusal(text: Message, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return as_json({"error": text}), status
    code = (request.view_args or {}).get("code")
    return render_template("join.html" if code and status == 404 else "refusal.html", text=text, code=code), status


def _with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if "caller" in g:
        g.caller.remember(response, secure=(services().policy.public_origin or "").startswith("https:"))
    return response
