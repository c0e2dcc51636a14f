import pytest

from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path


@pytest.fixture
def game():
    return GameFactory()


def battle_of(game):
    game.refresh_from_db()
    return store.load(game, 1, with_hidden=True).table.battle


def post(client, game, order, **fields):
    return client.post(battle_path(game, "rules/"), {"order": order, **fields})


def test_rules_chosen_one_at_a_time_combine_and_their_ruling_is_shown(client_for, game):
    gm = client_for(game)
    post(gm, game, "set_rules", **{"rules.cluster": "big-red-die"})
    post(gm, game, "set_rules", **{"rules.criticals": "d20", "rules.critical_die": "10"})
    page = post(gm, game, "set_rules", **{"rules.weapon_grouping": "true"}).text
    rules = battle_of(game).rules
    assert (rules.cluster, rules.criticals, rules.critical_die, rules.weapon_grouping) == (
        "big-red-die",
        "d20",
        10,
        True,
    )
    assert "Each linked weapon is one white die." in page
    assert "LRichardson" in page


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [("cluster", "box-of-death", "box-of-death"), ("critical_die", "8", "8"), ("sprinting", "true", "sprinting")],
)
def test_a_rule_that_does_not_exist_is_refused_by_name(client_for, game, field, value, told):
    response = post(client_for(game), game, "set_rules", **{f"rules.{field}": value})
    assert response.status_code == 422
    assert told in response.text


def test_a_weapon_modifier_takes_any_spelling_and_zero_removes_it(client_for, game):
    gm = client_for(game)
    post(gm, game, "set_critical_modifier", weapon="autocannon/20", modifier="2")
    assert battle_of(game).rules.critical_modifiers == {"AC/20": 2}
    post(gm, game, "set_critical_modifier", weapon="AC/20")
    assert battle_of(game).rules.critical_modifiers == {}
    assert "no weapon called" in post(gm, game, "set_critical_modifier", weapon="Pea shooter", modifier="1").text


def test_phases_can_be_switched_off(client_for, game):
    post(client_for(game), game, "set_phases", phased="false")
    assert not battle_of(game).phased


@pytest.mark.parametrize("viewer", [access.player(1), access.SPECTATOR])
def test_others_see_only_what_is_in_force_and_cannot_change_it(client_for, game, viewer):
    post(client_for(game), game, "set_rules", **{"rules.cluster": "fairer"})
    client = client_for(game, viewer)
    page = client.get(battle_path(game, "rules/")).text
    assert "Fairer cluster table" in page
    assert "Big Red Die" not in page
    assert "set_rules" not in page
    assert post(client, game, "set_rules", **{"rules.cluster": "fixed"}).status_code == 403


def test_an_alpha_strike_battle_offers_its_own_rules(client_for):
    game = GameFactory(game="alpha-strike")
    page = post(client_for(game), game, "set_rules", **{"rules.alpha_strike": "first-edition"}).text
    assert battle_of(game).rules.alpha_strike == "first-edition"
    assert "Variable damage" in page
    assert "Glancing Blow" not in page
