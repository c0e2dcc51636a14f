"""A vehicle: its answers to the shared questions. Its state and the rules are in the modules beside."""

from typing import Any

from msgspec import structs

from rules.classic import physical
from rules.classic.abilities import quickened
from rules.classic.arithmetic import all_that_apply, counting, first_that_applies
from rules.classic.battle_value.vehicle import value_vehicle
from rules.classic.blow import Blow
from rules.classic.hits import Chart, CheckLapsed, Hit, Side, Spot, place_name
from rules.classic.movement import ON_FOOT, Movement, Speed, Verb
from rules.classic.quirks.vehicles import check_linkages
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle import criticals, damage, driving, systems
from rules.classic.vehicle.design import TURRETS, VehicleDesign
from rules.classic.vehicle.sheet import VehicleSheet
from rules.classic.vehicle.tables import FACING, NAMES
from rules.core.log import Modifier, total_of
from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Mark
from rules.core.value import Valuation

# Total Warfare, Attack Modifiers Table
AIRBORNE = Modifier("target airborne", 1)
SWARMING_A_VEHICLE = Modifier("target is a vehicle", -2)

WIGE_HEXES_ON_THE_GROUND = 1  # the most that it covers without taking off

ARC_OF = {code: side for side, code in FACING.items()}


class Vehicle(VehicleSheet, kw_only=True, tag="vehicle"):
    gait_words = ON_FOOT | {"walked": Verb("Cruise", "cruises", "cruised"), "ran": Verb("Flank", "flanks", "flanked")}

    @classmethod
    def valuation_of(cls, design: VehicleDesign) -> Valuation:
        return value_vehicle(design)

    @property
    def driving_modifiers(self) -> list[Modifier]:
        return systems.driving_modifiers(self)

    # As an attacker

    @property
    def speed(self) -> Speed:
        return quickened(self, systems.speed(self))

    def why_cannot_fire(self, mount: int) -> str:
        return systems.why_cannot_fire(self, mount) if self.hits or self.stunned else ""

    def is_in_stuck_turret(self, mount: int) -> bool:
        location = self.design.mounts[mount].location
        return location in TURRETS and self.is_turret_stuck(location)

    def arcs_of(self, mount: int, twisted: bool = False) -> tuple[Side, ...]:
        """A sponson sweeps its own side from end to end. Only the players know where a stuck turret points."""
        placing = self.design.mounts[mount]
        if placing.location in TURRETS:
            return tuple(FACING)
        side = ARC_OF.get(placing.location, "front")
        return ("front", side, "rear") if placing.turret else (side,)

    def attacker_modifiers(self, mount: int) -> list[Modifier]:
        return systems.to_hit_modifiers(self) if self.hits else []

    def movement_modifiers(self, movement: Movement, mount: int | None = None) -> list[Modifier]:
        modifiers = super().movement_modifiers(movement)
        if mount is not None and self.suffers("stabilizer", self.design.mounts[mount].location):
            return modifiers + counting(Modifier(NAMES["stabilizer"], total_of(modifiers)))
        return modifiers

    def blows(self, hexes: int | None = None) -> list[Blow]:
        if self.design.flies:
            return []
        ram = physical.charge(self, self.moved.hexes if hexes is None else hexes)
        why = self.why_cannot_act() or ("has a stunned crew" if self.stunned else "")
        if not why and self.is_immobile:
            why = "cannot move"
        working = (
            Modifier("driving", self.pilot.piloting),
            *counting(Modifier(NAMES["commander"], self.suffers("commander"))),
        )
        return [structs.replace(ram, modifiers=working, chart="kick", impossible=f"it {why}" if why else "")]

    def follow_through(self, table: Table, blow: Blow, target: ClassicUnit, landed: bool) -> None:
        physical.owe_rolls(self, blow.kind, target, landed)
        if landed:
            physical.collide(table, self, target)
            self.risk_motive_system(table, "front")

    def risk_motive_system(self, table: Table, side: Side) -> None:
        damage.roll_motive_damage(table, self, side)

    # As a target

    @property
    def is_airborne(self) -> bool:
        return self.elevation > 0

    @property
    def is_immobile(self) -> bool:
        """Jump jets still lift a vehicle that motive damage has stopped."""
        has_jumped = self.moved.gait == "jumped" and self.speed.jump > 0
        return self.is_stopped and not has_jumped

    @property
    def is_stopped(self) -> bool:
        has_no_lift = 0 < self.design.walk <= self.suffers("rotor-damage")
        return not self.is_airborne and (has_no_lift or any(map(self.suffers, systems.IMMOBILIZING)))

    def has_flown(self, movement: Movement) -> bool:
        if self.design.motive == "wige":
            return movement.gait != "jumped" and movement.hexes > WIGE_HEXES_ON_THE_GROUND
        has_moved = movement.hexes > 0 or self.moved.gait != "stationary"
        return self.is_airborne or (self.design.flies and has_moved)

    def evasion(self, movement: Movement) -> list[Modifier]:
        modifiers = super().evasion(movement)
        if self.has_flown(movement) and movement.gait != "jumped":
            modifiers.append(AIRBORNE)
        return modifiers

    def meet_blow(self, attacker: ClassicUnit, blow: Blow) -> Blow:
        if blow.kind == "leg-attack":
            return structs.replace(blow, impossible="a vehicle has no legs")
        if blow.kind == "swarm":
            if self.is_airborne:
                return structs.replace(blow, impossible="its target is airborne")
            return structs.replace(blow, modifiers=(*blow.modifiers, SWARMING_A_VEHICLE))
        if blow.kind == "swarm-damage":
            return blow if blow.damage else structs.replace(blow, forces_check=False)
        is_shoved = blow.kind in ("charge", "push") and not isinstance(attacker, Vehicle)
        cautions = {
            "a ’Mech can charge or push only another ’Mech": is_shoved,
            "its target is airborne, and must be within reach": self.is_airborne,
            "a vehicle is too low to punch unless it is a level higher": blow.paired,
        }
        return physical.cautioned(structs.replace(blow, side="front") if blow.from_above else blow, cautions)

    def reel(self, table: Table, blow: Blow, side: Side) -> None:
        """Being charged risks the motive system, and being landed on breaks a rotor."""
        if blow.kind == "charge" and not self.design.flies:
            self.risk_motive_system(table, side)
        elif blow.from_above and self.design.flies and not self.has_marked("rotors-destroyed"):
            criticals.suffer(table, self, "rotors-destroyed")

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        return (
            damage.roll_location(table, self, side) if total is None else damage.location_at(table, self, side, total)
        )

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        spot = damage.take_hit(table, self, hit)
        check_linkages(table, self, spot)
        return spot

    def take_infernos(self, table: Table, missiles: int, side: Side = "front") -> None:
        damage.take_infernos(table, self, missiles, side)

    # The turn

    def rolls_due(self) -> list[str]:
        return (
            []
            if self.is_destroyed
            else [*(driving.EMERGENCIES[result] for result in self.emergencies), *super().rolls_due()]
        )

    def make_rolls_due(self, table: Table) -> None:
        driving.meet_emergencies(table, self)
        super().make_rolls_due(table)

    def waive_rolls_due(self) -> None:
        """However the players' own rolls went, a VTOL with no engine or no rotors is on the ground."""
        if any(result != "pilot" for result in self.emergencies):
            self.elevation = 0
        self.emergencies = []
        super().waive_rolls_due()

    def let_checks_lapse(self, table: Table) -> None:
        for check in self.checks_offered:
            table.log(CheckLapsed(self.number, check.location))
        self.checks_offered = []

    def close_phase(self, table: Table, phase: Phase) -> None:
        """Hits take effect first, since they bear on the rolls. A critical roll that was only offered lapses."""
        self.let_checks_lapse(table)
        self.take_effect()
        super().close_phase(table, phase)

    def new_turn(self) -> None:
        super().new_turn()
        self.stunned, self.stuns_due = self.stuns_due > 0, max(0, self.stuns_due - 1)

    def take_effect(self) -> None:
        super().take_effect()
        for hit in self.hits:
            hit.mark = Mark.IN_EFFECT

    # The sheet as a whole

    def cause_of_destruction(self) -> str:
        fatal = (NAMES[hit.result] for hit in self.hits if hit.result in systems.FATAL)
        lost = (f"its {place_name(code)} is gone" for code, location in self.locations.items() if location.lost)
        return next(fatal, "") or next(lost, "")

    def why_crippled(self) -> str:
        design = self.design
        reasons = {
            "it is immobile": self.is_stopped,
            "it has no weapons left": design.weapons and not any(map(self.works, design.weapons)),
            "its armour is breached": any(design.armor[code] and not self.locations[code].armor for code in ARC_OF),
        }
        return first_that_applies(reasons)

    def conditions(self) -> list[str]:
        if self.is_destroyed:
            return ["destroyed"]
        conditions = {
            "immobile": self.is_immobile,
            "stunned": self.stunned,
            "stunned next turn": self.stuns_due and not self.stunned,
            "crippled": not self.is_immobile and self.why_crippled(),
            "slowed": not self.is_immobile and self.speed.walk < self.design.walk,
            "turret stuck": any(map(self.is_turret_stuck, self.design.turrets)),
            "landed": self.design.flies and not self.is_airborne,
        }
        return all_that_apply(conditions)

    def mark_structure(self, code: str, points: int) -> None:
        """A critical roll that was offered goes with the damage that called for it."""
        was_harmed = self.locations[code].structure < points
        super().mark_structure(code, points)
        if was_harmed and not self.locations[code].structure_marked:
            self.checks_offered = [check for check in self.checks_offered if check.location != code]

    def repair(self, code: str) -> None:
        """With the stabiliser, turret ring, rotor and weapons that are there."""
        super().repair(code)
        mounts = self.design.weapons_in(code)
        self.hits = [hit for hit in self.hits if systems.home_of(hit) != code and hit.mount not in mounts]
        self.emergencies = [result for result in self.emergencies if self.has_marked(result)]

    def restore(self) -> None:
        self.hits = []
        super().restore()

    def stand_down(self) -> None:
        self.stuns_due, self.turrets_freed, self.checks_offered = 0, [], []
        self.hits = [hit for hit in self.hits if hit.result not in systems.PASSING]
        self.waive_rolls_due()
        super().stand_down()
        self.elevation = 0
        if self.design.flies and not self.is_stopped:
            self.elevation = 1

    def report(self) -> dict[str, Any]:
        speed = self.speed
        return super().report() | {
            "criticals": [hit.result for hit in self.hits],
            "cruise": speed.walk,
            "flank": speed.run,
            "driving": total_of(self.driving_modifiers),
            "conditions": self.conditions(),
        }
