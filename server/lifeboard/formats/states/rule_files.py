"""Where the text of a .rule file comes from: a folder, or the same text as a pattern."""

import re
from dataclasses import dataclass
from pathlib import Path

from lifeboard.errors import PatternError, cause_of, quoted
from lifeboard.formats.parsing.text import decoded
from lifeboard.life.rules.lookup import name_key
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.rule_file import NAME, name_in
from lifeboard.message import in_english, say

MAX_RULE_FILE_BYTES = 2 * 2**20


_LINE_START = re.compile(r"(?:\[code\]|```)?[ \t]*")
_BODY_START = re.compile(r"^[ \t]*+@(?:TABLE|TREE)", re.MULTILINE)
_END = re.compile(r"^[ \t]*+(?:x[ \t]*+=[ \t]*+[0-9]++[ \t]*+,[ \t]*+y|\[M2\]|#MCell)|```|\[/code\]", re.MULTILINE)


@dataclass(frozen=True)
class RuleFolder:
    """A folder of .rule files.

    It is listed at each search, so a file can be added while the server runs. A rule's name is never used as a path.
    """

    path: Path | None = None

    def __post_init__(self) -> None:
        if self.path and not self.path.is_dir():
            raise PatternError(in_english(f"There is no folder {self.path} to look for rules in."))

    @property
    def names(self) -> list[str]:
        return [file.stem for file in self._files()]

    def find(self, name: str) -> str | None:
        files = [file for file in self._files() if name_key(file.stem) == name_key(name)]
        if not files:
            return None
        path = next((file for file in files if file.stem == name), files[0])
        try:
            with path.open("rb") as file:
                text = decoded(file.read(MAX_RULE_FILE_BYTES + 1), MAX_RULE_FILE_BYTES)
            if name_key(name_in(text)) != name_key(name):
                raise PatternError(say("It holds the rule {rule}.", rule=quoted(name_in(text))))
        except (OSError, PatternError) as error:
            cause = getattr(error, "strerror", None) or cause_of(error)
            raise PatternError(say("{file} cannot be read. {cause}", file=quoted(path.name), cause=cause)) from None
        return text

    def _files(self) -> list[Path]:
        return sorted(self.path.glob("*.[Rr][Uu][Ll][Ee]")) if self.path else []


def without_rule_file(text: str) -> tuple[str, str]:
    """Split off a rule file that stands before or after a pattern.

    Returns the text with that file blanked, and the file.
    """
    start = text.find("@RULE")
    line_start = text.rfind("\n", 0, start) + 1
    if start < 0 or not NAME.match(text, start) or not _LINE_START.fullmatch(text, line_start, start):
        return text, ""
    if not (body := _BODY_START.search(text, start, start + MAX_RULE_FILE_BYTES)):
        return text, ""
    end = _END.search(text, body.end(), start + MAX_RULE_FILE_BYTES)
    lines = text[start : end.start() if end else None].splitlines(keepends=True)
    while end and lines[-1].startswith("#"):  # These are the first comments of the pattern that follows.
        lines.pop()
    table = "".join(lines)
    return text[:start] + "\n" * table.count("\n") + text[start + len(table) :], table


def table_to_append(rule: Rule) -> str:
    """The rule file to write after a pattern's RLE, if it needs one. Golly 4 and LifeViewer read it there."""
    return rule.file_to_export and f"\n{rule.file_to_export}"
