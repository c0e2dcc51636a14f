"""A physical attack that a unit could make. `rules.classic.physical` resolves it."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.classic.hits import Chart, Side
from rules.core.log import Modifier

Style = Literal["", "aimed", "thrusting", "two-handed"]  # which a pilot ability allows


class Blow(Struct, frozen=True, kw_only=True):
    """A physical attack as a unit could make it now, whatever the target."""

    kind: str  # "punch", "kick", "hatchet"
    name: str  # "punch, left arm"
    limb: str = ""
    mount: int | None = None  # of the weapon that is swung
    modifiers: tuple[Modifier, ...]  # skill, the attack's own modifier and damage; not movement
    damage: int
    chart: Chart = "normal"
    side: Side | None = None  # of the target, wherever the attacker is
    group: int = 0  # points to a damage group; with 0 it lands whole
    burst_dice: int = 0  # d6 of a platoon that it kills, in place of its damage
    forces_check: bool = False  # a critical check, beside any for structure
    pierces_on: int = 0  # the roll for a point of structure, where its first group leaves armour
    seeks_leg: bool = False  # a roll of a leg that is gone finds another
    automatic: bool = False  # it needs no to-hit roll
    target: int | None = None  # the only unit that it can strike
    against_skill: bool = False  # the difference in piloting skill counts
    from_above: bool = False  # the attacker jumps, and terrain does not count
    paired: bool = False  # it can be made with each limb in one turn
    style: Style = ""
    dodge: tuple[Modifier, ...] = ()  # the working of its target's roll to get clear, if it has one
    heat: int = 0
    impossible: str = ""  # why it cannot be made
    warning: str = ""  # why the rules would not allow it this turn

    @property
    def plain_kind(self) -> str:
        """Whatever its style."""
        return self.kind.removeprefix(f"{self.style}-")

    def in_style(self, style: Style, ability: str, *modifiers: Modifier) -> Self:
        kind, name = f"{style}-{self.kind}", f"{ability}’s {style} {self.name}"
        return replace(self, kind=kind, name=name, style=style, modifiers=self.modifiers + modifiers, paired=False)
