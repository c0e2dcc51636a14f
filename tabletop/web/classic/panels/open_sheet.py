"""A unit's sheet as one viewer has it open. Each kind of unit overrides what its sheet adds."""

from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from rules.classic.blow import Blow
from rules.classic.equipment import Weapon
from rules.classic.unit import ClassicUnit
from rules.core.phase import Phase
from tabletop.web.classic.figures import damage_text
from tabletop.web.classic.panels.parts import Banner, Button, Checkbox, Readout
from tabletop.web.fragments import Fragment
from tabletop.web.visit import Visit

Kind = TypeVar("Kind", bound=ClassicUnit, covariant=True)


class OpenSheet(Generic[Kind]):
    hint: ClassVar[str] = (
        "To mark damage yourself, pick an amount and tap the diagram. Round pips are armour, square ones structure."
    )
    structure_name: ClassVar[str] = "Structure"
    runs: ClassVar[bool] = True

    def __init__(self, visit: Visit, unit: Kind, at: str) -> None:
        self.visit = visit
        self.unit = unit
        self.at = at if at in unit.locations else self.first_location()  # the location that is picked
        self.is_mine = visit.may_play(unit)
        self.is_playing = self.is_mine and visit.battle is not None
        self.phase = _phase_under_way(visit)

    @property
    def may_act(self) -> bool:
        return self.is_playing and not self.unit.is_out

    @property
    def may_attack(self) -> bool:
        return self.may_act and not self.unit.why_cannot_act()

    @property
    def moves_now(self) -> bool:
        return self.may_act and self.phase is Phase.MOVEMENT

    @property
    def has_just_moved(self) -> bool:
        return self.moves_now and self.unit.movement is not None

    @cached_property
    def blows(self) -> list[Blow]:
        return self.unit.blows()

    # What a kind of unit may add, from the top of the page down

    def first_location(self) -> str:
        return self.unit.design.locations[0]

    def readouts(self) -> list[Readout]:
        """Those after its movement points."""
        return [Readout("Gunnery", str(self.unit.pilot.gunnery))]

    def beside_diagram(self) -> Fragment | None:
        """What the picked location holds."""
        return None

    def banners(self) -> list[Banner]:
        return []

    def damage_of(self, weapon: Weapon) -> str:
        """For the table of weapons."""
        return damage_text(weapon)

    def panels(self) -> list[Fragment]:
        """Those after its weapons."""
        return []

    def posture(self) -> Fragment | None:
        """What to settle before it moves."""
        return None

    def boosters(self) -> list[Checkbox]:
        return []

    def hazards(self) -> Fragment | None:
        """Further fields of a move."""
        return None

    def actions(self) -> list[Button]:
        return []

    def skill_rolls(self) -> Fragment | None:
        """Rolls that the map calls for, under its actions."""
        return None

    def location_marks(self) -> list[Button]:
        """Ways to correct the picked location, beyond its points."""
        return []

    def marks(self) -> Fragment | None:
        """Ways to correct the rest of the sheet."""
        return None

    def reference(self) -> list[Fragment]:
        """Panels to look things up in."""
        return []


AnySheet = OpenSheet[ClassicUnit]


def _phase_under_way(visit: Visit) -> Phase | None:
    if visit.battle is None:
        return None
    battle = visit.table.battle
    return battle.phase if battle.phased and not battle.over else None
