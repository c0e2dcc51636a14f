"""Generating a force from its page. The birds cost 10, 20, 30 and 40 PV, from light to assault."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from rules.core.formations.groups import formations_of
from rules.registry import GAMES
from tabletop.catalog.designs import Catalog
from tabletop.models import Campaign
from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path
from tests.generator.test_forces import birds  # noqa: F401
from tests.web.test_muster import page_of, units_of

pytestmark = pytest.mark.usefixtures("db", "birds", "same_draws")


@pytest.fixture
def same_draws(monkeypatch):
    monkeypatch.setattr("tabletop.web.muster.draft.seed_for", lambda slug, force, roll: 100 * force + roll)


@pytest.fixture
def game():
    return GameFactory(game="alpha-strike")


class Draft:
    def __init__(self, client, game, **wish):
        self.client = client
        self.address = battle_path(game, f"generate/?{urlencode({'faction': 'DC', 'budget': 100} | wish, doseq=True)}")
        self.page = client.get(self.address).text
        self.tokens = [unescape(token) for token in re.findall(r'name="keep\[\]" value="([^"]+)"', self.page)]

    def take(self, **more):
        form = self.page[self.page.index('id="take"') :]
        fields = {name: unescape(value) for name, value in re.findall(r'name="([^"]+)" value="([^"]*)"', form)}
        return self.client.post(self.address, fields | more)


def table_of(game):
    game.refresh_from_db()
    return store.load(game, 1).table


def add(client, game, *names, query=""):
    for name in names:
        client.post(page_of(game, query), {"add": Catalog(game.game).index.named(f"{name} A").key})


def test_what_is_taken_is_what_was_shown_and_one_undo_takes_it_all_back(game, client_for):
    gm = client_for(game)
    draft = Draft(gm, game)
    assert draft.take(key="once")["HX-Redirect"].endswith("muster/?force=2")
    assert draft.take(key="once").status_code == 200
    table, units = table_of(game), units_of(game)
    assert [f"{unit.pilot.name}|{unit.pilot.callsign}" for unit in units] == [t.split("|", 3)[3] for t in draft.tokens]
    assert (sum(unit.points for unit in units), {unit.group for unit in units}) == (100, {"Lance 1"})
    assert (table.forces[1].name, table.battle.points_limit) == ("Draconis Combine", 100)
    gm.post(page_of(game), {"action": game.actions.latest("number").number, "undone": True})
    table = table_of(game)
    assert (len(table.units), table.forces[1].name, table.battle.points_limit) == (0, "Blue force", None)


def test_a_second_phone_cannot_fill_the_same_force_again(game, client_for):
    first, second = Draft(client_for(game), game), Draft(client_for(game, access.player(1)), game)
    first.take()
    assert "has changed since" in second.take().text
    assert sum(unit.points for unit in units_of(game)) == 100


def test_a_reroll_keeps_the_ticked_units_with_their_pilots(game, client_for):
    gm = client_for(game)
    first = Draft(gm, game, units=4)
    assert Draft(gm, game, units=4).tokens == first.tokens
    again = Draft(gm, game, units=4, roll=1, **{"keep[]": first.tokens[1:3]})
    assert again.tokens[:2] == first.tokens[1:3]
    assert len(again.tokens) == 4
    assert "100 of 100 PV" in again.page


def test_the_rest_of_a_force_is_filled_and_joins_it_in_a_formation_of_the_type(game, client_for):
    gm = client_for(game)
    add(gm, game, "Heron")
    Draft(gm, game, budget=80, units=4, formation="order-lance").take()
    [lance] = formations_of(units_of(game))
    assert [unit.design.chassis for unit in lance.units] == ["Heron"] * 4
    assert (lance.kind, lance.shortfalls(GAMES[game.game])) == ("Order Lance", ())


def test_a_formation_that_cannot_be_had_at_the_budget_says_what_it_lacks(game, client_for):
    page = Draft(client_for(game), game, budget=90, units=4, formation="order-lance").page
    assert "No Order Lance was found at 90 PV" in page
    assert "One was found at 80 PV" in page
    assert "takes only units of one chassis" in page


def test_the_other_side_is_matched_as_far_as_it_can_be_seen(game, client_for):
    gm = client_for(game)
    add(gm, game, "Condor", "Stork", query="force=2")
    add(gm, game, "Heron", query="force=2&hidden=true")
    assert "Match Green force: 90 PV" in Draft(gm, game).page
    page = Draft(client_for(game, access.player(1)), game, budget="").page
    assert "Match Green force: 70 PV" in page
    assert "70 of 70 PV" in page


def test_a_budget_that_cannot_be_met_says_why_and_offers_the_nearest(game, client_for):
    page = Draft(client_for(game), game, budget=500, units=2, skill="regular").page
    assert "the dearest such force of 2 costs 80 PV" in page
    assert "Use 80 PV" in page
    assert 'id="take"' not in page


def test_a_hidden_force_changes_nothing_that_a_player_sees(game, client_for):
    blue = client_for(game, access.player(1))

    def seen():
        return re.search(r"<main.*</main>", blue.get(page_of(game)).text, re.DOTALL)[0]

    before = seen()
    Draft(client_for(game), game, force=2, hidden="true").take()
    assert {unit.hidden for unit in units_of(game)} == {True}
    assert seen() == before


def test_a_player_can_generate_a_force_that_only_their_side_sees(game, client_for):
    draft = Draft(client_for(game, access.player(1)), game, hidden="true")
    assert 'name="hidden" value="true" checked' in draft.page
    draft.take()
    assert {(unit.hidden, unit.known_to_team) for unit in units_of(game)} == {(True, True)}


def test_a_player_generates_only_their_own_force_sets_no_budget_and_gets_nothing_free(game, client_for):
    blue = client_for(game, access.player(1))
    draft = Draft(blue, game, force=2)
    Campaign.objects.update(ongoing=True)
    draft.take()
    assert units_of(game) == []
    Campaign.objects.update(ongoing=False)
    draft.take()
    assert ({unit.force for unit in units_of(game)}, table_of(game).battle.points_limit) == ({1}, None)


def test_no_more_of_a_chassis_is_drawn_than_there_are_miniatures(game, client_for):
    gm = client_for(game)
    gm.post(battle_path(game, "miniatures/"), {"miniatures": "Wren\n2 Heron\nCondor"})
    for roll in range(5):
        tokens = Draft(gm, game, budget=90, owned="true", skill="regular", roll=roll).tokens
        assert sorted(token.split("|")[0] for token in tokens) == [
            f"card:{n} a" for n in ["condor", "heron", "heron", "wren"]
        ]
    page = Draft(gm, game, budget=120, owned="true", skill="regular").page
    assert 'id="take"' not in page


@pytest.mark.parametrize(
    "wish", [{"year": 1}, {"formation": "x"}, {"keep[]": "x|y"}, {"types[]": "x"}, {"rating": "Z"}]
)
def test_an_odd_wish_still_shows_the_form(game, client_for, wish):
    assert 'id="wish"' in Draft(client_for(game), game, **wish).page
