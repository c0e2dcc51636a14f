"""Pilot abilities and Edge through the door and the pages: who is asked, undo, and where they are shown."""

import pytest

from rules.core.dice import Dice
from rules.core.log import SET_ASIDE
from tabletop.models import Action, PendingOrder
from tabletop.play import access, door
from tabletop.play.undo import set_undone
from tests.factories import GameFactory, battle_path
from tests.fuzz.games import check_it_exports
from tests.played import after_a_battle, give, table_of
from tests.rules.alpha_strike.tables import card
from tests.web.test_waiting_dice import (
    ATLAS,
    BLUE,
    CENTRE,
    GM,
    GREEN,
    LASER,
    MARAUDER,
    WHOLE_CENTRE,
    answer,
    centre,
    fire,
    real_dice_duel,
    throw,
)

TAKE, KEEP = 1, 2


@pytest.fixture
def game():
    return real_dice_duel()


@pytest.fixture
def lucky(game):
    give(game, "add_ability", 1, BLUE, unit=ATLAS, ability="lucky 2")
    return game


@pytest.fixture
def app_rolls_ones(monkeypatch):
    def throw_ones(self, roll):
        roll.faces, roll.total = (1,) * roll.count, roll.count

    monkeypatch.setattr(Dice, "throw", throw_ones)


def spent(game, unit=ATLAS):
    return table_of(game, 1).units[unit].uses.spent


def text_of(client, path):
    return client.get(path).getvalue().decode()


def test_a_lucky_reroll_with_real_dice_is_logged_undone_and_exported(lucky, client_for):
    offer = throw(lucky, fire(lucky), 3)
    assert offer.options == ["Use Lucky to roll again (2 left)", "Keep it"]
    action = throw(lucky, offer, TAKE, 9, CENTRE)
    assert (centre(lucky), spent(lucky)) == (WHOLE_CENTRE - 5, {"lucky": 1})
    thrown = [(roll.kind, roll.total) for roll in action.rolls.order_by("id")]
    assert thrown == [(SET_ASIDE, 3), ("to_hit", 9), ("location", CENTRE)]
    assert "uses Lucky to roll again after a miss (1 left)" in text_of(client_for(lucky), battle_path(lucky, "log/"))
    check_it_exports(lucky)
    set_undone(lucky, BLUE, action.number, True)
    assert (centre(lucky), spent(lucky)) == (WHOLE_CENTRE, {})


def test_the_reply_to_an_offer_can_be_taken_back_until_the_second_roll_is_in(lucky):
    offer = answer(lucky, throw(lucky, fire(lucky), 3, TAKE), "back", viewer=BLUE)
    assert isinstance(throw(lucky, offer, KEEP), Action)
    assert spent(lucky) == {}


def test_each_miss_of_a_handful_is_offered_and_the_hits_keep_their_dice(lucky):
    pending = throw(lucky, fire(lucky, [LASER] * 3), 3, 9, 2)
    action = throw(lucky, pending, KEEP, CENTRE, TAKE, 8, CENTRE)
    assert [roll.total for roll in action.rolls.filter(kind="to_hit").order_by("id")] == [3, 9, 8]
    assert centre(lucky) == WHOLE_CENTRE - 10


def test_a_token_is_spent_once_however_often_the_order_is_run_again(game):
    give(game, "set_edge", 1, BLUE, unit=ATLAS, tokens=2)
    pending = fire(game)
    assert not pending.question.verdict  # its total matters
    throw(game, pending, 3, TAKE, CENTRE)
    assert (centre(game), spent(game)) == (WHOLE_CENTRE - 5, {"edge_tokens": 1})


def test_the_defender_decides_and_the_attacker_throws(game, client_for):
    give(game, "set_edge", 1, GREEN, unit=MARAUDER, tokens=1)
    offer = throw(game, fire(game), 9, 2, 12)  # a hit, through the armour, for three critical hits
    blue, green, gm = (text_of(client_for(game, who), battle_path(game, "table/")) for who in (BLUE, GREEN, GM))
    assert "Use an Edge token to roll again (1 left)" in green
    assert "Use an Edge token" in gm
    assert "Waiting for Green force to decide." in blue
    assert "Use an Edge token" not in blue
    with pytest.raises(door.Forbidden):
        throw(game, offer, KEEP, viewer=BLUE)
    again = throw(game, offer, TAKE, viewer=GREEN)
    assert isinstance(throw(game, again, 7, viewer=BLUE), Action)
    assert spent(game, MARAUDER) == {"edge_tokens": 1}


