"""The Alpha Strike turn, and its End Phase."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from rules.alpha_strike.damage import take_area_damage
from rules.alpha_strike.design import GAME, CardDesign
from rules.alpha_strike.editions import EDITIONS, edition_of
from rules.alpha_strike.editions.commanders_edition import CommandersEdition
from rules.alpha_strike.formations import member_of
from rules.alpha_strike.heat import heat_after_end_phase, risk_damaged_engine, settle_heat
from rules.alpha_strike.transport import destroy_passengers
from rules.alpha_strike.unit import AlphaStrikeUnit, CardTurn
from rules.alpha_strike.values import value_text
from rules.core.formations.members import Member
from rules.core.game import Game
from rules.core.log import UnitEvent
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import ObjectiveKind, Unit
from rules.core.value import ForceValue, Step, Valuation

CONVOY_MOVE = '8"w'


class Removed(UnitEvent, tag="CardRemoved"):
    wording = "Take {unit} off the table"


class Withdraws(UnitEvent, tag="CardWithdraws"):
    tone = "warning"
    wording = "{unit} is crippled, and must head for its home edge"


class AlphaStrike(Game):
    key = GAME
    name = "Alpha Strike"
    editions = EDITIONS
    design_kinds = (CardDesign,)
    unit_kinds = (AlphaStrikeUnit,)
    points_name = "PV"
    phases = (Phase.INITIATIVE, Phase.MOVEMENT, Phase.COMBAT, Phase.END)
    attack_phase = Phase.COMBAT

    def edition(self, rules: Ruleset) -> CommandersEdition:
        return edition_of(rules)

    def objective_design(self, name: str, kind: ObjectiveKind, hit_points: int) -> CardDesign:
        unit_type, move = ("SV", CONVOY_MOVE) if kind == "convoy" else ("BD", '0"')
        return CardDesign(chassis=name, unit_type=unit_type, move=move, structure=hit_points, points=0, objective=True)

    def force_value(self, units: Sequence[Unit]) -> ForceValue:
        return ForceValue({unit.number: _with_skill(unit) for unit in units})

    def as_member(self, design: CardDesign, gunnery: int) -> Member:
        return member_of(design, gunnery)

    def is_crippled(self, unit: AlphaStrikeUnit, rules: Ruleset) -> bool:
        return is_crippled(unit, rules)

    def has_lost_structure(self, unit: AlphaStrikeUnit) -> bool:
        return unit.card.structure < unit.design.structure

    def passengers_of(self, table: Table, unit: AlphaStrikeUnit) -> Sequence[Unit]:
        return [other for other in units_of(table) if other.card.carrier == unit.number and not other.is_destroyed]

    def deal_area_damage(self, table: Table, unit: Unit, points: int) -> None:
        take_area_damage(table, table.unit(unit.number, AlphaStrikeUnit), points)

    def close_phase(self, table: Table) -> None:
        """Nothing takes effect before the End Phase, whichever phase it was marked in."""
        if table.battle.phase == Phase.END:
            standing = [unit for unit in units_of(table) if not unit.is_out]
            for unit in standing:
                with table.dice.thrown_by(unit):
                    risk_damaged_engine(table, unit)
                if unit.is_destroyed:  # its attacker may not have known of a hidden passenger
                    destroy_passengers(table, unit)
            for unit in standing:
                _end_turn(table, unit)

    def is_due(self, table: Table, unit: Unit) -> bool:
        return (
            isinstance(unit, AlphaStrikeUnit)
            and unit.battle == table.battle_number
            and not (unit.declared and table.battle.resolving)
            and is_due(unit, table.battle.phase)
        )

    def takes_a_go(self, table: Table, unit: Unit) -> bool:
        if not isinstance(unit, AlphaStrikeUnit) or unit.is_building:
            return False
        card = unit.card
        if table.battle.phase == Phase.MOVEMENT:
            return not unit.is_out and card.carrier is None
        return self.is_due(table, unit) or (table.battle.phase == Phase.COMBAT and card.turn.done)

    def mark_declared(self, table: Table, rehearsal: Table, attacker: Unit) -> str:
        unit, after = table.unit(attacker.number, AlphaStrikeUnit), rehearsal.unit(attacker.number, AlphaStrikeUnit)
        unit.card.turn.attacks, unit.card.turn.done = after.card.turn.attacks, after.card.turn.done
        unit.card.last_target, unit.position.sightings = after.card.last_target, after.position.sightings
        for number, other in rehearsal.units.opened.items():
            if isinstance(other, AlphaStrikeUnit) and other.card.turn.spotting:
                turn = table.unit(number, AlphaStrikeUnit).card.turn
                turn.spotting, turn.only_spots = True, other.card.turn.only_spots
        return ""

    def unmark_declared(self, unit: Unit) -> None:
        if isinstance(unit, AlphaStrikeUnit):
            unit.card.turn.attacks, unit.card.turn.done = [], False

    def yet_to_act(self, table: Table) -> list[Unit]:
        """In initiative order, the loser's units first."""
        place = {force: index for index, force in enumerate(table.battle.initiative)}
        return sorted(super().yet_to_act(table), key=lambda unit: place.get(unit.force, len(place)))

    def report_unit(self, table: Table, unit: Unit) -> dict[str, Any]:
        stats = table.unit(unit.number, AlphaStrikeUnit).marked_stats(table.rules)
        damage = [value_text(value) for value in stats.damage[:3]]
        return unit.report() | {"move": stats.move, "jump": stats.jump, "tmm": stats.tmm, "damage": damage}


