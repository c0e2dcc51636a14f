"""Taking a hit from an opponent who is not using the app."""

from functools import cache
from itertools import groupby

from django.http import HttpResponse
from markupsafe import Markup

from rules.classic.equipment import ITEMS, Weapon, munitions_for
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import label_of
from rules.classic.weapons.behaviors import BEHAVIORS
from tabletop.play import topics
from tabletop.web.attack.parts import Options
from tabletop.web.classic.attack import Heading, heading_of
from tabletop.web.classic.drawing.diagram import draw_diagram
from tabletop.web.fragments import Fragment
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.stories import ShortStory, short_story_of
from tabletop.web.visit import Visit

USUAL_WEAPON = "is-medium-laser"


class WeaponList(Fragment):
    template = "classic/under_fire/weapons.html"

    groups: tuple[tuple[str, Options], ...]
    picked: str


class WeaponQuestions(Fragment):
    template = "classic/under_fire/questions.html"

    weapon: str
    loads: Options  # empty if there is nothing to pick, as are the modes
    modes: Options
    asks_range: bool


class Harm(Fragment):
    template = "classic/under_fire/harm.html"

    story: ShortStory | None
    diagram: Markup


class UnderFirePage(Page):
    template = "classic/under_fire.html"

    heading: Heading
    unit: int
    force: int
    is_infantry: bool
    weapons: WeaponList
    questions: WeaponQuestions
    harm: Harm


@game_page
def under_fire(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    weapon = unit.edition.weapons.figures(_weapon_called(visit.request.GET.get("weapons.0.name", "")))
    story = visit.latest(number)
    page = UnderFirePage(
        title=f"{unit.name} is hit",
        heading=heading_of(visit, unit, "is hit"),
        unit=number,
        force=unit.force,
        is_infantry=unit.is_infantry,
        weapons=WeaponList(_weapons_by_group(), weapon.key),
        questions=_questions(weapon, unit),
        harm=Harm(short_story_of(visit, story) if story else None, draw_diagram(unit)),
    )
    return show(visit, page, tab=Tab.UNITS, follows=[topics.unit(number), topics.roll_call(visit.table.battle.number)])


def _weapon_called(key: str) -> Weapon:
    item = ITEMS.get(key)
    return item if isinstance(item, Weapon) else _weapon_called(USUAL_WEAPON)


@cache
def _weapons_by_group() -> tuple[tuple[str, Options], ...]:
    def group(weapon: Weapon) -> str:
        return f"{'Clan' if weapon.clan else 'Inner Sphere'} {weapon.category}"

    weapons = (item for item in ITEMS.values() if isinstance(item, Weapon) and not item.by_hand)
    fired = (weapon for weapon in weapons if not weapon.is_defensive and weapon.behavior != "array")
    ordered = sorted(fired, key=lambda weapon: (weapon.clan, weapon.category))
    return tuple(
        (name, tuple((weapon.key, weapon.name) for weapon in members)) for name, members in groupby(ordered, group)
    )


def _questions(weapon: Weapon, unit: ClassicUnit) -> WeaponQuestions:
    loads = tuple((ammo.key, label_of(ammo)) for ammo in munitions_for(weapon.ammo))
    return WeaponQuestions(
        weapon=weapon.key,
        loads=loads if len(loads) > 1 else (),
        modes=tuple(BEHAVIORS[weapon.behavior].modes(unit).items()),
        asks_range=bool(weapon.damage_by_range) or weapon.behavior == "hag",
    )
