"""Small battles with formations. Force 1 is numbered from 1, and force 2 follows it."""

from rules.core.dice import ScriptedDice
from rules.core.log import Event, Roll
from rules.core.ruleset import Ruleset
from rules.core.unit import Mark
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter

CARDS, SHEETS = "alpha-strike", "classic"
FIRE_LANCE = ("Archer ARC-2R", "Catapult CPLT-C1", "Marauder MAD-3R", "Warhammer WHM-6R")
FIVE = (*FIRE_LANCE, "Thunderbolt TDR-5S")


def battle(game, ours, formation="", theirs=("Atlas AS7-D",), bonuses=True):
    """All of `ours` are in Lance 1."""
    designs = [starter(each, game) if isinstance(each, str) else each for each in (*ours, *theirs)]
    table = skirmish(game, *designs, rules=Ruleset(formation_bonuses=bonuses))
    for unit in table.fielded():
        unit.force = 1 if unit.number <= len(ours) else 2
        unit.group = "Lance 1" if unit.force == 1 else ""
    give(table, "set_formation_type", force=1, group="Lance 1", type=formation)
    return table


def give(table, order, dice=None, **fields):
    table.dice = ScriptedDice(dice, rest=4)
    read_order({"order": order, **fields}, table.game.key).carry_out(table)
    table.dice.check_all_thrown()


def assign(table, unit, ability, place=0, key=None):
    give(table, "assign_bonus", unit=unit, slot=f"{key or table.units[unit].formation}/{place}", ability=ability)


def lose(table, *numbers):
    """They are destroyed in this turn, which then ends."""
    for number in numbers:
        table.units[number].destruction = Mark.MARKED
    give(table, "end_turn")


def granted(table, force=1):
    """By unit, for those that have any."""
    units = (unit for unit in table.fielded(force) if unit.granted and not unit.is_out)
    return {unit.number: [grant.ability for grant in unit.granted] for unit in units}


def told(table):
    names = {unit.number: unit.name for unit in table.fielded()}
    return [entry.sentence(names) for entry in table.dice.log if isinstance(entry, Event)]


def rolls(table, kind):
    return [entry for entry in table.dice.log if isinstance(entry, Roll) and entry.kind == kind]


def shoot(table, unit, target, to_hit=(1, 2), weapon="PPC", **fields):
    """At long range. Returns the working."""
    if table.game.key == CARDS:
        give(table, "strike", {"to_hit": list(to_hit)}, unit=unit, target=target, **{"range": "long"} | fields)
    else:
        shot = {"weapons": [{"name": weapon}], "situation": {"range": 15} | fields}
        center_torso = {"location": [3, 4]} if sum(to_hit) > 3 else {}
        give(table, "fire", {"to_hit": list(to_hit)} | center_torso, unit=unit, target=target, **shot)
    return dict(rolls(table, "to_hit")[0].modifiers)
