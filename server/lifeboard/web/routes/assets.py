"""The page's files, served from memory under an address that changes when any of them does.

They are answered without Flask, compressed, and the browser caches them for good.
"""

import gzip
import hashlib
import json
from functools import cache
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.http import parse_accept_header

from lifeboard.files import top_folder
from lifeboard.formats.colours.stylesheet import stylesheet
from lifeboard.languages import languages
from lifeboard.learn.marking import harness

TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
}
PYTHON_WORKER = "programs/python/worker.js"
PYTHON_WORKER_POLICY = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src 'none'"
"""A student's program runs in that worker, which may make no request. The page hands it Python's files as blobs."""


class Assets:
    def __init__(self, headers: dict[str, str]) -> None:
        folder = top_folder() / "static"
        paths = sorted(
            path for path in folder.rglob("*") if path.suffix in (*TYPES, ".gz") and path.parent.name != "takeaway"
        )
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self.files["css/palettes.css"] = stylesheet().encode()
        sources = {path.name: path.read_text("utf-8") for path in sorted(Path(harness.__file__).parent.glob("*.py"))}
        self.files["programs/python/harness.json"] = json.dumps(sources).encode()
        self.files["notices.txt"] = b"".join(
            b"===== %b =====\n\n%b\n\n" % (path.parent.name.encode(), path.read_bytes())
            for path in sorted(folder.glob("vendor/*/LICENSE"))
            if path.parent.name != "takeaway"
        )
        self._languages = {f"words/{code}.js": one for code, one in languages().items() if one.catalogue}
        catalogues = [one.catalogue.read_bytes() for one in languages().values() if one.catalogue]
        self.prefix = f"/static/{hashlib.sha256(b''.join([*self.files.values(), *catalogues])).hexdigest()[:12]}/"
        self.modules = json.loads((folder / "vendor/page/preloaded.json").read_bytes())
        """The parts of the page's script that it needs at once."""
        self._headers = headers | {"Cache-Control": "public, max-age=31536000, immutable"}

    def answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes] | None:
        """None if the request is not for one of these files. An old address gets the current file, but uncached."""
        path: str = environ["PATH_INFO"]
        _, top, _, name = [*path.split("/", 3), "", "", ""][:4]
        if name in self._languages and name not in self.files:
            self.files[name] = self._languages[name].script(lambda source: source.startswith("static/")).encode()
        is_gzipped = f"{name}.gz" in self.files
        if top != "static" or (data := self.files.get(f"{name}.gz" if is_gzipped else name)) is None:
            return None
        accepts_gzip = parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING")).quality("gzip") > 0
        if accepts_gzip and not is_gzipped and Path(name).suffix in TYPES:
            data, is_gzipped = _gzipped(data), True
        headers = self._headers | {
            "Vary": "Accept-Encoding",
            "Content-Type": TYPES.get(Path(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(data)),
        }
        if is_gzipped:
            headers["Content-Encoding"] = "gzip"
        if name == PYTHON_WORKER:
            headers["Content-Security-Policy"] = PYTHON_WORKER_POLICY
        if not path.startswith(self.prefix):
            headers["Cache-Control"] = "no-store"
        start_response("200 OK", list(headers.items()))
        return [b"" if environ["REQUEST_METHOD"] == "HEAD" else data]


@cache
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6)