def test_edge_on_a_trigger_asks_only_for_the_second_throw(game):
    give(game, "set_edge", 1, GREEN, unit=MARAUDER, points=1, triggers=["edge_when_headhit"])
    again = throw(game, fire(game), 9, 12)
    assert again.question.purpose == "hit location, again with Edge"
    throw(game, again, CENTRE)
    assert (centre(game), spent(game, MARAUDER)) == (WHOLE_CENTRE - 5, {"edge": 1})


def test_with_the_apps_dice_only_a_pilot_with_something_to_spend_is_asked(game, app_rolls_ones):
    give(game, "choose_dice", 1, force=1, real=False)
    assert isinstance(fire(game), Action)
    give(game, "add_ability", 1, unit=ATLAS, ability="lucky 1")
    offer = fire(game, [LASER, LASER])
    assert "needing 4: rolled 2, a miss" in offer.question.purpose
    assert isinstance(throw(game, offer, TAKE), Action)  # with no use left for the second laser


def test_a_player_can_stop_the_asking_and_a_miss_that_is_cancelled_stays_in_the_log(lucky, app_rolls_ones):
    give(lucky, "choose_dice", 1, force=1, real=False)
    notice = answer(lucky, fire(lucky), "cancel", viewer=BLUE)
    assert "to hit [1 1]" in notice.events_json
    assert isinstance(answer(lucky, fire(lucky, [LASER] * 3), "roll_rest", viewer=BLUE), Action)
    assert spent(lucky) == {}


def test_leaving_the_dice_to_the_app_does_not_give_up_the_offers(lucky, app_rolls_ones):
    assert answer(lucky, fire(lucky), "roll_rest", viewer=BLUE).options[-1] == "Keep it"


def test_ending_the_phase_declines_an_offer_that_is_left_open(lucky):
    throw(lucky, fire(lucky), 3)
    answer(lucky, give(lucky, "end_phase", 1), "roll_rest")
    assert not PendingOrder.objects.exists()
    assert spent(lucky) == {}


@pytest.mark.parametrize("key", ["classic", "alpha-strike"])
def test_they_are_picked_from_a_list_and_named_on_the_sheet_the_roster_and_paper(key, client_for):
    game = real_dice_duel(key)
    client, picker = client_for(game, BLUE), battle_path(game, "pilots/1/")
    client.post(picker, {"order": "add_ability", "unit": 1, "ability": "sniper"})
    page = client.post(picker, {"order": "set_edge", "unit": 1, "tokens": 2}).content.decode()
    assert "1 of 1 abilities, 3 of 2 points" in page
    assert "usually has at most 1 ability" in page
    sheet = "sheets/1/" if key == "classic" else "cards/1/"
    for path in sheet, "muster/", "print/":
        page = text_of(client, battle_path(game, path))
        assert "Sniper" in page, path
        assert "Edge tokens" in page, path
    assert "mark_uses" in text_of(client, battle_path(game, sheet))
    enemy = client_for(game, GREEN)
    assert "mark_uses" not in text_of(enemy, battle_path(game, sheet))
    assert "add_ability" not in text_of(enemy, picker)


def test_the_odds_say_what_they_make_of_second_chances(lucky, client_for):
    give(lucky, "set_edge", 1, unit=MARAUDER, points=1, triggers=["headhit"])
    odds = text_of(client_for(lucky), battle_path(lucky, "fire/1/odds/?target=2&situation.range=3"))
    assert "The target’s Edge is counted. Before any use of Lucky." in odds


