"""One unit's fire at another: the facts that hold for every weapon in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from rules.classic.cluster import ClusterRule, cluster_rule
from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.movement import Movement
from rules.classic.salvo import FireRule
from rules.classic.stealth import ECM_SUITES
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Ecm, Situation
from rules.classic.weapons.state import Pod
from rules.core.errors import Refused
from rules.core.table import Table
from rules.core.unit import Mark

Network = Literal["", "c3", "boosted", "nova"]

ECM_RADIUS = 6
NOVA_RADIUS = 3
CUT_BY: dict[Network, set[Ecm]] = {
    "c3": {"standard", "angel", "nova"},
    "boosted": {"angel"},
    "nova": {"nova"},
    "": set(),
}


@dataclass
class Attack:
    table: Table
    attacker: ClassicUnit
    target: ClassicUnit
    situation: Situation
    target_number: int | None = None  # final: nothing is added to it

    def __post_init__(self) -> None:
        for unit in (self.attacker, self.target):  # a stand-in is on no table
            unit.play_under(self.table.rules)
        if self.attacker is self.target:
            raise Refused("A unit cannot fire at itself.")
        if self.situation.aim and self.situation.aim not in self.target.design.locations:
            raise Refused(f"{self.target.name} has no location called “{self.situation.aim}”.")
        spotter = self.spotter
        if spotter and (spotter is self.attacker or self.table.are_enemies(spotter.force, self.attacker.force)):
            raise Refused("A spotter must be another unit of the same force, or an ally's.")

    @property
    def edition(self) -> TotalWarfare:
        return self.attacker.edition

    @cached_property
    def rule(self) -> ClusterRule:
        return cluster_rule(self.table.rules)

    @cached_property
    def switches(self) -> list[FireRule]:
        return FireRule.chosen(self.table.rules)

    @property
    def is_phased(self) -> bool:
        """Without phases, a table may never end a turn, so nothing is made of what was done earlier in it."""
        return self.table.battle.phased

    @cached_property
    def spotter(self) -> ClassicUnit | None:
        if not self.situation.indirect or self.situation.spotter is None:
            return None
        return self.table.unit(self.situation.spotter, ClassicUnit)

    @cached_property
    def movement(self) -> Movement:
        gait, recorded = self.situation.gait, self.attacker.moved
        hexes = 0 if gait == "stationary" else self.situation.hexes
        return (
            recorded if not gait or (gait == recorded.gait and hexes in (0, recorded.hexes)) else Movement(gait, hexes)
        )

    @cached_property
    def target_movement(self) -> Movement:
        return self.target.moved.as_told(self.situation.target_hexes, self.situation.target_jumped)

    @property
    def is_target_immobile(self) -> bool:
        return self.target.is_immobile_after(self.target_movement)

    @cached_property
    def covered(self) -> tuple[str, ...]:
        """The target's locations that are behind partial cover."""
        return self.target.covered_locations(self.situation.cover)

    @cached_property
    def terrain(self) -> Situation:
        """The situation, with only the cover and woods that this target can use."""
        woods = self.target.woods_that_count(self.situation.target_woods)
        return replace(self.situation, cover=bool(self.covered), target_woods=woods)

    @property
    def is_secondary(self) -> bool:
        has_another = self.is_phased and self.attacker.fire_state.primary not in (None, self.target.number)
        return self.situation.secondary or has_another

    @property
    def is_tagged(self) -> bool:
        return self.situation.tagged or self.target.fire_state.tagged

    @cached_property
    def pods(self) -> list[Pod]:
        """The Narc pods on the target that can guide missiles."""
        fire_state, locations = self.target.fire_state, self.target.locations
        pods = fire_state.pods if self.is_phased else fire_state.pods + fire_state.new_pods
        return [pod for pod in pods if locations[pod.location].lost is not Mark.IN_EFFECT]

    @cached_property
    def ecm(self) -> Ecm:
        """The strongest jamming that the shot passes through."""
        sources = self.situation.ecm, ecm_of(self.target)
        return "angel" if "angel" in sources else "standard" if any(sources) else ""

    @cached_property
    def network(self) -> Network:
        """The hardiest C3 computer that the attacker has working."""
        attacker = self.attacker
        if attacker.stealth_is_on:
            return ""
        weapons = attacker.design.weapons.items()
        masters = [weapon for mount, weapon in weapons if "c3-master" in weapon.traits and attacker.works(mount)]
        if attacker.has("nova"):
            return "nova"
        if attacker.has("boosted-c3") or any("boosted" in master.traits for master in masters):
            return "boosted"
        return "c3" if masters or attacker.has("c3") else ""

    @cached_property
    def is_c3_jammed(self) -> bool:
        """The target's own ECM counts only if the near end of the link is inside its radius."""
        near, own = self.situation.c3_range, ecm_of(self.target)
        is_inside = near is not None and near <= (NOVA_RADIUS if own == "nova" else ECM_RADIUS)
        jammers = {self.situation.ecm, own} if is_inside else {self.situation.ecm}
        return not jammers.isdisjoint(CUT_BY[self.network])

    @cached_property
    def c3_range(self) -> int | None:
        """None unless the link holds."""
        if self.situation.c3_range is None or self.situation.indirect or not self.network:
            return None
        is_cut = self.is_c3_jammed and self.edition.to_hit.jammed_c3 is None
        return None if is_cut else self.situation.c3_range


def ecm_of(unit: ClassicUnit) -> Ecm:
    suites = [ecm for effect, ecm in ECM_SUITES.items() if unit.has(effect)]
    return suites[0] if suites and not unit.why_cannot_act() else ""
