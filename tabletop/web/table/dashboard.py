"""The whole table on one screen: the GM's dashboard, which others see without its tools, and the table display."""

from typing import Any, NamedTuple

from django.http import HttpResponse

from rules.core.log import units_in
from rules.core.orders.referee import FreeDiceRolled
from rules.core.report import standings
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.play.story import Story
from tabletop.web.guards import game_page, public_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit

LOG_LINES = 12
DISPLAY_LINES = 6


class Side(NamedTuple):
    force: Force
    units: list[Unit]
    awaited: set[int]  # the units that have yet to move or fire
    points: int
    full_points: int


@game_page
def dashboard(visit: Visit) -> HttpResponse:
    stories = visit.stories(visit.recent(LOG_LINES), with_rolls=False)
    tool = visit.request.GET.get("tool", "")
    free_roll = visit.latest(where=_is_free_roll) if tool == "dice" else None
    return show(visit, "table/dashboard.html", stories=stories, tool=tool, free_roll=free_roll, **_overview(visit))


@public_page
def display(visit: Visit) -> HttpResponse:
    stories = visit.stories(visit.recent(DISPLAY_LINES, standing=True), with_rolls=False)
    last_attack = visit.latest(where=_is_attack)
    involved = {*units_in(last_attack.entries[0]), *last_attack.damage} if last_attack else set()
    return show(
        visit, "table/display.html", stories=stories, last_attack=last_attack, involved=involved, **_overview(visit)
    )


def _is_attack(story: Story) -> bool:
    return not story.action.undone and (bool(story.damage) or hasattr(story.entries[0], "target"))


def _is_free_roll(story: Story) -> bool:
    return not story.action.undone and isinstance(story.entries[0], FreeDiceRolled)


def _overview(visit: Visit) -> dict[str, Any]:
    table = visit.table
    by_turn = standings(table)
    full, now = by_turn[0].points, by_turn[-1].points
    awaited = set() if table.battle.over else {unit.number for unit in table.game.yet_to_act(table)}
    sides = []
    for number, force in table.forces.items():
        if units := table.fielded(number):
            waiting = awaited.intersection(unit.number for unit in units)
            sides.append(Side(force, units, waiting, now.get(number, 0), full.get(number, 0)))
    return {"sides": sides, "standings": by_turn}
