"""Gathers every sentence into catalogues/lifeboard.pot, and brings each language's catalogue up to date with it.

python .ci/words.py              after any change to the English
python .ci/words.py --new pt-BR  starts a catalogue for another language
python .ci/words.py --check      changes nothing, and fails if the template is stale or text escapes it
"""

import argparse
import ast
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from lifeboard.formats.colours.themes import themes
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.library.objects import known_objects
from lifeboard.library.presets import presets
from lifeboard.library.scenes import categories
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.message import PLACEHOLDER, Message

TOP = Path(__file__).parents[1]
TEMPLATE = TOP / "catalogues/lifeboard.pot"
ARGUMENTS = {"say": ["id"], "say_in": ["context", "id"], "say_count": ["id", "plural"]}
"""The functions that make a message, and what their first arguments are."""
ONLY_ENGLISH = "cli/", "learn/marking/harness/", "life/in_place.py", "store/schema.py"
NOT_FOR_BROWSERS = {"in_english", "ValueError", "TypeError", "RuntimeError", "exception", "error"}
SENTENCE = re.compile(r"[A-Z]\S* .*[a-z]{2}.*(?:[.!]|[a-z]\?)")
WORDS = re.compile(r"[A-Za-z]{2} [a-z]{2}|^[A-Z][a-z]{2,}")
SPOKEN_ATTRIBUTES = "alt", "aria-label", "placeholder", "title"
FIXED_DATE = datetime(2025, 1, 1, tzinfo=UTC)
"""Stands for the date in each header, so that the same sentences give the same file."""


class Sentence(NamedTuple):
    file: str
    id: str
    plural: str | None = None
    context: str | None = None
    comment: str = ""


Finding = Sentence | str
"""A string says where text escapes the catalogue."""


def in_python(source: str, file: str) -> Iterator[Finding]:
    lines = source.split("\n")
    is_only_english = any(f"lifeboard/{part}" in file for part in ONLY_ENGLISH)

    def search(node: ast.AST, pattern: re.Pattern[str], line: int) -> Iterator[Finding]:
        """`pattern` matches the text that must not stand here, and `line` is where the statement starts."""
        line = node.lineno if isinstance(node, ast.stmt) else line
        name = getattr(node.func, "id", getattr(node.func, "attr", "")) if isinstance(node, ast.Call) else ""
        children = list(ast.iter_child_nodes(node))
        if name in NOT_FOR_BROWSERS or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            return
        if isinstance(node, ast.Call) and name in ARGUMENTS:
            count, values = len(ARGUMENTS[name]), {keyword.arg for keyword in node.keywords}
            texts = [one.value if isinstance(one, ast.Constant) else None for one in node.args[:count]]
            comment = _comment_above(lines, node.lineno) or _comment_above(lines, line)
            yield _sentence(file, node.lineno, name, texts, values, comment)
            children, pattern = [*node.args[count:], *node.keywords], WORDS
        elif name == "as_is":
            pattern = WORDS
        elif isinstance(node, ast.Constant | ast.JoinedStr):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join(_text_of(part) for part in parts)
            if not is_only_english and (WORDS.search(text) if pattern is WORDS else SENTENCE.fullmatch(text)):
                yield f"{file}:{node.lineno}: {text!r} is in no message."
            children = [part for part in parts if isinstance(part, ast.FormattedValue)]
        for child in children:
            yield from search(child, pattern, line)

    return search(ast.parse(source), SENTENCE, 1)


def _text_of(part: ast.expr) -> str:
    """A value in an f-string counts as a word."""
    return (part.value if isinstance(part.value, str) else "") if isinstance(part, ast.Constant) else "X"


def _comment_above(lines: list[str], number: int) -> str:
    comment: list[str] = []
    while (number := number - 1) and (line := lines[number - 1].strip()).startswith("#"):
        comment.insert(0, line.removeprefix("#").strip())
    return " ".join(comment).partition("Translators: ")[2]


def _sentence(file: str, line: int, call: str, texts: list[object], values: set[str | None], comment: str) -> Finding:
    """Among the names of the values, None stands for any, as in `**values`."""
    parts = {part: text for part, text in zip(ARGUMENTS[call], texts, strict=False) if isinstance(text, str)}
    if len(parts) < len(ARGUMENTS[call]):
        return f"{file}:{line}: The English must be written out in the call to {call}."
    wanted = set(PLACEHOLDER.findall(parts["id"] + parts.get("plural", ""))) - (
        {"count"} if "plural" in parts else set()
    )
    if wanted != values and None not in values:
        return f"{file}:{line}: The values of {parts['id']!r} differ from its placeholders."
    return Sentence(file, comment=comment, **parts)


def in_template(source: str, file: str) -> Iterator[Finding]:
    def search(node: nodes.Node, is_shown: bool) -> Iterator[Finding]:
        children = list(node.iter_child_nodes())
        if isinstance(node, nodes.Call) and (name := getattr(node.node, "name", "")) in ARGUMENTS:
            count, values = len(ARGUMENTS[name]), set[str | None](keyword.key for keyword in node.kwargs)
            texts = [one.value if isinstance(one, nodes.Const) else None for one in node.args[:count]]
            yield _sentence(file, node.lineno, name, texts, values, "")
            children = [*node.args[count:], *node.kwargs]
        elif isinstance(node, nodes.Const) and is_shown and _is_english(node.value):
            yield f"{file}:{node.lineno}: {node.value!r} is in no message."
        for child in children:
            yield from search(child, is_shown or isinstance(node, nodes.Output))

    yield from search(Environment(autoescape=True).parse(source), False)
    (parser := _BareText()).feed(re.sub(r"(?s)\{[{%#].*?[}%#]\}", lambda tag: "\n" * tag[0].count("\n"), source))
    yield from (f"{file}:{line}: {text!r} is in no message." for line, text in parser.found)


