"""Every address, with every kind of link. A new view needs a line in `VIEWS`."""

import re
from itertools import product
from typing import NamedTuple

import pytest
from django.test import Client
from django.urls import reverse

from rules.core.orders.referee import AddNote, AreaDamage, RollFreeDice, SetHidden
from tabletop.catalog.starter import starter_designs
from tabletop.models import Campaign
from tabletop.play import access, door
from tabletop.storage import store
from tests.benchmarks.browser import every_route
from tests.factories import GameFactory, link_path

SEATS = {"gm": access.GM, "blue": access.player(1), "green": access.player(2), "spectator": access.SPECTATOR}
ANYONE = (*SEATS, "another game's gm", "no link")
ANY_LINK = tuple(SEATS)
PLAYERS = ("gm", "blue", "green")
BLUE_AND_GM = ("gm", "blue")
GM_ONLY = ("gm",)

GREEN_UNIT, HIDDEN_UNIT = 2, 3
EVERY_NUMBER = range(1, 8)  # of a unit or an action in `game_with_secrets`
SECRETS = ("Lurker", "Shadowpilot", "Minefield", "Dropship at dawn")


class View(NamedTuple):
    """Who is let in. `number` in its address is 1: a blue unit, or an open action. Its other parts are in `parts`."""

    admits: tuple[str, ...]
    game: str = "classic"
    query: str = ""
    parts: dict = {}


VIEWS = {
    "asl": View(ANYONE),
    "asl_log": View(ANY_LINK, "asl"),
    "asset_form": View(GM_ONLY),  # since this campaign has prices
    "conditions": View(ANY_LINK),
    "objective_form": View(GM_ONLY),
    "battle": View(ANY_LINK),
    "campaign": View(ANY_LINK),
    "card": View(ANY_LINK, "alpha-strike"),
    "card_attack": View(ANY_LINK, "alpha-strike"),
    "card_form": View(PLAYERS, "alpha-strike"),
    "card_odds": View(ANY_LINK, "alpha-strike", "target=2"),
    "card_points": View(ANY_LINK, "alpha-strike"),
    "cards": View(ANY_LINK, "alpha-strike"),
    "career": View(ANY_LINK, query="seat=unit:1"),
    "career_rules": View(ANY_LINK),
    "chronicle": View(ANY_LINK),
    "chronicle_file": View(GM_ONLY),
    "connected": View(GM_ONLY),
    "contract": View(ANY_LINK),
    "contract_rules": View(ANY_LINK),
    "dashboard": View(ANY_LINK),
    "delete": View(GM_ONLY),
    "display": View(ANY_LINK),
    "edit_scenario": View(GM_ONLY),
    "enter": View(ANY_LINK),
    "every_die": View(ANY_LINK),
    "export": View(GM_ONLY),
    "fire": View(ANY_LINK),
    "fire_odds": View(ANY_LINK, query="target=2"),
    "force": View(ANY_LINK),
    "force_list": View(ANY_LINK),
    "formations": View(ANY_LINK),
    "generate": View(ANY_LINK, query="faction=DC"),
    "health": View(ANYONE),
    "help": View(ANYONE),
    "home": View(ANYONE),
    "meaning": View(ANYONE, parts={"term": "gyro"}),
    "import": View(ANYONE),
    "join": View(ANYONE),
    "join_force": View(ANY_LINK),
    "lab": View(ANYONE),
    "lab_criticals": View(ANYONE),
    "lab_estimates": View(ANYONE, query="design=Locust+LCT-1V&target=Atlas+AS7-D&rules[]=standard"),
    "lab_tables": View(ANYONE),
    "lab_editions": View(ANYONE),
    "lab_under_fire": View(ANYONE, query="design=Locust+LCT-1V&attacker=Awesome+AWS-8Q"),
    "ledger": View(ANY_LINK),
    "log": View(ANY_LINK),
    "log_csv": View(ANY_LINK),
    "manifest": View(ANYONE),
    "miniatures": View(ANY_LINK),
    "modifiers": View(ANY_LINK),
    "mul": View(ANY_LINK),
    "muster": View(ANY_LINK),
    "new_battle": View(GM_ONLY),
    "move": View(ANY_LINK),
    "opponent": View(ANY_LINK),
    "automatic": View(ANY_LINK),
    "paper": View(GM_ONLY),
    "physical": View(ANY_LINK),
    "players": View(ANY_LINK),
    "pilot": View(ANY_LINK),
    "prices": View(ANY_LINK),
    "print": View(ANY_LINK),
    "refit": View(BLUE_AND_GM),
    "reinforce": View(PLAYERS),
    "report": View(ANY_LINK),
    "rules": View(ANY_LINK),
    "this_turn": View(ANY_LINK),
    "saved_force": View(ANY_LINK),
    "scenario": View(ANY_LINK),
    "scenario_editor": View(ANYONE),
    "settlement": View(BLUE_AND_GM),
    "share": View(ANY_LINK),
    "sheet": View(ANY_LINK),
    "sign": View(BLUE_AND_GM),
    "start": View(ANYONE),
    "start_saved_force": View(ANYONE),
    "stream": View(ANY_LINK),
    "strikes": View(ANY_LINK),
    "track": View(GM_ONLY),
    "under_fire": View(ANY_LINK),
    "units": View(ANY_LINK),
    "value": View(ANY_LINK),
}


