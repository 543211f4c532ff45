"""What the rest of Lifeboard may ask of a step, whatever its kind. By default there is nothing to do."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats.pattern import MAX_ANNOTATIONS, MAX_LABEL_CHARACTERS, MAX_TITLE_CHARACTERS, annotation_of
from lifeboard.languages import Language
from lifeboard.learn.lessons.authorship import Authorship
from lifeboard.learn.lessons.boards import cells_pictured, rule_of
from lifeboard.learn.lessons.figures import Figure, figures_of
from lifeboard.learn.lessons.model import MAX_TEXT_CHARACTERS, MAX_TRY_CELLS, Box, Overlay, Position, Reword, StepSetup
from lifeboard.learn.marking.messages import BatchResults
from lifeboard.life.analysis.census import Shape
from lifeboard.life.analysis.job import Job
from lifeboard.life.edges import fitted
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import two_state
from lifeboard.message import Message, Words, say

WRONG_KIND = say("This step does not take that kind of answer.")


class Answer(Struct, frozen=True, omit_defaults=True):
    """This is stored as JSON: add fields with defaults, and change none."""

    cells: tuple[tuple[int, int], ...] = ()
    """A drawing, or a prediction's marks. They are sorted, so that equal answers compare equal."""
    text: str = ""
    is_on_board: bool = False
    """True for a drawing whose cells are not listed here, and can be seen only on its stored board."""
    reading: str = ""
    """A written answer's plain form, if its writer's language has made that of a number differ: 1000 for 1.000."""

    @classmethod
    def drawn_on(cls, board: Board) -> "Answer":
        if board.population > MAX_TRY_CELLS:
            return cls(is_on_board=True)
        return cls(tuple(sorted(map(tuple, board.cells().tolist()))))

    @property
    def is_blank(self) -> bool:
        return not (self.cells or self.text.strip() or self.is_on_board)


class Verdict(NamedTuple):
    is_right: bool | None
    """None if the answer is not marked."""
    reason: Message | None = None


class StepView(Struct, tag_field="kind", kw_only=True):
    """What a page is told of a step. Each kind adds its own fields."""

    index: int
    id: str
    title: Words
    text: Words
    overlay: Overlay | None
    generations: int
    """How many a clicker goes through before it leaves the step."""
    has_reveal: bool
    """`Step` describes this and the next three."""
    is_judged_at_once: bool
    hides_future: bool
    is_drawn: bool
    limits: Words = ""
    """Sentences that follow the text."""
    frame: Box | None = None
    """The cells that the work is to be done in."""

    def reword(self, authorship: Authorship) -> None:
        self.title, self.text = authorship.shown(str(self.title)), authorship.shown(str(self.text))


class Printed(NamedTuple):
    """What a worksheet or an answer key has for a step, below its text."""

    figures: list[Figure]
    limits: Words = ""
    choices: tuple[tuple[str, bool], ...] = ()
    """Each with whether it is ticked."""
    key: tuple[Message, Words] | None = None
    """A heading and the answer."""
    listing: str = ""
    blank_lines: int = 0


class StepError(PatternError):
    def __init__(self, key: str, cause: Message) -> None:
        super().__init__(say("key {key}: {cause}", key=key, cause=cause))
        self.key, self.cause = key, cause


