"""A vehicle's printed sheet."""

from rules.classic.hits import Side, place_name
from rules.classic.vehicle import criticals, damage, systems, tables
from rules.classic.vehicle.unit import Vehicle
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop.web.classic.figures import TOTALS, VEHICLE_SIDES
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.printing.record import Chart, ChartRow, Record, hit_chart, record_of

MOST_BOXES = 4  # for one system, unless it has taken more hits


class SystemLine(ViewModel):
    name: str
    effect: str
    boxes: int
    used: int


class VehicleSheet(Fragment):
    template = "printing/kinds/vehicle.html"

    record: Record
    motive_name: str
    systems: tuple[SystemLine, ...]
    critical_chart: Chart
    hit_chart: Chart


def vehicle_sheet_of(vehicle: Vehicle, force: Force, rules: Ruleset) -> VehicleSheet:
    boxes = systems.boxes(vehicle.design)
    return VehicleSheet(
        record=record_of(vehicle, force, rules),
        motive_name=tables.MOTIVE_NAMES[vehicle.design.motive],
        systems=tuple(_system_line(vehicle, box, most) for box, most in boxes.items() if box.mount is None),
        critical_chart=_critical_chart(vehicle),
        hit_chart=_hit_chart(vehicle),
    )


def _system_line(vehicle: Vehicle, box: systems.Box, most: int) -> SystemLine:
    used = vehicle.has_marked(box.result, box.location)
    return SystemLine(
        name=criticals.describe(vehicle, box.result, box.location),
        effect=tables.MOTIVE_EFFECTS.get(box.result, ""),
        boxes=max(min(most, MOST_BOXES), used),
        used=used,
    )


def _critical_chart(vehicle: Vehicle) -> Chart:
    totals = range(tables.LOWEST_CRITICAL, tables.HIGHEST_CRITICAL + 1)
    rows = []
    for location in vehicle.design.locations:
        results = tuple(tables.NAMES[result] for result in criticals.column(vehicle, location))
        rows.append(ChartRow(place_name(location).capitalize(), results))
    return Chart("Critical hits", "Roll", tuple(str(total) for total in totals), tuple(rows))


def _hit_chart(vehicle: Vehicle) -> Chart:
    rows = [
        ChartRow(side.capitalize(), tuple(_hit(vehicle, side, total) for total in TOTALS)) for side in VEHICLE_SIDES
    ]
    legend = "* and a critical roll"
    return hit_chart(rows, legend if vehicle.design.flies else f"{legend}; † and a roll for motive damage")


def _hit(vehicle: Vehicle, side: Side, total: int) -> str:
    spot = damage.table_row(vehicle.design, side, total)
    critical = "*" if spot.through_armor else ""
    motive = "†" if damage.strikes_motive_system(vehicle.design, spot) else ""
    return f"{spot.location}{critical}{motive}"
