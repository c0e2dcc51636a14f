"""The home page: games to carry on with, and games to start."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import Struct

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign.orders.books import RenameCampaign
from rules.campaign.orders.muster import RenameForce
from rules.classic.game import CLASSIC
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.core.unit import Name
from tabletop.models import Campaign
from tabletop.play import access, saved_forces
from tabletop.play.new_game import start_game
from tabletop.play.ready_made import READY_MADE
from tabletop.web.forms import Form
from tabletop.web.fragments import ViewModel
from tabletop.web.guards import open_page
from tabletop.web.pages import Page, show_open
from tabletop.web.responses import refusal
from tabletop.web.scenario.briefing import Offer, offers_at
from tabletop.web.starting import start_once
from tabletop.web.table.opened import OpenedGame, opened_games_of
from tabletop.web.visit import Visit


class NewGame(NamedTuple):
    game: str
    name: str
    rules: Ruleset = Ruleset()


NEW_GAMES = {  # by the value of the button that starts it
    "core-2026": NewGame(CLASSIC.key, "Classic battle", Ruleset(classic="core-2026")),
    CLASSIC.key: NewGame(CLASSIC.key, "Classic battle"),
    ALPHA_STRIKE.key: NewGame(ALPHA_STRIKE.key, "Alpha Strike battle"),
}


class ReadyMadeBattle(ViewModel):
    key: str
    name: str
    about: str


class HomePage(Page):
    template = "table/home.html"

    games: list[OpenedGame]
    saved_forces: list[OpenedGame]
    ready_made: list[ReadyMadeBattle]
    scenarios: tuple[Offer, ...]
    csrf_token: str


class Tidying(Struct):
    """Each names a game or a saved force by its slug."""

    forget: str = ""
    rename: str = ""
    name: Name = ""


@require_http_methods(["GET", "HEAD", "POST"])
@open_page
def home(request: HttpRequest) -> HttpResponse:
    tidying = Form(Tidying, request.POST).valid()
    if tidying.forget:
        access.forget(request, tidying.forget)
    elif tidying.rename:
        _rename(request, tidying.rename, tidying.name)
    opened = opened_games_of(access.opened_links(request))
    page = HomePage(
        title="",
        games=[each for each in opened if not each.is_saved_force],
        saved_forces=[each for each in opened if each.is_saved_force],
        ready_made=[ReadyMadeBattle(key, battle.name, battle.about) for key, battle in READY_MADE.items()],
        scenarios=offers_at(reverse("scenario_editor")),
        csrf_token=get_token(request),
    )
    return show_open(request, page)


def _rename(request: HttpRequest, slug: str, name: str) -> None:
    link = access.admit(request, slug)
    if link is None:
        raise Refused("This browser has no working link to that game.")
    campaign = link.campaign
    order = RenameForce(force=saved_forces.FORCE, name=name) if campaign.is_saved_force else RenameCampaign(name=name)
    Visit(request, campaign, access.viewer_of(link), battle=None if campaign.ongoing else 1).give(order)


@require_POST
@open_page
def start_saved_force(request: HttpRequest) -> HttpResponse:
    choice, address = request.POST.get("game", ""), request.META["REMOTE_ADDR"]
    if choice not in NEW_GAMES:
        raise Refused("There is no such game to build a force for.")
    new = NEW_GAMES[choice]
    campaign = start_once(request, lambda: saved_forces.start_saved_force(new.game, address, new.rules), choice)
    return redirect("muster", campaign.slug, saved_forces.BATTLE)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    choice, address = request.POST.get("start", ""), request.META["REMOTE_ADDR"]
    if choice not in READY_MADE and choice not in NEW_GAMES:
        return refusal(request, "There is no such game to start.")
    try:
        campaign = start_once(request, lambda: _new_game(choice, address), choice)
    except Refused as error:
        return refusal(request, str(error), 429)
    return redirect("battle", campaign.slug, 1)


def _new_game(choice: str, address: str) -> Campaign:
    if choice in READY_MADE:
        return READY_MADE[choice].start(address)
    new = NEW_GAMES[choice]
    return start_game(new.game, new.name, address=address, rules=new.rules)
