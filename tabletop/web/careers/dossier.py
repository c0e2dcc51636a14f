"""A pilot as their own page, the roll of honour and the chronicle all tell of them."""

from collections.abc import Mapping

from markupsafe import Markup

from rules.campaign.repairs import is_dead
from rules.core.table import Force
from rules.core.unit import Fallen, Pilot
from tabletop.storage.history import battles_of
from tabletop.web.campaign.lines import PilotLine, pilot_line_of
from tabletop.web.careers.insignia import insignia_of
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit


class SortieLine(ViewModel):
    battle: int
    battle_name: str
    unit: str  # blank for one that the viewer may not know of
    kills: int
    wounds: int
    is_killed: bool
    is_lost: bool
    earned: int
    is_best: bool


class Dossier(ViewModel):
    line: PilotLine
    insignia: Markup
    is_dead: bool
    sorties: tuple[SortieLine, ...]


def battle_names(visit: Visit) -> dict[int, str]:
    return dict(battles_of(visit.campaign).values_list("number", "name"))


def dossier_of(visit: Visit, pilot: Pilot, battles: Mapping[int, str]) -> Dossier:
    career = pilot.career
    sorties = (
        SortieLine(
            battle=number,
            battle_name=battles[number],
            unit="" if sortie.number in visit.loaded.unseen else sortie.name,
            kills=sortie.kills,
            wounds=sortie.wounds,
            is_killed=is_dead(Pilot(hits=sortie.wounds)),
            is_lost=sortie.lost,
            earned=career.earned.get(number, 0) if career else 0,
            is_best=career is not None and number in career.best_in,
        )
        for number, sortie in sorted(pilot.record.items())
        if number in battles
    )
    return Dossier(pilot_line_of(visit.game, pilot), insignia_of(pilot), is_dead(pilot), tuple(sorties))


def fallen_of(visit: Visit, force: Force) -> dict[str, Fallen]:
    """Those whom the viewer may know of, by where each is found. The dead who have yet to be replaced come last."""
    replaced = [each for each in force.fallen if each.number not in visit.loaded.unseen]
    fallen = {f"fallen:{place}": each for place, each in enumerate(replaced)}
    for unit in visit.table.units.values():
        if unit.force == force.number and unit.pilot.full_name and is_dead(unit.pilot):
            fallen[f"unit:{unit.number}"] = Fallen(unit.pilot, unit.number, unit.name)
    return fallen
