"""The Classic record sheet."""

from typing import Any

from django.http import HttpResponse

from rules.classic.infantry.battle_armor import BattleArmor
from rules.classic.infantry.platoon import Platoon
from rules.classic.mech.unit import Mech
from rules.classic.objective import Objective
from rules.classic.support.asset import Asset
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.unit import Vehicle
from tabletop.play import topics
from tabletop.play.topics import Topic
from tabletop.web.classic.panels.actions import Actions, actions_of
from tabletop.web.classic.panels.asset import OpenAssetSheet
from tabletop.web.classic.panels.by_hand import ByHand, by_hand_of
from tabletop.web.classic.panels.damage import DamageBar, Owed, damage_bar_of, owed_of
from tabletop.web.classic.panels.infantry import OpenBattleArmorSheet, OpenPlatoonSheet
from tabletop.web.classic.panels.mech import OpenMechSheet
from tabletop.web.classic.panels.movement import MovePanel, move_panel_of
from tabletop.web.classic.panels.objective import OpenObjectiveSheet
from tabletop.web.classic.panels.open_sheet import AnySheet, OpenSheet
from tabletop.web.classic.panels.top import Now, Outcome, Strip, now_of, outcome_of, strip_of
from tabletop.web.classic.panels.turn import Turn, turn_of
from tabletop.web.classic.panels.vehicle import OpenVehicleSheet
from tabletop.web.classic.panels.weapons import Weapons, weapons_of
from tabletop.web.fragments import Fragment
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.influences import Influences, influences_of
from tabletop.web.pages import Page, show
from tabletop.web.scenario.marks import UnitMarks, sheet_marks_of
from tabletop.web.valuing import ValueLine, value_line_of
from tabletop.web.visit import Visit

SHEETS: dict[type[ClassicUnit], type[OpenSheet[Any]]] = {
    Mech: OpenMechSheet,
    Vehicle: OpenVehicleSheet,
    BattleArmor: OpenBattleArmorSheet,
    Platoon: OpenPlatoonSheet,
    Asset: OpenAssetSheet,
    Objective: OpenObjectiveSheet,
}


class SheetPage(Page):
    template = "classic/sheet.html"

    force: int
    strip: Strip
    outcome: Outcome
    now: Now
    turn: Turn
    damage_bar: DamageBar
    beside: Fragment | None
    owed: Owed
    weapons: Weapons
    panels: list[Fragment]
    influences: Influences | None
    marks: UnitMarks | None
    move: MovePanel
    actions: Actions | None
    by_hand: ByHand | None
    reference: list[Fragment]
    value: ValueLine


@game_page
def sheet(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    opened = SHEETS[type(unit)](visit, unit, visit.request.GET.get("at", ""))
    return show(visit, _page_of(opened), tab=Tab.UNITS, follows=_topics_of(opened))


def _page_of(sheet: AnySheet) -> SheetPage:
    return SheetPage(
        title=sheet.unit.name,
        force=sheet.unit.force,
        strip=strip_of(sheet),
        outcome=outcome_of(sheet.visit),
        now=now_of(sheet),
        turn=turn_of(sheet),
        damage_bar=damage_bar_of(sheet),
        beside=sheet.beside_diagram(),
        owed=owed_of(sheet),
        weapons=weapons_of(sheet),
        panels=sheet.panels(),
        influences=influences_of(sheet.visit, sheet.unit),
        marks=sheet_marks_of(sheet.visit, sheet.unit),
        move=move_panel_of(sheet),
        actions=actions_of(sheet) if sheet.is_playing else None,
        by_hand=by_hand_of(sheet) if sheet.is_mine else None,
        reference=sheet.reference(),
        value=value_line_of(sheet.visit, sheet.unit, _about(sheet.unit)),
    )


def _about(unit: ClassicUnit) -> list[str]:
    design = unit.design
    facts = [design.name, design.type_name, *([f"{design.tons:g} tons"] if design.tons else []), design.tech]
    return [*facts, str(design.year)] if design.year else facts


def _topics_of(sheet: AnySheet) -> list[Topic]:
    visit, unit = sheet.visit, sheet.unit
    if visit.battle is None or visit.table.battle.over:
        return [topics.PLAY]  # its strip lists the campaign's units, which any battle may change
    forces = {unit.force} if sheet.phase else set()  # for the dots in the strip
    if sheet.has_just_moved and visit.viewer.is_gm:
        forces.update(visit.table.forces)  # "Next" may lead to any of them
    return [topics.unit(unit.number), topics.roll_call(visit.battle), *map(topics.due, forces)]
