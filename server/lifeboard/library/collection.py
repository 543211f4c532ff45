"""Someone's own patterns, in a folder or a zip file. A file is read only when it is looked at."""

import os
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from lifeboard.errors import PatternError
from lifeboard.formats.parsing.packing import member_of
from lifeboard.life.limits import MAX_FILE_BYTES
from lifeboard.message import in_english, say

MAX_COLLECTION_FILES = 200_000
NOT_PATTERNS = {".bmp", ".gif", ".htm", ".html", ".jpg", ".lua", ".md", ".pdf", ".pl", ".png", ".py", ".rule", ".zip"}


class Collection:
    def __init__(self, path: Path) -> None:
        if not path.is_dir() and not zipfile.is_zipfile(path):
            raise PatternError(in_english(f"{path} is neither a folder nor a zip file."))
        self.title = path.resolve().name.removesuffix(".zip") or str(path)
        self._path = path

    @cached_property
    def names(self) -> list[str]:
        """The files' paths within the collection, with forward slashes."""
        found = []
        for name in self._archive.namelist() if self._archive else self._walk():
            path = PurePosixPath(name)
            hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
            if not hidden and not name.endswith("/") and path.suffix.lower() not in NOT_PATTERNS:
                found.append(name)
            if len(found) > MAX_COLLECTION_FILES:
                raise PatternError(
                    say("{title} is past the limit of {most} files.", title=self.title, most=MAX_COLLECTION_FILES)
                )
        return sorted(found, key=str.casefold)

    def read(self, name: str) -> bytes:
        """Read one of `names`, up to one byte past the size limit, so that the caller can refuse a larger one."""
        if self._archive:
            return member_of(self._archive, name, MAX_FILE_BYTES)
        try:
            if not (self._path / name).is_file():
                raise PatternError(say("This file cannot be read: it is not a file."))
            with (self._path / name).open("rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise PatternError(say("This file cannot be read: {cause}.", cause=error.strerror or str(error))) from None

    @cached_property
    def _archive(self) -> zipfile.ZipFile | None:
        try:
            return None if self._path.is_dir() else zipfile.ZipFile(self._path)
        except (OSError, zipfile.BadZipFile):
            raise PatternError(say("{title} is a damaged zip file.", title=self.title)) from None

    def _walk(self) -> Iterator[str]:
        for folder, folders, files in os.walk(self._path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            inside = Path(folder).relative_to(self._path)
            yield from ((inside / name).as_posix() for name in files)
