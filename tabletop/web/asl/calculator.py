"""The ASL calculator. It opens with no game; the first shot makes a log, and play goes on in that."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from rules.asl.game import ASL, FIRER
from rules.asl.orders import AslShot
from rules.asl.shot import shots_in
from rules.asl.situation import Situation
from rules.core.errors import Refused
from rules.core.orders.dice import ChooseDice
from tabletop.models import PendingOrder
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.play.story import Story
from tabletop.storage.history import of_order
from tabletop.web.asl.entries import Entries, situation_query
from tabletop.web.asl.page import log_page_of, open_page_of
from tabletop.web.games import Tab
from tabletop.web.guards import game_page, open_page
from tabletop.web.pages import show, show_open
from tabletop.web.responses import go_to
from tabletop.web.starting import start_once
from tabletop.web.visit import Visit

EARLIER_SHOTS = 5


@require_http_methods(["GET", "HEAD", "POST"])
@open_page
def asl(request: HttpRequest) -> HttpResponse:
    entries = Entries(request, Situation())
    if not entries.fires:
        return show_open(request, open_page_of(entries))
    address = request.META["REMOTE_ADDR"]
    campaign = start_once(request, lambda: start_game(ASL.key, "Ordnance shots", [("Firer", ())], address=address))
    visit = Visit(request, campaign, access.GM, battle=1)
    _fire(visit, entries)
    return _go_to_the_log(visit, entries.shot)


@game_page
def asl_log(visit: Visit) -> HttpResponse:
    if visit.game is not ASL:
        raise Refused("This game is not a log of ASL shots.")
    stories = _recent_shots(visit)
    entries = Entries(visit.request, shots_in(stories[0].entries)[0].situation if stories else Situation())
    if entries.fires:
        _fire(visit, entries)
        if entries.example:
            return _go_to_the_log(visit, entries.shot)
        stories = _recent_shots(visit)
    return show(visit, log_page_of(visit, entries, stories), tab=Tab.SHOTS)


def _fire(visit: Visit, entries: Entries) -> None:
    faces = entries.thrown.value.faces
    if faces and not visit.table.force(FIRER).real_dice:
        visit.give(ChooseDice(force=FIRER, real=True), key_suffix="dice")
    visit.give(AslShot(**msgspec.structs.asdict(entries.shot)))
    if faces and isinstance(visit.outcome, PendingOrder):
        door.reply(visit.campaign, visit.viewer, visit.outcome.key, 0, "answer", faces)


def _go_to_the_log(visit: Visit, shot: Situation) -> HttpResponse:
    return go_to(visit.request, visit.url("asl_log") + situation_query(shot))


def _recent_shots(visit: Visit) -> list[Story]:
    fired = of_order(visit.actions, "asl_shot")
    return visit.stories(fired[: 1 + EARLIER_SHOTS])
