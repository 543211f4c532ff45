"""Commands that change what is said about a board. Each is a step of Undo, and leaves the timeline as it is."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import (
    MAX_ANNOTATIONS,
    MAX_COMMENT_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    annotation_of,
    one_line,
)
from lifeboard.message import say
from lifeboard.rooms.commands.base import Context, GameCommand, command
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.fields import Annotation, Id


@command("edit")
class Annotate(GameCommand):
    """Add a label or an arrow, change one, or with no `new`, delete one."""

    old: Annotation | None = None
    new: Annotation | None = None
    placement: Id | None = None
    """The placement of the frame that it was made on. If the cells have moved since, the change is refused."""

    def change(self, game: Game, context: Context) -> None:
        if self.placement not in (None, game.presentation.placement):
            raise RefusedError(say("That was not done: the board was replaced or resized meanwhile."))
        about = game.board.about
        # The page names the old label by the text that it was shown.
        shown = game.with_about_in(context.viewer.language, game.board).about.annotations
        named = self.old and (self.old.cells, self.old.text)
        old = about.annotations[shown.index(named)] if named in shown else None
        new = self.new and annotation_of(self.new.cells, str(self.new.text))
        # If `old` has gone, this may be a repeat, or another page has changed it. Adding `new` then loses nothing.
        changed = tuple(one for one in about.annotations if one != old or one == new)
        changed += (new,) if new and new not in changed else ()
        if len(changed) > MAX_ANNOTATIONS:
            raise RefusedError(
                say("This board is at its limit of {most} labels and arrows. Delete some.", most=MAX_ANNOTATIONS)
            )
        if changed != about.annotations:
            game.edit_about(replace(about, annotations=changed, edited=about.edited | {"annotations"}))


@command("edit")
class Describe(GameCommand):
    """Set the board's name, its author or its notes."""

    part: Literal["name", "author", "comments"]
    text: Annotated[str, Meta(max_length=MAX_COMMENT_CHARACTERS)]
    again: bool = False
    """Whether this continues the typing of the last such command, and so belongs to the same step of Undo."""

    def change(self, game: Game, context: Context) -> None:
        about = game.board.about
        if self.part == "comments":
            changed = replace(about, comments=[one_line(line) for line in self.text.strip().splitlines()])
        elif len(line := one_line(self.text)) > MAX_TITLE_CHARACTERS:
            raise RefusedError(
                say("That name is past the limit of {most} characters.", most=MAX_TITLE_CHARACTERS)
                if self.part == "name"
                else say("That author is past the limit of {most} characters.", most=MAX_TITLE_CHARACTERS)
            )
        else:
            changed = replace(about, name=line) if self.part == "name" else replace(about, author=line)
        if changed != about:
            game.edit_about(replace(changed, edited=about.edited | {self.part}), self.part, self.again)
