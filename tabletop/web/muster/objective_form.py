"""Putting a building or a convoy on the table, to be attacked."""

from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from rules.core.unit import Name, ObjectiveKind
from tabletop.play.door import Forbidden
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.recruiting import enlist, recruiting_of
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class NewObjective(Struct):
    kind: ObjectiveKind
    hit_points: Annotated[int, Meta(ge=1, le=999)]
    name: Name = ""


class ObjectiveFormPage(Page):
    template = "muster/objective_form.html"

    force_name: str


@game_page
def objective_form(visit: Visit) -> HttpResponse:
    recruiting = recruiting_of(visit)
    if not (recruiting.force and offers_objective_form(visit)):
        raise Forbidden("Your link cannot add a building or a convoy here.")
    if "kind" not in visit.request.POST:
        page = ObjectiveFormPage("A building or convoy", visit.table.force(recruiting.force).name)
        return show(visit, page, tab=Tab.MUSTER, follows=[])
    new = Form(NewObjective, visit.request.POST).valid()
    name = new.name.strip() or new.kind.capitalize()
    enlist(visit, visit.game.objective_design(name, new.kind, new.hit_points), recruiting)
    return go_to(visit.request, f"{visit.url('muster')}?force={recruiting.force}")


def offers_objective_form(visit: Visit) -> bool:
    return visit.viewer.is_gm and visit.is_open and visit.pages.has_units and not visit.campaign.is_saved_force
