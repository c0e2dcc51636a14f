"""The questions and verbs that attacks and the turn use. A kind of unit overrides what differs."""

from typing import ClassVar

from msgspec import field

from rules.classic import stealth
from rules.classic.arithmetic import counting
from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.footing import RollDue
from rules.classic.heat import HeatForecast
from rules.classic.hits import TARGET_IMMOBILE, Chart, Hit, Side, Spot, in_groups
from rules.classic.movement import ON_FOOT, STATIONARY, TARGET_SKIDDED, GaitWords, Hazards, Movement, Speed, running_mp
from rules.classic.quirks import rolls as quirk_rolls
from rules.classic.quirks.rows import lasting_switches, set_switch
from rules.classic.salvo import Landing, Salvo
from rules.classic.sheet import UNTOUCHED, RecordSheet
from rules.classic.stealth import StealthSystem
from rules.classic.weapons.shot import Shot
from rules.classic.weapons.situation import Situation
from rules.classic.weapons.state import FireState
from rules.core.log import Modifier
from rules.core.phase import Phase
from rules.core.table import Table

# Total Warfare, Attack Modifiers Table
TARGET_PRONE_ADJACENT = Modifier("target prone, adjacent", -2)
TARGET_PRONE = Modifier("target prone", 1)

INFERNO_HEAT = 2  # a missile


