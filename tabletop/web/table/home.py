from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from rules.core.errors import Refused
from rules.registry import GAMES
from tabletop.play import access
from tabletop.play.new_game import start_game
from tabletop.play.ready_made import READY_MADE
from tabletop.web.screens import refusal, render

NEW_GAMES = {"classic": "Classic battle", "alpha-strike": "Alpha Strike battle"}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"campaigns": access.opened_campaigns(request), "games": GAMES, "ready_made": READY_MADE}
    return render(request, "table/home.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    choice, address = request.POST.get("start", ""), request.META["REMOTE_ADDR"]
    try:
        if choice in READY_MADE:
            campaign = READY_MADE[choice].start(address)
        elif choice in NEW_GAMES:
            campaign = start_game(choice, NEW_GAMES[choice], address=address)
        else:
            return refusal(request, "There is no such game to start.")
    except Refused as error:
        return refusal(request, str(error), 429)
    access.grant(request, access.link_for(campaign, access.GM))
    return redirect("battle", campaign.slug, 1)
