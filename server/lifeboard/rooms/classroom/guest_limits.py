"""Limits that keep one guest from spoiling a room for the others."""

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.token_bucket import TokenBucket

MAX_PAGES_A_GUEST, MAX_PAGES_A_HOST = 6, 30
STROKES_A_SECOND, STROKES_AT_ONCE = 10, 50


def check_may_open_page(open_already: int, is_owner: bool) -> None:
    if open_already >= (most := MAX_PAGES_A_HOST if is_owner else MAX_PAGES_A_GUEST):
        raise RefusedError(say("This browser has this board open {most} times. Close one of those tabs.", most=most))


def check_guest_may_change(game: Game) -> None:
    """A guest's change to the shared board must not cancel a host's seek, or cut off later edits."""
    if game.seek:
        raise RefusedError(say("The board is on its way to another generation."))
    if game.history.timeline.edit_after(game.board.generation):
        raise RefusedError(say("The host has gone back in time, and drawing here would undo what came later."))


class StrokeLimiter:
    """How fast each guest may change the shared board."""

    def __init__(self) -> None:
        self._buckets: dict[str, TokenBucket] = {}

    def count(self, member: str, now: float) -> None:
        bucket = self._buckets.setdefault(member, TokenBucket(STROKES_A_SECOND, STROKES_AT_ONCE))
        if bucket.wait(now):
            raise RefusedError(say("That was not done: your changes are coming too fast."))
        bucket.spend(1, now)
