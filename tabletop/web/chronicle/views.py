"""The chronicle, and its download. Whoever asks, both are made from what a spectator may see."""

from dataclasses import replace

from django.http import HttpResponse
from django.template.loader import render_to_string
from markupsafe import Markup

from rules.campaign.gms_forces import forces_in_being
from rules.campaign.prices import prices_of
from tabletop.play import access
from tabletop.server.assets import stylesheet
from tabletop.web.chronicle.balances import balances_over_time, battle_endings, draw_balances
from tabletop.web.chronicle.battles import BattleEntry, battle_entries, with_report
from tabletop.web.chronicle.forces import ForceEntry, force_entry_of
from tabletop.web.fragments import ViewModel
from tabletop.web.games import Tab
from tabletop.web.guards import game_page, gm_page
from tabletop.web.pages import Page, show
from tabletop.web.responses import download
from tabletop.web.table.progress import Trace
from tabletop.web.visit import Visit


class BalanceChart(ViewModel):
    currency: str
    drawing: Markup
    legend: tuple[Trace, ...]


class Chronicle(ViewModel):
    notes: str
    battles: list[BattleEntry]
    chart: BalanceChart | None
    forces: list[ForceEntry]


class ChroniclePage(Page):
    template = "chronicle/page.html"

    under_way: list[BattleEntry]
    download_url: str  # for the GM
    chronicle: Chronicle


class ChronicleFile(ViewModel):
    title: str
    style: Markup
    chronicle: Chronicle


@game_page
def chronicle(visit: Visit) -> HttpResponse:
    public = replace(visit, viewer=access.SPECTATOR)
    battles = battle_entries(public)
    page = ChroniclePage(
        title=f"The chronicle of {visit.campaign.name}",
        under_way=[battle for battle in battles if not battle.is_over],
        download_url=visit.url("chronicle_file") if visit.viewer.is_gm else "",
        chronicle=_chronicle(public, battles),
    )
    return show(visit, page, tab=Tab.CAMPAIGN)


@gm_page
def chronicle_file(visit: Visit) -> HttpResponse:
    """It has no script, and no address of any kind. A link that was pasted into the notes loses its key."""
    public = replace(visit, viewer=access.SPECTATOR)
    battles = [with_report(public, entry) for entry in battle_entries(public)]
    title = f"The chronicle of {visit.campaign.name}"
    view = ChronicleFile(title, Markup(stylesheet().decode()), _chronicle(public, battles))
    html: str = render_to_string("chronicle/file.html", {"view": view})
    for key in visit.campaign.links.values_list("key", flat=True):
        html = html.replace(key, "…")
    return download(html.encode(), "text/html; charset=utf-8", visit.campaign.name, "-chronicle.html")


def _chronicle(visit: Visit, battles: list[BattleEntry]) -> Chronicle:
    funds, names = visit.balances(), {battle.number: battle.name for battle in battles}
    forces = [force_entry_of(visit, force, funds[force.number], names) for force in forces_in_being(visit.table)]
    return Chronicle(visit.table.campaign.notes, battles, _balance_chart(visit), forces)


def _balance_chart(visit: Visit) -> BalanceChart | None:
    """None until money has changed hands."""
    moments = balances_over_time(visit.campaign)
    forces = [force for force in visit.table.forces.values() if not force.gms]
    if not (moments and forces):
        return None
    drawing = draw_balances(moments, forces, battle_endings(visit.campaign))
    legend = tuple(Trace(force.number, force.name) for force in forces)
    return BalanceChart(prices_of(visit.table).currency, drawing, legend)
