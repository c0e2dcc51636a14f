"""Typing in an asset from its card."""

from django.http import HttpResponse
from msgspec import Struct

from rules.campaign.prices import is_charged
from rules.classic.game import CLASSIC
from rules.classic.support.design import BV_TO_A_POINT, AssetCard, AssetDesign, asset_design
from rules.core.errors import Refused
from rules.core.unit import Name
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading
from tabletop.play.door import Forbidden
from tabletop.web.forms import Form, nested
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.muster.recruiting import enlist, recruiting_of
from tabletop.web.pages import Page, show
from tabletop.web.responses import go_to
from tabletop.web.support.wording import ASSET_TYPES, MODES
from tabletop.web.visit import Visit


class Naming(Struct):
    name: Name = ""


class AssetFormPage(Page):
    template = "support/asset_form.html"

    force_name: str
    asset_types: dict[str, str]
    modes: dict[str, str]
    points_to_a_cost: int = BV_TO_A_POINT


@game_page
def asset_form(visit: Visit) -> HttpResponse:
    visit.require(CLASSIC)
    recruiting = recruiting_of(visit)
    if not (recruiting.force and offers_asset_form(visit)):
        raise Forbidden("Your link cannot add an asset here.")
    if "threshold" not in visit.request.POST:
        page = AssetFormPage("Type in an asset", visit.table.force(recruiting.force).name, ASSET_TYPES, MODES)
        return show(visit, page, tab=Tab.MUSTER, follows=[])
    design = _typed_design(visit)
    enlist(visit, design, recruiting)
    if not recruiting.hidden:  # players search the library
        import_readings([Reading(design.name, [design])], visit.campaign)
    return go_to(visit.request, f"{visit.url('muster')}?force={recruiting.force}")


def offers_asset_form(visit: Visit) -> bool:
    """Where units cost money, only the GM can make one up."""
    return visit.game is CLASSIC and visit.is_open and (visit.viewer.is_gm or not is_charged(visit.table))


def _typed_design(visit: Visit) -> AssetDesign:
    fields = nested(visit.request.POST)
    name = Form(Naming, fields).valid().name.strip()
    if not name:
        raise Refused("Give the asset a name.")
    specials = (special.strip() for special in visit.request.POST.get("specials", "").split(","))
    return asset_design(Form(AssetCard, fields | {"specials": list(filter(None, specials))}).valid(), name)
