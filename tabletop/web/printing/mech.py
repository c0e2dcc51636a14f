"""A 'Mech's printed sheet."""

from rules.classic.hits import Side, place_name
from rules.classic.mech.hit_location import THROUGH_ARMOR_ROLL
from rules.classic.mech.unit import Mech
from rules.classic.mech.warrior import FATAL_HITS
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop.web.classic.figures import TOTALS
from tabletop.web.classic.panels.heat import HEAT_LEVELS, HEAT_STEPS
from tabletop.web.classic.panels.slots import slot_label
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.printing.record import Chart, ChartRow, Record, hit_chart, record_of

SLOTS_TO_A_DIE = 6
SIDES: dict[Side, str] = {"left": "Left", "front": "Front, rear", "right": "Right"}


class WoundCell(ViewModel):
    label: str  # the roll to stay conscious
    is_used: bool


class HeatCell(ViewModel):
    level: int
    is_current: bool
    effects: tuple[str, ...]  # those that begin here


class SlotLine(ViewModel):
    face: int  # of the die that picks it
    name: str
    is_armored: bool
    is_hittable: bool
    is_wrecked: bool
    starts_second_half: bool


class SlotColumn(ViewModel):
    place: str
    slots: tuple[SlotLine, ...]
    is_long: bool


class MechSheet(Fragment):
    template = "printing/kinds/mech.html"

    record: Record
    heat_shed: int
    wounds: int
    wound_cells: tuple[WoundCell, ...]
    heat_cells: tuple[HeatCell, ...]
    slot_columns: tuple[SlotColumn, ...]
    hit_chart: Chart


def mech_sheet_of(mech: Mech, force: Force, rules: Ruleset) -> MechSheet:
    return MechSheet(
        record=record_of(mech, force, rules),
        heat_shed=mech.heat_forecast().shed,
        wounds=mech.pilot.hits,
        wound_cells=tuple(_wound_cell(mech, hits) for hits in range(1, FATAL_HITS + 1)),
        heat_cells=tuple(
            HeatCell(level, level > 0 and level == mech.heat, HEAT_STEPS.get(level, ())) for level in HEAT_LEVELS
        ),
        slot_columns=tuple(_slot_column(mech, location) for location in mech.design.locations),
        hit_chart=_hit_chart(mech),
    )


def _wound_cell(mech: Mech, hits: int) -> WoundCell:
    label = f"{mech.edition.consciousness.numbers[hits]}+" if hits < FATAL_HITS else "dead"
    return WoundCell(label, hits <= mech.pilot.hits)


def _slot_column(mech: Mech, location: str) -> SlotColumn:
    slots = tuple(
        SlotLine(
            face=index % SLOTS_TO_A_DIE + 1,
            name=slot_label(mech, location, index + 1),
            is_armored=slot.armored,
            is_hittable=slot.is_hittable,
            is_wrecked=slot.is_hittable and bool(mech.slot_mark(location, index + 1)),
            starts_second_half=index == SLOTS_TO_A_DIE,
        )
        for index, slot in enumerate(mech.design.slots[location])
    )
    return SlotColumn(place_name(location), slots, is_long=len(slots) > SLOTS_TO_A_DIE)


def _hit_chart(mech: Mech) -> Chart:
    charts = mech.edition.locations.charts[mech.design.config]
    chart, punch = charts["normal"], " ".join(charts["punch"]["front"])
    rows = []
    for side, label in SIDES.items():
        locations = zip(TOTALS, chart[side], strict=True)
        cells = tuple(f"{code}*" if total == THROUGH_ARMOR_ROLL else code for total, code in locations)
        rows.append(ChartRow(label, cells))
    return hit_chart(rows, f"* and a check for a critical hit. A punch from the front, on 1 to 6: {punch}")
