"""Store format 2 kept a challenge, and who had solved it, in the roster. This makes that a run of a lesson."""

import time

import msgspec

from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.teaching.marks import Mark
from lifeboard.rooms.teaching.records import Answer, RunState
from lifeboard.rooms.teaching.run import Run
from lifeboard.store.database import Database, own_board_code
from lifeboard.store.runs import draft_code
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.run_store import RunStore
from lifeboard.web.saving.serialization import Play


def upgrade_challenge(code: str, roster: Roster, store: RunStore, repository: BoardRepository) -> Run | None:
    """Each guest's board for the challenge becomes their draft. Their drawings that solved it were not recorded."""
    lesson, now = built_in_lessons()["challenges"], time.time()
    step = next((at for at, one in enumerate(lesson.steps) if one.id == roster.challenge), None)
    if step is None:
        return None
    run = store.new(lesson, RunState(now, opened_at=now, step=step))

    def copy_boards(database: Database) -> None:
        for member in database.own_boards(code):
            board = database.contents(own_board_code(code, member))
            if board and msgspec.json.decode(board.play, type=Play).handout == roster.handouts:
                database.put(draft_code(run.id, step, member), member, board)

    repository.run(copy_boards)
    for member, guest in roster.guests.items():
        if guest.number in roster.solved:
            draft = run.keep_drawing(member, step, Answer(is_on_board=True), is_late=False)
            run.hand_in(draft, now, Mark(True, "Solved before tries were kept."))
    roster.challenge, roster.solved = None, set()
    return run
