"""The screen that the phase calls for, to which a page that has done its work leads on by itself."""

from rules.classic.physical import can_reach_an_enemy
from rules.classic.unit import ClassicUnit
from rules.core.conduct import key_of
from rules.core.phase import Phase
from rules.core.seats import place_of
from rules.core.unit import Unit
from tabletop.web.goes import awaits_the_app
from tabletop.web.visit import Visit

ATTACK_FORMS = {Phase.WEAPON_ATTACK: "fire", Phase.PHYSICAL_ATTACK: "physical"}


def units_due(visit: Visit) -> list[Unit]:
    """The viewer's own that have yet to act. Only those that are known to be in reach are led to a physical attack."""
    table = visit.table
    if not (visit.is_open and table.battle.phased):
        return []
    own = [unit for unit in visit.own_units() if not table.battle.done.get(key_of(place_of(table, unit)))]
    if table.battle.phase is Phase.PHYSICAL_ATTACK:
        return [unit for unit in own if isinstance(unit, ClassicUnit) and can_reach_an_enemy(table, unit)]
    return [unit for unit in own if table.game.is_due(table, unit)]


def screen_due(visit: Visit, last: Unit | None = None) -> str | None:
    """None while the viewer has nothing to do. The `last` unit to act comes first if it is due, and then its force."""
    due, phase = units_due(visit), visit.table.battle.phase
    if visit.is_open and awaits_the_app(visit) and not (due and phase is Phase.PHYSICAL_ATTACK):
        return visit.url("opponent")
    if not due:
        return None
    if phase is Phase.MOVEMENT:
        return visit.url("move")
    if phase not in ATTACK_FORMS:
        return visit.url("units")
    if last:
        due.sort(key=lambda unit: (unit.force != last.force, unit.number < last.number))
    due.sort(key=lambda unit: not unit.known_to_team)  # no phase waits for those
    return visit.url(ATTACK_FORMS[phase], due[0].number)