class Step(StepSetup, frozen=True, kw_only=True, tag_field="kind", dict=True):
    has_reveal: ClassVar[bool] = False
    """Whether answers can be changed until the teacher reveals the right one. The last answer counts."""
    is_judged_at_once: ClassVar[bool] = False
    """Whether each try is told its verdict, which comes from `judging`. The first right try counts."""
    hides_future: ClassVar[bool] = False
    """Whether the board stands still until the reveal. At one's own pace, handing in reveals it."""
    is_drawn: ClassVar[bool] = False
    """Whether the answer is what a student draws, without ready-made patterns, on a board of their own."""
    is_run_in_browser: ClassVar[bool] = False
    """Whether judging needs results from a browser, which only a host's can be trusted to give."""

    @property
    def takes_answer(self) -> bool:
        return self.has_reveal or self.is_judged_at_once

    @property
    def is_marked(self) -> bool:
        """Whether it has a right answer."""
        return self.takes_answer

    @property
    def solution_cells(self) -> Shape:
        """For a step that `is_drawn`, one right drawing, if the teacher gave one."""
        return Shape()

    def check(self) -> None:
        """Raise StepError unless the step is ready to be run."""
        self.check_board()
        if self.overlay:
            with at_key("rule"):
                two_state(rule_of(self), "overlay")

    def check_board(self) -> None:
        """Once this has passed, the step's board can be made."""
        with at_key("rule"):
            rule_of(self)
        require(bool(self.size) or self.edges == "infinite", "size", say("A board with edges needs a size."))
        require(
            not self.size or self.edges != "infinite", "edges", say("A board with a size needs dead or wrap edges.")
        )
        if self.size:
            with at_key("edges"):
                fitted(self.edges, self.size)
        self.check_picture("cells", self.cells)
        with at_key("labels"):
            for label in self.labels:
                annotation_of((label.at,), label.text)
        with at_key("arrows"):
            for arrow in self.arrows:
                annotation_of((arrow.start, arrow.end), "")
        fits = len(self.labels) + len(self.arrows) <= MAX_ANNOTATIONS
        require(fits, "labels", say("A board has at most {most} labels and arrows.", most=MAX_ANNOTATIONS))

    def check_picture(self, key: str, picture: str, corner: Position | None = None) -> None:
        with at_key(key):
            cells = cells_pictured(self, picture, corner)
        if size := self.size:
            fits = all(0 <= x < size[0] and 0 <= y < size[1] for x, y in cells)
            require(
                fits,
                key,
                say("Some cells are outside the board of {width} × {height}.", width=str(size[0]), height=str(size[1])),
            )

    def without_key(self) -> Self:
        return self

    def reworded(self, reword: Reword) -> Self:
        """The step with each of its texts replaced, and cut to its limit."""
        return replace(
            self,
            title=reword(self.title)[:MAX_TITLE_CHARACTERS],
            text=reword(self.text)[:MAX_TEXT_CHARACTERS],
            labels=tuple(replace(label, text=reword(label.text)[:MAX_LABEL_CHARACTERS]) for label in self.labels),
        )

    def for_page(self, index: int, is_revealed: bool) -> StepView:
        """Until the reveal, it must not give the answer away."""
        raise NotImplementedError

    def common_view(self, index: int, **own: Any) -> dict[str, Any]:
        """The fields that every view has, as keywords."""
        shown = "id", "title", "text", "overlay", "generations"
        traits = "has_reveal", "is_judged_at_once", "hides_future", "is_drawn"
        return {name: getattr(self, name) for name in (*shown, *traits)} | {"index": index} | own

    def check_answer(self, answer: Answer) -> None:
        """Refuse what cannot be even a draft for this step."""
        raise PatternError(WRONG_KIND)

    def answer_on(self, board: Board) -> Answer:
        """For a step that `is_drawn`, the answer that this board gives. One that cannot be judged is refused."""
        return Answer.drawn_on(board)

    def recorded(self, answer: Answer, writer: Language, authorship: Authorship) -> Answer:
        """What to keep of an answer that has come from a page in this language."""
        return answer

    def shown_text(self, answer: Answer, authorship: Authorship) -> Words:
        """What a reader is shown of the text that was recorded."""
        return answer.text

    def compared(self, answer: Answer) -> Answer:
        """The same for all answers that count as one."""
        return answer

    def verdict_on(self, answer: Answer, authorship: Authorship) -> Verdict:
        """What the step's key says of the answer, with nothing run."""
        return Verdict(None)

    def judging(self, answer: Answer, results: BatchResults, quota: Quota) -> Job[Verdict]:
        """The verdict that comes of running the answer. `results` are from a browser, if it is run in one."""
        yield
        return Verdict(None)

    def votes(self, answers: Collection[Answer]) -> list[int]:
        """What a host's card shows of the class's answers, after the reveal."""
        return []

    def printed(self, is_key: bool) -> Printed:
        return Printed(figures_of(self))


def require(holds: bool, key: str, cause: Message) -> None:
    if not holds:
        raise StepError(key, cause)


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Turn any refusal into a StepError at this key."""
    try:
        yield
    except PatternError as error:
        raise StepError(key, error.message) from None
