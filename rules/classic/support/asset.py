"""An asset in play. It has no locations: a turn's damage is added up, and may call for one roll in the End Phase.

Core Rulebook, Battlefield Support. These readings rest on one open program that cites it.
"""

from functools import cached_property
from typing import Any

from rules.classic.arithmetic import counting, halved_up
from rules.classic.equipment import Weapon
from rules.classic.hits import Chart, DamageType, Hit, Side, Spot
from rules.classic.movement import Movement, Speed
from rules.classic.salvo import Salvo
from rules.classic.support.design import BV_TO_A_POINT, CARD, AssetCard, AssetDesign
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.anti_missile import can_engage
from rules.core.log import Advice, Damage, Modifier, Names, UnitEvent
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Mark, design_from
from rules.core.value import Step, Valuation

DAMAGE_TO_A_BONUS = 10  # +1 to the destroy check for 11 to 20 damage, +2 for 21 to 30, and so on
DAMAGE_FOR_HEAT = 2
HALVED_BY: dict[str, tuple[DamageType, ...]] = {
    "bra": ("ballistic", "missile"),
    "rca": ("area", "missile"),
    "rfa": ("energy",),
}


class AssetDamaged(Damage, tag="AssetDamaged"):
    this_turn: int
    working: str = ""

    def sentence(self, names: Names) -> str:
        working = f"{self.working}; " if self.working else ""
        return f"{names.get(self.unit, 'a unit')} takes {self.points} damage ({working}{self.this_turn} this turn)"


class AssetWornDown(UnitEvent, tag="AssetWornDown"):
    tone = "warning"
    wording = "{unit} survives its destroy check, which drops to {check}"

    check: int


