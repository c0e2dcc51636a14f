"""Starting a contract's next track: its scenario, its opposition, and the units that are sent."""

from random import Random
from typing import Annotated

from django.http import HttpResponse, QueryDict
from msgspec import Meta, Struct

from rules.campaign.contracts.book import Book, book_of
from rules.campaign.contracts.offers import DEFENDERS
from rules.campaign.contracts.service import points_limit, rival_of
from rules.campaign.contracts.tracks import BeginTrack, Opposition, contracts_in
from rules.core.contracts import Contract
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.core.table import Force
from rules.core.unit import LONGEST_NAME, Name
from rules.core.wording import counted
from rules.scenario.shipped import SCENARIOS
from tabletop.catalog.availability.tables import current_tables
from tabletop.storage.history import latest_turn_options, rules_in_force, unsettled
from tabletop.web.campaign.deployment import battle_begun
from tabletop.web.campaign.deployment_page import ForceToPickFrom, force_to_pick_from
from tabletop.web.campaign.edits import Edits
from tabletop.web.campaign.lines import UnitLine, unit_line_of
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.picking import Picking, for_a_track
from tabletop.web.contracts.opposition import Drawn, draw_opposition
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import gm_page
from tabletop.web.muster.draft import seed_for
from tabletop.web.muster.factions import FactionMenu, faction_menu_of
from tabletop.web.muster.wanted import USUAL_YEAR
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit

USUAL_ENEMIES = ("FS", "LA", "DC", "CC", "FWL")
GENERATED = 0


class Setting(Struct, kw_only=True):
    """The form's fields, beside the units that are picked."""

    track: int = 0
    scenario: Name = ""  # its key; blank for a plain battle
    defends: bool = False
    enemy: int = GENERATED  # a force
    faction: Name = ""  # blank to raise a force with no units
    year: Annotated[int, Meta(ge=2005, le=9999)] = USUAL_YEAR
    draw: Annotated[int, Meta(ge=1, le=999)] = 1
    keep: bool = False
    no_salvage: bool = False
    on_paper: bool = False


class TrackPage(Page):
    template = "contracts/track.html"

    brief: str
    setting: Setting
    scenarios: dict[str, str]
    about: str
    enemies: dict[int, str]
    faction: FactionMenu | None  # for a generated force
    generated: list[UnitLine]
    notes: list[str]
    forces: list[ForceToPickFrom]