ALPHA_STRIKE = AlphaStrike()


def units_of(table: Table, force: int | None = None) -> list[AlphaStrikeUnit]:
    return [unit for unit in table.fielded(force) if isinstance(unit, AlphaStrikeUnit)]


def is_due(unit: AlphaStrikeUnit, phase: Phase) -> bool:
    """It has yet to do what this phase is for."""
    turn = unit.card.turn
    if not unit.can_act or unit.card.carrier is not None:
        return False
    if phase == Phase.MOVEMENT:
        return turn.mode is None and not unit.is_stranded
    return phase == Phase.COMBAT and not (turn.done or turn.mode == "sprint" or unit.design.objective)


def is_crippled(unit: AlphaStrikeUnit, rules: Ruleset) -> bool:
    if unit.design.objective:
        return False
    design, card, stats = unit.design, unit.card, unit.marked_stats(rules)
    damaged = card.armor < design.armor or card.structure < design.structure
    stripped = damaged and not card.armor and card.structure <= ceil(design.structure / 2)
    disarmed = any(design.profile[1:3]) and not any(stats.damage[1:3])
    immobilized = stats.stranded and design.moves[0].inches > 0
    return stripped or disarmed or immobilized


def _end_turn(table: Table, unit: AlphaStrikeUnit) -> None:
    card = unit.card
    heat = heat_after_end_phase(unit)  # first, because an Engine hit taken this turn did not heat this turn's fire
    unit.take_effect()
    unit.wear_off_stun()
    card.turn = CardTurn()
    if unit.is_destroyed:
        table.log(Removed(unit.number))
        return
    settle_heat(table, unit, heat)
    crippled = table.rules.forced_withdrawal and is_crippled(unit, table.rules)
    if crippled and not card.withdrawing:
        table.log(Withdraws(unit.number))
    card.withdrawing = crippled


def _with_skill(unit: Unit) -> Valuation:
    printed, points = unit.design.points, unit.points
    if printed is None or points is None:
        return Valuation(obstacle="It has no Point Value.")
    skill = Step("Skill", points - printed, note=str(unit.pilot.gunnery))
    return Valuation(points, (Step("At Skill 4", printed), skill, Step("Point Value", points, "=")))
