"""The campaign page, and a force's page."""

from django.http import Http404, HttpResponse

from rules.core.table import Force
from tabletop.web.campaign.campaign_page import campaign_page_of, one_off_page_of
from tabletop.web.campaign.force_page import force_page_of
from tabletop.web.contracts.next_step import end_month_if_asked
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


def force_of(visit: Visit, number: int) -> Force:
    if number not in visit.table.forces:
        raise Http404
    return visit.table.forces[number]


@game_page
def campaign(visit: Visit) -> HttpResponse:
    if visit.campaign.is_saved_force:
        return go_to(visit.request, visit.url("enter"))
    end_month_if_asked(visit)
    page = campaign_page_of(visit) if visit.campaign.ongoing else one_off_page_of(visit)
    return show(visit, page, tab=Tab.CAMPAIGN)


@game_page
def force(visit: Visit, number: int) -> HttpResponse:
    return show(visit, force_page_of(visit, force_of(visit, number)), tab=Tab.CAMPAIGN)
