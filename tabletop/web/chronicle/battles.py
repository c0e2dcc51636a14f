"""The battles of a chronicle. Its page leads to their reports, and its file holds them."""

from msgspec import structs

from rules.core.standings import standings
from tabletop.storage.history import battles_of
from tabletop.web.fragments import ViewModel
from tabletop.web.scenario.objectives import ObjectivesReport, objectives_report_of
from tabletop.web.table.force_report import ForceReport, force_report_of
from tabletop.web.table.progress import StandingsChart, standings_chart_of
from tabletop.web.table.report import Turn, turns_of
from tabletop.web.table.summary import summary_of
from tabletop.web.visit import Visit


class BattleReport(ViewModel):
    objectives: ObjectivesReport | None
    chart: StandingsChart | None
    turns: tuple[Turn, ...]
    forces: tuple[ForceReport, ...]


class BattleEntry(ViewModel):
    number: int
    name: str
    is_over: bool
    outcome: str
    url: str
    report: BattleReport | None = None


def battle_entries(visit: Visit) -> list[BattleEntry]:
    """Oldest first."""
    forces, entries = visit.table.forces, []
    rows = battles_of(visit.campaign).order_by("number")
    for number, name, is_over, turn, winner, allies in rows.values_list(
        "number", "name", "over", "turn", "winner__number", "details__winners_allies"
    ):
        winners = " and ".join(forces[force].name for force in (winner, *(allies or ())) if force in forces)
        result = f"Won by {winners}" if winners else "A draw"
        outcome = f"{result}, in turn {turn}" if is_over else f"Under way, in turn {turn}"
        entries.append(BattleEntry(number, name, is_over, outcome, visit.campaign_url("battle", number)))
    return entries


def with_report(visit: Visit, entry: BattleEntry) -> BattleEntry:
    if not entry.is_over:
        return entry
    battle = Visit(visit.request, visit.campaign, visit.viewer, entry.number)
    _forget_units_hidden_since(battle, visit.loaded.unseen)
    table, summary = battle.table, summary_of(battle)
    by_turn = standings(table)
    fielded = [force for number, force in table.forces.items() if table.fielded(number) or summary.removed_from(number)]
    report = BattleReport(
        objectives=objectives_report_of(battle),
        chart=standings_chart_of(table, by_turn),
        turns=turns_of(summary),
        forces=tuple(force_report_of(battle, force, summary, by_turn) for force in fielded),
    )
    return structs.replace(entry, report=report)


def _forget_units_hidden_since(visit: Visit, hidden: dict[int, int]) -> None:
    """A battle's own report stays as it was left, but a file that may be posted anywhere names no hidden unit."""
    table = visit.table
    visit.loaded.unseen |= hidden
    for number in hidden.keys() & table.units.keys():
        del table.units[number]
    table.battle.final_units = [sheet for sheet in table.battle.final_units if sheet["number"] not in hidden]
