"""The printed roster: a table for each force."""

from collections.abc import Mapping

from rules.campaign.prices import is_charged, prices_of
from rules.campaign.roster import condition_of, intact
from rules.core.formations.allotments import formation_bonuses
from rules.core.formations.groups import group_line
from rules.core.formations.tactics import command_abilities_of
from rules.core.formations.wording import bonus_in_words
from rules.core.pilots.sources import titles_of
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from rules.core.unit import Pilot, Unit
from rules.house import in_force
from tabletop.web.campaign.money import money
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.printing.paperwork import PAPERWORK
from tabletop.web.valuing import Total, total_of
from tabletop.web.visit import Visit


class PilotLine(ViewModel):
    name: str
    skill: str
    wounds: int
    kills: int
    abilities: str


class UnitLine(ViewModel):
    name: str
    group: str
    tons: float | None
    pilot: PilotLine
    troubles: tuple[str, ...]
    points: int | None


class ForceTable(ViewModel):
    name: str
    total: Total
    month: int | None  # in a campaign
    balance: str  # empty where nothing costs money
    units: tuple[UnitLine, ...]
    spare_pilots: tuple[PilotLine, ...]
    bonuses: tuple[tuple[str, str], ...]  # of its formations and its command: each a name, and what it does


class Roster(Fragment):
    template = "printing/roster.html"

    heading: str
    game_name: str
    house_rules: tuple[str, ...]
    points_name: str
    forces: tuple[ForceTable, ...]


def roster_of(visit: Visit, units: dict[int, list[Unit]], rules: Ruleset) -> Roster:
    """The units are given by force."""
    table, funds = visit.table, visit.balances()
    return Roster(
        heading=visit.campaign.name if visit.battle is None else table.battle.name,
        game_name=visit.game.name,
        house_rules=tuple(in_force(rules)),
        points_name=visit.game.points_name,
        forces=tuple(_force_table(visit, table.forces[force], listed, funds, rules) for force, listed in units.items()),
    )


def _force_table(visit: Visit, force: Force, units: list[Unit], funds: Mapping[int, int], rules: Ruleset) -> ForceTable:
    return ForceTable(
        name=force.name,
        total=total_of(visit.game, intact(units)),
        month=force.month if visit.campaign.ongoing else None,
        balance=money(funds[force.number], prices_of(visit.table)) if is_charged(visit.table, force.number) else "",
        units=tuple(_unit_line(visit, unit) for unit in units),
        spare_pilots=tuple(_pilot_line(visit, pilot) for pilot in force.spare_pilots),
        bonuses=_bonuses(visit, force, units, rules),
    )


def _bonuses(visit: Visit, force: Force, units: list[Unit], rules: Ruleset) -> tuple[tuple[str, str], ...]:
    formations = formation_bonuses(visit.game, units) if rules.formation_bonuses else []
    lines = [
        (each.formation.title, each.obstacle or bonus_in_words(each.formation.key, visit.game.key))
        for each in formations
    ]
    return (*lines, *((tactic.name, tactic.text) for tactic in command_abilities_of(force)))


def _unit_line(visit: Visit, unit: Unit) -> UnitLine:
    troubles = tuple(condition.text for condition in condition_of(unit) if condition.tone in ("warning", "bad"))
    return UnitLine(
        unit.name, group_line(unit), unit.design.tons, _pilot_line(visit, unit.pilot), troubles, unit.points
    )


def _pilot_line(visit: Visit, pilot: Pilot) -> PilotLine:
    skill = f"{pilot.gunnery}/{pilot.piloting}" if PAPERWORK[visit.game].has_piloting else str(pilot.gunnery)
    return PilotLine(pilot.full_name, skill, pilot.hits, pilot.kills, ", ".join(titles_of(pilot)))
