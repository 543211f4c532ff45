"""What only a host may ask over HTTP: how guests can join, listening on the network, and the wall."""

import io

import segno
from flask import Blueprint, Response, abort, request, url_for

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.message import say
from lifeboard.rooms.protocol.responses import Joining, JoinLink
from lifeboard.web.routes.context import as_json, seat_in, services

sharing = Blueprint("sharing", __name__, url_prefix="/api/rooms/<code>")


def joining(code: str) -> Joining:
    policy = services().policy
    origins, path = policy.origins(), url_for("pages.room", code=code)
    return Joining(
        [JoinLink(origin + path, network) for origin, network in origins or [(policy.local_origin, "")]],
        "public" if policy.public_origin else "network" if origins else "offline" if policy.is_reachable else "local",
        may_listen=not policy.is_reachable and policy.is_local(request.environ),
        may_stop=policy.may_stop_sharing(request.environ),
    )


@sharing.post("/share")
def share(code: str) -> Response:
    room, _ = seat_in(code, "host")
    room.keep_stored()
    return as_json(joining(code))


@sharing.post("/listen")
def listen(code: str) -> Response:
    seat_in(code, "host")
    policy = services().policy
    if not policy.is_local(request.environ):
        raise NotAllowedError(
            say("Only a host on the computer that runs Lifeboard can share it, and not through a proxy.")
        )
    try:
        if not policy.is_reachable:
            policy.listener.listen_everywhere()
    except OSError as error:
        raise RefusedError(
            say("Lifeboard cannot listen on the network: {cause}. Start it again with --share.", cause=str(error))
        ) from None
    return share(code)


@sharing.post("/stop-listening")
def stop_listening(code: str) -> Response:
    seat_in(code, "host")
    policy = services().policy
    if not policy.is_reachable:
        return as_json(joining(code))
    if not policy.may_stop_sharing(request.environ):
        raise NotAllowedError(say("Only a host on the computer that shares Lifeboard can take it off the network."))
    try:
        policy.listener.listen_locally()
    except OSError as error:
        raise RefusedError(
            say("Lifeboard cannot leave the network: {cause}. Stop it with Ctrl-C.", cause=str(error))
        ) from None
    return as_json(joining(code))


@sharing.get("/qr.svg")
def qr_code(code: str) -> Response:
    seat_in(code, "host")
    url, path = request.args.get("url", ""), url_for("pages.room", code=code)
    if url not in [origin + path for origin, _ in services().policy.origins()]:
        abort(404, say("That is not one of this room's links."))
    file = io.BytesIO()
    segno.make_qr(url, error="m").save(file, kind="svg", light="white", omitsize=True)
    return Response(file.getvalue(), mimetype="image/svg+xml")


@sharing.get("/wall")
def wall(code: str) -> Response:
    room, _ = seat_in(code, "host")
    return as_json(room.wall.changes(room.tile_sources(), request.args.get("since", 0.0, type=float)))
