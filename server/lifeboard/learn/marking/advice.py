"""What a student is told about an error, and about how their file was loaded."""

import re

from lifeboard.learn.marking.messages import Failure, Loading
from lifeboard.learn.marking.task import Task
from lifeboard.learn.mistakes import Mistake
from lifeboard.message import Message, Words, as_is, either, in_turn, listed, say, say_in

USUAL_NAMES = "game_of_life", "gameOfLife", "Solution.gameOfLife"
_CAUSES = {
    "python 2": Mistake(
        say_in("mistake", "written for Python 2"),
        say("This is Python 3. Write range for xrange, print(…) with brackets, and // to divide whole numbers."),
    ),
    "slashes": Mistake(
        say_in("mistake", "a comment with // in place of #"), say("In Python a comment starts with #, and // divides.")
    ),
    "library": Mistake(
        say_in("mistake", "a library that is not here"),
        say(
            "The page has Python's standard library, without its windows, and NumPy. "
            "A module of your own must be handed in beside the program."
        ),
    ),
    "input": Mistake(
        say_in("mistake", "waiting for input()"),
        say("No one types while a program is marked. Take the board, and its size, from the argument."),
    ),
}
_FOR_MESSAGES = {
    r"U\+201[89CD]": say("That is a curly quote, from a word processor or a web page. Type the quotes again."),
    r"U\+(FF[0-5].|300[12]|301[01])": say(
        "That is a full-width sign, from an input method. Type it again in English mode."
    ),
    r"non-printable": say(
        "That line has an invisible character, from a web page or a document. Type its spaces again."
    ),
    r"^TabError": say("Some lines are indented with tabs and some with spaces. Use spaces for all."),
    r"^RecursionError": say("A function calls itself without end, or very many times over."),
}


def causes_of(failure: Failure) -> list[Mistake]:
    return [_CAUSES[failure.cause]] if failure.cause in _CAUSES else []


def advice_on(failure: Failure) -> list[Message]:
    return [text for pattern, text in _FOR_MESSAGES.items() if re.search(pattern, failure.message)]


def in_words(failure: Failure, task: Task) -> Message:
    """Python's own errors stay in English."""
    text = as_is(failure.message)
    if failure.cause == "time":
        text = say("It was stopped for taking too long. Is there a loop that never ends?")
    elif failure.cause == "memory":
        text = say("MemoryError: it was stopped for using too much memory.")
    elif failure.cause == "no function":
        missing = (
            say("No function takes just a set of cells and works out the next generation.")
            if task.takes_set
            else say("No function takes just a board and works out the next generation.")
        )
        has = say("The file has {functions}.", functions=listed(failure.functions))
        text = in_turn([missing, has if failure.functions else say("The file defines none.")])
    if not failure.elsewhere:
        return text
    return say(
        "{error} (in {file}, line {line})", error=text, file=failure.elsewhere[0], line=str(failure.elsewhere[1])
    )


def remarks_on(loading: Loading, error: Words, task: Task) -> list[Message]:
    """Which function was marked, and what was skipped. A skipped line whose error is the verdict's is not repeated."""
    remarks = []
    if loading.others:
        remarks.append(
            say(
                "The function {function} was marked, and not {others}.",
                function=loading.function,
                others=either(loading.others),
            )
        )
    elif loading.function not in USUAL_NAMES:
        remarks.append(say("The function {function} was marked.", function=loading.function))
    if loading.sizes:
        remarks.append(say("These were set to the size of each test board: {names}.", names=listed(loading.sizes)))
    for failure in loading.skipped:
        if (reason := in_words(failure, task)) != error:
            skipped = (
                say("Part of the script was skipped, at line {line}.", line=str(failure.line))
                if failure.line
                else say("Part of the script was skipped.")
            )
            remarks.append(in_turn([skipped, say("It waits for input().") if failure.cause == "input" else reason]))
    return remarks
