"""The state of a 'Mech, which the rules in the modules beside read and mark."""

from functools import cached_property
from math import ceil
from typing import Literal

from msgspec import Struct

from rules.classic.design import MechDesign, System
from rules.classic.editions.total_warfare.strain import Risky, Strained
from rules.classic.footing import RollDue
from rules.classic.sheet import SlotHit
from rules.classic.unit import ClassicUnit
from rules.core.log import Modifier
from rules.core.unit import Mark, design_from

Twist = Literal["", "left", "right"]


class Check(Struct, frozen=True, omit_defaults=True):
    """A call to find out whether a location takes critical hits."""

    location: str
    damage: int  # of the group, as it arrived at the location
    modifier: int = 0
    weapon: str = ""
    vented: bool = False  # it comes from an explosion that CASE II let out
    named: tuple[Modifier, ...] = ()  # the part of `modifier` that comes of influences


class Loss(Struct, frozen=True, omit_defaults=True):
    """The points and slots that one location lost."""

    armor: int = 0
    rear: int = 0
    structure: int = 0
    slots: tuple[int, ...] = ()


class Aftermath(Struct, frozen=True, omit_defaults=True):
    """What came of a critical hit that the players entered, kept so that they can take it back."""

    losses: dict[str, Loss] = {}
    bins: dict[int, int] = {}  # those that exploded, with the shots that each had spent
    wounds: int = 0
    heat: int = 0
    ejected: bool = False
    fell: bool = False
    knocked_out: bool = False
    settled: tuple[Check, ...] = ()


class MechSheet(ClassicUnit, kw_only=True):
    heat: int = 0  # the level on the scale
    heat_built: int = 0  # by its own weapons since the last Heat Phase
    heat_taken: int = 0  # from outside, likewise
    heat_is_settled: bool = False  # this turn's Heat Phase is over
    coolant_flowing: bool = False
    radical_sink_on: bool = False  # this turn
    shut_down: bool = False
    stays_down: bool = False  # shut down on purpose, so the Heat Phase does not restart it
    stalled_since: int | None = None  # the turn in which its combustion engine stalled

    prone: bool = False
    propped_on: str = ""  # the arm that its player chose to lean on
    twist: Twist = ""
    depth: int = 0  # of the water that it is in
    stand_attempts: int = 0
    strain: dict[Strained, int] = {}  # steps up the numbers that avoid failure
    strained_last_turn: list[Strained] = []
    risked: list[Risky] = []  # this turn

    unconscious_since: int | None = None  # the turn
    hits_before_death: int | None = None  # of a pilot who was killed outright in this battle
    ejected: bool = False
    auto_eject: bool = False  # when ammunition explodes

    unplated: set[str] = set()  # armoured slots that have stopped their one hit, as "LA:3"
    grazed: set[str] = set()  # likewise, the weapons of one slot that have outlasted a hit
    shield_hits: dict[int, int] = {}  # by mount
    torso_roll: Literal["", "passed", "failed"] = ""  # to fight on without a side torso

    damage_this_phase: int = 0
    jolted: bool = False  # an IndustrialMech has made this turn's critical check for being struck
    piloting_due: list[RollDue] = []
    wounds_due: int = 0  # hits that have not had their consciousness rolls
    checks_offered: list[Check] = []
    entered_criticals: dict[str, Aftermath] = {}  # by slot, as "LA:3", or by the location that was blown off

    @cached_property
    def design(self) -> MechDesign:
        return design_from(self.blueprint, MechDesign)

    def tons_over(self, divisor: int) -> int:
        """Its tonnage divided and rounded up, as most damage is."""
        return ceil(self.design.tons / divisor)

    # Critical slots

    def slot_mark(self, code: str, number: int) -> Mark:
        """Whether a slot is hit or lost with its location. Slots are numbered from 1."""
        location = self.locations[code]
        hit = location.slots.get(number)
        return max(hit.hit, location.lost) if hit else location.lost

    def hits_on(self, content: int | System, at_least: Mark = Mark.IN_EFFECT) -> int:
        """How many slots of a mount or a system are gone."""
        return sum([self.slot_mark(code, index + 1) >= at_least for code, index in self.design.places_of(content)])

    def systems_hit(self, code: str) -> set[System]:
        """Those of a location whose hits are in effect."""
        slots, hits = self.design.slots[code], self.locations[code].slots
        return {slots[number - 1].system for number, hit in hits.items() if hit.hit is Mark.IN_EFFECT}

    def mark_slot(self, code: str, number: int) -> None:
        if number not in self.locations[code].slots:
            orders = (hit.order for location in self.locations.values() for hit in location.slots.values())
            self.locations[code].slots[number] = SlotHit(Mark.MARKED, max(orders, default=0) + 1)

    def wreck(self, mount: int) -> None:
        """Mark an item's first slot, for harm that is not a critical hit."""
        for code, index in self.design.places_of(mount)[:1]:
            self.mark_slot(code, index + 1)

    def damage_to(self, mount: int) -> Mark:
        places = self.design.places_of(mount)
        if not places:
            return super().damage_to(mount)
        marks = [self.slot_mark(code, index + 1) for code, index in places]
        if not any(marks):
            return Mark.CLEAR
        needed = min(self.edition.criticals.hits_to_disable(self.design.mounts[mount].item), len(marks))
        by_hits = sorted(marks, reverse=True)[needed - 1]
        return max(by_hits, *(self.locations[code].lost for code, _ in places))

    def has_outlasted_a_hit(self, mount: int) -> bool:
        """It has taken a critical hit, and still works."""
        slots = [(code, index + 1) for code, index in self.design.places_of(mount)]
        is_hit = any(self.slot_mark(code, number) or f"{code}:{number}" in self.grazed for code, number in slots)
        return is_hit and not self.damage_to(mount)

    # Pilot and posture

    @property
    def is_unconscious(self) -> bool:
        return self.unconscious_since is not None

    @property
    def can_command(self) -> bool:
        return super().can_command and not self.is_unconscious

    @property
    def waist_depth(self) -> int:
        """Of the water that gives it partial cover as it stands."""
        return 2 if self.design.is_superheavy else 1

    @property
    def is_submerged(self) -> bool:
        return self.depth > (0 if self.prone else self.waist_depth)

    def owe(self, due: RollDue | None) -> None:
        if due and not self.prone:
            self.piloting_due.append(due)
