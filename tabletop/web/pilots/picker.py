"""The page on which a pilot is given abilities and Edge."""

from collections.abc import Iterator

from django.http import HttpResponse
from msgspec.structs import replace

from rules.campaign.prices import is_charged
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.abilities import weapon_names
from rules.core.pilots.abilities import ABILITIES, POINTS, Held, Play, allowance_of, doubts_about, own_abilities
from rules.core.pilots.edge import TRIGGERS, trigger_of
from rules.core.pilots.sources import TOKEN_TEXT, UNKNOWN
from rules.core.pilots.state import MOST_EDGE
from rules.core.unit import Unit
from tabletop.web.campaign.lines import PilotLine, pilot_line_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.visit import Visit

APPLIED, BY_HAND, WITH_TOKENS = "Applied by the app", "Played at the table", "Paid for with Edge tokens"
UNPRICED = "Others, with no cost in points"


class AbilityRow(Fragment):
    template = "pilots/ability.html"

    unit: int
    key: str
    name: str
    text: str
    cost: str
    is_over_limit: bool  # or would be, if it were taken
    taken: str  # as the pilot has it, or empty
    options: tuple[tuple[str, str], ...]  # if it needs a choice
    may_change: bool


class AbilityGroup(ViewModel):
    heading: str
    rows: tuple[AbilityRow, ...]


class TriggerBox(ViewModel):
    key: str
    label: str
    is_set: bool


class EdgePanel(Fragment):
    template = "pilots/edge.html"

    unit: int
    points: int
    tokens: int
    most: int
    token_text: str
    triggers: tuple[TriggerBox, ...]
    may_set_figures: bool
    may_set_triggers: bool


class Tally(Fragment):
    template = "pilots/tally.html"

    taken: str
    allowance: str
    doubts: tuple[str, ...]
    back_url: str


class PickerPage(Page):
    template = "pilots/picker.html"

    unit_name: str
    pilot: PilotLine
    points_name: str
    is_for_the_gm: bool
    groups: list[AbilityGroup]
    edge: EdgePanel
    tally: Tally


@game_page
def pilot(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, Unit)
    is_mine = visit.may_change(unit)
    may_change = is_mine and (visit.viewer.is_gm or not is_charged(visit.table))
    page = PickerPage(
        title=f"Pilot of {unit.name}",
        unit_name=unit.name,
        pilot=replace(pilot_line_of(visit.game, unit.pilot), abilities=""),  # the tally lists them
        points_name=visit.game.points_name,
        is_for_the_gm=is_mine and not may_change,
        groups=_groups(unit, visit.game.key, may_change),
        edge=_edge(unit, visit.game.key, may_change, is_mine),
        tally=_tally(visit, unit),
    )
    return show(visit, page)


def _groups(unit: Unit, game: str, may_change: bool) -> list[AbilityGroup]:
    own = {held.key: held for held in own_abilities(unit.pilot)}
    listed = {key: Held(key) for key, ability in ABILITIES.items() if ability.play_in(game)} | own
    rows: dict[str, list[AbilityRow]] = {APPLIED: [], BY_HAND: [], WITH_TOKENS: [], UNPRICED: []}
    for held in sorted(listed.values(), key=lambda held: held.name):
        play = held.ability.play_in(game) or UNKNOWN
        rows[_heading(held, game, play)].append(_row(unit, game, held, play, held.key in own, may_change))
    return [AbilityGroup(heading, tuple(group)) for heading, group in rows.items() if group]


def _heading(held: Held, game: str, play: Play) -> str:
    if held.ability.tokens:
        return WITH_TOKENS
    if not held.cost_in(game):
        return UNPRICED
    return APPLIED if play.applied else BY_HAND


def _row(unit: Unit, game: str, held: Held, play: Play, is_taken: bool, may_change: bool) -> AbilityRow:
    allowance, cost = allowance_of(unit.pilot, game), held.cost_in(game)
    if not is_taken:
        allowance = allowance._replace(taken=allowance.taken + 1, points=allowance.points + cost)
    words = "1 point" if cost == 1 else f"{cost} points" if cost else ""
    return AbilityRow(
        unit=unit.number,
        key=held.key,
        name=held.name,
        text=play.text,
        cost="1 point a use" if held.ability.by_the_use and not is_taken else words,
        is_over_limit=bool(cost) and allowance.is_exceeded,
        taken=held.title if is_taken else "",
        options=tuple(_options(unit, held, play)),
        may_change=may_change,
    )


def _options(unit: Unit, held: Held, play: Play) -> Iterator[tuple[str, str]]:
    if held.ability.by_the_use:
        yield from ((f"{held.key} {uses}", "1 use" if uses == "1" else f"{uses} uses") for uses in POINTS)
    elif play.choice != "weapon":
        yield from ((f"{held.key} {choice}", choice) for choice in play.choice)
    elif isinstance(unit, ClassicUnit):
        yield from ((f"{held.key} {name}", name) for name in weapon_names(unit))


def _edge(unit: Unit, game: str, may_set_figures: bool, may_set_triggers: bool) -> EdgePanel:
    """A trigger that the app has no roll for is listed only if a file has set it."""
    pilot = unit.pilot
    keys = dict.fromkeys([*(key for key, trigger in TRIGGERS.items() if game in trigger.games), *pilot.edge_triggers])
    boxes = (TriggerBox(key, _trigger_label(key, game), key in pilot.edge_triggers) for key in keys)
    return EdgePanel(
        unit=unit.number,
        points=pilot.edge,
        tokens=pilot.edge_tokens,
        most=MOST_EDGE,
        token_text=TOKEN_TEXT,
        triggers=tuple(boxes),
        may_set_figures=may_set_figures,
        may_set_triggers=may_set_triggers,
    )


def _trigger_label(key: str, game: str) -> str:
    trigger = trigger_of(key)
    return trigger.name[:1].upper() + trigger.name[1:] + ("" if game in trigger.games else " (by hand)")


def _tally(visit: Visit, unit: Unit) -> Tally:
    taken, points, most, most_points = allowance_of(unit.pilot, visit.game.key)
    is_on_roster = visit.battle is None and visit.table.campaign.ongoing
    roster = visit.url("force", unit.force) if is_on_roster else visit.url("muster")
    return Tally(
        taken=", ".join(held.title for held in own_abilities(unit.pilot)) or "No abilities",
        allowance=f"{taken} of {most} abilities, {points} of {most_points} points",
        doubts=tuple(doubts_about(unit.pilot, visit.game.key)),
        back_url=f"{roster}#unit-{unit.number}",
    )
