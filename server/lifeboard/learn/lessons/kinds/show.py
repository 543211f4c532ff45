"""A step at which the class watches a board."""

from lifeboard.learn.lessons.kinds.base import Step, StepView


class ShowView(StepView, tag="show"):
    pass


class ShowStep(Step, frozen=True, tag="show"):
    def for_page(self, index: int, is_revealed: bool) -> ShowView:
        return ShowView(**self.common_view(index))
