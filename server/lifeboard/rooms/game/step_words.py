"""The name and labels that a ready-made lesson gave a board. Each reader has those in their own language."""

from dataclasses import replace
from typing import NamedTuple

from lifeboard.formats.pattern import About, Annotation, Point
from lifeboard.languages import Language
from lifeboard.message import Words, from_data


class StepWords(NamedTuple):
    """By default there are none. Whatever a person has written or moved since is not among them."""

    name: str = ""
    labels: frozenset[Annotation] = frozenset()

    def name_in(self, about: About) -> Words:
        is_ours = self.name and about.name == self.name and "name" not in about.edited
        return from_data("lesson", about.name) if is_ours else about.name

    def text_of(self, label: Annotation, shift: Point) -> Words:
        """`shift` is the board's."""
        is_ours = self.labels and label.shifted(-shift[0], -shift[1]) in self.labels
        return from_data("lesson", label.text) if is_ours else label.text

    def translated(self, about: About, shift: Point, language: Language) -> About:
        """For a copy of the board, which leaves the lesson."""
        labels = (one._replace(text=language.words(self.text_of(one, shift))) for one in about.annotations)
        return replace(about, name=language.words(self.name_in(about)), annotations=tuple(labels))
