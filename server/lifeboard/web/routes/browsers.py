"""One person's browsers: adding one by a code, listing them, and removing one.

The code is shown by the new browser and typed in the old one. So the teacher's screen, which may be projected, shows
nothing that would let a student in.
"""

from functools import partial
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.rooms.protocol.responses import OwnBrowser, OwnBrowsers
from lifeboard.store.browsers import OWNER
from lifeboard.store.codes import as_typed
from lifeboard.store.database import Database
from lifeboard.web.routes.context import as_json, caller, json_body, language, services

browsers = Blueprint("browsers", __name__)


class TypedCode(msgspec.Struct):
    code: Annotated[str, msgspec.Meta(max_length=40)]


def use_key(key: str) -> bool:
    """Give the caller what a link's key opens. Returns False if it has been used, or is too old."""
    browser, name, may_be_owner = caller().browser, _browser_name(), not services().policy.is_visitor(request.environ)
    may_be_owner &= not services().policy.public_origin
    return services().repository.run(lambda database: database.browsers.use_key(key, browser, name, may_be_owner))


@browsers.get("/recover/<key>")
def recover(key: str) -> ResponseReturnValue:
    if not use_key(key):
        abort(404, say("This link has been used already, is more than a day old, or is mistyped."))
    return redirect(url_for("pages.home", _anchor="boards"))


@browsers.get("/add")
def ask_to_join() -> ResponseReturnValue:
    """The page at this address reloads itself when `invitation_state` changes."""
    browser, run = caller().browser, services().repository.run
    if not run(lambda database: database.browsers.is_alone(browser)):
        return render_template("add.html")
    if not (invitation := run(lambda database: database.browsers.invitation(browser))):
        services().registry.rate_limits.count("storing", caller())
        invitation = run(lambda database: database.browsers.new_invitation(browser))
    if not (person := invitation.person):
        return render_template("add.html", code=invitation.code)
    if not run(lambda database: database.browsers.has_work(browser)):
        return answer_invitation()
    titles = [language().words(one.label) for one in services().repository.listings(person) if one.is_ordinary]
    return render_template("add.html", is_invited=True, titles=titles[:3])


@browsers.post("/add")
def answer_invitation() -> ResponseReturnValue:
    browser, name, accepts = caller().browser, _browser_name(), "cancel" not in request.form
    services().repository.run(lambda database: database.browsers.answer_invitation(browser, name, accepts))
    return redirect(url_for("pages.home", _anchor="boards" if accepts else None), 303)


@browsers.get("/api/browsers/waiting")
def invitation_state() -> Response:
    """The code that this browser is still waiting with, if any."""
    browser = caller().browser
    invitation = services().repository.run(lambda database: database.browsers.invitation(browser))
    return as_json(invitation.code if invitation and not invitation.person else None)


@browsers.get("/api/browsers")
def list_browsers() -> Response:
    me, policy = caller(), services().policy
    rows = services().repository.run(lambda database: database.browsers.of_person(me.person))
    listed = [OwnBrowser(one.id[:12], one.name, one.added_at, one.id == me.browser) for one in rows]
    origins = [origin for origin, _ in policy.origins()]
    return as_json(OwnBrowsers(listed, f"{(origins or [policy.local_origin])[0]}/add", is_reachable=bool(origins)))


@browsers.post("/api/browsers")
def invite() -> Response:
    code, browser, name = as_typed(json_body(TypedCode, 1024).code), caller().browser, _browser_name()
    services().repository.run(lambda database: database.browsers.invite(code, browser, name))
    return list_browsers()


@browsers.post("/api/browsers/<short_id>/remove")
def remove(short_id: str) -> dict[str, str]:
    services().repository.run(partial(_remove, person=caller().person, short_id=short_id))
    services().registry.send_away_removed_browsers()
    return {}


def _remove(database: Database, person: str, short_id: str) -> None:
    all_browsers = database.browsers.of_person(person)
    if len(all_browsers) == 1 and person != OWNER:
        raise RefusedError(say("This is the only browser that has your boards. Add another first."))
    for browser in all_browsers:
        if browser.id[:12] == short_id:
            database.browsers.remove(browser.id)


def _browser_name() -> str:
    import ua_parser

    parsed = ua_parser.parse(request.user_agent.string[:300])
    return ", ".join(part.family for part in (parsed.user_agent, parsed.os) if part)[:60]