class Asset(ClassicUnit, kw_only=True, tag="asset"):
    locates_on_2d6 = False
    movement_counts = False

    damage_this_turn: int = 0
    burnt: bool = False  # this turn, by fire or an anti-infantry weapon
    last_hit_by: int | None = None

    def __post_init__(self) -> None:
        self.pilot.gunnery = self.card.skill

    @cached_property
    def design(self) -> AssetDesign:
        return design_from(self.blueprint, AssetDesign)

    @property
    def card(self) -> AssetCard:
        return self.design.card

    @classmethod
    def valuation_of(cls, design: AssetDesign) -> Valuation:
        cost = design.card.cost
        working = Step("Support points", cost), Step("Battle Value to a point", BV_TO_A_POINT, "×")
        return Valuation(cost * BV_TO_A_POINT, (*working, Step("Battle Value", cost * BV_TO_A_POINT, "=")))

    @property
    def points(self) -> int | None:
        return self.design.points

    # As an attacker

    @property
    def speed(self) -> Speed:
        return Speed(self.design.walk, self.design.walk, self.design.jump)

    def movement_modifiers(self, movement: Movement, mount: int | None = None) -> list[Modifier]:
        return []

    def arcs_of(self, mount: int, twisted: bool = False) -> tuple[Side, ...]:
        return ("front",) if self.card.has("noturret") else ("front", "left", "right", "rear")

    def caution_about(self, mount: int) -> str:
        has_a_target = bool(self.fire_state.targets) and not self.state_of(mount).fired
        return "an asset attacks only one target in a turn" if has_a_target else ""

    # As a target

    @property
    def is_troops(self) -> bool:
        return self.card.asset_type in ("infantry", "battle-armor")

    @property
    def is_airborne(self) -> bool:
        return self.card.mode == "vtol"

    @property
    def is_immobile(self) -> bool:
        return self.card.asset_type == "emplacement" or self.card.has("immobile")

    def evasion(self, movement: Movement) -> list[Modifier]:
        return [] if self.is_immobile else counting(Modifier("target’s fixed modifier", self.card.tmm))

    def woods_that_count(self, said: int = 0) -> int:
        """It has the better of its fixed modifier and its woods, so they count only for what they add to that."""
        return 0 if self.is_immobile else max(0, super().woods_that_count(said) - max(0, self.card.tmm))

    def meet_salvo(self, attacker: ClassicUnit, weapon: Weapon, salvo: Salvo) -> Salvo:
        is_engaged = self.card.has("ams") and can_engage(weapon) and salvo.size > 1
        return self.edition.weapons.engaged_by_ams(salvo) if is_engaged else salvo

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        return Spot(CARD, rear=side == "rear")

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        points, working = hit.points, []
        for special, damage_types in HALVED_BY.items():
            if hit.damage_type in damage_types and self.card.has(special):
                points = halved_up(points)
                working.append(f"halved by {special.upper()}")
        if hit.damage_type == "area" and self.is_troops:
            points *= 2
            working.append("doubled against infantry")
        if hit.side == "rear" and not (self.is_troops or self.card.has("nimble")):
            points *= 2
            working.append("doubled from the rear")
        burns = hit.weapon is not None and bool(hit.weapon.burst_dice or hit.weapon.heats)
        self._add_damage(table, points, ", ".join(working), burns)
        return Spot(CARD)

    def take_heat(self, table: Table, points: int, energy: bool = False) -> None:
        self._add_damage(table, points * DAMAGE_FOR_HEAT, f"{points} heat", burns=True)

    def _add_damage(self, table: Table, points: int, working: str, burns: bool) -> None:
        self.damage_this_turn += points
        self.burnt |= burns
        if table.attacker:
            self.last_hit_by = table.attacker.number
        table.log(AssetDamaged(self.number, points, self.damage_this_turn, working))

    # The destroy check

    @property
    def destroy_check(self) -> int:
        return self.locations[CARD].structure

    @property
    def is_check_due(self) -> bool:
        return not self.is_destroyed and self.damage_this_turn >= max(1, self.card.threshold)

    @property
    def check_bonus(self) -> int:
        return max(0, self.damage_this_turn - 1) // DAMAGE_TO_A_BONUS

    def make_destroy_check(self, table: Table) -> None:
        """If one is due. The turn's damage is then wiped off, whether it was or not."""
        if self.is_check_due:
            bonus = counting(Modifier(f"{self.damage_this_turn} damage", self.check_bonus))
            purpose = f"destroy check for {self.name}, lost on {self.destroy_check}+"
            roll = table.dice.roll("damage", purpose, modifiers=bonus, about=(self.number,))
            is_lost = roll.total + self.check_bonus >= self.destroy_check
            roll.effect = "destroyed" if is_lost else "survives"
            if is_lost:
                self._be_destroyed(table)
            else:
                wear = 2 if self.burnt and self.card.asset_type == "infantry" else 1
                self.mark_structure(CARD, max(1, self.destroy_check - wear))
                table.log(AssetWornDown(self.number, self.destroy_check))
        self._wipe_damage()

    def _be_destroyed(self, table: Table) -> None:
        """The kill goes to the unit that hit it last."""
        attacker, table.attacker = table.attacker, table.units.get(self.last_hit_by or 0)
        table.destroy(self, "it failed its destroy check")
        table.attacker = attacker

    def _wipe_damage(self) -> None:
        self.damage_this_turn, self.burnt, self.last_hit_by = 0, False, None

    def close_phase(self, table: Table, phase: Phase) -> None:
        if phase is Phase.END:
            self.make_destroy_check(table)
        super().close_phase(table, phase)

    def let_checks_lapse(self, table: Table) -> None:
        if self.is_check_due:
            table.log(Advice(f"Not rolled for {self.name}: its destroy check.", about=(self.number,)))

    # The card as a whole

    def cause_of_destruction(self) -> str:
        return "its destroy check is worn away" if self.locations[CARD].lost is not Mark.CLEAR else ""

    def conditions(self) -> list[str]:
        return ["destroy check due"] if self.is_check_due else super().conditions()

    def stand_down(self) -> None:
        super().stand_down()
        self._wipe_damage()

    def report(self) -> dict[str, Any]:
        return super().report() | {"destroy_check": self.destroy_check, "damage": self.damage_this_turn}
