"""Generations rules, such as Brian's Brain, in which a cell takes several generations to die."""

from dataclasses import dataclass

from lifeboard.life.rules.two_state import TwoStateRule

# Each has the rule for live cells, in one or two parts, and a count of states.
SPELLINGS = (
    r"(?P<living>(?i:map)(?:.{6}|.{22}|.{86})(?:==)?)/(?P<states>[0-9]+)(?P<end>)",
    r"(?i)(?P<living>[^/_]*[/_][^/_]*|b[^/_]*s[^/_]*)[/_][cg]?(?P<states>[0-9]+)(?P<end>[vh]?)",
    r"(?i)g(?P<states>[0-9]+)/?(?P<living>b.*)(?P<end>)",
    # Without slashes, a capital C starts a count of states. A small one is a shape, as in b2s3c4.
    r"(?P<living>[bB][0-9]*[sS][0-9]*)[CGg](?P<states>[0-9]+)(?P<end>[vV]?)",
)


@dataclass(frozen=True, repr=False)
class GenerationsRule:
    """State 1 is alive. A cell that does not survive goes through each higher state, and only then is dead."""

    living: TwoStateRule
    """Decides birth and survival, from the neighbours that are in state 1."""
    states: int

    def __repr__(self) -> str:
        text = str(self.living)
        if text.startswith("MAP"):
            return f"{text}/{self.states}"
        born, survives = text[1:].removesuffix("V").split("/S")
        return f"{survives}/{born}/{self.states}{'V' * text.endswith('V')}"
