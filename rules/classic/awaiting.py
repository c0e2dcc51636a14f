"""What a Classic phase waits for: the units that have yet to act, and those whose player may not have finished."""

from collections.abc import Sequence

from rules.classic.mech import heat_phase
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.unit import Vehicle
from rules.classic.weapons.ammunition import loads_for
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.conduct import ATTACKING, in_the_open
from rules.core.phase import Phase
from rules.core.sightings import sight_between
from rules.core.table import Table
from rules.core.unit import Unit


def is_due(unit: ClassicUnit, phase: Phase) -> bool:
    """Nobody is due in the Physical Attack Phase: without a map, there is no telling who is in reach."""
    if unit.why_cannot_act():
        return False
    if phase == Phase.MOVEMENT:
        return unit.movement is None and unit.can_move
    if phase == Phase.WEAPON_ATTACK:
        weapons = (mount for mount, weapon in unit.design.weapons.items() if not weapon.is_defensive)
        return not _has_fired(unit) and not all(map(unit.why_cannot_fire, weapons))
    return False


def takes_a_go(table: Table, unit: ClassicUnit) -> bool:
    phase = table.battle.phase
    if is_due(unit, phase):
        return True
    if unit.is_building:
        return False
    if phase == Phase.MOVEMENT:
        has_moved = unit.movement is not None and (unit.movement.gait != "stationary" or unit.can_move)
        return has_moved or (not unit.is_out and table.edition.order_of_play.immobile_units_take_a_move)
    return phase == Phase.WEAPON_ATTACK and _has_fired(unit)


def may_act_yet(table: Table, units: Sequence[ClassicUnit]) -> bool:
    """For one seat's units. A player who has gone on to fire another unit has finished with the one before."""
    phase = table.battle.phase
    if any(isinstance(unit, Mech | Vehicle) and unit.checks_offered for unit in units):
        return True
    if phase in ATTACKING and any(unit.fire_state.last_target == OFF_SHEET for unit in units):
        return True  # the opponent on paper may yet shoot back
    able = [unit for unit in units if not unit.why_cannot_act()]
    match phase:
        case Phase.MOVEMENT:
            return any(unit.mp_spent and not unit.moved.hexes for unit in able)  # it has only tried to stand
        case Phase.WEAPON_ATTACK:
            latest = max(unit.fire_state.latest_attack for unit in units)
            return any(unit.fire_state.latest_attack == latest and _may_fire_again(table, unit) for unit in able)
        case Phase.PHYSICAL_ATTACK:
            return any(_may_strike(table, unit) for unit in able)
        case Phase.HEAT:
            return any(isinstance(unit, Mech) and _may_shed_heat(unit) for unit in able)
        case _:
            return False


def _has_fired(unit: ClassicUnit) -> bool:
    return bool(unit.holding_fire or unit.fire_state.targets or any(state.fired for state in unit.mounts.values()))


def _enemies_of(table: Table, unit: ClassicUnit) -> list[Unit]:
    side = table.side_of(unit.force)
    return [other for other in in_the_open(table) if other.force not in side and not other.is_out]


def _may_fire_again(table: Table, unit: ClassicUnit) -> bool:
    """It has a weapon left that it could afford to fire, and someone to fire it at."""
    if unit.holding_fire or not _has_fired(unit):
        return False
    if not any(_is_in_hand(unit, mount) for mount in unit.design.weapons):
        return False
    return any(enemy.number not in unit.fire_state.targets for enemy in _enemies_of(table, unit))


def _is_in_hand(unit: ClassicUnit, mount: int) -> bool:
    weapon = unit.design.weapons[mount]
    is_used = unit.state_of(mount).fired or mount in unit.fire_state.busy
    if is_used or weapon.is_defensive or unit.why_cannot_fire(mount) or not loads_for(unit, weapon):
        return False
    as_it_is, hotter = unit.heat_forecast(), unit.heat_forecast(weapon.heat)
    return as_it_is is None or hotter is None or hotter.effects == as_it_is.effects


def _may_strike(table: Table, unit: ClassicUnit) -> bool:
    """Infantry make their attacks with the weapons. An enemy is in reach unless its range has been told."""
    if unit.is_infantry or all(blow.impossible or blow.warning for blow in unit.blows()):
        return False
    sights = (sight_between(table, unit, enemy) for enemy in _enemies_of(table, unit))
    return any(sight is None or sight.hexes is None or sight.hexes <= 1 for sight in sights)


def _may_shed_heat(mech: Mech) -> bool:
    has_pod = bool(heat_phase.coolant_pods(mech)) and not mech.coolant_flowing
    has_sink = bool(heat_phase.radical_sink_roll(mech)) and not mech.radical_sink_on
    return (has_pod or has_sink) and mech.heat_forecast().level > 0
