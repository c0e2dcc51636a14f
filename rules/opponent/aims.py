"""What a unit is trying to do with its move, in either game: from its damage, the objective, its role and its mood."""

from typing import Literal, NamedTuple

from rules.core.conduct import in_the_open
from rules.core.mission import Question, part_of
from rules.core.scenario import Objective
from rules.core.table import Table
from rules.core.unit import Unit
from rules.opponent.targets import enemies_of, objectives_of

WayOut = Literal["", "exited", "withdrawn"]

BADLY_HURT = 0.5  # of its armour and structure
CAUTION_BY_MOOD = {"wary": 0.4, "steady": 0.0, "bold": -0.3}
CAUTION_WHEN_HURT = 0.4
TURNS_TO_AN_EDGE = 2  # it sets off so long before an exit opens, and fights until then


class Style(NamedTuple):
    """How a role fights."""

    caution: float  # what a point of damage taken counts for, against a point dealt
    ending: str  # how it likes to end a move
    is_nimble: bool = False  # it would rather be hard to hit than shoot straight
    digs_in: bool = False  # it stands still once it has the range


STYLES = {
    "juggernaut": Style(0.0, "with a clear shot"),
    "brawler": Style(0.2, "in cover if you can"),
    "skirmisher": Style(0.5, "on its flank if you can", is_nimble=True),
    "striker": Style(0.3, "behind it if you can", is_nimble=True),
    "scout": Style(0.8, "in cover if you can", is_nimble=True),
    "ambusher": Style(0.2, "in cover if you can", digs_in=True),
    "sniper": Style(1.0, "in cover if you can", digs_in=True),
    "missile boat": Style(1.0, "in cover if you can", digs_in=True),
}
USUAL_STYLE = Style(0.4, "in cover if you can")


class Errand(NamedTuple):
    """Something to do other than fight."""

    where: str  # words that follow "Run"
    why: str
    way_out: WayOut = ""  # how it leaves the map, if it gets to the edge
    is_urgent: bool = True
    scans: Unit | None = None
    fetches: bool = False


def style_of(unit: Unit) -> Style:
    """Its role's, as its damage and its mood leave it."""
    style = STYLES.get(unit.design.role.lower(), USUAL_STYLE)
    caution = style.caution + CAUTION_BY_MOOD[unit.mood]
    if unit.health < BADLY_HURT:
        return style._replace(caution=caution + CAUTION_WHEN_HURT, ending="in cover if you can")
    return style._replace(caution=max(0, caution))


def why_that_range(unit: Unit, distance: str) -> str:
    role = unit.design.role.lower()
    who = f"A {unit.mood} {role}" if role in STYLES else f"It is {unit.mood}"
    hurt = ", and badly hurt" if unit.health < BADLY_HURT else ""
    return f"{who}{hurt}: it trades fire best at {distance}."


def errand_of(table: Table, unit: Unit) -> Errand | None:
    if not unit.design.is_objective and table.game.is_crippled(unit, table.rules):
        return Errand("for its home edge, in cover if you can", "It is crippled, so it withdraws.", "withdrawn")
    errands = (_errand_for(table, unit, objective) for objective in objectives_of(table, unit))
    return next(filter(None, errands), None)


def _errand_for(table: Table, unit: Unit, objective: Objective) -> Errand | None:
    why, kind = f"Its side scores by “{objective.name}”.", objective.kind
    way_out: WayOut = "exited" if objective.counts_on(table.battle.turn) else ""
    if unit.design.is_objective:
        return Errand("for the exit, in cover if you can", why, way_out) if kind == "escort" else None
    if kind == "exit" and objective.from_turn <= table.battle.turn + TURNS_TO_AN_EDGE:
        return Errand("for the exit, keeping clear of the enemy if you can", why, way_out)
    if kind == "carry" and unit.marks.carrying:
        return Errand("for its home edge with what it carries", why, way_out)
    if kind == "keep" and unit.marks.carrying:
        return Errand("away from the enemy, and out of sight if you can", why)
    detail = [other.number for other in _detail_of(table, unit)]
    if unit.number not in detail:
        return None
    if kind == "hold":
        places = [each for each in objectives_of(table, unit) if each.kind == "hold"]
        is_its_place = objective == places[detail.index(unit.number) % len(places)]
        return _to_the_place(table, unit, objective, why) if is_its_place else None
    if kind == "carry" or (kind == "keep" and not any(other.marks.carrying for other in _on_the_map(table))):
        return Errand("to the nearest item, and pick it up", why, fetches=True)
    if kind == "escort" and any(other.design.is_objective for other in _side_of(table, unit)):
        return Errand("to keep between the convoy and the nearest enemy", why, is_urgent=False)
    if kind == "scan":
        unscanned = [enemy for enemy in enemies_of(table, unit) if not enemy.marks.scanned_on]
        return Errand(f"toward {unscanned[0].name}, to scan it", why, scans=unscanned[0]) if unscanned else None
    return _to_deny(table, unit, objective, why) if kind == "deny" else None


def _to_the_place(table: Table, unit: Unit, place: Objective, why: str) -> Errand:
    mission, last_turn = table.battle.mission, Question(table.battle.turn - 1, place).key
    is_held = mission is not None and mission.holders.get(last_turn) == part_of(table, unit.force)
    return Errand(f"to “{place.name}” and stay there, in cover if you can", why, is_urgent=not is_held)


def _to_deny(table: Table, unit: Unit, objective: Objective, why: str) -> Errand | None:
    mission = table.battle.mission
    for denied in mission.scenario.objectives if mission else ():
        if denied.name == objective.of and denied.kind == "hold":
            return _to_the_place(table, unit, denied, why)
        if denied.name == objective.of and denied.kind in ("exit", "carry"):
            return Errand("to block the way out of the enemy that is nearest to it", why, is_urgent=False)
        if denied.name == objective.of and denied.kind == "demolish":
            return Errand("to keep between what it guards and the nearest enemy", why, is_urgent=False)
    return None


def _on_the_map(table: Table) -> list[Unit]:
    return [unit for unit in in_the_open(table) if not unit.is_out]


def _side_of(table: Table, unit: Unit) -> list[Unit]:
    return [other for other in _on_the_map(table) if not table.are_enemies(unit.force, other.force)]


def _detail_of(table: Table, unit: Unit) -> list[Unit]:
    """Half of a side sees to the objective, and those that like to stay put give it cover."""
    able = [other for other in _side_of(table, unit) if other.can_move and not other.design.is_objective]
    able = [other for other in able if not table.game.is_crippled(other, table.rules)]
    able.sort(key=lambda other: (style_of(other).digs_in, not style_of(other).is_nimble, other.number))
    return able[: (len(able) + 1) // 2]
