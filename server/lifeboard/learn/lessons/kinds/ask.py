"""A step that asks a question, with choices or for a written answer."""

from collections.abc import Collection
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from lifeboard.errors import PatternError, quoted
from lifeboard.learn.lessons.figures import figures_of
from lifeboard.learn.lessons.kinds.base import WRONG_KIND, Answer, Printed, Step, StepView, Verdict, require
from lifeboard.learn.lessons.model import Title
from lifeboard.learn.lessons.wording import plain

MAX_CHOICES, MAX_ANSWERS = 8, 20


class AskView(StepView, tag="ask"):
    choices: tuple[str, ...]
    right_answers: tuple[str, ...]
    """Empty until the reveal."""


class AskStep(Step, frozen=True, kw_only=True, tag="ask"):
    choices: Annotated[tuple[Title, ...], Meta(max_length=MAX_CHOICES)] = ()
    answer: Title | Annotated[tuple[Title, ...], Meta(max_length=MAX_ANSWERS)] = ()
    """The right answer, or several of which any is right. With none, answers are not marked."""

    has_reveal = True

    @property
    def right_answers(self) -> tuple[str, ...]:
        return tuple(filter(str.strip, (self.answer,) if isinstance(self.answer, str) else self.answer))

    @property
    def is_marked(self) -> bool:
        return bool(self.right_answers)

    def check(self) -> None:
        super().check()
        require(bool((self.text + self.title).strip()), "text", "Write the question.")
        if self.choices:
            require(len(self.choices) > 1, "choices", "Give at least two choices, or none for a written answer.")
            require(all(map(str.strip, self.choices)), "choices", "One of the choices is blank.")
            require(len(set(self.choices)) == len(self.choices), "choices", "Two of the choices are the same.")
            for answer in self.right_answers:
                require(answer in self.choices, "answer", f"{quoted(answer)} is not one of the choices.")

    def without_key(self) -> Self:
        return replace(self, answer=())

    def for_page(self, index: int, is_revealed: bool) -> AskView:
        return AskView(self.choices, self.right_answers if is_revealed else (), **self.common_view(index))

    def check_answer(self, answer: Answer) -> None:
        if answer.cells:
            raise PatternError(WRONG_KIND)
        if self.choices and answer.text not in self.choices:
            raise PatternError("Choose one of the answers.")

    def compared(self, answer: Answer) -> Answer:
        return answer if self.choices else Answer(text=plain(answer.text))

    def verdict_on(self, answer: Answer) -> Verdict:
        right = [self.compared(Answer(text=text)) for text in self.right_answers]
        return Verdict(self.compared(answer) in right if right else None)

    def votes(self, answers: Collection[Answer]) -> list[int]:
        return [sum(answer.text == choice for answer in answers) for choice in self.choices]

    def printed(self, is_key: bool) -> Printed:
        choices = tuple((choice, is_key and choice in self.right_answers) for choice in self.choices)
        printed = Printed(figures_of(self), choices=choices)
        if not is_key:
            return printed._replace(blank_lines=0 if choices else 3)
        if not self.right_answers:
            return printed._replace(key=("Not marked.", "Answers will vary."))
        return printed if choices else printed._replace(key=("Answer.", " or ".join(self.right_answers)))
