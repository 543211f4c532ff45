"""A step that asks a question, with choices or for a written answer."""

from collections.abc import Collection
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.languages import Language
from lifeboard.learn.lessons.authorship import Authorship
from lifeboard.learn.lessons.figures import figures_of
from lifeboard.learn.lessons.kinds.base import WRONG_KIND, Answer, Printed, Step, StepView, Verdict, require
from lifeboard.learn.lessons.model import Reword, Title
from lifeboard.learn.lessons.wording import plain
from lifeboard.message import Words, either, say

MAX_CHOICES, MAX_ANSWERS = 8, 20


class AskView(StepView, tag="ask"):
    choices: tuple[Words, ...]
    right_answers: tuple[Words, ...]
    """Empty until the reveal."""

    def reword(self, authorship: Authorship) -> None:
        super().reword(authorship)
        self.choices = tuple(authorship.shown(str(choice)) for choice in self.choices)
        self.right_answers = tuple(authorship.shown(str(answer)) for answer in self.right_answers)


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
        require(bool((self.text + self.title).strip()), "text", say("Write the question."))
        if self.choices:
            require(len(self.choices) > 1, "choices", say("Give at least two choices, or none for a written answer."))
            require(all(map(str.strip, self.choices)), "choices", say("One of the choices is blank."))
            require(len(set(self.choices)) == len(self.choices), "choices", say("Two of the choices are the same."))
            for answer in self.right_answers:
                require(answer in self.choices, "answer", say("{text} is not one of the choices.", text=quoted(answer)))

    def without_key(self) -> Self:
        return replace(self, answer=())

    def reworded(self, reword: Reword) -> Self:
        def title(text: str) -> str:
            return reword(text)[:MAX_TITLE_CHARACTERS]

        answer = title(self.answer) if isinstance(self.answer, str) else tuple(map(title, self.answer))
        return replace(super().reworded(reword), choices=tuple(map(title, self.choices)), answer=answer)

    def for_page(self, index: int, is_revealed: bool) -> AskView:
        return AskView(self.choices, self.right_answers if is_revealed else (), **self.common_view(index))

    def check_answer(self, answer: Answer) -> None:
        if answer.cells:
            raise PatternError(WRONG_KIND)
        if self.choices and answer.text not in self.choices:
            raise PatternError(say("Choose one of the answers."))

    def recorded(self, answer: Answer, writer: Language, authorship: Authorship) -> Answer:
        """A choice may be in any language: its page may have been exported, or its reader may have switched since."""
        if not self.choices:
            return replace(answer, reading=_reading(answer.text, writer))
        for versions in zip(*(authorship.versions(choice, writer) for choice in self.choices), strict=True):
            for choice, (text, _) in zip(self.choices, versions, strict=True):
                if answer.text == text:
                    return replace(answer, text=choice)
        return answer

    def shown_text(self, answer: Answer, authorship: Authorship) -> Words:
        return authorship.shown(answer.text) if answer.text in self.choices else answer.text

    def compared(self, answer: Answer) -> Answer:
        return answer if self.choices else Answer(text=answer.reading or plain(answer.text))

    def verdict_on(self, answer: Answer, authorship: Authorship) -> Verdict:
        if self.choices or not self.right_answers:
            return Verdict(answer.text in self.right_answers if self.right_answers else None)
        versions = (version for text in self.right_answers for version in authorship.versions(text))
        return Verdict(any(self._matches(answer, text, language) for text, language in versions))

    def _matches(self, answer: Answer, right: str, language: Language) -> bool:
        """The very same text is right too, unless each language reads it as a number: 2,3 may be a list."""
        key = Answer(text=right, reading=_reading(right, language))
        is_same_text = plain(answer.text) == plain(right) and not (answer.reading and key.reading)
        return is_same_text or self.compared(answer) == self.compared(key)

    def votes(self, answers: Collection[Answer]) -> list[int]:
        return [sum(answer.text == choice for answer in answers) for choice in self.choices]

    def printed(self, is_key: bool) -> Printed:
        choices = tuple((choice, is_key and choice in self.right_answers) for choice in self.choices)
        printed = Printed(figures_of(self), choices=choices)
        if not is_key:
            return printed._replace(blank_lines=0 if choices else 3)
        if not self.right_answers:
            return printed._replace(key=(say("Not marked."), say("Answers will vary.")))
        return printed if choices else printed._replace(key=(say("Answer."), either(self.right_answers)))


def _reading(text: str, writer: Language) -> str:
    reading = writer.with_plain_numbers(usual := plain(text))
    return "" if reading == usual else reading
