"""The app factory."""

import gc
import importlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from lifeboard.errors import NoRoomError, NotAllowedError, PatternError, TooManyGuessesError
from lifeboard.library.catalogue import Catalogue
from lifeboard.library.collection import Collection
from lifeboard.life.limits import SHARE
from lifeboard.rooms.game.game import InitialBoard
from lifeboard.store.database import Database, StoreError
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.routes.assets import Assets, top_folder
from lifeboard.web.routes.clips import clips
from lifeboard.web.routes.context import Services, services
from lifeboard.web.routes.import_export import transfer
from lifeboard.web.routes.learning import learning
from lifeboard.web.routes.my_boards import boards
from lifeboard.web.routes.pages import pages
from lifeboard.web.routes.patterns import patterns
from lifeboard.web.routes.sharing import sharing
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.registry import Registry
from lifeboard.web.sockets.events import handle_sockets
from lifeboard.web.sockets.transport import new_socketio

COMPILED_MODULES = (
    "lifeboard.life.grid.engine",
    "lifeboard.formats.parsing.rle_body",
    "lifeboard.life.plane.engine",
    "lifeboard.formats.parsing.macrocell_body",
)
WARM_UP_PAUSE_SECONDS = 0.3
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
STATUSES = {NotAllowedError: 403, NoRoomError: 404, TooManyGuessesError: 429}


def create_app(
    site: AccessPolicy,
    database: Database,
    opening: Callable[[], InitialBoard] | None = None,
    collections: Sequence[Collection] = (),
) -> Flask:
    app, assets = Flask(__name__, root_path=str(top_folder()), static_folder=None), Assets(HEADERS)
    app.jinja_env.globals["assets"] = assets
    socketio, crew, repository = new_socketio(app), WorkScheduler(), BoardRepository(database)
    registry = Registry(opening, crew, repository)
    handle_sockets(socketio, registry, site)
    app.wsgi_app = _guarded(app.wsgi_app, site, assets)  # type: ignore[method-assign,assignment]

    gevent.spawn(_warm_up, crew)
    # Listed when first asked for, so that no collection, however large, slows the way to the first frame.
    listing = cache(lambda: gevent.spawn(crew.start_up.run, lambda: Catalogue(collections)))
    app.extensions["lifeboard"] = Services(site, crew, repository, registry, lambda: listing().get())

    for blueprint in (pages, boards, clips, learning, patterns, sharing, transfer):
        app.register_blueprint(blueprint)
    app.register_error_handler(PatternError, lambda error: _refusal(str(error), STATUSES.get(type(error), 400)))
    app.register_error_handler(
        StoreError, lambda error: _refusal(f"The stored boards cannot be reached: {error}.", 503)
    )
    app.register_error_handler(MemoryError, lambda _: _refusal("The server has run out of memory for this.", 503))
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    app.after_request(_with_headers)
    return app


def shut_down(app: Flask) -> list[str]:
    """Save every room. Returns the reasons why any could not be."""
    with app.app_context():
        problems = services().registry.save_all()
        services().repository.run(lambda database: database.close())
    return problems


def _warm_up(crew: WorkScheduler) -> None:
    for name in COMPILED_MODULES:
        crew.start_up.run(partial(importlib.import_module, name))
        gevent.sleep(WARM_UP_PAUSE_SECONDS)  # The first board should not wait behind the next of these.
    gc.freeze()  # Or each full collection would stop every room while it walks all that has been imported.


def _guarded(app: WSGIApplication, site: AccessPolicy, assets: Assets) -> WSGIApplication:
    """In front of routes and sockets alike."""

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        SHARE.set(None)  # The last request on this connection may have been a guest's.
        if not (refusal := site.refusal(environ)):
            return assets.answer(environ, start_response) or app(environ, start_response)
        start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
        return [refusal.encode()]

    return guard


def _refusal(text: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": text}, status
    code = (request.view_args or {}).get("code")
    return render_template("join.html" if code and status == 404 else "refusal.html", text=text, code=code), status


def _with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if "caller" in g:
        g.caller.remember(response, secure=(services().site.public_origin or "").startswith("https:"))
    return response
