"""A 'Mech: its answers to the shared questions. Its state and the rules are in the modules beside."""

from typing import Any

from rules.classic.arithmetic import all_that_apply
from rules.classic.battle_value.mech import value_mech
from rules.classic.blow import Blow
from rules.classic.design import MechDesign
from rules.classic.heat import HeatForecast
from rules.classic.hits import Chart, CheckLapsed, Hit, Side, Spot
from rules.classic.mech import (
    blades,
    blows,
    damage,
    destruction,
    heat_phase,
    hit_location,
    mobility,
    piloting,
    shields,
    stalling,
    strain,
    targeting,
    warrior,
)
from rules.classic.mech.sheet import MechSheet
from rules.classic.movement import Hazards, Movement, Speed
from rules.classic.quirks import mechs as quirks
from rules.classic.quirks.rolls import shake_cooling
from rules.classic.stealth import StealthSystem
from rules.classic.unit import ClassicUnit
from rules.core.errors import Refused
from rules.core.log import Modifier
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import Mark
from rules.core.value import Valuation


class Mech(MechSheet, kw_only=True, tag="mech"):
    has_heat_scale = True
    floats_criticals = True

    @classmethod
    def valuation_of(cls, design: MechDesign) -> Valuation:
        return value_mech(design)

    # As an attacker

    @property
    def speed(self) -> Speed:
        return mobility.speed(self)

    @property
    def mp_spent(self) -> int:
        return self.stand_attempts * self.edition.piloting.standing_mp

    def why_cannot_act(self) -> str:
        if self.is_out:
            return super().why_cannot_act()
        return "is shut down" if self.shut_down else "has an unconscious pilot" if self.is_unconscious else ""

    def why_cannot_fire(self, mount: int) -> str:
        return targeting.why_cannot_fire(self, mount)

    def arcs_of(self, mount: int, twisted: bool = False) -> tuple[Side, ...]:
        return targeting.limb_arcs(self, mount, super().arcs_of(mount), twisted)

    def attacker_modifiers(self, mount: int) -> list[Modifier]:
        return targeting.attacker_modifiers(self, mount)

    def blows(self, hexes: int | None = None) -> list[Blow]:
        return [quirks.as_it_can_strike(self, blow) for blow in blows.available(self, hexes)]

    def strike_home(self, table: Table, blow: Blow, target: ClassicUnit, spots: list[Spot]) -> None:
        blades.strike_home(table, self, blow, target, spots)

    def follow_through(self, table: Table, blow: Blow, target: ClassicUnit, landed: bool) -> None:
        blows.follow_through(table, self, blow, target, landed)

    def add_heat(self, points: int) -> None:
        self.heat_built += points

    def heat_forecast(self, extra: int = 0) -> HeatForecast:
        return heat_phase.forecast(self, extra)

    # As a target

    @property
    def is_prone(self) -> bool:
        return self.prone

    @property
    def is_immobile(self) -> bool:
        if self.shut_down or self.is_unconscious:
            return True
        lost = [code for code, location in self.locations.items() if location.lost is Mark.IN_EFFECT]
        return self.edition.legs.is_immobilised(self.design, lost)

    @property
    def is_under_water(self) -> bool:
        return self.is_submerged

    def covered_locations(self, behind_cover: bool) -> tuple[str, ...]:
        is_wading = self.depth == self.waist_depth
        return self.design.legs if (behind_cover or is_wading) and not self.prone else ()

    @property
    def stealth_systems(self) -> list[StealthSystem]:
        return [] if self.shut_down else super().stealth_systems

    def target_modifiers(self, distance: int | None, movement: Movement | None = None) -> list[Modifier]:
        modifiers = super().target_modifiers(distance, movement)
        if self.design.is_superheavy:
            modifiers.append(self.edition.to_hit.superheavy_target)
        return modifiers

    def meet_blow(self, attacker: ClassicUnit, blow: Blow) -> Blow:
        return blows.as_met(self, attacker, blow)

    def reel(self, table: Table, blow: Blow, side: Side) -> None:
        blows.reel(table, self, blow)
        shake_cooling(self)

    def be_pierced(self, table: Table, spot: Spot, needs: int) -> None:
        blades.be_pierced(table, self, spot, needs)

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        if total is None:
            return hit_location.roll_location(table, self, side, chart)
        return hit_location.location_thrown(table, self, side, chart, total)

    def catches_pod(self, spot: Spot) -> str:
        return hit_location.first_standing(self, spot.location)

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        return quirks.take_hit(table, self, hit)

    def take_heat(self, table: Table, points: int, energy: bool = False) -> None:
        """Heat has no hit location, so the centre torso's armour stands for all of it."""
        armor_type = self.design.armor_type_at("CT") if self.locations["CT"].armor else "standard"
        self.heat_taken += self.edition.armor.heat_felt(armor_type, points, energy)

    # The turn

    def move(self, table: Table, movement: Movement, hazards: Hazards) -> None:
        mobility.move(table, self, movement, hazards)

    def rolls_due(self) -> list[str]:
        targets = (warrior.working_to_stay_awake(self, target)[0] for target in warrior.consciousness_rolls_due(self))
        conscious = [f"stay conscious on {target}+" for target in targets]
        upright = [piloting.describe(self, due) for due in piloting.rolls_due(self)]
        own = conscious + upright if self.edition.consciousness.comes_before_piloting else upright + conscious
        return own + super().rolls_due()

    def make_rolls_due(self, table: Table) -> None:
        if self.edition.consciousness.comes_before_piloting:
            warrior.roll_consciousness(table, self)
        piloting.make_rolls_due(table, self)
        warrior.roll_consciousness(table, self)
        super().make_rolls_due(table)

    def waive_rolls_due(self) -> None:
        self.piloting_due, self.wounds_due = [], 0
        super().waive_rolls_due()

    def let_checks_lapse(self, table: Table) -> None:
        for check in self.checks_offered:
            table.log(CheckLapsed(self.number, check.location))
        self.checks_offered = []

    def close_phase(self, table: Table, phase: Phase) -> None:
        self.take_effect()
        self.let_checks_lapse(table)
        if phase == Phase.HEAT and not self.is_destroyed:
            heat_phase.resolve(table, self)
        if phase == Phase.END and not self.is_destroyed:
            warrior.try_to_wake(table, self)
            if stalling.clear_stall(table, self) and not self.stays_down:
                heat_phase.try_to_restart(table, self)
            if self.is_submerged and self.hits_on("life support"):
                warrior.injure(table, self, 1, "water, with life support damaged")
        super().close_phase(table, phase)
        self.waive_rolls_due()
        self.damage_this_phase = 0
        shields.end_phase(self)

    def new_turn(self) -> None:
        strain.end_turn(self)
        super().new_turn()
        self.twist, self.heat_is_settled, self.jolted = "", False, False

    # The sheet as a whole

    def cause_of_destruction(self) -> str:
        return destruction.cause(self)

    def why_crippled(self) -> str:
        return destruction.why_crippled(self)

    def conditions(self) -> list[str]:
        if self.is_destroyed:
            return ["ejected" if self.ejected else "destroyed"]
        conditions = {
            "unconscious": self.is_unconscious,
            "shut down": self.shut_down,
            "crippled": self.why_crippled(),
            "prone": self.prone,
            "submerged": self.is_submerged,
        }
        return all_that_apply(conditions)

    def mark_structure(self, code: str, points: int) -> None:
        torso = hit_location.HANGS_FROM.get(code)
        if points and torso and self.locations[torso].lost:
            raise Refused("Repair the side torso before the limb that hangs from it.")
        if not points and not self.locations[code].lost:
            destruction.remove_location(self, code)
        if points and code in ("LT", "RT") and self.locations[code].lost:
            self.torso_roll = ""
        super().mark_structure(code, points)
        self.dented.discard(damage.structure_key(code))

    def repair(self, code: str) -> None:
        super().repair(code)
        if code == "HD":
            self.quirk_state.cowl_lost = 0
        self.unplated = {key for key in self.unplated if not key.startswith(f"{code}:")}
        self.shield_hits = {
            at: hits for at, hits in self.shield_hits.items() if self.design.mounts[at].location != code
        }
        self.grazed = {key for key in self.grazed if not key.startswith(f"{code}:")}

    def fit_to(self, rules: Ruleset) -> None:
        quirks.weaken_head(self, rules)

    def restore(self) -> None:
        super().restore()
        self.unplated, self.grazed, self.ejected, self.torso_roll = set(), set(), False, ""
        self.shield_hits = {}

    def stand_down(self) -> None:
        super().stand_down()
        self.waive_rolls_due()
        self.heat = self.heat_built = self.heat_taken = self.depth = self.stand_attempts = self.damage_this_phase = 0
        self.coolant_flowing = self.shut_down = self.stays_down = self.prone = False
        self.strain, self.strained_last_turn, self.checks_offered = {}, [], []
        self.unconscious_since, self.stalled_since, self.propped_on = None, None, ""
        self.hits_before_death, self.entered_criticals = None, {}

    def report(self) -> dict[str, Any]:
        slots_hit = {code: sorted(location.slots) for code, location in self.locations.items()}
        extras = {"pilot_hits": self.pilot.hits, "heat": self.heat, "conditions": self.conditions()}
        return super().report() | {"slots_hit": slots_hit} | extras
