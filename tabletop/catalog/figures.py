"""What a design is chosen by: how it moves, what it can take and what it carries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.values import JUMP, moves_text, profile_text
from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.infantry.design import PlatoonDesign
from rules.classic.unit import ClassicUnit
from rules.core.unit import Design
from rules.registry import new_unit

MAIN_WEAPONS = 3  # kinds

_WORD = re.compile(r"[^\W_]+")


class Figures(Struct, frozen=True, array_like=True, gc=False):
    speed: int  # walking MP, or inches on the ground
    jump: int
    move: str  # as its sheet or card gives it
    armor: int
    structure: int
    weapons: str  # the main ones, or a card's abilities
    equipment: str  # the `spaced` name of everything that it carries, with bars between
    damage: tuple[float, ...] = ()  # a card's, by bracket
    overheat: int = 0

    @property
    def damage_text(self) -> str:
        return profile_text(self.damage) + (f" OV{self.overheat}" if self.overheat else "")


def spaced(name: str) -> str:
    """Its words with a space on each side, so that " ac 2 " is not found in " ac 20 "."""
    return f" {' '.join(_WORD.findall(name.casefold()))} "


def figures_of(design: Design) -> Figures:
    if isinstance(design, CardDesign):
        return _of_card(design)
    unit = new_unit(design, number=1, force=1)
    assert isinstance(unit, ClassicUnit), "a design is either a card or a Classic one"
    return _of_sheet(unit)


def _of_sheet(unit: ClassicUnit) -> Figures:
    design, speed = unit.design, unit.speed
    weapons = weapons_by_worth(design)
    return Figures(
        speed=speed.walk,
        jump=speed.jump,
        move=f"{speed.walk}/{speed.run}/{speed.jump}",
        armor=sum(design.armor.values()),
        structure=sum(design.structure.values()),
        weapons=", ".join(weapons[:MAIN_WEAPONS]) + (", …" if len(weapons) > MAIN_WEAPONS else ""),
        equipment=_searchable(_carried(design)),
    )


def weapons_by_worth(design: ClassicDesign) -> list[str]:
    """Each kind once, with its number. Those with the most Battle Value between them lead."""
    if isinstance(design, PlatoonDesign):
        weapons = [*design.field_guns.values(), *(arm for arm, _ in design.small_arms)]
    else:
        weapons = list(design.weapons.values())
    counts = Counter(weapon.name for weapon in weapons)
    worth = {weapon.name: weapon.bv * counts[weapon.name] for weapon in weapons}
    names = sorted(counts, key=lambda name: -worth[name])
    return [f"{counts[name]} × {name}" if counts[name] > 1 else name for name in names]


def _carried(design: ClassicDesign) -> Iterator[str]:
    yield from (item.name for item in (*design.weapons.values(), *design.gear.values()))
    yield from design.unautomated
    yield f"{design.armor_material or design.armor_type} armour armor"
    if getattr(design, "omni", False):
        yield "omni"
    if isinstance(design, MechDesign):
        yield f"{design.engine} engine"
        if design.double_sinks:
            yield "double heat sinks"
        if design.myomer != "standard":
            yield "TSM triple-strength myomer"


def _of_card(card: CardDesign) -> Figures:
    in_turrets = (ability.name for turret in card.turrets for ability in turret.inside)
    return Figures(
        speed=card.moves[0].inches,
        jump=max((move.inches for move in card.moves if move.letter == JUMP), default=0),
        move=moves_text(card.moves),
        armor=card.armor,
        structure=card.structure,
        weapons=", ".join(ability.text for ability in card.printed_abilities),
        equipment=_searchable([*card.abilities, *in_turrets]),
        damage=card.profile,
        overheat=card.overheat,
    )


def _searchable(names: Iterable[str]) -> str:
    return "|".join(spaced(name) for name in dict.fromkeys(names))
