"""Reading over a scenario, changing it, saving it as a file or opening one, and then playing it.

The form is the only copy of the draft, so the page is a plain one that no live update redraws.
"""

from collections.abc import Callable
from typing import Annotated, Literal
from zlib import crc32

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods
from msgspec import Meta, Struct

from rules.campaign.orders.scenario import SetUpScenario
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable, read_as
from rules.core.scenario import PARTS, Part, Scenario
from rules.core.unit import Unit
from rules.registry import GAMES
from rules.scenario.kinds import KINDS
from rules.scenario.shipped import SCENARIOS
from rules.scenario.wording import task_of, terms_of
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog
from tabletop.catalog.formats.scenario import LARGEST_FILE, read_scenario, scenario_from, write_scenario
from tabletop.catalog.generator.wishes import POINTS, Wish
from tabletop.catalog.scenarios import generated_units, named_units
from tabletop.catalog.search import Text
from tabletop.models import Campaign
from tabletop.play import door
from tabletop.play.new_game import start_game
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.guards import gm_page, open_page
from tabletop.web.muster.factions import Options, faction_menu_of
from tabletop.web.muster.wanted import USUAL_BUDGETS, USUAL_YEAR
from tabletop.web.pages import Page, show_open
from tabletop.web.responses import download, go_to
from tabletop.web.scenario.draft import Draft, Section, add_to, draft_of, posted_draft, remove_from, sections_of
from tabletop.web.starting import start_once
from tabletop.web.table.home import NEW_GAMES
from tabletop.web.visit import Visit

BLANK = Scenario(name="New scenario", turns=8)


class Choices(Struct, kw_only=True):
    """Beside the draft: the button that was tapped, and how the scenario is to be played."""

    do: Literal["", "open", "save", "play", "generate"] = ""
    key: str = ""  # of the request, which is new with each page
    add: Text = ""
    kind: Text = ""  # of an objective to add
    remove: Text = ""
    game: Literal["core-2026", "classic", "alpha-strike"] = "core-2026"
    attacker_faction: Text = "DC"
    defender_faction: Text = "FS"
    year: Annotated[int, Meta(ge=2005, le=9999)] = USUAL_YEAR
    attacker: int = 0
    defender: int = 0


class NewBattle(ViewModel):
    game: str
    factions: tuple[tuple[str, Options], ...]
    attacker_faction: str
    defender_faction: str
    year: int


class ThisBattle(ViewModel):
    forces: tuple[tuple[int, str], ...]
    attacker: int
    defender: int
    back_url: str


class EditorPage(Page):
    template = "scenario/editor.html"

    csrf_token: str
    error: str
    briefing: str
    terms: str
    tasks: list[tuple[str, str]]
    sections: list[Section]
    is_editing: bool
    newest: str  # the id of a section that has just been added
    kinds: Options
    new_battle: NewBattle | None
    this_battle: ThisBattle | None


@require_http_methods(["GET", "HEAD", "POST"])
@open_page
def scenario_editor(request: HttpRequest) -> HttpResponse:
    """Outside any game, where playing it starts one."""

    def play(scenario: Scenario, choices: Choices) -> HttpResponse:
        campaign = start_once(request, lambda: _start(scenario, choices, request.META["REMOTE_ADDR"]), choices.game)
        return redirect("scenario", campaign.slug, 1)

    return _edit(request, BLANK, play)


@gm_page
def edit_scenario(visit: Visit) -> HttpResponse:
    if not visit.pages.has_units or visit.campaign.is_saved_force:
        raise Http404
    mission = visit.table.battle.mission

    def play(scenario: Scenario, choices: Choices) -> HttpResponse:
        catalog = Catalog(visit.game.key, visit.campaign)
        has_same_sides = mission and (mission.attacker, mission.defender) == (choices.attacker, choices.defender)
        brought = mission.scenario if mission and has_same_sides else None
        units = {part: named_units(scenario, part, catalog, brought) for part in PARTS}
        visit.give(_set_up(scenario, choices.attacker, choices.defender, units))
        return go_to(visit.request, visit.url("scenario"))

    return _edit(visit.request, mission.scenario if mission else BLANK, play, visit)


def _set_up(scenario: Scenario, attacker: int, defender: int, units: dict[Part, list[Unit]]) -> SetUpScenario:
    sheets = {part: [document_of(unit) for unit in side] for part, side in units.items()}
    return SetUpScenario(scenario=scenario, attacker=attacker, defender=defender, sheets=sheets)


