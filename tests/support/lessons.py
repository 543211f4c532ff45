"""A lesson with a step of each kind, and a class that is going through it."""

import io
import json

import openpyxl

from tests.support.classroom import Classroom, settle

LESSON = '''
format = 1
title = "Things that <last>"
notes = "For the teacher only."

[[step]]
kind = "show"
title = "Three in a row"
text = "What stays the same?"
cells = "OOO"
generations = 1

[[step]]
kind = "predict"
title = "An elbow"
cells = """
OO
O.
"""

[[step]]
kind = "make"
title = "Mend the boat"
text = "Add one cell, so that nothing ever changes."
cells = """
OO.
O.O
"""
goal = { is = "still life", keep_given = true, add_at_most = 1 }

[[step]]
kind = "ask"
title = "Crowds"
text = "A live cell has four live neighbours. What happens to it?"
choices = ["It lives on", "It dies"]
answer = "It dies"

[[step]]
kind = "ask"
title = "A name"
text = "What is a square of four cells called?"
answer = ["block", "a block"]
'''
CODE_LESSON = """
format = 1
title = "Programs"

[[step]]
kind = "code"
text = "Use marks."
starter = "def game_of_life(board):\\n    pass  # Begin here."

[[step]]
kind = "show"
text = "Now look here."
"""
SHOW, PREDICT, MAKE, CHOOSE, WRITE = range(5)
ELBOW_NEXT = [[1, 1], [1, 2], [2, 1], [2, 2]]
BOAT_GIVEN = {(0, 0), (1, 0), (0, 1), (2, 1)}


class LessonClass(Classroom):
    def call(self, page, path, **body):
        """POST to one of the room's routes. Returns its JSON, once the page has heard what came of it."""
        answer = json.loads(self.request(page, path, json.dumps(body)).body)
        settle(page)
        return answer

    def get(self, page, path):
        return json.loads(self.request(page, path).body)

    def start(self, *pages, text=LESSON, **how):
        opened = self.server.request("/api/lessons/open", text.encode(), Cookie=self.host.cookie)
        started = self.call(self.host, "lesson/start", lesson=json.loads(opened.body)["id"], **how)
        assert "error" not in started
        for page in pages:
            settle(page)
        return started

    def go_to(self, step, *pages):
        self.arrange(*pages, kind="gotostep", run_id=run_of(self.host)["id"], step=step)

    def reveal(self, *pages):
        self.arrange(*pages, kind="reveal", **place_of(self.host))

    def end(self, *pages, **how):
        self.arrange(*pages, kind="endlesson", run_id=run_of(self.host)["id"], **how)

    def draft(self, page, **work):
        """By default, for the step that the page is at. Returns the receipt."""
        return self.call(page, "lesson/work", **place_of(page) | work)

    def hand_in(self, page, **work):
        """Returns the reason if it was not taken as a try."""
        receipt = self.draft(page, hands_in=True, **work)
        return receipt.get("error") or receipt["refusal"]

    def judge(self, page):
        receipt = self.draft(page, hands_in=True)
        return receipt.get("verdict") or {"error": receipt.get("error") or receipt["refusal"]}

    def work_at(self, step, page=None, run_id=None):
        """What Results shows at a step: of this page's student, or of everyone."""
        guest = page.seat["number"] if page else ""
        return self.get(self.host, f"runs/{run_id or run_of(self.host)['id']}/{step}?guest={guest}")["attempts"]

    def mark(self, step, work, is_right, **how):
        path = f"runs/{run_of(self.host)['id']}/{step}/{work['guest']}/{work['order']}/mark"
        assert self.call(self.host, path, is_right=is_right, **how) == {}

    def notes(self, run_id=None):
        """What is said beside each student's marks, by name."""
        rows = self.get(self.host, f"runs/{run_id or run_of(self.host)['id']}/table")["rows"]
        return {row["name"]: [note for cell in row["cells"] for note in cell["notes"]] for row in rows}

    def table(self, run_id=None):
        """Each student's outcome and tries at each step, by name."""
        rows = self.get(self.host, f"runs/{run_id or run_of(self.host)['id']}/table")["rows"]
        return {row["name"]: [(cell["outcome"], cell["tries"]) for cell in row["cells"]] for row in rows}

    def students(self, *names):
        self.arrange(asks_names=True)
        pages = [self.join() for _ in names]
        for page, name in zip(pages, names, strict=True):
            assert "error" not in page.ask("introduce", name=name)
        return pages


def run_of(page):
    return page.lesson["run"]


def place_of(page):
    return {"run_id": run_of(page)["id"], "step": run_of(page)["step"]["index"]}


def sheet_rows(workbook):
    """The values of a workbook's first sheet. A formula would have none."""
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(workbook), data_only=True).active.values]
