"""The page's files, served from memory under an address that changes when any of them does.

The page is over a hundred modules, and has no build step. So the browser asks for them all at once, they are
answered without Flask, and it caches them for good.
"""

import hashlib
import json
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from lifeboard.files import top_folder
from lifeboard.formats.colours.stylesheet import stylesheet
from lifeboard.learn.marking import harness

TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
}
NOT_PRELOADED = (
    "vendor/uplot/",
    "vendor/codemirror/",
    "vendor/zip/",
    "programs/",
    "experiment/",
    "appearance.js",
    "add-browser.js",
    "old-browser.js",
    "worksheet.js",
)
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
        self.prefix = f"/static/{hashlib.sha256(b''.join(self.files.values())).hexdigest()[:12]}/"
        self.modules = [name for name in self.files if name.endswith(".js") and not name.startswith(NOT_PRELOADED)]
        self._headers = headers | {"Cache-Control": "public, max-age=31536000, immutable"}

    def answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes] | None:
        """None if the request is not for one of these files. An old address gets the current file, but uncached."""
        path: str = environ["PATH_INFO"]
        _, top, _, name = [*path.split("/", 3), "", "", ""][:4]
        is_gzipped = f"{name}.gz" in self.files
        if top != "static" or (data := self.files.get(f"{name}.gz" if is_gzipped else name)) is None:
            return None
        headers = self._headers | {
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
