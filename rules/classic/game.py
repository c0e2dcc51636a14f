"""The Classic turn."""

from collections.abc import Iterable, Sequence

from rules.classic import awaiting, declaring
from rules.classic.battle_value.force import value_force
from rules.classic.design import GAME, ClassicDesign, MechDesign
from rules.classic.editions import EDITIONS, edition_of
from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.formations import member_of
from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.design import BattleArmorDesign, PlatoonDesign
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective, ObjectiveDesign, objective_design
from rules.classic.support.asset import Asset
from rules.classic.support.design import AssetDesign
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.design import VehicleDesign
from rules.classic.vehicle.unit import Vehicle
from rules.core.formations.members import Member
from rules.core.game import Game
from rules.core.log import Advice
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import ObjectiveKind, Unit
from rules.core.value import ForceValue


class Classic(Game):
    key = GAME
    name = "Classic"
    editions = EDITIONS
    design_kinds = (MechDesign, BattleArmorDesign, PlatoonDesign, VehicleDesign, AssetDesign, ObjectiveDesign)
    unit_kinds = (Mech, Vehicle, BattleArmor, Platoon, Asset, Objective)
    points_name = "BV"
    rolls_piloting = True
    phases = (Phase.INITIATIVE, Phase.MOVEMENT, Phase.WEAPON_ATTACK, Phase.PHYSICAL_ATTACK, Phase.HEAT, Phase.END)
    attack_phase = Phase.WEAPON_ATTACK

    def edition(self, rules: Ruleset) -> TotalWarfare:
        return edition_of(rules)

    def objective_design(self, name: str, kind: ObjectiveKind, hit_points: int) -> ObjectiveDesign:
        return objective_design(name, kind, hit_points)

    def force_value(self, units: Sequence[Unit]) -> ForceValue:
        return value_force([unit for unit in units if isinstance(unit, ClassicUnit)])

    def as_member(self, design: ClassicDesign, gunnery: int) -> Member:
        return member_of(design, gunnery)

    def is_crippled(self, unit: ClassicUnit, rules: Ruleset) -> bool:
        return bool(unit.why_crippled())

    def has_lost_structure(self, unit: ClassicUnit) -> bool:
        return any(unit.locations[code].structure < points for code, points in unit.design.structure.items())

    def deal_area_damage(self, table: Table, unit: Unit, points: int) -> None:
        table.unit(unit.number, ClassicUnit).take_area_damage(table, points)

    def close_phase(self, table: Table) -> None:
        phase = table.battle.phase
        for unit in _classic(table.units.values(), table):
            if unit.marks.away:  # no more dice are thrown for it
                unit.waive_rolls_due()
                unit.take_effect()
            else:
                with table.dice.thrown_by(unit):
                    unit.close_phase(table, phase)
            if phase == Phase.END:
                unit.new_turn()

    def close_battle(self, table: Table) -> None:
        for unit in _classic(table.units.values(), table):
            unit.let_checks_lapse(table)
            if due := unit.rolls_due():
                table.log(Advice(f"Not rolled for {unit.name}: {'; '.join(due)}.", about=(unit.number,)))
        super().close_battle(table)

    def after_order(self, table: Table) -> None:
        """Only attacks are simultaneous: damage taken while moving is rolled for, and takes effect, at once."""
        super().after_order(table)
        if isinstance(table.attacker, ClassicUnit) and table.battle.pace is not Pace.EVERY_PHASE:
            table.attacker.fire_state.latest_attack = table.counters.get("action", 0) + 1
        if table.battle.phased and table.battle.phase == Phase.MOVEMENT:
            for unit in _classic(table.units.opened.values(), table):
                with table.dice.thrown_by(unit):
                    unit.make_rolls_due(table)
                unit.take_effect()

    def is_due(self, table: Table, unit: Unit) -> bool:
        if not isinstance(unit, ClassicUnit) or unit.battle != table.battle_number:
            return False
        return not unit.declared and awaiting.is_due(unit, table.battle.phase)

    def takes_a_go(self, table: Table, unit: Unit) -> bool:
        return isinstance(unit, ClassicUnit) and awaiting.takes_a_go(table, unit)

    def may_act_yet(self, table: Table, units: Sequence[Unit]) -> bool:
        return awaiting.may_act_yet(table, _classic(units, table))

    def mark_declared(self, table: Table, rehearsal: Table, attacker: Unit) -> str:
        return declaring.mark_declared(table, rehearsal, table.unit(attacker.number, ClassicUnit))

    def unmark_declared(self, unit: Unit) -> None:
        if isinstance(unit, ClassicUnit):
            declaring.unmark_declared(unit)


CLASSIC = Classic()


def _classic(units: Iterable[Unit], table: Table) -> list[ClassicUnit]:
    return [unit for unit in units if isinstance(unit, ClassicUnit) and unit.battle == table.battle_number]
