"""Whose words a lesson has, and so what each reader is shown, and which written answers are the same.

A class runs the English of a ready-made lesson, and its choices are recorded in English, whoever made them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from lifeboard.languages import ENGLISH, Language, languages
from lifeboard.message import Words, from_data


class Authorship(NamedTuple):
    is_ready_made: bool = False
    teachers_language: Language = ENGLISH
    """How the numbers among a teacher's own right answers are read."""

    def shown(self, text: str) -> Words:
        """A teacher's own words are never changed."""
        return from_data("lesson", text) if self.is_ready_made else text

    def versions(self, text: str, first: Language = ENGLISH) -> Iterator[tuple[str, Language]]:
        """The text in each language that it has. A catalogue is loaded only when its turn comes."""
        wanted = dict.fromkeys([first, *languages().values()]) if self.is_ready_made else [self.teachers_language]
        return ((language.words(self.shown(text)), language) for language in wanted)