def test_where_skill_has_a_price_only_the_gm_grants_them_and_they_go_with_the_pilot():
    campaign, blue = after_a_battle(), access.player(1)
    give(campaign, "charge_prices", charged=True)
    for order, fields in (
        ("add_ability", {"ability": "hopper"}),
        ("set_pilot", {"abilities": ["sniper"]}),
        ("set_edge", {"points": 1}),
    ):
        with pytest.raises(door.Forbidden):
            give(campaign, order, None, blue, unit=2, **fields)
        give(campaign, order, unit=2, **fields)
    give(campaign, "set_edge", None, blue, unit=2, triggers=["ko"])
    give(campaign, "seat_pilot", None, blue, unit=3, seat="unit:2")
    pilot = table_of(campaign).units[3].pilot
    assert (pilot.abilities, pilot.edge, pilot.edge_triggers) == (["sniper"], 1, ["ko"])
    check_it_exports(campaign)


def test_a_two_handed_blow_is_on_the_form(game, client_for):
    give(game, "add_ability", 1, unit=ATLAS, ability="zweihander")
    page = text_of(client_for(game, BLUE), battle_path(game, "physical/1/?target=2"))
    assert "two-handed-punch" in page
    assert "Zweihander’s two-handed punch" in page


def test_an_oblique_attacker_is_offered_fire_with_no_spotter(client_for):
    game = GameFactory(game="alpha-strike", blue=[card("IF1"), card()], green=[card()])
    give(game, "add_ability", 1, unit=1, ability="oblique_attacker")
    form = battle_path(game, "cards/1/attack/?target=3&weapon=IF")
    assert "Oblique Attacker −1" in text_of(client_for(game, BLUE), form)
    assert "Oblique Attacker +2" in text_of(client_for(game, BLUE), f"{form}&spotter=0")


def test_a_tactical_genius_is_asked_as_the_initiative_is_rolled(game):
    give(game, "add_ability", 1, unit=MARAUDER, ability="tactical_genius")
    give(game, "choose_dice", 1, force=2, real=True)
    while table_of(game, 1).battle.phase != "Initiative":
        give(game, "end_phase", 1)
    offer = throw(game, give(game, "end_phase", 1), 8, 5, viewer=GM)
    throw(game, offer, TAKE, 9, viewer=GREEN)
    assert table_of(game, 1).battle.initiative == [1, 2]


def test_an_area_attack_asks_and_reminds(client_for):
    game = GameFactory(game="alpha-strike", blue=[card()], green=[card()])
    give(game, "add_ability", 1, unit=1, ability="antagonizer")
    give(game, "set_command_ability", 1, force=1, ability="combined_fire")
    form = battle_path(game, "cards/1/attack/?way=area")
    page = text_of(client_for(game, BLUE), form)
    assert "Combined Fire: Its whole formation" in page
    assert "Antagonizer: In place of attacking" in page
    assert "Combined Fire −1" not in page
    assert "Combined Fire −1" in text_of(client_for(game, BLUE), f"{form}&told[]=combined_fire")


def test_a_natural_gunner_with_real_dice_gives_the_best_two_and_is_asked_for_no_third(game):
    give(game, "add_ability", 1, unit=ATLAS, ability="aptitude_gunnery")
    asked = fire(game)
    assert asked.question.purpose.endswith("to hit, best two of three")
    throw(game, asked, 9, CENTRE)
    assert centre(game) == WHOLE_CENTRE - 5
    check_it_exports(game)


def test_the_apps_third_die_is_stored_and_exported(game, app_rolls_ones):
    give(game, "add_ability", 1, unit=ATLAS, ability="aptitude_gunnery")
    give(game, "choose_dice", 1, force=1, real=False)
    assert [roll.kind for roll in fire(game).rolls.order_by("id")] == ["to_hit", "aptitude"]
    check_it_exports(game)


def test_a_natural_gunners_rolls_are_still_asked_for_by_the_handful(game):
    give(game, "add_ability", 1, unit=ATLAS, ability="aptitude_gunnery")
    weapons = [{"name": "Medium Laser", "count": 2}]
    asked = give(game, "fire", 1, BLUE, unit=ATLAS, target=MARAUDER, weapons=weapons, situation={"range": 3})
    assert [cell.roll.kind for cell in asked.handful.cells] == ["to_hit", "to_hit"]
