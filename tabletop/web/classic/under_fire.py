"""Taking a hit from an opponent who is not using the app."""

from django.http import HttpResponse, QueryDict
from markupsafe import Markup

from rules.classic.equipment import ITEMS, Weapon, munitions_for
from rules.classic.paper_blows import BY_INFANTRY, HARMLESS, WITH_RUN_UP
from rules.classic.quirks.rows import asked_of_a_hit
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.ammunition import label_of
from rules.classic.weapons.behaviors import BEHAVIORS
from tabletop.play import topics
from tabletop.web.attack.parts import Options
from tabletop.web.classic.attack import Heading, plain_heading_of
from tabletop.web.classic.drawing.diagram import draw_diagram
from tabletop.web.classic.weapon_search import best_match, by_group, weapons_matching
from tabletop.web.fragments import Fragment
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.stories import ShortStory, short_story_of
from tabletop.web.visit import Visit

USUAL_WEAPON = "is-medium-laser"
LONGEST_SEARCH = 60
PLAIN_DAMAGE = "plain"
BLOWS = {
    "kick": "Kick",
    "punch": "Punch",
    "push": "Push",
    "charge": "Charge",
    "ram": "Ram, by a vehicle",
    "death-from-above": "Death from above",
    "club": "Club",
    "hatchet": "Hatchet",
    "sword": "Sword",
    "retractable-blade": "Retractable blade",
    "mace": "Mace",
    "claw": "Claw",
    "lance": "Lance",
    "leg-attack": "Leg attack",
    "swarm": "Swarm attack",
    "swarm-damage": "Swarm damage",
    PLAIN_DAMAGE: "Plain damage",
}


class WeaponList(Fragment):
    template = "classic/under_fire/weapons.html"

    search: str
    finds_nothing: bool
    groups: tuple[tuple[str, Options], ...]
    picked: str


class WeaponQuestions(Fragment):
    template = "classic/under_fire/questions.html"

    after: int  # the unit's latest action
    weapon: str
    count_label: str
    hits_label: str  # empty for a weapon that makes no cluster roll
    loads: Options  # empty if there is nothing to pick, as are the modes
    modes: Options
    asks_range: bool
    asks_cover: bool
    is_infantry: bool
    asked: Options


class BlowQuestions(Fragment):
    template = "classic/under_fire/blow.html"

    after: int
    unit: int
    kinds: Options
    kind: str
    asks_tons: bool
    asks_run_up: bool
    asks_cover: bool
    does_damage: bool
    asked: Options


class Harm(Fragment):
    template = "classic/under_fire/harm.html"

    story: ShortStory | None
    rolls_due: tuple[str, ...]
    diagram: Markup


class UnderFirePage(Page):
    template = "classic/under_fire.html"

    heading: Heading
    unit: int
    force: int
    weapons: WeaponList
    questions: WeaponQuestions
    blow: BlowQuestions
    opens_blows: bool
    harm: Harm


@game_page
def under_fire(visit: Visit, number: int) -> HttpResponse:
    unit, query = visit.unit(number, ClassicUnit), visit.request.GET
    weapons = _weapon_list(query)
    story = visit.latest(number)
    after = story.action.number if story else 0
    page = UnderFirePage(
        title=f"{unit.name} is hit",
        heading=plain_heading_of(visit, unit, "is hit"),
        unit=number,
        force=unit.force,
        weapons=weapons,
        questions=_questions(unit.edition.weapons.figures(_weapon_called(weapons.picked)), unit, after),
        blow=_blow_questions(query.get("kind", ""), unit, after),
        opens_blows=query.get("kind") == "swarm-damage",
        harm=Harm(short_story_of(visit, story) if story else None, tuple(unit.rolls_due()), draw_diagram(unit)),
    )
    return show(visit, page, tab=Tab.UNITS, follows=[topics.unit(number), topics.roll_call(visit.table.battle.number)])


def _weapon_called(key: str) -> Weapon:
    item = ITEMS.get(key)
    return item if isinstance(item, Weapon) else _weapon_called(USUAL_WEAPON)


def _weapon_list(query: QueryDict) -> WeaponList:
    """A new search picks its best match. A search that finds nothing leaves the whole list."""
    search = query.get("search", "")[:LONGEST_SEARCH]
    found, picked = weapons_matching(search), _weapon_called(query.get("weapons.0.name", ""))
    if search and found and (search != query.get("searched") or picked not in found):
        picked = best_match(found)
    return WeaponList(search, not found, by_group(found or weapons_matching("")), picked.key)


def _questions(weapon: Weapon, unit: ClassicUnit, after: int) -> WeaponQuestions:
    munitions = munitions_for(weapon.ammo)
    loads = tuple((ammo.key, label_of(ammo)) for ammo in munitions)
    scatters = weapon.rack or weapon.behavior in ("ultra", "rotary") or any(ammo.weapon.rack for ammo in munitions)
    count_label, hits_label = "Weapons that hit", "Shots that hit" if scatters else ""
    if weapon.category == "infantry":
        count_label, hits_label = "Troopers who hit", ""
    elif weapon.category == "missile" and scatters:
        count_label, hits_label = "Launchers", "Missiles that hit"
    return WeaponQuestions(
        after=after,
        weapon=weapon.key,
        count_label=count_label,
        hits_label=hits_label,
        loads=loads if len(loads) > 1 else (),
        modes=tuple(BEHAVIORS[weapon.behavior].modes(unit).items()),
        asks_range=bool(weapon.damage_by_range) or weapon.behavior == "hag",
        asks_cover=bool(unit.covered_locations(behind_cover=True)),
        is_infantry=unit.is_infantry,
        asked=asked_of_a_hit(unit, "already-hit"),
    )


def _blow_questions(kind: str, unit: ClassicUnit, after: int) -> BlowQuestions:
    kind = kind if kind in BLOWS else "kick"
    return BlowQuestions(
        after=after,
        unit=unit.number,
        kinds=tuple(BLOWS.items()),
        kind=kind,
        asks_tons=kind not in (*BY_INFANTRY, *HARMLESS, PLAIN_DAMAGE),
        asks_run_up=kind in WITH_RUN_UP,
        asks_cover=kind == "charge" and bool(unit.covered_locations(behind_cover=True)),
        does_damage=kind not in HARMLESS,
        asked=asked_of_a_hit(unit, f"physical:{kind}"),
    )
