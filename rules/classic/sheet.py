"""What every Classic record sheet holds: locations and equipment, each with what is marked and what is in effect."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from msgspec import Struct, field

from rules.classic.battle_value.skill import adjusted_for_skill
from rules.classic.design import ClassicDesign, Quirk
from rules.classic.editions import edition_of
from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.equipment import Ammo, Effect, Gear, Weapon, item
from rules.classic.quirks.state import RAMSHACKLE, QuirkState
from rules.core.influences import bearing
from rules.core.log import total_of
from rules.core.ruleset import Ruleset
from rules.core.unit import Mark, Unit


class SlotHit(Struct, gc=False):
    hit: Mark = Mark.MARKED
    order: int = 0  # among all the unit's slots: a hip hit halves what earlier hits left


class Location(Struct, gc=False):
    """Points left, and how many of the missing ones were marked in this phase."""

    armor: int = 0
    rear: int = 0
    structure: int = 0
    armor_marked: int = 0
    rear_marked: int = 0
    structure_marked: int = 0
    lost: Mark = Mark.CLEAR
    blown_off: bool = False  # it came off in one piece
    slots: dict[int, SlotHit] = {}  # only those that are hit, numbered from 1

    def armor_on(self, rear: bool) -> int:
        return self.rear if rear else self.armor

    def lose_armor(self, points: int, rear: bool = False) -> None:
        """Negative points put armour back."""
        if rear:
            self.rear -= points
            self.rear_marked = max(0, self.rear_marked + points)
        else:
            self.armor -= points
            self.armor_marked = max(0, self.armor_marked + points)

    def lose_structure(self, points: int) -> None:
        self.structure -= points
        self.structure_marked = max(0, self.structure_marked + points)

    def destroy(self) -> None:
        self.lose_armor(self.armor)
        self.lose_armor(self.rear, rear=True)
        self.lose_structure(self.structure)
        self.lost = self.lost or Mark.MARKED

    def take_effect(self) -> None:
        self.armor_marked = self.rear_marked = self.structure_marked = 0
        if self.lost:
            self.lost = Mark.IN_EFFECT
        for slot in self.slots.values():
            slot.hit = Mark.IN_EFFECT


class MountState(Struct, omit_defaults=True, gc=False):
    spent: int = 0  # shots gone from a bin; 1 for a one-shot launcher or a coolant pod that has been used
    munition: str = ""  # the key of what a bin holds, when that is not what the design says
    jammed: bool = False
    fired: bool = False  # this turn
    mode: str = ""
    charged: bool = False  # of a PPC with a capacitor
    exploded: bool = False  # in this phase; it is empty from the next


UNTOUCHED = MountState()


class RecordSheet(Unit, kw_only=True):
    """The paperwork of a unit. `ClassicUnit` adds how it fights."""

    locations: dict[str, Location] = {}
    dented: set[str] = set()  # where half a point of hardened armour or reinforced structure is gone
    mounts: dict[int, MountState] = {}  # only those that something has happened to
    quirk_state: QuirkState = field(default_factory=QuirkState)

    @property
    def design(self) -> ClassicDesign:
        raise NotImplementedError

    @cached_property
    def edition(self) -> TotalWarfare:
        """That of the table that it is on, or of the unit that it is a copy of. With neither, the usual one."""
        return edition_of(Ruleset())

    @cached_property
    def plays_quirks(self) -> bool:
        """Likewise."""
        return False

    def play_under(self, rules: Ruleset) -> None:
        super().play_under(rules)
        self.edition, self.plays_quirks = edition_of(rules), rules.quirks

    def copy(self) -> Self:
        copy = super().copy()
        copy.edition, copy.plays_quirks = self.edition, self.plays_quirks
        return copy

    # Quirks

    @property
    def quirks(self) -> Sequence[Quirk]:
        """Those of its design, as the GM or its force list has changed them."""
        state = self.quirk_state
        if not (state.added or state.removed):
            return self.design.quirks
        return [quirk for quirk in self.design.quirks if quirk not in state.removed] + state.added

    def set_quirks(self, quirks: Sequence[Quirk]) -> None:
        self.quirk_state.added = [quirk for quirk in quirks if quirk not in self.design.quirks]
        self.quirk_state.removed = [quirk for quirk in self.design.quirks if quirk not in quirks]

    @property
    def quirks_in_play(self) -> Sequence[Quirk]:
        """None without the rule. With it, any that a ramshackle unit has rolled too."""
        if not self.plays_quirks:
            return ()
        rolled = RAMSHACKLE.get(self.quirk_state.ramshackle)
        return [*self.quirks, Quirk(rolled)] if rolled and Quirk("ramshackle") in self.quirks else self.quirks

    def has_quirk(self, key: str) -> bool:
        return any(quirk.key == key for quirk in self.quirks_in_play)

    def mounts_with_quirk(self, key: str) -> list[int]:
        return [quirk.mount for quirk in self.quirks_in_play if quirk.key == key and quirk.mount is not None]

    def heat_of_firing(self, mount: int, heat: int) -> int:
        """`heat`, as a cooling jacket leaves it. A weapon that builds any builds at least 1."""
        if not (heat and self.plays_quirks):
            return heat
        return max(1, heat + total_of(bearing(self.influences, "weapon heat", lambda: {f"mount:{mount}"}).modifiers))

    # Equipment

    def state_of(self, mount: int) -> MountState:
        """For reading only."""
        return self.mounts.get(mount, UNTOUCHED)

    def change(self, mount: int) -> MountState:
        return self.mounts.setdefault(mount, MountState())

    def damage_to(self, mount: int) -> Mark:
        """Whether the item is wrecked, and whether that is in effect yet."""
        location = self.locations.get(self.design.mounts[mount].location)
        return location.lost if location else Mark.CLEAR

    def works(self, mount: int) -> bool:
        """An item that was hit in this phase still works in it."""
        return self.damage_to(mount) is not Mark.IN_EFFECT

    def working(self, effect: Effect) -> list[int]:
        return [mount for mount in self.design.mounts_with(effect) if self.works(mount)]

    def has(self, effect: Effect) -> bool:
        return any(map(self.works, self.design.mounts_with(effect)))

    def linked_effect(self, mount: int) -> str:
        """That of the working Artemis, Apollo or capacitor that is fitted to this weapon."""
        link = self.design.mounts[mount].link
        return self.design.gear[link].effect if link is not None and self.works(link) else ""

    def charge_of(self, mount: int) -> Gear | None:
        """The capacitor of this weapon, if it is charged and works."""
        link = self.design.mounts[mount].link
        return (
            self.design.gear[link] if link is not None and self.state_of(mount).charged and self.works(link) else None
        )

    def weapon_in(self, mount: int) -> Weapon:
        """With the edition's figures, where `design.weapons` has those of the equipment tables."""
        return self.edition.weapons.figures(self.design.weapons[mount])

    def ammo_in(self, bin: int) -> Ammo:
        munition = self.state_of(bin).munition
        loaded = item(munition) if munition else None
        return loaded if isinstance(loaded, Ammo) else self.design.bins[bin]

    def capacity(self, bin: int) -> int:
        """Bulkier munitions fit fewer shots into the same bin."""
        shots, usual = self.design.mounts[bin].shots, self.design.bins[bin].shots
        loaded = self.edition.weapons.shots_in_a_bin(self.ammo_in(bin))
        return shots if loaded == usual else shots * loaded // usual

    def shots_left(self, bin: int) -> int:
        """What the bin holds, whether or not it `works`. Another edition may have let it spend more than it holds."""
        return max(0, self.capacity(bin) - self.state_of(bin).spent)

    # The sheet as a whole

    @property
    def points(self) -> int | None:
        if self.design.points is None:
            return None
        return adjusted_for_skill(self.design.points, self.pilot.gunnery, self.piloting_for_value)

    @property
    def piloting_for_value(self) -> int:
        """The column of the skill multiplier table."""
        return self.pilot.piloting

    @property
    def health(self) -> float:
        left = sum(location.armor + location.rear + location.structure for location in self.locations.values())
        armor = sum(self.design.armor.values()) - self.quirk_state.head_weakened
        return left / (armor + sum(self.design.structure.values()) or 1)

    def cause_of_destruction(self) -> str:
        """Why the sheet, as marked, is that of a destroyed unit. Empty if it is not."""
        return ""

    def why_crippled(self) -> str:
        """Why it must withdraw, where forced withdrawal is played. Empty if it need not."""
        return ""

    def mark_armor(self, code: str, rear: bool, points: int) -> None:
        """Set the points left, by hand."""
        location = self.locations[code]
        location.lose_armor(location.armor_on(rear) - points, rear)
        self.dented.discard(f"{code}R" if rear else code)

    def mark_structure(self, code: str, points: int) -> None:
        """Set the points left, by hand. None loses the location, and any brings it back with all that it holds."""
        location = self.locations[code]
        location.lose_structure(location.structure - points)
        if points:
            location.lost, location.blown_off = Mark.CLEAR, False
        else:
            location.destroy()

    def repair(self, code: str) -> None:
        """Make one location as new."""
        self.mark_structure(code, self.design.structure.get(code, 0))
        self.locations[code] = self.fresh_location(code)
        self.dented -= {code, f"{code}R"}

    def fresh_location(self, code: str) -> Location:
        """The location as it left the factory."""
        design = self.design
        armor = design.armor.get(code, 0) - (self.quirk_state.head_weakened if code == "HD" else 0)
        return Location(armor, design.armor.get(f"{code}R", 0), design.structure.get(code, 0))

    def take_effect(self) -> None:
        super().take_effect()
        for location in self.locations.values():
            location.take_effect()
        for mount, state in self.mounts.items():
            if state.exploded:
                state.exploded, state.spent = False, self.capacity(mount)

    def restore(self) -> None:
        super().restore()
        self.dented = set()
        self.locations = {code: self.fresh_location(code) for code in self.design.locations}
        self.mounts = {mount: MountState(munition=state.munition) for mount, state in self.mounts.items()}
        self.stand_down()

    def stand_down(self) -> None:
        super().stand_down()
        self.quirk_state = self.quirk_state.after_battle()
        self.mounts = {mount: MountState(state.spent, state.munition) for mount, state in self.mounts.items()}

    def report(self) -> dict[str, Any]:
        locations = self.locations.items()
        rear = {f"{code}R": location.rear for code, location in locations if f"{code}R" in self.design.armor}
        return super().report() | {
            "armor": {code: location.armor for code, location in locations} | rear,
            "structure": {code: location.structure for code, location in locations},
            "lost": [code for code, location in locations if location.lost],
        }
