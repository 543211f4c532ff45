"""Every catalogue is whole and up to date, and the search for sentences misses none."""

import importlib.util
import re
from collections import Counter

import pytest

from lifeboard.languages import Language
from lifeboard.learn.lessons.built_in import built_in_lessons, built_in_lessons_in
from lifeboard.rooms.people.guest_names import names_by_animal
from tests.support.pseudo import PLACEHOLDER_OR_TAG, TEMPLATE, pseudo, read, write_catalogue, write_pseudo_language


def faults_in(path):
    def entries(catalogue):
        return {(one.context, one.id): one for one in catalogue if one.id}

    catalogue, wanted = read(path), entries(read(TEMPLATE))
    found = entries(catalogue)
    yield from (f"obsolete: {key}" for key in [*catalogue.obsolete, *(found.keys() - wanted.keys())])
    for key, original in wanted.items():
        one = found.get(key)
        forms = [""] if not one else one.string if one.pluralizable else [one.string]
        if not all(forms) or (one.pluralizable and len(forms) != catalogue.num_plurals):
            yield f"missing: {key}"
        elif one.fuzzy:
            yield f"fuzzy: {key}"
        elif set(one.locations) != set(original.locations):  # They decide which sentences a page is sent.
            yield f"moved, so run .ci/words.py: {key}"
        elif not all(has_same_marks(form, one) for form in forms):
            yield f"placeholders: {key}"


def has_same_marks(form, entry):
    """A placeholder may be repeated, but a tag may not. A plural form may leave out its count."""

    def marks(text):
        found = PLACEHOLDER_OR_TAG.findall(text)
        return {mark for mark in found if mark[0] == "{"}, Counter(mark for mark in found if mark[0] == "<")

    names, tags = marks(form)
    if not entry.pluralizable:
        return (names, tags) == marks(entry.id)
    return any((names | {"{count}"}, tags) == (its[0] | {"{count}"}, its[1]) for its in map(marks, entry.id))


@pytest.mark.parametrize("code", ["eo", *(path.stem for path in sorted(TEMPLATE.parent.glob("*.po")))])
def test_a_catalogue_is_whole_and_its_lessons_and_names_work(code, tmp_path):
    path = write_pseudo_language(tmp_path) if code == "eo" else TEMPLATE.with_name(f"{code}.po")
    assert list(faults_in(path)) == []
    language = Language(code, path)
    for name, lesson in built_in_lessons_in(language).items():
        lesson.check()
        assert lesson.title != built_in_lessons()[name].title
    names = names_by_animal(language)
    assert len(names) >= 30
    assert all(len(set(its)) == len(its) >= 15 for its in names.values())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (f'msgstr "{pseudo("Type a name.")}"', 'msgstr ""', "missing"),
        ('msgid "Type a name."', '#, fuzzy\nmsgid "Type a name."', "fuzzy"),
        ('msgid "Type a name."', 'msgid "Type your name."', "obsolete"),
        (pseudo("Line {line}: {cause}"), "{ligne}: {cause}", "placeholders"),
        (pseudo("Type a name."), "<b>x</b>", "placeholders"),
    ],
)
def test_a_fault_in_a_catalogue_is_found(old, new, fault, tmp_path):
    path = write_catalogue(tmp_path, "fr", lambda english, _context: pseudo(english))
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert next(faults_in(path)).startswith(fault)


@pytest.fixture(scope="module")
def words():
    spec = importlib.util.spec_from_file_location("words", TEMPLATE.parents[1] / ".ci/words.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.mark.parametrize(
    "source",
    [
        "say(text)",
        'say(f"Step {step}")',
        'say("Step {step}", number=1)',
        'say("It is {what}.", what="a still life")',
        'as_is("No such board")',
        'Reply(None, warning="The board has gone.")',
    ],
)
def test_python_text_that_escapes_is_found(words, source):
    assert [one for one in words.in_python(source, "a.py") if isinstance(one, str)]


@pytest.mark.parametrize(
    "source", ["<p>Hello</p>", '<a title="Go home">', "{{ say(text) }}", '{{ name or "Untitled" }}']
)
def test_template_text_that_escapes_is_found(words, source):
    assert [one for one in words.in_template(source, "a.html") if isinstance(one, str)]


def test_sentences_are_found_with_their_plurals_contexts_and_comments(words):
    source = '# Translators: Of a board.\nx = say_in("size", "Big"), say_count("{count} cell", "{count} cells", 2)'
    assert list(words.in_python(source, "a.py")) == [
        ("a.py", "Big", None, "size", "Of a board."),
        ("a.py", "{count} cell", "{count} cells", None, "Of a board."),
    ]
    assert list(words.in_template('<h1 title="{{ say("Hi") }}">Lifeboard</h1>', "a.html")) == [
        ("a.html", "Hi", None, None, "")
    ]


@pytest.mark.parametrize(
    "path", sorted(TEMPLATE.parents[1].glob("docs/guides/teaching.*.md")), ids=lambda path: path.name
)
def test_a_translated_guide_names_buttons_as_its_catalogue_does(path):
    translations = {one.string for one in read(TEMPLATE.with_name(f"{path.suffixes[0][1:]}.po"))}
    names = set(re.findall(r"\*\*(.+?)\*\*", path.read_text("utf-8")))
    assert len(names) > 20
    assert names - translations == set()
