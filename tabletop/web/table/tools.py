"""The GM's tools on the dashboard. The address says which is open."""

from enum import StrEnum

from markupsafe import Markup

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.core.game import Game
from rules.core.log import Roll
from rules.core.orders.referee import FreeDiceRolled
from rules.core.teams import sides_among, victory_of
from tabletop.play.story import Story
from tabletop.web.dice import draw_dice
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.scenario.bar import has_scenario, verdict_of
from tabletop.web.visit import Visit

USUAL_AREA_DAMAGE = 5  # the points that the form starts with
AREA_DAMAGE: dict[Game, int] = {ALPHA_STRIKE: 1}


class Tool(StrEnum):
    AREA_DAMAGE = "area"
    DICE = "dice"
    NOTE = "note"
    HIDE = "hide"
    HIDE_FROM_ENEMY = "deploy"
    FINISH = "finish"


TOOLS = {tool.value: tool for tool in Tool}


class FreeRoll(ViewModel):
    action: int
    title: str
    dice: Markup


class Contender(ViewModel):
    force: int  # any of its side
    victory: str


class GmTools(Fragment):
    template = "table/dashboard/tools.html"

    open: Tool | None
    muster_url: str
    modifiers_url: str
    area_damage: int
    free_roll: FreeRoll | None
    contenders: tuple[Contender, ...]
    by_objectives: str  # the result that a scenario would give


def has_tools(visit: Visit) -> bool:
    return visit.viewer.is_gm and visit.is_open


def open_tool(visit: Visit) -> Tool | None:
    return TOOLS.get(visit.request.GET.get("tool", "")) if has_tools(visit) else None


def gm_tools_of(visit: Visit, tool: Tool | None) -> GmTools:
    return GmTools(
        open=tool,
        muster_url=visit.url("muster"),
        modifiers_url=visit.url("modifiers"),
        area_damage=AREA_DAMAGE.get(visit.game, USUAL_AREA_DAMAGE),
        free_roll=_last_free_roll(visit) if tool is Tool.DICE else None,
        contenders=_contenders(visit) if tool is Tool.FINISH else (),
        by_objectives=verdict_of(visit) if tool is Tool.FINISH and has_scenario(visit) else "",
    )


def _last_free_roll(visit: Visit) -> FreeRoll | None:
    story = visit.latest(where=_is_free_roll)
    if story is None:
        return None
    roll = next(entry for entry in story.entries if isinstance(entry, Roll))
    return FreeRoll(story.action.number, story.title, draw_dice(roll))


def _is_free_roll(story: Story) -> bool:
    return not story.action.undone and isinstance(story.entries[0], FreeDiceRolled)


def _contenders(visit: Visit) -> tuple[Contender, ...]:
    table = visit.table
    sides = sides_among(table, [force for force in table.forces if table.fielded(force)])
    return tuple(Contender(side[0], victory_of(table, side)) for side in sides)
