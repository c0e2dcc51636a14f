"""The home page: games to carry on with, and games to start."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.game import CLASSIC
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.registry import GAMES
from tabletop.models import Campaign
from tabletop.play import access
from tabletop.play.new_game import start_game
from tabletop.play.ready_made import READY_MADE
from tabletop.web.fragments import ViewModel
from tabletop.web.pages import Page, show_open
from tabletop.web.responses import refusal
from tabletop.web.starting import start_once


class NewGame(NamedTuple):
    game: str
    name: str
    rules: Ruleset = Ruleset()


NEW_GAMES = {  # by the value of the button that starts it
    "core-2026": NewGame(CLASSIC.key, "Classic battle", Ruleset(classic="core-2026")),
    CLASSIC.key: NewGame(CLASSIC.key, "Classic battle"),
    ALPHA_STRIKE.key: NewGame(ALPHA_STRIKE.key, "Alpha Strike battle"),
}


class OpenedGame(ViewModel):
    name: str
    game: str
    begun: str
    url: str


class ReadyMadeBattle(ViewModel):
    key: str
    name: str
    about: str


class HomePage(Page):
    template = "table/home.html"

    opened: list[OpenedGame]
    ready_made: list[ReadyMadeBattle]
    csrf_token: str


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    page = HomePage(
        title="",
        opened=[_opened_game(campaign) for campaign in access.opened_campaigns(request)],
        ready_made=[ReadyMadeBattle(key, battle.name, battle.about) for key, battle in READY_MADE.items()],
        csrf_token=get_token(request),
    )
    return show_open(request, page)


def _opened_game(campaign: Campaign) -> OpenedGame:
    begun = f"{campaign.created.day} {campaign.created:%b %Y}"
    return OpenedGame(campaign.name, GAMES[campaign.game].name, begun, reverse("enter", args=(campaign.slug,)))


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
