"""The forces on the Muster page. Each unit opens to its crew and its value."""

from collections.abc import Iterable

from rules.campaign.prices import is_charged
from rules.core.formations.groups import Formation, formations_of
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.campaign.lines import PilotLine, pilot_line_of
from tabletop.web.campaign.terms import TERMS
from tabletop.web.formations.parts import Arranging, Heading, Move, arranging_of, heading_of, moves_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.muster.budget import ForceTotal, force_total_of
from tabletop.web.seats.hiding import Hiding, hiding_of
from tabletop.web.valuing import counted_in, mark_of
from tabletop.web.visit import Visit


class Skill(ViewModel):
    field: str
    label: str
    level: int


class Crewing(ViewModel):
    pilot_name: str
    callsign: str
    skills: tuple[Skill, ...]  # that can be chosen
    fixed_skills: tuple[tuple[str, int], ...]  # that the form sends back as they are
    move: Move
    may_set_points: bool
    points_before_skill: int | None
    abilities_url: str
    link: Link | None
    hiding: Hiding | None
    may_leave_behind: bool
    may_remove: bool


class MusteredUnit(Fragment):
    template = "muster/force/unit.html"

    number: int
    name: str
    hidden: bool
    is_destroyed: bool
    pilot: PilotLine
    points: int | None  # what it adds to its force's total
    points_name: str
    mark: str
    crewing: Crewing | None  # for those who may change it


class TeamChoice(ViewModel):
    chosen: int
    options: tuple[tuple[int, str], ...]  # none for a viewer who cannot choose


class ForcePanel(Fragment):
    template = "muster/force/panel.html"

    number: int
    name: str
    may_rename: bool
    team: TeamChoice | None
    total: ForceTotal
    formations: tuple[tuple[Heading, tuple[MusteredUnit, ...]], ...]
    loose: tuple[MusteredUnit, ...]  # in no formation
    arranging: Arranging | None

    @property
    def units(self) -> list[MusteredUnit]:
        return [*(unit for _, members in self.formations for unit in members), *self.loose]


def force_panel_of(visit: Visit, force: Force) -> ForcePanel:
    units = [unit for unit in visit.table.units.values() if unit.force == force.number]
    sets_worth = visit.viewer.is_gm or not is_charged(visit.table)  # skills and points have a price
    counted = counted_in(visit, force.number)
    shares = {number: share.points for number, share in visit.game.force_value(counted).units.items()}
    formations = formations_of(units)
    moves = moves_of(units, formations)

    def rows(some: Iterable[Unit]) -> tuple[MusteredUnit, ...]:
        return tuple(
            _unit(visit, unit, shares.get(unit.number, unit.points), sets_worth, moves[unit.number]) for unit in some
        )

    def heading(formation: Formation) -> Heading:
        return heading_of(visit, formation, sum(shares.get(unit.number) or 0 for unit in formation.units))

    return ForcePanel(
        number=force.number,
        name=force.name,
        may_rename=visit.is_open and visit.viewer.commands(force.number),
        team=_team_choice(visit, force),
        total=force_total_of(visit, force, counted),
        formations=tuple((heading(formation), rows(formation.units)) for formation in formations),
        loose=rows(unit for unit in units if not unit.group),
        arranging=arranging_of(visit, units, visit.url("formations", force.number)),
    )


def _team_choice(visit: Visit, force: Force) -> TeamChoice | None:
    """Two forces are enemies, so there is nothing to ask until there is a third."""
    forces = visit.table.forces.values()
    if visit.is_open and visit.viewer.is_gm and (len(forces) > 2 or force.team):
        most = max(len(forces) // 2, *(other.team for other in forces), 2)
        return TeamChoice(force.team, ((0, "On its own"), *((team, f"Team {team}") for team in range(1, most + 1))))
    return TeamChoice(force.team, ()) if force.team else None


def _unit(visit: Visit, unit: Unit, points: int | None, sets_worth: bool, move: Move) -> MusteredUnit:
    return MusteredUnit(
        number=unit.number,
        name=unit.name,
        hidden=unit.hidden,
        is_destroyed=unit.is_destroyed,
        pilot=pilot_line_of(visit.game, unit.pilot),
        points=points,
        points_name=visit.game.points_name,
        mark=mark_of(unit),
        crewing=_crewing(visit, unit, sets_worth, move) if visit.may_change(unit) else None,
    )


def _crewing(visit: Visit, unit: Unit, sets_worth: bool, move: Move) -> Crewing:
    levels = {"gunnery": unit.pilot.gunnery, "piloting": unit.pilot.piloting}
    labels = TERMS[visit.game].skills if sets_worth and unit.design.fixed_skill is None else {}
    stays_on_roster = visit.table.campaign.ongoing and visit.battle is not None
    return Crewing(
        pilot_name=unit.pilot.name,
        callsign=unit.pilot.callsign,
        skills=tuple(Skill(field, label, levels[field]) for field, label in labels.items()),
        fixed_skills=tuple((field, level) for field, level in levels.items() if field not in labels),
        move=move,
        may_set_points=sets_worth,
        points_before_skill=unit.design.points,
        abilities_url=visit.url("pilot", unit.number),
        link=_link(visit, unit),
        hiding=hiding_of(visit, unit),
        may_leave_behind=stays_on_roster,
        may_remove=not stays_on_roster and sets_worth and unit.battle == visit.battle,
    )


def _link(visit: Visit, unit: Unit) -> Link | None:
    if visit.battle is not None:
        return Link(TERMS[visit.game].record.capitalize(), visit.unit_url(unit))
    if visit.table.campaign.ongoing:
        return Link("Train or sell", f"{visit.url('force', unit.force)}#unit-{unit.number}")
    return None
