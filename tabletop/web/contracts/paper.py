"""Entering a battle that was played on paper."""

from django.http import HttpResponse

from rules.campaign.paper import DAMAGE_NAMES
from rules.campaign.repairs import FATAL_WOUNDS
from rules.campaign.settlement import PAY_TIERS
from rules.core.table import Force
from tabletop.web.campaign.terms import TERMS
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import gm_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit

DAMAGE = {"": "nothing new", **DAMAGE_NAMES}
WOUNDS = {0: "none", **{wounds: str(wounds) for wounds in range(1, FATAL_WOUNDS)}, FATAL_WOUNDS: "killed"}


class PaperUnit(ViewModel):
    number: int
    name: str
    has_ammunition: bool


class PaperForce(ViewModel):
    number: int
    name: str
    is_on_a_track: bool
    units: list[PaperUnit]


class PaperPage(Page):
    template = "contracts/paper.html"

    battle: str
    winners: dict[str, str]
    forces: list[PaperForce]
    tiers: dict[str, str]
    damage: dict[str, str]
    wounds: dict[int, str]


@gm_page
def paper(visit: Visit) -> HttpResponse:
    table = visit.table
    if table.battle.over or not table.campaign.ongoing:
        return go_to(visit.request, visit.campaign_url("campaign"))
    forces = [_force(visit, force) for force in table.forces.values()]
    page = PaperPage(
        title="Played on paper",
        battle=table.battle.name,
        winners={"": "Nobody: a draw"} | {str(force.number): force.name for force in forces},
        forces=[force for force in forces if force.units or force.is_on_a_track],
        tiers={"": "By the result"} | {str(tier): name for tier, name in PAY_TIERS.items()},
        damage={key: text.capitalize() for key, text in DAMAGE.items()},
        wounds=WOUNDS,
    )
    return show(visit, page, tab=Tab.TABLE)


def _force(visit: Visit, force: Force) -> PaperForce:
    counts_ammunition = TERMS[visit.game].has_record_sheets
    return PaperForce(
        number=force.number,
        name=force.name,
        is_on_a_track=bool(force.contract and force.contract.track_in(visit.battle)),
        units=[PaperUnit(unit.number, unit.name, counts_ammunition) for unit in visit.table.fielded(force.number)],
    )
