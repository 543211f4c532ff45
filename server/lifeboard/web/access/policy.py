"""Which requests are let in, given how this server is reached: locally, over the network, or through a proxy."""

import ipaddress
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from lifeboard.errors import RefusedError, quoted
from lifeboard.message import Message, all_of, in_english, say
from lifeboard.web.runtime.network import Network, is_loopback, networks
from lifeboard.web.runtime.serving import EVERYWHERE, Listener

PROXY_HEADERS = "HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP"
USUAL_PORTS = {"http": 80, "https": 443}


class AccessPolicy:
    def __init__(self, listener: Listener, public_origin: str | None = None, is_personal: bool = True) -> None:
        """On a personal server, whoever comes from another computer has a guest's limits."""
        self.listener, self.public_origin = listener, public_origin
        self._is_personal = is_personal and not public_origin

    @property
    def is_reachable(self) -> bool:
        """Whether other computers can reach this server."""
        return bool(self.public_origin) or not is_loopback(self.listener.host)

    @property
    def local_origin(self) -> str:
        host = self.listener.host
        return self._origin_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))

    def origins(self) -> list[tuple[str, str]]:
        """Where guests can come, the likeliest first, each with the name of its network. Empty if there is none."""
        if self.public_origin:
            return [(self.public_origin, "")]
        host = self.listener.host
        places = networks() if ipaddress.ip_address(host).is_unspecified else [Network(host, "")] * self.is_reachable
        return [(self._origin_at(address), adapter) for address, adapter in places]

    def refusal(self, environ: WSGIEnvironment) -> Message | None:
        """Why this request must be refused, if it comes from another site's page.

        Such a page shows in the Origin header. If its site points its own name at 127.0.0.1, it shows only in Host.
        """
        host, origin = environ.get("HTTP_HOST", "").lower(), environ.get("HTTP_ORIGIN")
        public = self.public_origin or ""
        is_public = bool(public) and _same(f"{urlsplit(public).scheme}://{host}", public)
        if (public or not self.is_reachable) and not is_public and not is_loopback(_name_in(host)):
            return say(
                "This Lifeboard answers only at {address}, not to that Host.",
                address=public or all_of(["127.0.0.1", "localhost"]),
            )
        if origin is not None and not _same(origin, public) and (is_public or origin.lower() != f"http://{host}"):
            return say("Lifeboard takes no requests from another site's Origin.")
        return None

    def is_local(self, environ: WSGIEnvironment) -> bool:
        """Whether the request comes straight from a browser on this computer, with no sign of a proxy."""
        return (
            not self.public_origin
            and is_loopback(environ.get("REMOTE_ADDR", ""))
            and is_loopback(_name_in(environ.get("HTTP_HOST", "")))
            and environ.get("SERVER_PROTOCOL") != "HTTP/1.0"
            and not any(name.startswith(PROXY_HEADERS) for name in environ)
        )

    def may_stop_sharing(self, environ: WSGIEnvironment) -> bool:
        """A server that was given a --host is not one teacher's to take off the network."""
        return self._is_personal and self.listener.host == EVERYWHERE and self.is_local(environ)

    def is_visitor(self, environ: WSGIEnvironment) -> bool:
        return self._is_personal and not is_loopback(environ.get("REMOTE_ADDR", ""))

    def address_of(self, environ: WSGIEnvironment) -> str:
        """The client's address. Of the forwarded ones only the last, which our proxy added, can be trusted."""
        peer: str = environ.get("REMOTE_ADDR", "")
        forwarded: str = environ.get("HTTP_X_FORWARDED_FOR", "") if self.public_origin and is_loopback(peer) else ""
        return forwarded.rpartition(",")[2].strip()[:45] or peer

    def _origin_at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.listener.port}"


def parse_origin(url: str) -> str:
    """The URL's origin, as a browser would write it."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not name or parts.scheme not in USUAL_PORTS or "@" in parts.netloc:
        raise RefusedError(in_english(f"{quoted(url)} is not an address such as https://life.example.org."))
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise RefusedError(in_english(f"{quoted(url)} has more than a host name. Lifeboard needs a host of its own."))
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + (f":{port}" if port not in (None, USUAL_PORTS[parts.scheme]) else "")


def _same(url: str, origin: str) -> bool:
    try:
        return parse_origin(url) == origin
    except RefusedError:
        return False


def _name_in(host: str) -> str:
    try:
        return "" if set(host) & set("@/?#") else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
