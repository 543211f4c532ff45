"""The page on which a browser chooses its language."""

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from lifeboard.languages import first_known, languages
from lifeboard.store.codes import is_code
from lifeboard.web.access.language import COOKIE

KEPT_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep a cookie."""

language_switch = Blueprint("language_switch", __name__)


@language_switch.get("/language")
def choices() -> str:
    return render_template("language.html", languages=languages().values())


@language_switch.post("/language")
def choose() -> Response:
    """Goes back to the room that the query names as `back`, or else to the page for joining one."""
    back = request.args.get("back", "")
    response = redirect(f"/r/{back}" if is_code(back) else "/join", 303)
    code = first_known([request.form.get("language", "")]).code
    response.set_cookie(COOKIE, code, KEPT_SECONDS, httponly=True, samesite="Lax")
    return response