class Pattern(NamedTuple):
    route: str
    name: str

    @property
    def parts(self):
        return re.findall(r"(\w+)>", self.route)


PATTERNS = [Pattern(route, name) for route, name in every_route().items()]
COVERED = [pattern for pattern in PATTERNS if pattern.name in VIEWS]
each_address = pytest.mark.parametrize("pattern", COVERED, ids=lambda pattern: pattern.route)


def three_designs(game):
    return list({design.chassis: design for design in starter_designs() if design.game == game}.values())[:3]


def game_with_secrets(game):
    """Green has a hidden unit, and the GM has rolled and written in secret."""
    designs = three_designs(game)
    campaign = GameFactory(game=game, blue=designs[:1], green=designs[1:])
    if designs:
        loaded = store.load(campaign, 1)
        lurker = loaded.table.units[HIDDEN_UNIT]
        lurker.name, lurker.pilot.name = "Lurker", "Shadowpilot"
        store.save(campaign, loaded)
    door.give(campaign, 1, AddNote(text="Rain"))
    door.give(campaign, 1, RollFreeDice(purpose="Minefield", secret=True))
    door.give(campaign, 1, AddNote(text="Dropship at dawn", secret=True))
    if designs:
        door.give(campaign, 1, SetHidden(unit=HIDDEN_UNIT, hidden=True))
        door.give(campaign, 1, AreaDamage(units=[HIDDEN_UNIT], points=1))
        door.give(campaign, 1, AreaDamage(units=[GREEN_UNIT, HIDDEN_UNIT], points=1))
    Campaign.objects.filter(id=campaign.id).update(ongoing=True)
    door.give(campaign, None, AddNote(text="Dropship at dawn", secret=True))
    return campaign


def client_of(campaign, seat):
    client = Client()
    if seat != "no link":
        client.get(link_path(campaign, SEATS[seat]) if seat in SEATS else link_path(GameFactory()))
    return client


def address_of(pattern, campaign, number=1):
    spectators_key = access.link_for(campaign, access.SPECTATOR).key
    known = {"slug": campaign.slug, "battle": 1, "number": number, "key": spectators_key, **VIEWS[pattern.name].parts}
    return reverse(pattern.name, kwargs={part: known[part] for part in pattern.parts})


def everything_in(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return f"{response.headers} {body.decode(errors='replace')}"


def test_every_view_is_covered():
    assert {pattern.name for pattern in PATTERNS} ^ set(VIEWS) == set()


@each_address
def test_an_address_lets_in_only_the_links_that_it_should(pattern):
    view = VIEWS[pattern.name]
    campaign = game_with_secrets(view.game)
    number = 1
    if pattern.name == "every_die" and "battle" not in pattern.parts:
        number = door.give(campaign, None, AddNote(text="Between battles")).number
    address = f"{address_of(pattern, campaign, number)}?{view.query}"
    answers = {seat: client_of(campaign, seat).get(address).status_code for seat in ANYONE}
    assert {seat: status for seat, status in answers.items() if status not in (200, 302, 403, 405, 422)} == {}
    assert tuple(seat for seat, status in answers.items() if status not in (403, 422)) == view.admits


@each_address
def test_only_the_gms_link_can_post_the_gms_orders_to_an_address(pattern):
    campaign = game_with_secrets(VIEWS[pattern.name].game)
    address, version = address_of(pattern, campaign), campaign.version
    for seat in ANYONE[1:]:
        response = client_of(campaign, seat).post(address, {"order": "add_note", "text": "Forged"})
        assert response.status_code == 403 or "slug" not in pattern.parts, seat
    assert Campaign.objects.get(id=campaign.id).version == version


@each_address
def test_no_secret_and_no_stronger_link_reaches_a_player_or_a_spectator(pattern):
    view = VIEWS[pattern.name]
    campaign = game_with_secrets(view.game)
    numbers = EVERY_NUMBER if "number" in pattern.parts else (1,)
    queries = {view.query, f"unit={HIDDEN_UNIT}", f"target={HIDDEN_UNIT}"} if view.admits != ANYONE else {view.query}
    shows_the_catalogue = pattern.name in ("muster", "generate") or view.admits == ANYONE
    chassis = [] if shows_the_catalogue else [design.chassis for design in three_designs(view.game)[2:]]
    for seat in "blue", "green", "spectator":
        client = client_of(campaign, seat)
        stronger = [access.link_for(campaign, SEATS[other]).key for other in PLAYERS if other != seat]
        for number, query in product(numbers, queries):
            response = client.get(f"{address_of(pattern, campaign, number)}?{query}", headers={"Tabletop-Heard": "0"})
            sent = everything_in(response)
            assert [secret for secret in (*SECRETS, *chassis, *stronger) if secret in sent] == [], (seat, number, query)


def test_the_gm_does_see_the_secrets():
    campaign = game_with_secrets("classic")
    dashboard = client_of(campaign, "gm").get(reverse("dashboard", args=(campaign.slug, 1))).text
    assert all(secret in dashboard for secret in SECRETS)
