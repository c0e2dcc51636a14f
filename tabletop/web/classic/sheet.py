"""The Classic record sheet."""

from typing import Any

from django.http import HttpResponse
from markupsafe import Markup

from rules.campaign.orders.muster import Enlisted, PilotSet
from rules.classic.equipment import munitions_for
from rules.classic.heat import TOP_OF_SCALE, HeatEffects
from rules.classic.hits import place_name
from rules.classic.infantry.pods import ready_pods
from rules.classic.mech import heat_phase, mobility, piloting, targeting, warrior
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle import criticals, damage, systems, tables
from rules.classic.weapons.ammunition import label_of
from tabletop.web.classic.drawing.diagram import Shape, draw_diagram
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.templating import order
from tabletop.web.unit_fragments import unit_fragment
from tabletop.web.visit import Visit


def _new_at(level: int) -> list[str]:
    return [phrase for phrase in HeatEffects.at(level).phrases if phrase not in HeatEffects.at(level - 1).phrases]


HEAT_LEVELS = range(TOP_OF_SCALE + 1)
HEAT_STEPS = {level: _new_at(level) for level in HEAT_LEVELS if _new_at(level)}

RULES_CONSULTED: dict[str, Any] = {
    "consciousness": warrior.CONSCIOUSNESS,
    "heat_levels": HEAT_LEVELS,
    "heat_phase": heat_phase,
    "heat_steps": HEAT_STEPS,
    "label_of": label_of,
    "mobility": mobility,
    "munitions_for": munitions_for,
    "piloting": piloting,
    "ready_pods": ready_pods,
    "targeting": targeting,
    "vehicle_criticals": criticals,
    "vehicle_damage": damage,
    "vehicle_systems": systems,
    "vehicle_tables": tables,
}


@game_page
def sheet(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    at = visit.request.GET.get("at", "")
    if at not in unit.locations:
        at = "CT" if "CT" in unit.locations else unit.design.locations[0]
    mine, story = visit.may_change(unit), visit.latest(number)

    def button(shape: Shape) -> Markup:
        attributes = Markup('data-at="{}" {} ').format(shape.code, "aria-current=true" if shape.code == at else "")
        if mine and visit.battle is not None:
            tap = order("damage", unit=number, location=shape.code, rear=shape.rear, offer_checks=True)
            return attributes + Markup("hx-post hx-vals='{}' data-repeats").format(tap)
        return attributes

    return show(
        visit,
        f"classic/kinds/{unit.kind}.html",
        unit=unit,
        at=at,
        mine=mine,
        playing=mine and visit.battle is not None,
        diagram=unit_fragment(visit, unit, "diagram", at, caller=lambda: draw_diagram(unit, button)),
        story=None if story and isinstance(story.entries[0], Enlisted | PilotSet) else story,
        **RULES_CONSULTED,
    )


def slots_listed(mech: Mech, code: str) -> list[tuple[str, bool]]:
    """Each slot of a location that can be hit, by number and name, and whether it has been."""
    slots = ((number, slot) for number, slot in enumerate(mech.design.slots[code], 1) if slot.is_hittable)
    return [(f"{number} {mech.design.slot_name(slot)}", bool(mech.slot_mark(code, number))) for number, slot in slots]


template_globals = [slots_listed, place_name]
