"""Small games of Alpha Strike. Unit 1 attacks and unit 2 is the target, unless a test says otherwise."""

import msgspec

from rules.alpha_strike.design import CardDesign
from rules.core.dice import ScriptedDice
from rules.core.log import Advice, Roll
from rules.core.ruleset import Ruleset
from rules.registry import read_order, skirmish
from tabletop.catalog.starter.cards import starter_cards

STARTERS = {f"{design.chassis} {design.model}".strip(): design for design in starter_cards()}
FIRST = {"alpha_strike": "first-edition"}
HIT, MISS = [5, 6], [1, 1]
NO_CRITICAL = [1, 4]  # a 5 on the 'Mech table


def card(specials="", **fields):
    """A plain medium 'Mech: Move 8, TMM 1, damage 3/3/3, five armour and five structure."""
    plain = {"chassis": "Test", "size": 2, "move": '8"', "damage": "3/3/3", "armor": 5, "structure": 5}
    return msgspec.convert(plain | {"specials": specials} | fields, CardDesign)


def tank(specials="", **fields):
    return card(specials, **{"unit_type": "CV", "move": '8"t'} | fields)


def dropship(**fields):
    arcs = [{"arc": arc, "weapon_class": "STD", "damage": "8/8/4"} for arc in ("front", "left", "right", "rear")]
    return card(**{"unit_type": "DS", "move": "4a", "damage": "0", "armor": 48, "batteries": arcs} | fields)


def game(*designs, **rules):
    """Unit 2 has a force of its own, and every other unit is in force 1."""
    designs = [STARTERS[design] if isinstance(design, str) else design for design in designs]
    table = skirmish("alpha-strike", *designs, rules=Ruleset(**rules))
    for number in range(3, len(designs) + 1):
        table.units[number].force = 1
    return table


def give(table, order, dice=None, **fields):
    """Every listed face must be thrown. Any other die shows 4: no critical hit on a vehicle, and no motive damage."""
    table.dice = ScriptedDice(dice, rest=4)
    read_order({"order": order, **fields}, "alpha-strike").carry_out(table)
    table.dice.check_all_thrown()


def strike(table, dice=None, **fields):
    give(table, "strike", {"to_hit": HIT} | (dice or {}), **{"unit": 1, "target": 2, "range": "short"} | fields)


def physical(table, kind, dice=None, **fields):
    give(table, "physical", {"to_hit": HIT} | (dice or {}), **{"unit": 1, "target": 2, "kind": kind} | fields)


def end_turn(table, dice=None):
    give(table, "end_turn", dice)


def rolls(table, kind):
    return [entry for entry in table.dice.log if isinstance(entry, Roll) and entry.kind == kind]


def needed(table):
    return rolls(table, "to_hit")[0].target


def advice(table):
    return " ".join(entry.text for entry in table.dice.log if isinstance(entry, Advice))


def lost(table, number=2):
    unit = table.units[number]
    return unit.design.armor + unit.design.structure - unit.card.armor - unit.card.structure


def sheet(table, number=2):
    return table.game.report_unit(table, table.units[number])
