"""What each person in a room may do. Each command names the right that it needs; this file gives the rights out."""

from typing import NamedTuple

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.life.quota import GUEST_FILE_BYTES, Quota
from lifeboard.rooms.people.roster import Guest, Roster
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.strokes import GUEST_STROKE_CELLS, HOST, MAX_STROKE_CELLS
from lifeboard.rooms.protocol import messages
from lifeboard.rooms.protocol.fields import Right
from lifeboard.rooms.token_bucket import TokenBucket

MAX_PAGES_A_GUEST, MAX_PAGES_A_HOST = 6, 30
STROKES_A_SECOND, STROKES_AT_ONCE = 10, 50


class Seat(NamedTuple):
    """The board that one member sees, and their rights there."""

    rights: tuple[Right, ...]
    board_owner: str | None = None
    """The member whose own board it is. None for the shared board."""
    guest: Guest | None = None
    """None for the browser that made the room."""

    @property
    def is_host(self) -> bool:
        return "host" in self.rights

    @property
    def author(self) -> int:
        """The author of its edits: the guest's number on the shared board, and otherwise HOST."""
        return self.guest.number if self.guest and not self.board_owner and not self.is_host else HOST

    @property
    def team(self) -> int | None:
        """Only guests on the shared board are held to a team."""
        return self.guest.team if self.guest and self.author != HOST else None

    def has_host_limits(self, quota: Quota) -> bool:
        """`quota` is the board's. A host on a guest's board, or on someone else's server, has a guest's limits."""
        return self.is_host and not quota.guest

    def check(self, right: Right | None) -> None:
        if right is None or right in self.rights:
            return
        if self.is_host:
            raise NotAllowedError("This is a guest's own board. Go back to the shared board first.")
        if self.board_owner and right != "host":
            raise NotAllowedError("The host has paused everyone.")
        raise NotAllowedError("Guests cannot draw just now." if right == "draw" else "Only the host can do that.")

    def describe(
        self, roster: Roster, quota: Quota, subscription: str, board: str, shown_try: str | None
    ) -> messages.Seat:
        guest, is_large = self.guest, self.has_host_limits(quota)
        if self.board_owner and self.is_host:
            whose = roster.shown_name(roster.guests[self.board_owner])
        else:
            whose = guest.full_name if guest and self.board_owner else ""
        return messages.Seat(
            subscription,
            self.rights,
            number=guest.number if guest else None,
            name=guest.full_name if guest else None,
            whose=whose or None,
            board=board,
            shown_try=shown_try,
            needs_name=bool(guest and roster.needs_name(guest)),
            team=self.team,
            max_stroke_cells=MAX_STROKE_CELLS if is_large else GUEST_STROKE_CELLS,
            max_file_bytes=quota.max_file_bytes if is_large else GUEST_FILE_BYTES,
        )


def seat_of(member: str, roster: Roster, owner: str) -> Seat | None:
    """None for someone who is not in the room."""
    member = roster.person_of(member)
    guest = None if member == owner else roster.guests.get(member)
    if member == owner or (guest and guest.standing == "host"):
        if member in roster.trying:
            return Seat(("draw", "run", "edit"), member, Guest(HOST, "A student", given_name="A student"))
        if roster.shown is None:
            return Seat(("draw", "run", "edit", "host"), None, guest)
        return Seat(("run", "host"), roster.member_numbered(roster.shown), guest)
    if guest is None or guest.standing == "removed":
        return None
    if roster.own_boards:
        return Seat(() if roster.held else ("draw", "run", "edit"), member, guest)
    return Seat(("draw",) if roster.guests_draw or roster.pen == guest.number else (), None, guest)


def check_may_open_page(open_already: int, is_owner: bool) -> None:
    if open_already >= (most := MAX_PAGES_A_HOST if is_owner else MAX_PAGES_A_GUEST):
        raise PatternError(f"This browser has this board open {most} times. Close one of those tabs.")


def check_guest_may_change(game: Game) -> None:
    """A guest's change to the shared board must not cancel a host's seek, or cut off later edits."""
    if game.seek:
        raise PatternError("The board is on its way to another generation.")
    if game.history.timeline.edit_after(game.board.generation):
        raise PatternError("The host has gone back in time, and drawing here would undo what came later.")


class StrokeLimiter:
    """How fast each guest may change the shared board."""

    def __init__(self) -> None:
        self._buckets: dict[str, TokenBucket] = {}

    def count(self, member: str, now: float) -> None:
        bucket = self._buckets.setdefault(member, TokenBucket(STROKES_A_SECOND, STROKES_AT_ONCE))
        if bucket.wait(now):
            raise PatternError("That was not done: your changes are coming too fast.")
        bucket.spend(1, now)
