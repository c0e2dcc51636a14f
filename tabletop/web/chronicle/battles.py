"""The battles of a chronicle. Its page leads to their reports, and its file holds them."""

from msgspec import structs

from rules.core.standings import standings
from tabletop.storage.history import battles_of, of_order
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
    is_on_paper: bool
    outcome: str
    url: str
    report: BattleReport | None = None


def battle_entries(visit: Visit) -> list[BattleEntry]:
    """Oldest first."""
    forces, entries = visit.table.forces, []
    rows = battles_of(visit.campaign).order_by("number")
    entered = of_order(visit.campaign.actions.filter(undone=False), "enter_paper_battle")
    on_paper = set(entered.values_list("battle__number", flat=True))
    for number, name, is_over, turn, winner, allies in rows.values_list(
        "number", "name", "over", "turn", "winner__number", "details__winners_allies"
    ):
        winners = " and ".join(forces[force].name for force in (winner, *(allies or ())) if force in forces)
        result = f"Won by {winners}" if winners else "A draw"
        when = "on paper" if number in on_paper else f"in turn {turn}"
        outcome = f"{result}, {when}" if is_over else f"Under way, {when}"
        url = visit.campaign_url("battle", number)
        entries.append(BattleEntry(number, name, is_over, number in on_paper, outcome, url))
    return entries


def with_report(visit: Visit, entry: BattleEntry) -> BattleEntry:
    """A battle on paper has no score or turns that the app could know."""
    if not entry.is_over:
        return entry
    battle = Visit(visit.request, visit.campaign, visit.viewer, entry.number)
    _forget_units_hidden_since(battle, visit.loaded.unseen)
    table, summary = battle.table, summary_of(battle)
    by_turn = standings(table)
    fielded = [force for number, force in table.forces.items() if table.fielded(number) or summary.removed_from(number)]
    report = BattleReport(
        objectives=None if entry.is_on_paper else objectives_report_of(battle),
        chart=None if entry.is_on_paper else standings_chart_of(table, by_turn),
        turns=() if entry.is_on_paper else turns_of(summary),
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
