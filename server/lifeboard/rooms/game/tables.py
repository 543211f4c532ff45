"""The rule files that one game has met lately, so that its rule can be changed back and its patterns opened."""

from lifeboard.life.rules.lookup import built_in_table, name_key
from lifeboard.life.rules.rule import Rule, table_of

MOST_TABLES = 8


class RecentTables:
    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {}
        """It is replaced and never changed, so any thread may read it."""

    @property
    def names(self) -> list[str]:
        return list(map(str, self._rules.values()))

    def add(self, rule: Rule) -> None:
        """A file that has a built-in rule's name is left out, so that it cannot hide that rule."""
        if table_of(rule) and not built_in_table(str(rule)) and self._rules.get(key := name_key(str(rule))) is not rule:
            others = [(other, one) for other, one in self._rules.items() if other != key]
            self._rules = dict([*others, (key, rule)][-MOST_TABLES:])

    def find(self, name: str) -> str | None:
        rule = self._rules.get(name_key(name))
        return table_of(rule) if rule else None
