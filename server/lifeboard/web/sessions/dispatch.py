"""Where a page's command goes, if its seat allows it: to the board that it faces or, from a host, to the room."""

from lifeboard.errors import NotAllowedError
from lifeboard.rooms.activities.activity import prediction_for
from lifeboard.rooms.commands import base as commands
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.room_session import RoomSession

Drawing = commands.Paint | commands.TakeBack | commands.Answer


def dispatch(resident: RoomSession, visit: PageConnection, command: commands.Command) -> None:
    if not visit.desk:
        raise NotAllowedError("You are no longer in this room.")
    command = visit.seat.permitted(command)
    if isinstance(command, commands.Hosting):
        if isinstance(command, commands.Lead):
            resident.herald.take_lead(visit, command)
        else:
            _rearrange(resident, command)
        if command.id is not None:
            visit.emit("reply", {"id": command.id})
        return
    if isinstance(command, Drawing) and "edit" not in visit.seat.rights:
        resident.count_stroke(visit.member)
    if visit.is_host and resident.room.own_boards:
        _gather_for(resident, command)
    if not visit.desk:  # It has left meanwhile.
        return
    visit.desk.loop.send(visit.subscription, command)
    if visit.seat.desk and not isinstance(command, commands.Watch):
        resident.note_use(visit.seat.desk)


def _rearrange(resident: RoomSession, command: commands.Hosting) -> None:
    room, own = resident.room, resident.own
    if isinstance(command, commands.SetChallenge) and command.challenge and command.challenge == room.challenge:
        command = commands.Arrange(own_boards=True, held=False)  # Setting it again must wipe no one's try.
    sends_off = isinstance(command, commands.Arrange) and command.own_boards and not room.own_boards
    if is_copied := sends_off or isinstance(command, commands.HandOut | commands.SetChallenge):
        own.copy_from(resident.shared)
    was_held = room.held
    room.apply(command)
    unused = own.renew() if is_copied else []
    if room.held and not was_held:
        own.pause()
    resident.note_arrangement()
    for desk in unused:
        desk.close()


def _gather_for(resident: RoomSession, command: commands.Command) -> None:
    """A tour or a prediction is for the whole class. On a copy of their own, guests could just look ahead."""
    if isinstance(command, commands.Predict):
        resident.shared.loop.call(lambda game: prediction_for(game, command))
    elif not isinstance(command, commands.Tour) or command.stop != 0:
        return
    _rearrange(resident, commands.Arrange(own_boards=False))