def _is_english(value: object) -> bool:
    return isinstance(value, str) and bool(WORDS.search(value.replace("Lifeboard", "")))


class _BareText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[int, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            self._note(value or "" if name in SPOKEN_ATTRIBUTES else "")

    def handle_data(self, data: str) -> None:
        self._note("" if self.cdata_elem in ("script", "style") else data)

    def _note(self, text: str) -> None:
        if re.search("[A-Za-z]{2}", text.replace("Lifeboard", "")):
            self.found.append((self.getpos()[0], text.strip()))


def in_data() -> Iterator[Sentence]:
    """The text that the server hands to `from_data`."""

    def sentences(folder: str, context: str, comment: str, *texts: str) -> Iterator[Sentence]:
        file = f"server/lifeboard/{folder}"
        return (Sentence(file, text, None, context, comment) for text in texts if re.search(r"[^\d\s]", text))

    for lesson in built_in_lessons().values():
        texts: list[str] = []
        lesson.reworded(lambda text, texts=texts: texts.append(text) or text)  # type: ignore[misc,func-returns-value]
        yield from sentences("learn/lessons/built_in", "lesson", f"In the lesson “{lesson.title}”.", *texts)
    for category in categories():
        yield from sentences("library/patterns", "library", "A category of patterns.", category.title)
        for scene in category.scenes:
            yield from sentences("library/patterns", "library", "The name of a pattern.", scene.name)
            yield from sentences("library/patterns", "library", f"About “{scene.name}”.", scene.text)
    yield from sentences("library/objects.py", "object", "The name of a small pattern.", *known_objects())
    for name, preset in presets().items():
        yield from sentences("library/rules.toml", "rule", "The name of a rule.", name)
        yield from sentences("library/rules.toml", "rule", f"About the rule “{name}”.", preset.text, preset.hint)
    for path in sorted(TOP.glob("server/lifeboard/life/rules/built_in/*.rule")):
        states = (style.name.id for style in parse_rule(path.stem).styles[1:] if isinstance(style.name, Message))
        yield from sentences("life/rules/built_in", "state", f"A state of a cell under {path.stem}.", *states)
    for theme in themes().values():
        yield from sentences("formats/colours/themes.toml", "theme", "A theme of colours.", theme.name, theme.note)


def in_page() -> Iterator[Sentence]:
    done = subprocess.run(["node", ".ci/words.js"], cwd=TOP, stdout=subprocess.PIPE, check=True)
    return (Sentence(**one) for one in json.loads(done.stdout))


def in_server() -> Iterator[Finding]:
    for pattern, search in ("templates/*.html", in_template), ("server/lifeboard/**/*.py", in_python):
        for path in sorted(TOP.glob(pattern)):
            yield from search(path.read_text("utf-8"), path.relative_to(TOP).as_posix())
    yield from in_data()


def template_of(findings: list[Finding]) -> tuple[Catalog, list[str]]:
    """The template, and what is wrong."""
    template, faults = _new_catalogue(None), [one for one in findings if isinstance(one, str)]
    for file, english, plural, context, comment in (one for one in findings if isinstance(one, Sentence)):
        key = (english, plural) if plural else english
        if (earlier := template.get(english, context or None)) and earlier.id != key:
            faults.append(f"{file}: {english!r} has another plural in {earlier.locations[0][0]}.")
        message = template.add(
            key, locations=[(file, 0)], auto_comments=[comment] if comment else [], context=context or None
        )
        message.flags.clear()  # Babel takes a percent sign for a placeholder.
    return template, faults


def _new_catalogue(code: str | None) -> Catalog:
    locale = code and code.replace("-", "_")
    return Catalog(
        locale,
        header_comment="",
        project="Lifeboard",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        version="1",
        creation_date=FIXED_DATE,
        revision_date=FIXED_DATE,
        fuzzy=False,
    )


def written(catalogue: Catalog) -> bytes:
    for message in catalogue:
        message.flags &= {"fuzzy"}
    write_po(file := io.BytesIO(), catalogue, width=120, include_lineno=False)
    return re.sub(rb'"Generated-By: .*\n', b"", file.getvalue(), count=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--new", metavar="CODE")
    options = parser.parse_args()
    template, faults = template_of([*in_page(), *in_server()])
    if options.check:
        if TEMPLATE.read_bytes() != written(template):
            faults.append("catalogues/lifeboard.pot is stale. Run: python .ci/words.py")
    else:
        TEMPLATE.write_bytes(written(template))
        if options.new and not (path := TEMPLATE.with_name(f"{options.new}.po")).exists():
            path.write_bytes(written(_new_catalogue(options.new)))
        for path in sorted(TEMPLATE.parent.glob("*.po")):
            catalogue = read_po(io.BytesIO(path.read_bytes()))
            catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
            path.write_bytes(written(catalogue))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
