"""A force by formation: its members, the types that it qualifies for, and what it lacks for the others."""

from django.http import Http404, HttpResponse
from msgspec import Struct

from rules.core.formations.groups import Formation, formations_of, member_for, shortfalls_for
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS
from rules.core.formations.wording import bonus_in_words
from rules.core.unit import Name, Unit
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.campaign.lines import pilot_line_of
from tabletop.web.formations.bonuses import BonusPanel, bonus_panels_of
from tabletop.web.formations.command import CommandPanel, command_panel_of
from tabletop.web.formations.parts import (
    Arranging,
    Move,
    Skills,
    Standing,
    arranging_of,
    in_words,
    moves_of,
    skills_of,
    standing_of,
)
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit

NEAREST = 3  # of the types that a formation falls short of, until all are asked for


class Asked(Struct):
    all_for: Name = ""  # the formation whose every type is listed


class MemberRow(ViewModel):
    unit: int
    name: str
    hidden: bool
    is_destroyed: bool
    facts: str
    move: Move | None


class TypeRow(ViewModel):
    key: str
    name: str
    used_by: str
    bonus: str
    lacks: tuple[str, ...]
    ideal_role: str
    is_chosen: bool


class FormationPanel(Fragment):
    template = "formations/formation.html"

    force: int
    first_unit: int
    name: str
    may_change: bool
    grouping: str
    groupings: tuple[tuple[str, str], ...]
    standing: Standing
    points: int
    points_name: str
    bonus: BonusPanel | None
    bonus_words: str  # in its place, where bonuses are not in play
    members: tuple[MemberRow, ...]
    qualified: tuple[TypeRow, ...]
    others: tuple[TypeRow, ...]  # the nearest first
    unlisted: int  # how many more there are
    skills: Skills | None


class FormationsPage(Page):
    template = "formations/page.html"

    force: int
    formations: list[FormationPanel]
    loose: list[MemberRow]
    arranging: Arranging | None
    command: CommandPanel | None
    bonuses_are_off: bool  # though a formation has a type
    may_set_rules: bool
    latest: LatestAction
    muster_url: str


@game_page
def formations(visit: Visit, number: int) -> HttpResponse:
    if number not in visit.table.forces:
        raise Http404
    asked = Form(Asked, visit.request.GET).valid()
    units = [unit for unit in visit.table.units.values() if unit.force == number]
    formed = formations_of(units)
    moves = moves_of(units, formed) if visit.is_open and visit.viewer.commands(number) else {}
    bonuses = bonus_panels_of(visit, units, is_open=True)
    page = FormationsPage(
        title=f"Formations of {visit.table.forces[number].name}",
        force=number,
        formations=[
            _panel(visit, each, moves, bonuses.get(each.name), lists_all=each.name == asked.all_for) for each in formed
        ],
        loose=[_member_row(visit, unit, moves) for unit in units if not unit.group],
        arranging=arranging_of(visit, units),
        command=command_panel_of(visit, visit.table.forces[number], units),
        bonuses_are_off=visit.battle is not None and not bonuses and any(each.type for each in formed),
        may_set_rules=visit.is_open and visit.viewer.is_gm,
        latest=latest_action_of(visit),
        muster_url=visit.url("muster"),
    )
    return show(visit, page, tab=Tab.MUSTER)


def _panel(
    visit: Visit, formation: Formation, moves: dict[int, Move], bonus: BonusPanel | None, lists_all: bool
) -> FormationPanel:
    first, types = formation.units[0], _type_rows(visit, formation)
    others = [row for row in types if row.lacks]
    shown = others if lists_all else others[:NEAREST]
    return FormationPanel(
        force=first.force,
        first_unit=first.number,
        name=formation.name,
        may_change=visit.may_change(first),
        grouping=formation.grouping,
        groupings=tuple((key, grouping.name) for key, grouping in GROUPINGS.items()),
        standing=standing_of(visit.game, formation),
        points=total_of(visit.game, formation.units).points,
        points_name=visit.game.points_name,
        bonus=bonus,
        bonus_words=bonus_in_words(formation.key, visit.game.key) if formation.type and not bonus else "",
        members=tuple(_member_row(visit, unit, moves) for unit in formation.units),
        qualified=tuple(row for row in types if not row.lacks),
        others=tuple(shown),
        unlisted=len(others) - len(shown),
        skills=skills_of(visit, formation.units, formation.name),
    )


def _member_row(visit: Visit, unit: Unit, moves: dict[int, Move]) -> MemberRow:
    member = member_for(visit.game, unit)
    facts = (member.role or "No role", member.summary, pilot_line_of(visit.game, unit.pilot).skills)
    return MemberRow(unit.number, unit.name, unit.hidden, unit.is_destroyed, " · ".join(facts), moves.get(unit.number))


def _type_rows(visit: Visit, formation: Formation) -> list[TypeRow]:
    """Its own type first, and then by how many units would have to change."""
    members = formation.members(visit.game)
    lacking = {key: shortfalls_for(key, members, visit.game.key) for key in FORMATION_TYPES}

    def distance(key: str) -> int:
        return -1 if lacking[key] and key == formation.key else sum(found.by for found in lacking[key])

    rows = []
    for key in sorted(lacking, key=distance):
        kind, lacks = FORMATION_TYPES[key], tuple(in_words(found, formation.units) for found in lacking[key])
        name = f"{kind.name} Squadron" if kind.flies else kind.name
        rows.append(
            TypeRow(
                key,
                name,
                kind.used_by,
                bonus_in_words(key, visit.game.key),
                lacks,
                kind.ideal_role,
                is_chosen=key == formation.key,
            )
        )
    return rows
