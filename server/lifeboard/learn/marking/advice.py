"""What a student is told about an error, and about how their file was loaded."""

import re

from lifeboard.learn.marking.messages import Failure, Loading
from lifeboard.learn.mistakes import Mistake

USUAL_NAMES = "game_of_life", "gameOfLife", "Solution.gameOfLife"
_CAUSES = {
    "python 2": Mistake(
        "written for Python 2",
        "This is Python 3. Write range for xrange, print(…) with brackets, and // to divide whole numbers.",
    ),
    "slashes": Mistake("a comment with // in place of #", "In Python a comment starts with #, and // divides."),
    "library": Mistake(
        "a library that is not here",
        "The page has Python's standard library, without its windows, and NumPy. "
        "A module of your own must be handed in beside the program.",
    ),
    "input": Mistake(
        "waiting for input()",
        "No one types while a program is marked. Take the board, and its size, from the argument.",
    ),
}
_FOR_MESSAGES = {
    r"U\+201[89CD]": "That is a curly quote, from a word processor or a web page. Type the quotes again.",
    r"non-printable": "That line has an invisible character, from a web page or a document. Type its spaces again.",
    r"^TabError": "Some lines are indented with tabs and some with spaces. Use spaces for all.",
    r"^RecursionError": "A function calls itself without end, or very many times over.",
}


def causes_of(failure: Failure) -> list[Mistake]:
    return [_CAUSES[failure.cause]] if failure.cause else []


def advice_on(failure: Failure) -> list[str]:
    return [text for pattern, text in _FOR_MESSAGES.items() if re.search(pattern, failure.message)]


def remarks_on(loading: Loading, error: str) -> list[str]:
    """Which function was marked, and what was skipped. A skipped line whose error is the verdict's is not repeated."""
    remarks = []
    if loading.others:
        remarks.append(f"The function {loading.function} was marked, and not {' or '.join(loading.others)}.")
    elif loading.function not in USUAL_NAMES:
        remarks.append(f"The function {loading.function} was marked.")
    if loading.sizes:
        remarks.append(f"These were set to the size of each test board: {', '.join(loading.sizes)}.")
    for failure in loading.skipped:
        reason = "It waits for input()." if failure.cause == "input" else failure.message
        if failure.message != error:
            skipped = (
                f"Part of the script was skipped, at line {failure.line}."
                if failure.line
                else "Part of the script was skipped."
            )
            remarks.append(f"{skipped} {reason}")
    return remarks
