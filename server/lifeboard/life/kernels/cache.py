"""Where kernels' machine code is kept between runs. All use of the private parts of Numba's cache is here.

Numba's own cache notices a change only to a kernel's own file, though a kernel takes in pieces and constants from
others. It also fails on a damaged file. This one is keyed on all the sources, and compiles again what it cannot read.
"""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba import config
from numba.core.caching import FunctionCache, IndexDataCacheFile
from platformdirs import user_cache_path

PACKAGE = Path(__file__).parents[2]
SOURCES = "life/**/*.py", "formats/parsing/*.py"

logger = logging.getLogger(__name__)
"""It gets a record at the level INFO for each kernel that has to be compiled."""


def use_cache(dispatcher: Any) -> None:
    _choose_folder()
    with suppress(RuntimeError, OSError):  # There is nowhere to keep the machine code.
        dispatcher._cache = _Cache(dispatcher.py_func)


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = IndexDataCacheFile(self.cache_path, f"{self._impl.filename_base}-{_digest()}", _digest())

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            found = super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            found = None
            with suppress(OSError):
                self.flush()
        if found is None:
            logger.info("Compiling %s", self._name)
        return found

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)
            for path in Path(self.cache_path).glob("*.nb[ic]"):
                if _digest() not in path.name:
                    path.unlink()


@cache
def _digest() -> str:
    paths = sorted(path for pattern in SOURCES for path in PACKAGE.glob(pattern))
    return hashlib.blake2b(b"".join(path.read_bytes() for path in paths), digest_size=6).hexdigest()


@cache
def _choose_folder() -> None:
    """Numba's own test of a read-only install's folder would take hours on Windows, where `tempfile` keeps retrying."""
    folder = Path(__file__).parent / "__pycache__"
    try:
        folder.mkdir(exist_ok=True)
        (folder / "writable").touch()
    except OSError:
        config.CACHE_DIR = config.CACHE_DIR or str(user_cache_path("Lifeboard", appauthor=False))
