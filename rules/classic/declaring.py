"""What a declared attack leaves on the sheets until it is made: all that bears on the next, and no result."""

from collections import Counter

from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.core.table import Table


def mark_declared(table: Table, rehearsal: Table, attacker: ClassicUnit) -> str:
    """Returns the weapons that it fires, in words."""
    after = rehearsal.unit(attacker.number, ClassicUnit)
    weapons = attacker.design.weapons
    fired = [mount for mount in weapons if after.state_of(mount).fired and not attacker.state_of(mount).fired]
    for mount in fired:
        attacker.change(mount).fired = True
    now, then = attacker.fire_state, after.fire_state
    now.targets, now.primary, now.latest_attack = then.targets, then.primary, then.latest_attack
    now.last_target, now.last_situation, now.last_choices = then.last_target, then.last_situation, then.last_choices
    now.aimed_by = then.aimed_by
    attacker.blows_struck, attacker.position.sightings = after.blows_struck, after.position.sightings
    if isinstance(attacker, Mech) and isinstance(after, Mech):
        now.heat_declared += after.heat_built - attacker.heat_built
        attacker.heat_built = after.heat_built
    for number, other in rehearsal.units.opened.items():
        if isinstance(other, ClassicUnit) and other.fire_state.spotting:
            table.unit(number, ClassicUnit).fire_state.spotting = True
    counts = Counter(weapons[mount].name for mount in fired)
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())


def unmark_declared(unit: ClassicUnit) -> None:
    for mount, state in unit.mounts.items():
        if state.fired and mount in unit.design.weapons:
            state.fired = False
    fire_state = unit.fire_state
    if isinstance(unit, Mech):
        unit.heat_built = max(0, unit.heat_built - fire_state.heat_declared)
    fire_state.targets, fire_state.primary, fire_state.heat_declared = [], None, 0
    fire_state.aimed_by, unit.blows_struck = "", []