def _start(scenario: Scenario, choices: Choices, address: str) -> Campaign:
    new = NEW_GAMES[choices.game]
    catalog = Catalog(new.game)
    units = {part: named_units(scenario, part, catalog) for part in PARTS}
    if choices.do == "generate":
        for part, faction in zip(PARTS, (choices.attacker_faction, choices.defender_faction), strict=True):
            asked = {"game": new.game, "faction": faction, "year": choices.year, "budget": USUAL_BUDGETS[new.game]}
            wish, seed = read_as(Wish, asked), crc32(f"{part} {choices.key}".encode())
            units[part] += generated_units(scenario.brief(part), units[part], wish, catalog, new.rules, seed)
    campaign = start_game(new.game, scenario.name, address=address, rules=new.rules)
    door.give(campaign, 1, _set_up(scenario, 1, 2, units))
    return campaign


def _edit(
    request: HttpRequest, usual: Scenario, play: Callable[[Scenario, Choices], HttpResponse], visit: Visit | None = None
) -> HttpResponse:
    choices, error, newest = Form(Choices, request.POST).value, "", ""
    if request.method != "POST":
        key = request.GET.get("scenario", "")
        draft = draft_of(BLANK if key == "new" else SCENARIOS.get(key, usual))
        return show_open(request, _page(request, visit, draft, choices, is_editing=key not in SCENARIOS))
    draft = posted_draft(request.POST)
    try:
        Form(Choices, request.POST).valid()
        if choices.add:
            newest = add_to(draft, choices.add, choices.kind)
        elif choices.remove:
            remove_from(draft, choices.remove)
        elif choices.do == "open":
            draft = draft_of(_opened(request, visit))
        elif choices.do == "save":
            scenario = _known(scenario_from(draft), visit)
            return download(write_scenario(scenario), "application/json", scenario.name, ".scenario.json")
        elif choices.do:
            return play(scenario_from(draft), choices)
    except (Refused, Unreadable) as refusal:
        error = str(refusal)
    is_editing = bool(error) or choices.do != "open"
    response = show_open(request, _page(request, visit, draft, choices, is_editing, error, newest))
    response.status_code = 422 if error else 200
    return response


def _opened(request: HttpRequest, visit: Visit | None) -> Scenario:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a file first.")
    try:
        return _known(read_scenario(upload.read(LARGEST_FILE + 1)), visit)
    except Unreadable as error:
        raise Unreadable(f"{upload.name}: {error}") from error


def _known(scenario: Scenario, visit: Visit | None) -> Scenario:
    """Its named units must be in the battle's catalogue, or outside a battle, in that of either game."""
    faults = []
    for game in [visit.game.key] if visit else POINTS:
        catalog = Catalog(game, visit.campaign if visit else None)
        try:
            for part in PARTS:
                named_units(scenario, part, catalog)
        except Unreadable as fault:
            faults.append(fault)
        else:
            return scenario
    raise faults[0]


def _page(
    request: HttpRequest,
    visit: Visit | None,
    draft: Draft,
    choices: Choices,
    is_editing: bool,
    error: str = "",
    newest: str = "",
) -> EditorPage:
    try:
        scenario = scenario_from(draft)
    except Unreadable:
        scenario = Scenario(name="An unfinished scenario")
    game = visit.game if visit else GAMES[NEW_GAMES[choices.game].game]
    return EditorPage(
        title=scenario.name,
        csrf_token=get_token(request),
        error=error,
        briefing=scenario.briefing,
        terms=terms_of(scenario, scenario.conditions),
        tasks=[(f"{each.name} ({each.side})", task_of(each, game)) for each in scenario.objectives],
        sections=sections_of(draft),
        is_editing=is_editing,
        newest=newest,
        kinds=tuple((key, kind.label) for key, kind in KINDS.items()),
        new_battle=None if visit else _new_battle(choices),
        this_battle=_this_battle(visit, choices) if visit else None,
    )


def _new_battle(choices: Choices) -> NewBattle:
    factions = faction_menu_of(current_tables(), "", "").groups
    return NewBattle(choices.game, factions, choices.attacker_faction, choices.defender_faction, choices.year)


def _this_battle(visit: Visit, choices: Choices) -> ThisBattle:
    table, mission = visit.table, visit.table.battle.mission
    forces = sorted(table.forces, key=lambda force: not table.fielded(force))
    first = forces[0] if forces else 0
    enemy = next((force for force in forces if table.are_enemies(first, force)), first)
    return ThisBattle(
        forces=tuple((force.number, force.name) for force in table.forces.values()),
        attacker=choices.attacker or (mission.attacker if mission else first),
        defender=choices.defender or (mission.defender if mission else enemy),
        back_url=visit.url("scenario"),
    )
