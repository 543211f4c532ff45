"""What only a host may ask over HTTP: how guests can join, listening on the network, and the wall."""

import io

import segno
from flask import Blueprint, Response, abort, request, url_for

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.web.routes.context import seated, services

sharing = Blueprint("sharing", __name__, url_prefix="/api/rooms/<code>")


def joining(code: str) -> dict[str, object]:
    site = services().site
    origins = site.origins()
    return {
        "links": [
            {"url": origin + url_for("pages.room", code=code), "network": network}
            for origin, network in origins or [(site.local_origin, "")]
        ],
        "reach": "public"
        if site.public_origin
        else "network"
        if origins
        else "offline"
        if site.is_reachable
        else "local",
        "may_listen": not site.is_reachable and site.is_local(request.environ),
        "may_stop": site.may_narrow(request.environ),
    }


@sharing.post("/share")
def share(code: str) -> dict[str, object]:
    room, _ = seated(code, "host")
    room.store()
    return joining(code)


@sharing.post("/listen")
def listen(code: str) -> dict[str, object]:
    seated(code, "host")
    site = services().site
    if not site.is_local(request.environ):
        raise NotAllowedError("Only a host on the computer that runs Lifeboard can share it, and not through a proxy.")
    try:
        if not site.is_reachable:
            site.listener.widen()
    except OSError as error:
        raise PatternError(f"Lifeboard cannot listen on the network: {error}. Start it again with --share.") from None
    return share(code)


@sharing.post("/stop-listening")
def stop_listening(code: str) -> dict[str, object]:
    seated(code, "host")
    site = services().site
    if not site.is_reachable:
        return joining(code)
    if not site.may_narrow(request.environ):
        raise NotAllowedError("Only a host on the computer that shares Lifeboard can take it off the network.")
    try:
        site.listener.narrow()
    except OSError as error:
        raise PatternError(f"Lifeboard cannot leave the network: {error}. Stop it with Ctrl-C.") from None
    return joining(code)


@sharing.get("/qr.svg")
def qr_code(code: str) -> Response:
    seated(code, "host")
    url, path = request.args.get("url", ""), url_for("pages.room", code=code)
    site = services().site
    if url not in [origin + path for origin, _ in (*site.origins(), (site.local_origin, ""))]:
        abort(404, "That is not one of this room's links.")
    file = io.BytesIO()
    segno.make_qr(url, error="m").save(file, kind="svg", light="white", omitsize=True)
    return Response(file.getvalue(), mimetype="image/svg+xml")


@sharing.get("/wall")
def wall(code: str) -> dict[str, object]:
    room, _ = seated(code, "host")
    return room.wall.changes(request.args.get("since", 0.0, type=float))
