"""A zip as Golly's come: a pattern, perhaps with the file of its rule, a script and some notes."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.parsing.packing import GZIP, member_of
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.states import rule_files
from lifeboard.life.rules.lookup import name_key
from lifeboard.message import Message, say, say_count

MAX_ZIP_FILES = 20_000
PATTERNS, SCRIPTS = (".rle", ".mc", ".mcl", ".cells", ".lif", ".life"), (".lua", ".py", ".pl")

_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|__MACOSX/)")


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_ZIP_FILES:  # Each entry of a zip's directory starts with these bytes.
            raise PatternError(
                say("This zip is past the limit of {most} files. Add it with --patterns.", most=MAX_ZIP_FILES)
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, OverflowError, NotImplementedError):
            raise PatternError(say("This zip is damaged or cut short.")) from None
        names = (name for name in self._zip.namelist() if not _HIDDEN.search(name))
        self._names = sorted(names, key=lambda name: (name.count("/"), name.casefold()))

    def first_pattern(self, max_bytes: int) -> tuple[bytes, list[Message]]:
        """The file that is nearest the top and first by name, and sentences on what else the zip holds."""
        patterns, scripts = self._ending_in(PATTERNS), self._ending_in(SCRIPTS)
        if scripts and not patterns:
            raise PatternError(
                say(
                    "This zip has no pattern file, and Lifeboard cannot run its script {script}.",
                    script=quoted(scripts[0]),
                )
            )
        if not patterns:
            raise PatternError(
                say(
                    "This is a zip archive or an Office document, with no pattern file in it. "
                    "Unpack it, or save the sheet as CSV."
                )
            )
        if (data := member_of(self._zip, patterns[0], max_bytes)).startswith(GZIP):
            raise PatternError(
                say("{text} is packed again inside this zip. Unpack the zip first.", text=quoted(patterns[0]))
            )
        notes = [
            say("The zip's script {script} is for Golly, and was not run.", script=quoted(name)) for name in scripts[:1]
        ]
        which = say_count(
            "The zip holds {count} pattern, and {name} was opened. Unpack it to open another.",
            "The zip holds {count} patterns, and {name} was opened. Unpack it to open another.",
            len(patterns),
            name=quoted(patterns[0]),
        )
        return data, ([which] if patterns[1:] else []) + notes

    def find_table(self, rule: str) -> str | None:
        for name in self._ending_in((".rule",)):
            if name_key(PurePosixPath(name).stem) == name_key(rule):
                return decoded(
                    member_of(self._zip, name, rule_files.MAX_RULE_FILE_BYTES), rule_files.MAX_RULE_FILE_BYTES
                )
        return None

    def _ending_in(self, extensions: tuple[str, ...]) -> list[str]:
        return [name for name in self._names if name.lower().endswith(extensions)]
