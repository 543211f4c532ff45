"""Commands that choose a board's rule, and that hand it a rule file."""

from lifeboard.board import Board
from lifeboard.errors import PatternError, RefusedError, WouldLoseError
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.states.rule_files import MAX_RULE_FILE_BYTES
from lifeboard.life.rules.lookup import built_in_table, first_of, supplied_table
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.rule import successor
from lifeboard.message import in_turn, say
from lifeboard.rooms.commands.base import BoardCommand, Context, GameCommand, command
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.fields import ShortText


@command("edit")
class SetRule(GameCommand, tag="rule"):
    rule: ShortText
    merge: bool = False
    """Whether cells may be given the rule's last state, if it lacks theirs."""

    def change(self, game: Game, context: Context) -> None:
        rule = successor(game.board.rule, parse_rule(self.rule, first_of(game.tables.find, context.find_table)))

        def with_rule(board: Board) -> Board | None:
            if rule == board.rule:
                return None
            if not self.merge and (loss := board.loss_under(rule)):
                raise WouldLoseError(loss)
            changed = board.with_engine(board.engine)
            try:
                changed.change_rule(rule)
            except PatternError as error:
                raise PatternError(in_turn([say("The rule was not changed."), error.message])) from None
            return changed

        game.edit(with_rule, game.presentation)


@command("edit")
class AddTable(BoardCommand):
    """Check a rule file, and let `rule` commands and opened patterns name it from now on."""

    text: str

    def apply(self, context: Context) -> None:
        tables, rule = context.live.game.tables, supplied_table(decoded(self.text, MAX_RULE_FILE_BYTES))
        if not rule.is_built_in and built_in_table(rule.name):
            raise RefusedError(
                say("This is not the rule {rule} that is built in. Give it another name, after @RULE.", rule=str(rule))
            )
        tables.add(rule)
