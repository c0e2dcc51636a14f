"""The GM's choice of rules, which may change between any two actions."""

from typing import Annotated

from msgspec import Meta, structs

from rules.classic.design import GAME
from rules.classic.equipment import Weapon, item_named
from rules.core.errors import Refused, read_as
from rules.core.formations.settling import settle_bonuses
from rules.core.log import Names, NoUnitEvent
from rules.core.order import Order
from rules.core.ruleset import Ruleset, ThresholdModifier, WeaponName
from rules.core.table import Table
from rules.core.wording import signed
from rules.house import in_force


class RulesChanged(NoUnitEvent, tag="RulesChanged"):
    adopted: list[str] = []
    dropped: list[str] = []

    def sentence(self, names: Names) -> str:
        changes = ("Now in force", self.adopted), ("No longer in force", self.dropped)
        told = [f"{change}: {', '.join(rules)}" for change, rules in changes if rules]
        return ". ".join(told) or "The rules in force stay as they were"


class PhasesSwitched(NoUnitEvent, tag="PhasesSwitched"):
    phased: bool

    def sentence(self, names: Names) -> str:
        return "Play goes by phases" if self.phased else "Play goes without phases: every hit takes effect at once"


class CriticalModifierSet(NoUnitEvent, tag="CriticalModifierSet"):
    weapon: str
    modifier: int

    def sentence(self, names: Names) -> str:
        return f"The {self.weapon} is now at {signed(self.modifier)} to hit a critical slot"


class SetRules(Order, tag="set_rules"):
    """`rules` holds only the fields of the ruleset that are to change."""

    rules: Annotated[dict[str, bool | int | str], Meta(min_length=1)]

    def resolve(self, table: Table) -> None:
        before = in_force(table.rules)
        _amend(table, **self.rules)
        after = in_force(table.rules)
        adopted = [name for name in after if name not in before]
        dropped = [name for name in before if name not in after]
        table.log(RulesChanged(adopted, dropped))
        settle_bonuses(table, table.battle)


class SetCriticalModifier(Order, tag="set_critical_modifier"):
    """What one weapon adds to the number that hits a slot, under the d20 rule. 0 takes it off the list."""

    game = GAME

    weapon: WeaponName
    modifier: ThresholdModifier = 0

    def resolve(self, table: Table) -> None:
        weapon = item_named(self.weapon)
        if not isinstance(weapon, Weapon):
            raise Refused(f"There is no weapon called “{self.weapon}”.")
        modifiers = {**table.rules.critical_modifiers, weapon.name: self.modifier}
        _amend(table, critical_modifiers={name: modifier for name, modifier in modifiers.items() if modifier})
        table.log(CriticalModifierSet(weapon.name, self.modifier))


class SetPhases(Order, tag="set_phases"):
    phased: bool

    def resolve(self, table: Table) -> None:
        table.log(PhasesSwitched(self.phased))
        table.battle.phased = self.phased
        for unit in () if self.phased else table.fielded():
            unit.take_effect()


def _amend(table: Table, /, **changes: object) -> None:
    table.set_rules(read_as(Ruleset, structs.asdict(table.rules) | changes))
    for unit in table.fielded():
        unit.fit_to(table.rules)
