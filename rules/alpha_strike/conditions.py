"""Conditions in Alpha Strike, which only add to weapon attacks."""

from pathlib import Path

from rules.core.influences import Clause
from rules.core.planet.book import ConditionBook, condition, read_conditions
from rules.core.planet.state import Condition, Conditions


class CardConditions(ConditionBook):
    settings = ("light", "weather", "card_modifier")
    rows = read_conditions(Path(__file__).with_suffix(".toml"))

    def read(self, conditions: Conditions) -> list[Condition]:
        rows, points = self.rows_for(conditions.light, conditions.weather), conditions.card_modifier
        if points is None:
            return rows
        name = ", ".join(row.name for row in rows).capitalize() or "Conditions"
        clause = Clause(on="attack", when=("weapon|area",), add=points)
        return [condition("conditions", name, f"+{points} to weapon attacks.", clauses=(clause,))]
