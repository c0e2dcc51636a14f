"""What a player declares for one attack: the weapons, and what the map shows, since the app has no map."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.classic.hits import Side
from rules.classic.movement import Gait
from rules.core.influences import Told
from rules.core.position import Sight

Hexes = Annotated[int, Meta(ge=0, le=200)]
Word = Annotated[str, Meta(max_length=100)]
Ecm = Literal["", "standard", "angel", "nova"]

# The questions that the attack form asks only when they matter, each with the fields that follow from it.
QUESTIONS = {
    "gait": ("hexes",),
    "target_hexes": ("target_jumped",),
    "cover": (),
    "twisted": (),
    "indirect": ("spotter", "spotter_gait", "spotter_attacks"),
    "aim": (),
    "ecm": (),
    "c3_range": (),
    "no_ams": (),
    "tagged": (),
    "in_the_open": (),
}


class Choice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A weapon to fire. A page names its `mount`; a script may give a `name`, with a `count` and a `location`."""

    mount: Annotated[int, Meta(ge=0, le=1000)] | None = None
    name: Word = ""
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    location: Word = ""
    ammo: Word = ""  # a key, a name, or a word such as "cluster"
    mode: Word | Annotated[int, Meta(ge=1, le=100)] = ""  # a rate of fire, a setting, or a word such as "heat"


class Situation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    range: Hexes | None = None  # unknown counts as short, and beyond any minimum
    side: Side = "front"  # of the target, that the attack comes from
    arc: Side | None = None  # of the attacker, after any torso twist, that the target is in; None checks nothing
    twisted: bool = False  # only a torso twist brought the target into that arc
    woods: Annotated[int, Meta(ge=0, le=20)] = 0  # 1 for each light hex and 2 for each heavy one between the two
    target_woods: Annotated[int, Meta(ge=0, le=2)] = 0  # likewise, for the target's own hex
    cover: bool = False  # partial cover
    secondary: bool = False  # a second target in the same turn is secondary without being told
    other: Annotated[int, Meta(ge=-20, le=20)] = 0

    # Movement that was not recorded. The attacker's is recorded by the attack.
    gait: Gait | None = None
    hexes: Hexes = 0
    target_hexes: Hexes | None = None
    target_jumped: bool = False

    indirect: bool = False
    spotter: int | None = None
    spotter_gait: Gait | None = None  # in place of what is recorded
    spotter_attacks: bool = False
    aim: Word = ""  # a location of the target

    ecm: Ecm = ""  # enemy ECM along the line of fire; the target's own counts without being told
    c3_range: Hexes | None = None  # from the nearest linked unit that sees the target
    no_ams: bool = False  # the target holds its anti-missile fire
    tagged: bool = False  # by a unit that is not in the app
    in_the_open: bool = False  # of a platoon
    told: Told = ()  # the keys of the quirks and abilities whose questions are answered with yes

    def answering(self, asked: Collection[str]) -> "Situation":
        """Without the answers to other questions, such as those that were asked about another target."""
        unasked = (field for name, following in QUESTIONS.items() if name not in asked for field in (name, *following))
        blank = Situation()
        return replace(self, **{field: getattr(blank, field) for field in unasked})

    @property
    def sight(self) -> Sight:
        """What holds until either unit moves. The terrain of indirect fire is the spotter's, and so is left out."""
        direct = Situation() if self.indirect else self
        return Sight(
            hexes=self.range,
            woods=direct.woods,
            target_woods=self.target_woods,
            cover=direct.cover,
            side=self.side,
            arc=self.arc or "front",
        )

    @property
    def remembered(self) -> "Situation":
        """The part that is likely to hold for the next attack on a target that is not in the app."""
        return Situation(
            range=self.range,
            side=self.side,
            arc=self.arc,
            woods=self.woods,
            target_woods=self.target_woods,
            cover=self.cover,
        )
