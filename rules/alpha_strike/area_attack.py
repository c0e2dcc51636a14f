"""Artillery, bombs and anything else that strikes a point on the table."""

from rules.alpha_strike import facts, to_hit
from rules.alpha_strike.combat import Remark, advise, check_can_act, doubts, spend_attack
from rules.alpha_strike.damage import take_area_damage
from rules.alpha_strike.declarations import AreaDeclaration
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.values import BRACKETS
from rules.core.influences import Bearing, as_told, bearing
from rules.core.log import Modifier, UnitEvent
from rules.core.table import Table


class AreaAttacked(UnitEvent, tag="AreaAttacked"):
    wording = "{unit} makes an area attack: {damage} damage within {radius:g} inches"

    damage: int
    radius: float


class OutsideTheBlast(UnitEvent, tag="OutsideTheBlast"):
    wording = "{unit} is outside the blast, {inches:g} inches away counting height"

    inches: float


def on_area(table: Table, said: AreaDeclaration) -> Bearing:
    """What the influences on the attacker come to. They have no say in a blast that has already landed."""
    attacker = table.unit(said.unit, AlphaStrikeUnit)
    known = {"area", f"range:{said.range}", f"distance:{said.range}", *as_told(said.told)}
    known |= facts.of_attacker(table.rules, attacker)
    return bearing(() if said.landed else attacker.influences, "attack", lambda: known)


def area_modifiers(table: Table, said: AreaDeclaration) -> list[Modifier]:
    """The target is a point on the ground, so it has no movement modifier."""
    attacker = table.unit(said.unit, AlphaStrikeUnit)
    modifiers = [
        to_hit.range_modifier(BRACKETS.index(said.range)),
        Modifier("area effect", edition_of(table.rules).area_effect),
        *to_hit.gunnery_modifiers(table.rules, attacker),
        *on_area(table, said).modifiers,
    ]
    return to_hit.working(attacker, modifiers, said.modifier, said.target_number)


def bombard(table: Table, said: AreaDeclaration) -> None:
    attacker = table.unit(said.unit, AlphaStrikeUnit)
    check_can_act(table.as_declared.unit(said.unit, AlphaStrikeUnit))
    table.log(AreaAttacked(attacker.number, said.damage, said.radius))
    with table.dice.between(attacker.number):
        advise(table, [] if said.landed else list(doubts(table, attacker, None, "main")))
        advise(table, list(on_area(table.as_declared, said).reminders))
        on_target = said.landed or to_hit.roll_to_hit(table, area_modifiers(table.as_declared, said)).succeeded
    if on_target:
        _blast(table, said)
    else:
        remark = "It scatters. Find where it lands, and send it again as already landed"
        table.log(Remark(remark, about=(attacker.number,)))
    spend_attack(attacker, "main")
    attacker.card.turn.fired = True


def _blast(table: Table, said: AreaDeclaration) -> None:
    distances = {each.unit: each.distance + abs(each.height) for each in said.nearby if each.distance is not None}
    for number, inches in distances.items():
        unit = table.unit(number, AlphaStrikeUnit)
        if inches > said.radius:
            table.log(OutsideTheBlast(number, inches))
        elif not unit.is_out:
            take_area_damage(table, unit, said.damage)
