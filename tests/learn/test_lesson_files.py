import random
import re
import tomllib
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import fields

from lifeboard import PatternError
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.cover import Cover
from lifeboard.learn.lessons.files import is_lesson_file, read_lesson, write_lesson
from lifeboard.learn.lessons.goals import Goal
from lifeboard.learn.lessons.kinds import KINDS
from lifeboard.learn.lessons.kinds.ask import AskStep
from lifeboard.learn.lessons.kinds.make import MakeStep
from lifeboard.learn.lessons.kinds.predict import PredictStep
from lifeboard.learn.lessons.kinds.show import ShowStep
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.learn.lessons.model import MAX_LESSON_BYTES, Arrow, Label
from tests.support.states import SAND

MANUAL = (Path(__file__).parents[2] / "docs/reference/lessons.md").read_text("utf-8")
AWKWARD = [
    *"\"'\\\n\r\t\0\x1a\x1b\x7f\x85\xa0\xad #=.O\u2028\u200b\u200f\u2212\u3000\ufeff\ufffdé生😀",
    *('"""', "'''", "\\e", "\\u0041", "[[step]]", "\n[[step]]\n", "<b>&lt;", "<pre>", "=1+1", "O.\n", "Ã©"),
]
HEAD = 'format = 1\ntitle = "T"\n[[step]]\nkind = "show"\n[[step]]\n'


def test_awkward_text_is_read_back_as_it_was_written():
    chance = random.Random(1)

    def text():
        return "".join(chance.choices(AWKWARD, k=chance.randrange(1, 6)))

    for _ in range(200):
        choices = ("a" + text(), "b" + text())
        steps = (
            ShowStep(title=text(), text=text(), cells="O.O\n.O.\n", corner=(-3, 4), speed=0.5),
            AskStep(text=text() + "?", choices=choices, answer=choices[1]),
            ShowStep(labels=(Label(at=(1, 2), text='a "b" \\'),), arrows=(Arrow(start=(0, 0), end=(3, 3)),)),
            MakeStep(goal=Goal(leaves={"long boat": 2}, draw_in=(0, 0, 9, 9), add_at_most=0)),
        )
        lesson = Lesson(format=1, title=text(), notes=text(), summary=text(), minutes=5, picture="O.\n", steps=steps)
        assert read_lesson(write_lesson(lesson).encode()) == lesson


@pytest.mark.parametrize("name", built_in_lessons())
def test_a_built_in_lesson_is_read_back(name):
    assert read_lesson(write_lesson(built_in_lessons()[name]).encode()) == built_in_lessons()[name]


def test_the_manual_s_example_opens_and_is_written_as_a_person_would():
    (example,) = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)
    written = write_lesson(read_lesson(example.encode("utf-16")))
    assert 'cells = """\nOO.\nO.O\n"""' in written
    assert 'goal = {is = "still life", keep_given = true, add_at_most = 1}' in written
    assert "rule" not in written


def test_a_file_of_format_1_opens_whole():
    """The file has every key and kind of step that format 1 was released with. It must never be edited."""
    data = (Path(__file__).parent / "format-1.toml").read_bytes()
    assert msgspec.json.decode(msgspec.json.encode(read_lesson(data))) == tomllib.loads(data.decode())


def test_the_manual_has_every_key():
    keys = [key.encode_name for table in (*KINDS, Goal, Cover) for key in fields(table)]
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (HEAD + 'kind = "dance"', "Step 2, key kind: it cannot be 'dance'"),
        (HEAD + 'kind = "show"\ncolour = 1', "Step 2: there is no key called `colour`"),
        (HEAD + 'kind = "show"\nchoices = ["a"]', "Step 2, key choices: Only a step of the kind ask has this."),
        (HEAD + 'kind = "show"\ncells = "OXO"', "Step 2, key cells: 'X' is not a cell"),
        (HEAD + 'kind = "show"\nspeed = nan', "Step 2, key speed"),
        (HEAD + 'kind = "make"', "Step 2, key goal: Choose a goal"),
        (HEAD + 'kind = "make"\ngoal = {period = 0}', "Step 2, key goal.period"),
        (HEAD + 'kind = "ask"\ntext = "?"\nchoices = ["a", "b"]\nanswer = "c"', "Step 2, key answer"),
        (HEAD + 'kind = "predict"', "Step 2, key cells: There is nothing to predict"),
        (HEAD + 'kind = "show"\n[[step]]\n' * 99 + 'kind = "show"', "key step"),
        (HEAD + "kind = ", "not valid TOML"),
        (HEAD + "a = " + "[" * 5000, "not valid TOML"),
        ('format = 2\ntitle = "T"', "Upgrade Lifeboard"),
        ('format = 1\ntitle = "T"', "no steps"),
        ("#" * (MAX_LESSON_BYTES + 1), "limit of 1 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(text, refusal):
    with pytest.raises(PatternError, match=re.escape(refusal)):
        read_lesson(text.encode())


def test_a_lesson_is_known_by_its_extension_or_its_tables():
    assert is_lesson_file("A.TOML", b"")
    assert is_lesson_file("lesson.txt", HEAD.encode())
    assert not is_lesson_file("glider.rle", b"#C [[step]]\nx = 3, y = 3\nbo$2bo$3o!")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('kind = "show"\nrule = "Sand"', r"key rule: Unknown rule 'Sand'"),
        (f'kind = "show"\nrule = "Other"\ntable = """{SAND}"""', "table is for the rule 'Sand'"),
        ('kind = "show"\nrule = "Wireworld"\ncells = "BAO"', "key cells: 'O' is not a cell. Write A to C"),
        ('kind = "show"\nrule = "Wireworld"\noverlay = "counts"', "An overlay .* WireWorld has 4 states"),
        ('kind = "predict"\nrule = "/2/3"\ncells = "AA"', "A prediction needs"),
        ('kind = "make"\nrule = "/2/3"\ngoal = { is = "spaceship" }', "A goal needs"),
        ('kind = "make"\nedges = "klein"\nsize = [9, 9]\ngoal = { is = "spaceship" }', "key edges: Goals are judged"),
        ('kind = "show"\nedges = "sphere"\nsize = [9, 8]', "key edges: .*must be square"),
    ],
    ids=lambda text: text[-16:],
)
def test_a_step_that_its_rule_or_edges_cannot_serve_says_why(keys, cause):
    with pytest.raises(PatternError, match=cause):
        read_lesson(f'format = 1\ntitle = "T"\n[[step]]\n{keys}'.encode())


def test_a_prediction_sees_across_joined_edges():
    step = PredictStep(edges="klein", size=(6, 5), corner=(0, 0), cells="OOO", frame=(0, 0, 6, 5))
    assert step.prediction.answer == {(1, 0), (1, 1), (4, 4)}


def test_a_step_may_have_another_kind_s_key_if_that_is_empty():
    text = HEAD + 'kind = "show"\nchoices = []\nstarter = ""\nsolution_corner = [1, 1]'
    assert read_lesson(text.encode()).steps == (ShowStep(), ShowStep())


@pytest.mark.parametrize("line", ["{}b = 1", "[{}b]", "[[{}b]]", "x = {{{}b = 1}}", "t = '''#\"'''\n{}b = 1"])
@pytest.mark.parametrize("part", ["a.", '"#" . ', "'=\\'."])
def test_a_long_dotted_key_is_refused_before_it_is_parsed(line, part):
    with pytest.raises(PatternError, match="limit of 3 parts"):
        read_lesson(line.format(part * 2000).encode())
