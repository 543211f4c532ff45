import json
import re

import pytest

from lifeboard.learn.lessons.built_in import built_in_lessons
from tests.support.wire import new_cookie

LESSON = """
format = 1
title = "<b>Crowds</b>"
notes = "Secret notes"
[[step]]
kind = "ask"
text = "<script>How many?</script>"
answer = "{answer}"
cells = "O"
labels = [{{at = [0, 0], text = "<img src=x>"}}]
[[step]]
kind = "ask"
text = "Which?"
choices = ["<i>One</i>", "Two"]
answer = "{choice}"
[[step]]
kind = "make"
cells = "OO"
solution = "{solution}"
goal = {{is = "{kind}"}}
[[step]]
kind = "predict"
cells = "OOO"
"""
FIRST = LESSON.format(answer="seventeen", choice="Two", solution="OO\\nOO", kind="still life")
SECOND = LESSON.format(answer="nine", choice="<i>One</i>", solution="OOO" + "." * 30 + "OOO", kind="oscillator")


def printed(server, lesson, version):
    cookie = new_cookie()
    lesson_id = json.loads(server.request("/api/lessons/open", lesson.encode(), Cookie=cookie).body)["id"]
    response = server.request(f"/lessons/{lesson_id}/{version}", Cookie=cookie)
    assert response.status == 200, response.body
    return response.body.decode()


@pytest.mark.parametrize("version", ["worksheet", "key"])
@pytest.mark.parametrize("name", built_in_lessons())
def test_every_built_in_lesson_prints_all_its_steps(app, name, version):
    page = app.request(f"/lessons/{name}/{version}").body.decode()
    assert page.count("<section>") == len(built_in_lessons()[name].steps)


def test_only_the_key_has_answers_solutions_goals_and_notes(app):
    worksheet, key = (printed(app, FIRST, version) for version in ("worksheet", "key"))
    blinker_upright = "M2 0h1v1h-1zM2 1h1v1h-1zM2 2h1v1h-1z"
    for secret in "Secret notes", "seventeen", "✓", 'class="added"', "It is a still life as drawn.", blinker_upright:
        assert (secret in worksheet, secret in key) == (False, True), secret
    assert worksheet == printed(app, SECOND, "worksheet")


def test_limits_are_printed_a_shared_board_is_described_once_and_a_solution_is_centred(app):
    step = '[[step]]\nkind = "make"\nedges = "wrap"\nsize = [107, 56]\ngoal = {cells_at_most = 6}\n'
    lesson = 'format = 1\ntitle = "T"\n' + 2 * (step + 'solution = "OOO"\nsolution_corner = [20, 10]\n')
    worksheet = printed(app, lesson, "worksheet")
    assert (worksheet.count("Start from at most 6 cells."), worksheet.count("107 × 56")) == (2, 1)
    assert '<path class="added" d="M6 5h3' in printed(app, lesson, "key")


@pytest.mark.parametrize("version", ["worksheet", "key"])
def test_a_teacher_s_text_stays_text(server, version):
    page = printed(server, SECOND, version)
    for tag in "<b>Crowds", "<script>", "<img", "<i>":
        assert (tag in page, tag.replace("<", "&lt;").replace(">", "&gt;") in page) == (False, True), tag


@pytest.mark.parametrize(
    "keys",
    [
        'kind = "make"\nview = [-500000, -500000, 1000000, 1000000]\ngoal = {is = "still life"}',
        'kind = "make"\ngoal = {draw_in = [0, 0, 1000000, 1000000]}',
        'kind = "make"\ngoal = {is = "oscillator"}\nsolution = "OOO"\nsolution_corner = [1000000, -1000000]',
        'kind = "show"\nedges = "wrap"\nsize = [1024, 1024]\noverlay = "both"\ncells = "O"',
        'kind = "show"\noverlay = "both"\ncells = "O' + "." * 90_000 + 'O"',
        'kind = "show"\nlabels = [{at = [0, 0], text = "near"}, {at = [1000000, 0], text = "far"}]',
    ],
)
def test_a_vast_board_makes_a_small_figure_that_fits_the_page(app, keys):
    page = printed(app, f'format = 1\ntitle = "Vast"\n[[step]]\n{keys}', "key")
    sides = re.search(r'<svg [^>]*width="(\d+)" height="(\d+)"', page).groups()
    assert max(map(int, sides)) <= 180 * 96 / 25.4
    assert len(page) < 5000


def test_an_unfinished_lesson_and_someone_else_s_are_refused(app):
    cookie = new_cookie()
    lesson_id = json.loads(app.request("/api/lessons/new", b"", Cookie=cookie).body)["id"]
    unfinished = app.request(f"/lessons/{lesson_id}/worksheet", Cookie=cookie)
    assert (unfinished.status, b"cannot be printed yet. This lesson has no steps." in unfinished.body) == (400, True)
    assert app.request(f"/lessons/{lesson_id}/key", Cookie=new_cookie()).status == 404
