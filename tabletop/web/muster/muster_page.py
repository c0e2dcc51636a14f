"""What the Muster page shows: the search on one hand, and the forces on the other."""

from tabletop.catalog.designs import Imported
from tabletop.web.campaign.latest import LatestAction, latest_action_of
from tabletop.web.fragments import Fragment
from tabletop.web.muster.forces import ForcePanel, force_panel_of
from tabletop.web.muster.recruiting import Recruiting
from tabletop.web.muster.results import Stocking
from tabletop.web.muster.search import SearchPanel, search_panel_of
from tabletop.web.pages import Page
from tabletop.web.visit import Visit


class WayToBattle(Fragment):
    template = "muster/to_battle.html"

    url: str  # blank until the battle has units
    label: str = "To the battle"


class Footnote(Fragment):
    """How to get more units, while the shared catalogue is missing. A search that finds none says so itself."""

    template = "muster/footnote.html"

    stocking: Stocking | None


class MusterPage(Page):
    template = "muster/muster.html"

    search: SearchPanel | None
    forces: list[ForcePanel]
    may_add_force: bool
    latest: LatestAction
    share_url: str  # for the GM, who meets this page first
    to_battle: WayToBattle
    footnote: Footnote


def muster_page_of(visit: Visit, recruiting: Recruiting, imported: Imported | None) -> MusterPage:
    forces = [force_panel_of(visit, force) for force in visit.table.forces.values()]
    search, stocking = None, None
    if visit.is_open and recruiting.force:
        search = search_panel_of(visit, recruiting, forces, imported)
        if search.results.found and search.results.stocking.command:
            stocking = search.results.stocking
    runs_a_game = visit.viewer.is_gm and not visit.campaign.is_saved_force
    return MusterPage(
        title="Muster",
        search=search,
        forces=forces,
        may_add_force=visit.is_open and runs_a_game,
        latest=latest_action_of(visit),
        share_url=visit.url("share") if runs_a_game else "",
        to_battle=_way_to_battle(visit),
        footnote=Footnote(stocking),
    )


def _way_to_battle(visit: Visit) -> WayToBattle:
    if visit.battle is None or not visit.table.units:
        return WayToBattle("")
    if visit.campaign.is_saved_force:
        return WayToBattle(visit.url("saved_force"), "Bring it to a game")
    return WayToBattle(visit.url("units"))
