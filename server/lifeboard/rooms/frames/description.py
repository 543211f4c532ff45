"""What a frame's header says about a board."""

from lifeboard.board import Board
from lifeboard.formats.colours.states import states_of
from lifeboard.life.reshape import state_counts
from lifeboard.life.rules.facing import turned_states
from lifeboard.life.rules.rule import Rule, why_not_two_state
from lifeboard.message import Message
from lifeboard.rooms.game.playback import running_board
from lifeboard.rooms.game.step_words import StepWords
from lifeboard.rooms.game.strokes import current
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Annotation
from lifeboard.rooms.protocol.messages import About, NamedState, Status, decimals


def describe(live: LiveBoard, revision: int) -> tuple[Status, About]:
    game = live.game
    board, seek, timeline, scene = game.board, game.seek, game.history.timeline, game.presentation.scene
    status = Status(
        game=live.id,
        revision=revision,
        placement=game.presentation.placement,
        drawing=game.last_edit.id,
        generation=str(board.generation),
        population=str(board.population),
        bounds=decimals(bounds) if (bounds := board.bounds) else None,
        rule=str(board.rule),
        scores=decimals(state_counts(board.engine)[1:3]) if board.rule.has_teams else [],
        edges=board.edges,
        size=board.size,
        fills_screen=game.presentation.fills_screen,
        fits_screens=bool(live.template),
        is_drawn=game.presentation.is_drawn,
        is_greeting=game.presentation.is_greeting and not (game.presentation.is_drawn or board.about.annotations),
        playing=game.pace is not None,
        speed=game.speed,
        stride=str(game.pace.stride if game.pace else 1),
        seek=decimals((seek.start, running_board(game).generation, seek.target)) if seek else None,
        timeline=decimals((timeline.start.generation, timeline.earliest, timeline.end)),
        lifted=decimals(game.selection) if game.selection else None,
        can_undo=game.history.can_undo,
        can_redo=game.history.can_redo,
        authors=sorted({stroke.author for stroke in current(game.presentation.strokes, board)}),
        ending=_ending(live),
        unsaved=live.save_problem,
        notice=game.notice,
    )
    about = About(
        title=board.name if "name" in board.about.edited else "",
        name=game.step_words.name_in(board.about),
        author=board.author,
        comments=board.comments,
        annotations=annotations_of(board, game.step_words),
        warnings=board.warning_messages,
        caption=game.presentation.caption,
        view=decimals(scene.view) if scene and scene.view else None,
        keep_in_view=scene.keep_in_view if scene else False,
        rule=board.rule.parts,
        is_hexagonal=board.rule.is_hexagonal,
        states=named_states(board.rule),
        no_counts=None if board.rule.is_two_state else why_not_two_state(board.rule, "explanation"),
        tables=game.tables.names,
    )
    return status, about


def annotations_of(board: Board, step_words: StepWords) -> list[Annotation]:
    return [
        Annotation([(str(x), str(y)) for x, y in one.points], step_words.text_of(one, board.shift))
        for one in board.about.annotations
    ]


def named_states(rule: Rule) -> list[NamedState]:
    turns = turned_states(rule).items()
    return [
        NamedState(*named, {turn: states[state] for turn, states in turns})
        for state, named in enumerate(states_of(rule), 1)
    ]


def _ending(live: LiveBoard) -> Message | None:
    ending, game = live.reached_ending, live.game
    return ending.described(game.board.edges == "wrap", game.last_edit.generation) if ending else None
