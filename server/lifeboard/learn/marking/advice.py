"""What a student is told to do about slips that are particular to Python, or to working in place."""

import re

from lifeboard.learn.marking.messages import Failure
from lifeboard.learn.mistakes import Mistake

WRITE_IT = "Write into the board's own cells, as in board[row][column] = 1."
UNCHANGED = Mistake(
    "leaving the board as it was", f"{WRITE_IT} A line such as board = new_board does not change the caller's board."
)
RESHAPED = Mistake("changing the board's shape", "The board must keep its number of rows, and the length of each.")
AS_TEXT = Mistake("text in place of numbers", "Write the numbers 0 and 1, with no quotes.")
USE_MARKS = (
    "Later cells are judged by neighbours that have already changed. Mark a cell that will change with another number, "
    "and turn the marks into 0 and 1 at the end. If you used board.copy() or board[:], that shares the board's rows."
)
ON_LOADING = (
    "The error came while the file was being loaded, so the function was not tested. "
    'Put lines that only try the function out under if __name__ == "__main__":'
)
_FOR_MESSAGES = {
    r"U\+201[89CD]": "That is a curly quote, from a word processor or a web page. Type the quotes again.",
    r"non-printable": "That line has an invisible character, from a web page or a document. Type its spaces again.",
    r"^TabError": "Some lines are indented with tabs and some with spaces. Use spaces for all.",
    r"^RecursionError": "A function calls itself without end, or very many times over.",
}


def advice_on(failure: Failure, has_loaded: bool) -> list[str]:
    advice = [text for pattern, text in _FOR_MESSAGES.items() if re.search(pattern, failure.message)]
    has_run_a_line = failure.line and not re.match(
        r"(Syntax|Indentation|Tab|Import|ModuleNotFound)Error", failure.message
    )
    return [*advice, ON_LOADING] if has_run_a_line and not has_loaded else advice