@gm_page
def track(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    contract = force.contract
    if contract is None or not contract.tracks_due:
        return go_to(visit.request, visit.url("campaign"))
    if "confirm" in visit.request.POST:
        return _begin(visit, force, visit.request.POST)
    edits = Edits(visit.request.GET)
    names = "scenario", "defends", "enemy", "faction", "year", "draw", "keep", "no_salvage"
    setting = edits.applied_to(_proposal(visit, force, contract), "", *names)
    return edits.shorten_address(show(visit, _page(visit, force, contract, setting, edits), tab=Tab.CAMPAIGN))


def _proposal(visit: Visit, force: Force, contract: Contract) -> Setting:
    """A contract keeps one enemy. Each track draws its scenario, the same whenever the page is opened."""
    chance = Random(seed_for(visit.campaign.slug, force.number, contract.offer.number))
    faction = chance.choice([key for key in USUAL_ENEMIES if key != force.faction])
    scenarios = chance.sample(sorted(SCENARIOS), len(SCENARIOS))
    rival, years = rival_of(visit.table, force), [each.year for each in visit.table.forces.values() if each.year]
    return Setting(
        track=len(contract.tracks) + 1,
        scenario=scenarios[len(contract.tracks) % len(scenarios)],
        defends=contract.offer.kind in DEFENDERS,
        enemy=rival.number if rival else GENERATED,
        faction=faction,
        year=max(years, default=USUAL_YEAR),
    )


def _enemy(visit: Visit, force: Force, setting: Setting) -> Force | None:
    return visit.table.forces.get(setting.enemy) if setting.enemy != force.number else None


def _scale(force: Force, enemy: Force | None) -> int:
    return min(contract.scale for contract in contracts_in(force, enemy).values())


def _drawn(visit: Visit, force: Force, book: Book, setting: Setting) -> Drawn:
    scale = _scale(force, None)
    seed = seed_for(visit.campaign.slug, force.number, 1000 * visit.campaign.counters.get("battle", 0) + setting.draw)
    budget = points_limit(visit.table, book, scale)
    return draw_opposition(visit, setting.faction, setting.year, budget, book.units * scale, seed)


def _page(visit: Visit, force: Force, contract: Contract, setting: Setting, edits: Edits) -> TrackPage:
    table, book, enemy = visit.table, book_of(visit.table), _enemy(visit, force, setting)
    scale = _scale(force, enemy)
    limit, most_units = points_limit(table, book, scale), book.units * scale
    sides = [force, enemy] if enemy else [force]
    owed = unsettled(visit.campaign, sides)
    drawn = None if enemy else _drawn(visit, force, book, setting)
    others = (other for other in table.forces.values() if other is not force and other.gms != "thrown_away")
    units = f" and {counted(most_units, 'unit')}" if most_units else ""
    return TrackPage(
        title=f"Track {setting.track} of {sum(contract.offer.calendar)}",
        brief=f"{contract.title}, month {contract.month}. A side may send {limit:,} {visit.game.points_name}{units}.",
        setting=setting,
        scenarios={key: scenario.name for key, scenario in SCENARIOS.items()} | {"": "None: a plain battle"},
        about=SCENARIOS[setting.scenario].about if setting.scenario in SCENARIOS else "",
        enemies={GENERATED: "A generated force"} | {other.number: other.name for other in others},
        faction=None if enemy else faction_menu_of(current_tables(), "None: no units", setting.faction),
        generated=[unit_line_of(visit.game, unit) for unit in drawn.units] if drawn else [],
        notes=drawn.notes if drawn else [],
        forces=[
            force_to_pick_from(visit, for_a_track(table, side, edits, limit, most_units), limit, owed.get(side.number))
            for side in sides
        ],
    )


def _begin(visit: Visit, force: Force, fields: QueryDict) -> HttpResponse:
    """It is played under the rules of the battle before."""
    setting, picking = Form(Setting, fields).valid(), Form(Picking, fields).valid()
    if setting.scenario and setting.scenario not in SCENARIOS:
        raise Refused("There is no such scenario.")
    scenario, enemy = SCENARIOS.get(setting.scenario), _enemy(visit, force, setting)
    rules, phased = rules_in_force(visit.campaign)
    pace, declared_fire = latest_turn_options(visit.campaign)
    visit.give(
        BeginTrack(
            name=f"Track {setting.track}: {scenario.name}"[:LONGEST_NAME] if scenario else f"Track {setting.track}",
            picks=picking.picks,
            rules=rules,
            phased=phased,
            pace=pace,
            declared_fire=declared_fire,
            force=force.number,
            track=setting.track,
            enemy=enemy.number if enemy else _opposition(visit, force, setting),
            scenario=scenario,
            defends=setting.defends,
            has_salvage=not setting.no_salvage,
        )
    )
    return go_to(visit.request, visit.campaign_url("paper" if setting.on_paper else "battle", battle_begun(visit)))


def _opposition(visit: Visit, force: Force, setting: Setting) -> Opposition:
    drawn = _drawn(visit, force, book_of(visit.table), setting)
    if setting.faction and not drawn.units:
        raise Refused(" ".join(drawn.notes))
    return Opposition(
        name=drawn.name,
        faction=setting.faction,
        year=setting.year,
        sheets=[document_of(unit) for unit in drawn.units],
        gms="kept" if setting.keep else "thrown_away",
    )
