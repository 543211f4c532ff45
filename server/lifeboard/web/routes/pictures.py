"""A room's board as a picture."""

from flask import Blueprint, Response

from lifeboard.formats.pictures import PICTURES
from lifeboard.web.routes.downloads import download

MIMETYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}

pictures = Blueprint("pictures", __name__, url_prefix="/api/rooms/<code>")


@pictures.get("/export/<any(png, svg, gif):kind>")
def export(code: str, kind: str) -> Response:
    return download(code, PICTURES[kind], kind, MIMETYPES[kind])
