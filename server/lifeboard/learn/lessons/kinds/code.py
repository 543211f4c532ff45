"""A step at which students write one generation in Python, under the step's rule and edges if possible."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import rule_of
from lifeboard.learn.lessons.figures import figures_of
from lifeboard.learn.lessons.kinds.base import WRONG_KIND, Answer, Printed, Step, StepView, Verdict
from lifeboard.learn.lessons.model import MAX_PROGRAM_CHARACTERS
from lifeboard.learn.marking.marker import mark
from lifeboard.learn.marking.messages import BatchResults
from lifeboard.learn.marking.task import Task
from lifeboard.life.analysis.job import Job
from lifeboard.life.edges import PLAIN_EDGES
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Counts
from lifeboard.life.rules.two_state import LIFE_COUNTS
from lifeboard.message import Words, in_turn, say


class CodeView(StepView, tag="code"):
    starter: str
    task: Task


class CodeStep(Step, frozen=True, kw_only=True, tag="code"):
    starter: Annotated[str, Meta(max_length=MAX_PROGRAM_CHARACTERS)] = ""
    """The program that students begin with. By default, an outline."""
    exercise: Literal["in place", "returned", "set of cells"] = "in place"

    is_judged_at_once = is_run_in_browser = True

    @property
    def task(self) -> Task:
        """Life stands in for a rule that cannot be marked, and dead edges for any but a torus."""
        born, survives = self._counts or LIFE_COUNTS
        if self.exercise == "set of cells":
            return Task("infinite", born, survives, in_place=False)
        return Task("wrap" if self.edges == "wrap" else "dead", born, survives, self.exercise == "in place")

    @cached_property
    def _counts(self) -> Counts | None:
        return rule_of(self).counts

    def for_page(self, index: int, is_revealed: bool) -> CodeView:
        other_edges = self.edges not in PLAIN_EDGES or (self.task.takes_set and self.size)
        caveat: Words = ""
        if other_edges or not self._counts:
            if other_edges and not self._counts:
                unmarked = say("Programs are not marked with this board's rule or its edges.")
            elif other_edges:
                unmarked = say("Programs are not marked with this board's edges.")
            else:
                unmarked = say("Programs are not marked with this board's rule.")
            # Translators: "Them" is the programs.
            caveat = in_turn([unmarked, say("For them {setting}.", setting=self.task.in_words)])
        return CodeView(self.starter, self.task, **self.common_view(index, limits=caveat))

    def check_answer(self, answer: Answer) -> None:
        if answer.cells:
            raise PatternError(WRONG_KIND)

    def judging(self, answer: Answer, results: BatchResults, quota: Quota) -> Job[Verdict]:
        yield
        if not (marking := mark(results, self.task).marking):
            raise PatternError(say("That program has not finished its tests."))
        return Verdict(marking.verdict == "Right", marking.brief)

    def printed(self, is_key: bool) -> Printed:
        printed = Printed(figures_of(self))
        return printed if is_key else printed._replace(listing=self.starter, blank_lines=14)
