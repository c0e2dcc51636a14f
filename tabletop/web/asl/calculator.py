"""The ASL calculator. It opens with no game; the first shot makes a log, and play goes on in that."""

from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec import Meta, Struct

from rules.asl import cases, situation
from rules.asl.aftermath import next_shots
from rules.asl.examples import EXAMPLES, Example
from rules.asl.fire_table import MEANINGS
from rules.asl.game import FIRER, SquadLeader
from rules.asl.hits import OUTCOME_NAMES, PATH_NAMES
from rules.asl.odds import shot_odds
from rules.asl.orders import AslShot
from rules.asl.shot import shots_in
from rules.asl.situation import Situation
from rules.asl.to_hit import to_hit_working
from rules.core.errors import Refused
from rules.core.orders.dice import ChooseDice
from tabletop.models import PendingOrder
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.play.story import Story
from tabletop.storage.history import of_order
from tabletop.web.checked_form import CheckedForm
from tabletop.web.fields import nested
from tabletop.web.guards import game_page, open_page
from tabletop.web.screens import go_to, render, show
from tabletop.web.visit import Visit

EARLIER_SHOTS = 5


class Thrown(Struct):
    """A To Hit roll made with real dice. With neither, the app rolls."""

    colored: Annotated[int, Meta(ge=1, le=6)] | None = None
    white: Annotated[int, Meta(ge=1, le=6)] | None = None


class Calculator:
    """What a request asks for: the situation from its address, and any dice that it posts."""

    def __init__(self, request: HttpRequest, default: Situation) -> None:
        fields, posted = nested(request.GET), nested(request.POST)
        self.example: Example | None = {str(n): e for n, e in EXAMPLES.items()}.get(request.GET.get("example", ""))
        if self.example or not fields:
            fields = msgspec.to_builtins(self.example.situation if self.example else default)
        self.form = CheckedForm(Situation, fields)
        self.shot = self.form.value
        self.form.errors = dict(cases.problems(self.shot)) | self.form.errors

        self.thrown = CheckedForm(Thrown, posted)
        blank = [name for name in Thrown.__struct_fields__ if name not in posted]
        if len(blank) == 1 and not self.thrown.errors:
            self.thrown.errors[blank[0]] = "Enter both dice, or neither."
        self.fires = "fire" in posted and not self.form.errors and not self.thrown.errors

    def fire(self, visit: Visit) -> None:
        faces = [face for face in msgspec.structs.astuple(self.thrown.value) if face]
        if faces and not visit.table.force(FIRER).real_dice:
            visit.give(ChooseDice(force=FIRER, real=True), key_suffix="dice")
        visit.give(AslShot(**msgspec.structs.asdict(self.shot)))
        if faces and isinstance(visit.outcome, PendingOrder):
            door.reply(visit.campaign, visit.viewer, visit.outcome.key, 0, "answer", faces)

    def context(self) -> dict[str, Any]:
        shot = self.shot
        return {
            "form": self.form,
            "thrown": self.thrown,
            "shot": shot,
            "example": self.example,
            "number": to_hit_working(shot),
            "drm": cases.drm_working(shot),
            "odds": None if self.form.errors else shot_odds(shot),
            "examples": EXAMPLES,
            "cases": cases,
            "choices": situation,
            "meanings": MEANINGS,
            "outcome_names": OUTCOME_NAMES,
            "path_names": PATH_NAMES,
            "shots_in": shots_in,
            "next_shots": next_shots,
        }


@require_http_methods(["GET", "HEAD", "POST"])
@open_page
def asl(request: HttpRequest) -> HttpResponse:
    calculator = Calculator(request, Situation())
    if not calculator.fires:
        return render(request, "asl/page.html", calculator.context())
    campaign = start_game(SquadLeader.key, "Ordnance shots", [("Firer", ())], address=request.META["REMOTE_ADDR"])
    access.grant(request, access.link_for(campaign, access.GM))
    visit = Visit(request, campaign, access.GM, battle=1)
    calculator.fire(visit)
    return go_to(request, visit.url("asl_log") + situation_query(calculator.shot))


@game_page
def asl_log(visit: Visit) -> HttpResponse:
    if visit.campaign.game != SquadLeader.key:
        raise Refused("This game is not a log of ASL shots.")
    stories = _recent_shots(visit)
    calculator = Calculator(visit.request, shots_in(stories[0].entries)[0].situation if stories else Situation())
    if calculator.fires:
        calculator.fire(visit)
        if calculator.example:
            return go_to(visit.request, visit.url("asl_log") + situation_query(calculator.shot))
        stories = _recent_shots(visit)
    return show(visit, "asl/page.html", stories=stories, firer=visit.table.force(FIRER), **calculator.context())


def _recent_shots(visit: Visit) -> list[Story]:
    fired = of_order(visit.actions, "asl_shot")
    return visit.stories(fired[: 1 + EARLIER_SHOTS])


def situation_query(shot: Situation) -> str:
    """The range is always named, since an empty address would mean the last shot's situation."""
    fields = {"range": shot.range} | msgspec.to_builtins(shot)
    fields["cases[]"] = fields.pop("cases", ())
    return "?" + urlencode({name: "true" if value is True else value for name, value in fields.items()}, doseq=True)


template_globals = [situation_query]
