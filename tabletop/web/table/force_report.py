"""One force's part of the battle report: what each of its units did, and how its dice fell."""

from collections.abc import Sequence

from markupsafe import Markup

from rules.core.report import Luck, Record, Removed, Report
from rules.core.standings import Standing, full_strength, in_sight
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.table.charts import draw_luck
from tabletop.web.valuing import total_of
from tabletop.web.visit import Visit


class UnitRecord(ViewModel):
    number: int
    name: str
    url: str  # blank for one that has been removed
    pilot: str
    fate: str  # of one that is destroyed
    marks: tuple[str, ...]
    is_crippled: bool
    is_hidden: bool
    may_reveal: bool
    dealt: int
    taken: int
    kills: int


class Comparison(ViewModel):
    """With other battles of the same shots."""

    is_luckier: bool
    than_share: float


class DiceRecord(ViewModel):
    verdict: str
    shots: int
    hits: int
    expected_hits: float
    comparison: Comparison | None
    dice: int
    average: float
    chart: Markup


class ForceReport(Fragment):
    template = "table/report/force.html"

    number: int
    name: str
    points: int
    full_points: int
    points_name: str
    points_note: str
    units: tuple[UnitRecord, ...]
    luck: DiceRecord


def force_report_of(visit: Visit, force: Force, summary: Report, by_turn: Sequence[Standing]) -> ForceReport:
    units = summary.best_first(visit.table.fielded(force.number))
    records = [_unit_record(visit, unit, summary.records[unit.number]) for unit in units]
    records += [_removed_record(unit, summary.records[unit.number]) for unit in summary.removed_from(force.number)]
    return ForceReport(
        number=force.number,
        name=force.name,
        points=by_turn[-1].points.get(force.number, 0),
        full_points=full_strength(visit.table).get(force.number, 0),
        points_name=visit.game.points_name,
        points_note=total_of(visit.game, in_sight(visit.table, force.number)).note,
        units=tuple(records),
        luck=_dice_record(summary.luck[force.number]),
    )


def _unit_record(visit: Visit, unit: Unit, record: Record) -> UnitRecord:
    conditions = unit.conditions()
    return UnitRecord(
        number=unit.number,
        name=unit.name,
        url=visit.unit_url(unit),
        pilot=unit.pilot.full_name,
        fate=conditions[0] if unit.is_destroyed else "",
        marks=tuple(unit.marks.in_words()),
        is_crippled="crippled" in conditions or unit.paper_damage == "crippled",
        is_hidden=unit.hidden,
        may_reveal=unit.hidden and visit.table.battle.over,
        dealt=record.dealt,
        taken=record.taken,
        kills=record.kills,
    )


def _removed_record(unit: Removed, record: Record) -> UnitRecord:
    return UnitRecord(
        number=unit.number,
        name=unit.name,
        url="",
        pilot="",
        fate="",
        marks=(),
        is_crippled=False,
        is_hidden=False,
        may_reveal=False,
        dealt=record.dealt,
        taken=record.taken,
        kills=record.kills,
    )


def _dice_record(luck: Luck) -> DiceRecord:
    share = luck.luckier_than
    return DiceRecord(
        verdict=luck.verdict,
        shots=luck.shots,
        hits=luck.hits,
        expected_hits=luck.expected_hits,
        comparison=None if share is None else Comparison(share >= 0.5, max(share, 1 - share)),
        dice=luck.dice,
        average=luck.pips / luck.dice if luck.dice else 0,
        chart=draw_luck(luck) if luck.totals else Markup(),
    )