class ClassicUnit(RecordSheet, kw_only=True):
    has_heat_scale: ClassVar[bool] = False
    is_infantry: ClassVar[bool] = False  # TAG and Narc cannot mark it
    locates_on_2d6: ClassVar[bool] = True
    floats_criticals: ClassVar[bool] = False
    aims_by_eye: ClassVar[bool] = False  # so most stealth systems do not fool it
    movement_counts: ClassVar[bool] = True  # towards its own aim, and towards that of its attackers
    gait_words: ClassVar[GaitWords] = ON_FOOT

    movement: Movement | None = None  # this turn's, once it is recorded
    holding_fire: bool = False
    blows_struck: list[tuple[str, str]] = []  # this turn's physical attacks, by kind and limb
    fire_state: FireState = field(default_factory=FireState, name="gunnery")  # the name that it is stored under

    # As an attacker

    @property
    def moved(self) -> Movement:
        return self.movement or STATIONARY

    @property
    def speed(self) -> Speed:
        return Speed(self.design.walk, running_mp(self.design.walk), self.design.jump)

    @property
    def can_move(self) -> bool:
        return not self.is_immobile or self.speed.jump > 0

    @property
    def is_busy_spotting(self) -> bool:
        """Spotting costs nothing to a unit that has fired its TAG."""
        if not self.fire_state.spotting:
            return False
        tags = (mount for mount, weapon in self.design.weapons.items() if weapon.behavior == "tag")
        return not any(self.state_of(mount).fired for mount in tags)

    @property
    def mp_spent(self) -> int:
        """This turn, on other things than covering hexes."""
        return 0

    def why_cannot_act(self) -> str:
        """Empty if it can. Otherwise words that follow its name: "is shut down"."""
        return self.why_out

    def why_cannot_fire(self, mount: int) -> str:
        """Empty if damage and posture allow it. Otherwise a short phrase. Ammunition and jams are not looked at."""
        return "" if self.works(mount) else "destroyed"

    def caution_about(self, mount: int) -> str:
        """Why firing this weapon looks against the rules, though it is possible. Empty if it does not."""
        return ""

    def is_in_stuck_turret(self, mount: int) -> bool:
        return False

    def arcs_of(self, mount: int, twisted: bool = False) -> tuple[Side, ...]:
        """The arcs that a weapon fires into, counted from where the torso faces."""
        placing = self.design.mounts[mount]
        if mount in self.mounts_with_quirk("direct_torso_mount"):
            return "front", "rear"
        return ("front", "left", "right", "rear") if placing.turret else ("rear",) if placing.rear else ("front",)

    def shape_salvo(self, mount: int, salvo: Salvo, distance: int | None) -> Salvo:
        """The salvo as this unit fires it."""
        return salvo

    def movement_modifiers(self, movement: Movement, mount: int | None = None) -> list[Modifier]:
        """What moving so adds to its own attacks, or to those of one weapon."""
        return movement.attacker_modifiers(self.gait_words)

    def attacker_modifiers(self, mount: int) -> list[Modifier]:
        """What its own state adds to this weapon's to-hit number. Skill and movement are not included."""
        return []

    def blows(self, hexes: int | None = None) -> list[Blow]:
        """Its physical attacks, those it cannot make now too. `hexes` replaces the recorded length of a charge."""
        return []

    def strike_home(self, table: Table, blow: Blow, target: "ClassicUnit", spots: list[Spot]) -> None:
        """What comes of its blow's meeting the target at these places."""

    def follow_through(self, table: Table, blow: Blow, target: "ClassicUnit", landed: bool) -> None:
        """What its blow does beyond the damage to the target."""

    def add_heat(self, points: int) -> None:
        """Heat of its own making, which reaches the scale in the Heat Phase."""

    def heat_forecast(self, extra: int = 0) -> HeatForecast | None:
        """Where this turn will leave it, if it builds up `extra` more."""
        return None

    def owe(self, due: RollDue | None) -> None:
        """A piloting roll at the end of the phase, for units that can fall. With None, the edition calls for none."""

    # As a target

    @property
    def can_evade(self) -> bool:
        """Whether its attackers need to know how it moved."""
        return self.can_move and self.movement_counts

    @property
    def is_prone(self) -> bool:
        return False

    @property
    def is_airborne(self) -> bool:
        return False

    @property
    def is_immobile(self) -> bool:
        return False

    @property
    def is_under_water(self) -> bool:
        return False

    @property
    def is_swarming(self) -> bool:
        return False

    def woods_called(self, woods: int) -> str:
        return ("the open", "light woods", "heavy woods")[woods]

    def woods_that_count(self, said: int = 0) -> int:
        """Those that its own player recorded come before what an attacker says."""
        return 0 if self.is_airborne else self.position.woods or said

    def is_immobile_after(self, movement: Movement) -> bool:
        """A jump counts whether it was recorded or is only told."""
        return self.is_immobile and not (movement.gait == "jumped" and self.can_move)

    def has_flown(self, movement: Movement) -> bool:
        """Whether it was in the air in a turn when it moved so, even if it has landed."""
        return self.is_airborne

    def covered_locations(self, behind_cover: bool) -> tuple[str, ...]:
        """Those that partial cover shields from weapon fire. Empty if it has no such cover."""
        return ()

    @property
    def stealth_systems(self) -> list[StealthSystem]:
        """Those that are switched on."""
        return [] if self.fire_state.stealth_off else stealth.working_systems(self)

    @property
    def stealth_is_on(self) -> bool:
        """Stealth armour: it cannot be a secondary target, and its own Artemis and C3 stop."""
        return self.design.armor_type == "stealth" and stealth.STEALTH_ARMOR in self.stealth_systems

    def evasion(self, movement: Movement) -> list[Modifier]:
        """What moving so adds to any attack on it."""
        return movement.target_modifiers()

    def target_modifiers(self, distance: int | None, movement: Movement | None = None) -> list[Modifier]:
        """What its state adds to any attack on it. For its movement, see `evasion`."""
        modifiers = counting(Modifier("target skidded", TARGET_SKIDDED if self.moved.skidded else 0))
        if self.is_immobile_after(movement or self.moved):
            modifiers.append(TARGET_IMMOBILE)
        if self.is_prone:
            modifiers.append(TARGET_PRONE_ADJACENT if distance is not None and distance <= 1 else TARGET_PRONE)
        return modifiers

    def concealment(self, bracket: int, hexes: int = 0, by_eye: bool = False) -> list[Modifier]:
        """What its stealth adds to weapon fire in this range bracket, when it has moved so many hexes."""
        return stealth.concealment(self.stealth_systems, bracket, hexes, by_eye)

    def meet_salvo(self, attacker: "ClassicUnit", weapon: Weapon, salvo: Salvo) -> Salvo:
        """The salvo as it must be rolled against this unit."""
        return salvo

    def meet_blow(self, attacker: "ClassicUnit", blow: Blow) -> Blow:
        """The blow as it must be struck against this unit."""
        return blow

    def take_whole_salvo(self, table: Table, shot: Shot, landing: Landing, situation: Situation) -> int | None:
        """Its losses, if it takes an attack with no damage groups or locations. Otherwise None."""
        return None

    def take_whole_blow(self, table: Table, blow: Blow) -> int | None:
        """Likewise, for a physical attack."""
        return None

    def reel(self, table: Table, blow: Blow, side: Side) -> None:
        """What a blow that lands does to this kind of unit, beyond its damage and the piloting rolls."""

    def be_pierced(self, table: Table, spot: Spot, needs: int) -> None:
        """Roll for a lance or a blade, if this kind of unit can be harmed through its armour."""

    def take_infernos(self, table: Table, missiles: int, side: Side = "front") -> None:
        self.take_heat(table, INFERNO_HEAT * missiles)

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        """Roll for where a hit lands, or read the table at `total`."""
        raise NotImplementedError

    def catches_pod(self, spot: Spot) -> str:
        """The location that a Narc pod sticks to, when it is thrown at this one."""
        return spot.location

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        """Suffer one damage group, with all its consequences. The attacker's player throws the dice."""
        raise NotImplementedError

    def take_heat(self, table: Table, points: int, energy: bool = False) -> None:
        """Heat from outside, for units with a heat scale. `energy` is for flamers and plasma."""

    def take_area_damage(self, table: Table, points: int) -> None:
        for group in in_groups(points):
            self.take_hit(table, Hit(group, damage_type="area"))

    # The turn

    def move(self, table: Table, movement: Movement, hazards: Hazards) -> None:
        """Record the turn's movement, and make the rolls that it calls for."""
        self.movement = movement

    def rolls_due(self) -> list[str]:
        """What the end of the phase will call for, a phrase each."""
        return quirk_rolls.rolls_due(self)

    def make_rolls_due(self, table: Table) -> None:
        """Make the rolls that damage has called for, such as piloting and consciousness."""
        quirk_rolls.make_rolls_due(table, self)

    def waive_rolls_due(self) -> None:
        """Forget those rolls, because the players made them on the table."""
        quirk_rolls.waive_rolls_due(self)

    def let_checks_lapse(self, table: Table) -> None:
        """Log and forget the critical checks that the damage bar offered, and that nobody has rolled or waived."""

    def close_phase(self, table: Table, phase: Phase) -> None:
        self.make_rolls_due(table)
        self.take_effect()

    def new_turn(self) -> None:
        if self.has_quirk("poor_performance"):
            is_up_to_speed = self.moved.gait == "ran" or self.moved.hexes >= max(1, self.speed.walk)
            set_switch(self, "poor_performance", is_up_to_speed)
        self.movement = None
        self.holding_fire, self.blows_struck = False, []
        self.fire_state.new_turn()
        self.uses.new_turn()
        self.quirk_state.flipped = lasting_switches(self)
        for state in self.mounts.values():
            state.fired = False
        self.mounts = {mount: state for mount, state in self.mounts.items() if state != UNTOUCHED}

    def stand_down(self) -> None:
        super().stand_down()
        self.movement = None
        self.new_turn()
        self.fire_state = FireState()
