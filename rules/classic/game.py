"""The Classic turn."""

from collections.abc import Iterable

from rules.classic.unit import ClassicUnit
from rules.core.table import Game, Table
from rules.core.unit import Unit


class Classic(Game):
    key = "classic"
    name = "Classic"
    points_name = "BV"
    phases = ("Initiative", "Movement", "Weapon Attack", "Physical Attack", "Heat", "End")
    attack_phase = "Weapon Attack"

    def close_phase(self, table: Table) -> None:
        phase = table.battle.phase
        for unit in _classic(table.units.values(), table):
            with table.dice.thrown_by(unit):
                unit.close_phase(table, phase)
            if phase == "End":
                unit.new_turn()

    def after_order(self, table: Table) -> None:
        """Only attacks are simultaneous: damage taken while moving is rolled for, and takes effect, at once."""
        super().after_order(table)
        if table.battle.phased and table.battle.phase == "Movement":
            for unit in _classic(table.units.opened.values(), table):
                with table.dice.thrown_by(unit):
                    unit.make_rolls_due(table)
                unit.take_effect()

    def yet_to_act(self, table: Table) -> list[Unit]:
        phase = table.battle.phase
        return [
            unit
            for unit in _classic(table.units.values(), table)
            if not unit.why_cannot_act() and _is_awaited(unit, phase)
        ]


def _classic(units: Iterable[Unit], table: Table) -> list[ClassicUnit]:
    return [unit for unit in units if isinstance(unit, ClassicUnit) and unit.battle == table.battle_number]


def _is_awaited(unit: ClassicUnit, phase: str) -> bool:
    """Nobody is awaited in the Physical Attack Phase: without a map, there is no telling who is in reach."""
    if phase == "Movement":
        return unit.movement is None and not unit.is_immobile
    if phase == "Weapon Attack":
        has_fired = unit.holding_fire or unit.fire_state.targets or any(state.fired for state in unit.mounts.values())
        weapons = (mount for mount, weapon in unit.design.weapons.items() if not weapon.is_defensive)
        return not has_fired and not all(map(unit.why_cannot_fire, weapons))
    return False
