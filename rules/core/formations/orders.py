"""Sharing out bonuses, and a force's command abilities."""

from msgspec.structs import replace

from rules.core.conduct import ATTACKING
from rules.core.errors import Refused
from rules.core.formations.allotments import Allotment, all_allotments, counted_with
from rules.core.formations.command import BANKING, TURNS_TO_A_WIN
from rules.core.formations.events import FormationEvent
from rules.core.formations.groups import in_sight
from rules.core.formations.settling import settle_bonuses
from rules.core.formations.state import Bank, Plan
from rules.core.formations.tactics import COMMAND_ABILITIES
from rules.core.formations.wording import name_of
from rules.core.log import Advice, Names, NoUnitEvent, UnitEvent
from rules.core.order import ForceOrder, UnitOrder
from rules.core.pilots.state import AbilityText
from rules.core.table import Table
from rules.core.unit import Name, Unit
from rules.core.wording import counted

PLANS = {"roll": "roll for", "yield": "yield", "win": "spend a banked win on"}


class BonusGiven(UnitEvent, tag="BonusGiven"):
    wording = "{unit} is given {ability} ({source})"

    ability: str
    source: str


class BonusGivenUp(UnitEvent, tag="BonusGivenUp"):
    wording = "{unit} gives up {ability} ({source})"

    ability: str
    source: str


class BonusChosen(FormationEvent, tag="BonusChosen"):
    wording = "The {name} takes {ability}"

    ability: str


class CommandAbilitySet(NoUnitEvent, tag="CommandAbilitySet"):
    force: str
    ability: str
    setting: str = ""
    has_it: bool = True

    def sentence(self, names: Names) -> str:
        if not self.has_it:
            return f"{self.force} gives up {self.ability}"
        return (
            f"{self.force} has {self.ability}: {self.setting}" if self.setting else f"{self.force} has {self.ability}"
        )


class InitiativePlanned(NoUnitEvent, tag="InitiativePlanned"):
    force: str
    plan: Plan

    def sentence(self, names: Names) -> str:
        return f"{self.force} will {PLANS[self.plan]} the next initiative"


class AssignBonus(UnitOrder, kw_only=True, tag="assign_bonus"):
    """Give a unit an ability from one share of a bonus, or with none, take it back. It stands until it is changed."""

    slot: Name
    ability: AbilityText = ""

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, Unit)
        allotment = self._allotment(table, unit)
        holders = dict(allotment.holders)
        if self.ability == holders.get(unit.number, ""):
            raise Refused("That has been done already.")
        if self.ability:
            self._check(unit, allotment)
            holders[unit.number] = self.ability
        table.log(self._title(allotment))
        if allotment.is_for_all:
            holders = {other.number: self.ability for other in allotment.eligible}
        elif allotment.share.same and self.ability:
            holders = dict.fromkeys(holders, self.ability)
        holders[unit.number] = self.ability
        for other in allotment.eligible:
            other.awards.pop(self.slot, None)
            if ability := holders.get(other.number):
                other.awards[self.slot] = ability
        if unit.number in allotment.holders and (advice := _why_too_late(table, allotment)):
            table.log(Advice(advice, about=(unit.number,)))

    def _allotment(self, table: Table, unit: Unit) -> Allotment:
        units = counted_with(unit, table.fielded(unit.force))
        for allotment in all_allotments(table.game, table.force(unit.force), units, table.rules.formation_bonuses):
            is_eligible = any(other.number == unit.number for other in allotment.eligible)
            if allotment.slot == self.slot and is_eligible and not allotment.is_automatic:
                return allotment
        raise Refused(f"{unit.name} has no such bonus to be given.")

    def _check(self, unit: Unit, allotment: Allotment) -> None:
        if self.ability not in allotment.options_for(unit):
            raise Refused(f"{allotment.source} cannot give {unit.name} that ability.")
        if unit.number not in allotment.holders and len(allotment.holders) >= allotment.limit:
            raise Refused(f"{allotment.source} gives it to {counted(allotment.limit, 'unit')}. Take it from one first.")

    def _title(self, allotment: Allotment) -> BonusGiven | BonusGivenUp | BonusChosen:
        if not self.ability:
            return BonusGivenUp(self.unit, name_of(allotment.holders[self.unit]), allotment.source)
        if allotment.is_for_all:
            return BonusChosen(allotment.source, in_sight(allotment.eligible), name_of(self.ability))
        return BonusGiven(self.unit, name_of(self.ability), allotment.source)


def _why_too_late(table: Table, allotment: Allotment) -> str:
    """To take a bonus from a unit that holds it."""
    battle = table.battle
    if not allotment.share.each_turn:
        return "That bonus is meant to be assigned once, before play." if battle.turn > 1 else ""
    is_late = battle.phased and battle.phase in ATTACKING
    return "That bonus is meant to be assigned before the turn’s attacks." if is_late else ""


class SetCommandAbility(ForceOrder, kw_only=True, tag="set_command_ability"):
    """It stays with the force from battle to battle."""

    ability: Name
    setting: Name = ""
    has_it: bool = True

    def resolve(self, table: Table) -> None:
        force, tactic = table.force(self.force), COMMAND_ABILITIES.get(self.ability)
        if tactic is None:
            raise Refused(f"There is no command ability called “{self.ability}”.")
        if self.setting and (tactic.measured or self.setting not in tactic.settings):
            raise Refused(f"{tactic.name} cannot be set to “{self.setting}”.")
        table.log(CommandAbilitySet(force.name, tactic.name, self.setting, self.has_it))
        if self.has_it:
            force.command_abilities[tactic.key] = self.setting
        else:
            force.command_abilities.pop(tactic.key, None)
        if table.battle_number is not None:
            settle_bonuses(table, table.battle)


class PlanInitiative(ForceOrder, kw_only=True, tag="plan_initiative"):
    """For a force with Banking Initiative. It is said beforehand, since initiative may be rolled without a pause."""

    plan: Plan

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if BANKING not in force.command_abilities:
            raise Refused(f"{force.name} does not have Banking Initiative.")
        bank = table.battle.banks.get(force.number, Bank())
        if self.plan == "win" and bank.yielded < TURNS_TO_A_WIN:
            raise Refused(f"{force.name} has no win in the bank.")
        table.log(InitiativePlanned(force.name, self.plan))
        table.battle.banks[force.number] = replace(bank, plan=self.plan)
