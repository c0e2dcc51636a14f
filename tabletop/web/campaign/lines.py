"""A unit and a pilot as every roster lists them, for the macros of campaign/lines.html."""

from collections.abc import Iterable, Iterator

from rules.campaign.repairs import is_dead
from rules.campaign.roster import Condition, condition_of
from rules.core.formations.groups import group_line
from rules.core.game import Game
from rules.core.pilots.sources import titles_of
from rules.core.unit import Pilot, Unit
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import ViewModel


class PilotLine(ViewModel):
    name: str
    skills: str
    wounds: int
    kills: int
    abilities: str


class UnitLine(ViewModel):
    name: str
    url: str
    pilot: PilotLine
    hidden: bool
    conditions: tuple[Condition, ...]
    points: int | None
    points_name: str
    percent_left: int


def pilot_name(pilot: Pilot) -> str:
    return pilot.full_name or "Unnamed pilot"


def pilot_line_of(game: Game, pilot: Pilot) -> PilotLine:
    return PilotLine(
        name=pilot_name(pilot),
        skills=TERMS[game].skills_wording.format(pilot=pilot),
        wounds=0 if is_dead(pilot) else pilot.hits,
        kills=pilot.kills,
        abilities=", ".join(titles_of(pilot)),
    )


def unit_line_of(game: Game, unit: Unit, url: str = "") -> UnitLine:
    return UnitLine(
        name=unit.name,
        url=url,
        pilot=pilot_line_of(game, unit.pilot),
        hidden=unit.hidden,
        conditions=tuple(condition_of(unit)),
        points=unit.points,
        points_name=game.points_name,
        percent_left=0 if unit.is_destroyed else round(100 * unit.health),
    )


def with_headings(units: Iterable[Unit]) -> Iterator[tuple[str, Unit]]:
    """A heading goes above the first unit of each lance, and above the wrecks. The other units have a blank one."""
    previous = ""
    for unit in units:
        group = "Out of action" if unit.is_destroyed else group_line(unit)
        if group == previous:
            yield "", unit
        else:
            yield group or "Others", unit
        previous = group
