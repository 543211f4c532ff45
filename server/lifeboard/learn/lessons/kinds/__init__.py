"""The kinds of step. To add one, write a subclass of `Step` in a file here, and list it in KINDS.

The page has a file for each kind too, in static/lessons/kinds.
"""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, get_type_hints

from lifeboard.learn.lessons.kinds import ask, code, make, predict, show
from lifeboard.learn.lessons.kinds.base import Step, StepView

KINDS: list[type[Step]] = [show.ShowStep, predict.PredictStep, ask.AskStep, make.MakeStep, code.CodeStep]

if TYPE_CHECKING:
    AnyStep = Step
    AnyStepView = StepView
else:  # msgspec needs the unions, to choose a struct by its `kind`.
    AnyStep = reduce(or_, KINDS)
    AnyStepView = reduce(or_, [get_type_hints(kind.for_page)["return"] for kind in KINDS])
