"""The app calls each go and moves play on, with no GM at the table."""

import re

import pytest

from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.registry import read_order
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.play.undo import correct_last_roll, set_undone
from tabletop.storage.history import pending_orders
from tests.factories import battle_path
from tests.fuzz.devices import Device, element
from tests.played import give, table_of

BLUE, GREEN = access.player(1), access.player(2)
PPC = {"weapons": [{"name": "PPC"}], "situation": {"range": 6}, "target_number": 12}


def game(blue=1, green=1, system="classic", phase=Phase.MOVEMENT, **battle):
    """Blue lost the initiative."""
    design = starter("Panther PNT-9R", system)
    sides = [("Blue", [design] * blue), ("Green", [design] * green)]
    return start_game(system, "Trial", sides, phase=phase, initiative=[1, 2], **battle)


def clock(campaign):
    battle = table_of(campaign, 1).battle
    return battle.turn, battle.phase


def move(campaign, viewer, unit):
    return give(campaign, "move", 1, viewer, unit=unit, mode="walked" if campaign.game == "classic" else "ground")


def device(campaign, viewer, page="log/"):
    return Device(campaign, viewer).open(battle_path(campaign, page))


def call(phone):
    phone.catch_up()
    assert phone.page == phone.fresh_page()
    return " ".join(re.sub("<[^>]*>", "", element(phone.page, "call")).split())


def offers_undo(campaign, viewer, action):
    return ">Undo<" in element(device(campaign, viewer).page, f"action-{action.number}")


def last_action(campaign):
    return campaign.actions.latest("number")


@pytest.mark.parametrize(("system", "page"), [("classic", "sheets/1/"), ("alpha-strike", "cards/1/")])
def test_every_page_says_whose_go_it_is_and_with_how_many(system, page):
    campaign = game(4, 2, system)
    blue, green = device(campaign, BLUE, page), device(campaign, GREEN, "rules/")
    assert (call(blue), call(green)) == ("Turn 1 · Your go to move 2", "Turn 1 · Blue to move 2")
    move(campaign, BLUE, 2)
    assert (call(blue), call(green)) == ("Turn 1 · Your go to move 1", "Turn 1 · Blue to move 1")
    move(campaign, BLUE, 3)
    assert (call(blue), call(green)) == ("Turn 1 · Green to move 1", "Turn 1 · Your go to move 1")


@pytest.mark.parametrize("system", ["classic", "alpha-strike"])
def test_a_turn_goes_round_with_no_gm(system):
    campaign = game(system=system)
    move(campaign, BLUE, 1)
    assert clock(campaign) == (1, Phase.MOVEMENT)
    move(campaign, GREEN, 2)
    assert clock(campaign) == (1, table_of(campaign, 1).game.attack_phase)
    give(campaign, "hold_fire", 1, BLUE, unit=1)
    give(campaign, "hold_fire", 1, GREEN, unit=2)
    if system == "classic":  # no range was told, so they may be adjacent
        assert call(device(campaign, BLUE)) == "Turn 1 · Anyone in reach?"
        give(campaign, "done", 1, BLUE, force=1)
        assert call(device(campaign, BLUE)) == "Turn 1 · Waiting for Green"
        give(campaign, "done", 1, GREEN, force=2)
    assert clock(campaign) == (2, Phase.MOVEMENT)
    assert sorted(table_of(campaign, 1).battle.initiative) == [1, 2]


def test_a_new_game_begins_when_all_are_ready():
    campaign = game(phase=Phase.INITIATIVE)
    give(campaign, "done", 1, BLUE, force=1)
    assert clock(campaign) == (1, Phase.INITIATIVE)
    assert ">Ready<" in element(device(campaign, GREEN).page, "done")
    give(campaign, "done", 1, GREEN, force=2)
    assert clock(campaign) == (1, Phase.MOVEMENT)


def test_nobody_can_say_that_an_enemy_is_done():
    with pytest.raises(door.Forbidden):
        give(game(), "done", 1, BLUE, force=2)


def test_a_gm_who_keeps_the_phases_ends_only_those_in_which_something_can_happen():
    campaign = game(phase=Phase.WEAPON_ATTACK, pace=Pace.GM)
    give(campaign, "fire", 1, BLUE, unit=1, target=2, **PPC)
    give(campaign, "hold_fire", 1, GREEN, unit=2)
    assert call(device(campaign, access.GM)) == "Turn 1 · All are done"
    give(campaign, "end_phase", 1)
    assert clock(campaign) == (2, Phase.MOVEMENT)


def test_two_phones_that_finish_at_once_end_one_phase():
    campaign = game()
    move(campaign, BLUE, 1)
    move(campaign, GREEN, 2)
    with pytest.raises(Refused, match="already moved on"):
        give(campaign, "done", 1, BLUE, force=1, turn=1, phase="Movement")
    assert table_of(campaign, 1).battle.done == {}


def test_a_move_can_be_corrected_by_a_tap_that_was_on_its_way_as_the_phase_ended():
    campaign = game()
    move(campaign, BLUE, 1)
    move(campaign, GREEN, 2)
    correction = read_order({"order": "move", "unit": 2, "mode": "ran", "hexes": 5}, "classic")
    door.give(campaign, 1, correction, GREEN, seen="turn=1;phase=Movement")
    assert table_of(campaign, 1).units[2].movement.hexes == 5


@pytest.mark.parametrize("viewer", [BLUE, GREEN])
def test_undoing_ones_last_attack_takes_back_the_turn_that_ended_by_itself(viewer):
    campaign = game(phase=Phase.WEAPON_ATTACK)
    attacks = {
        BLUE: give(campaign, "fire", 1, BLUE, unit=1, target=2, **PPC),
        GREEN: give(campaign, "fire", 1, GREEN, unit=2, target=1, **PPC),
    }
    assert clock(campaign) == (2, Phase.MOVEMENT)
    assert offers_undo(campaign, viewer, attacks[viewer])
    set_undone(campaign, viewer, attacks[viewer].number, True)
    table = table_of(campaign, 1)
    assert clock(campaign) == (1, Phase.WEAPON_ATTACK)
    assert [unit.force for unit in table.game.yet_to_act(table)] == [viewer.force]


def test_any_player_can_take_an_ending_back_and_then_set_play_going_again():
    campaign = game()
    move(campaign, BLUE, 1)
    move(campaign, GREEN, 2)
    ending = last_action(campaign)
    assert offers_undo(campaign, BLUE, ending)
    assert not offers_undo(campaign, access.SPECTATOR, ending)
    set_undone(campaign, BLUE, ending.number, True)
    give(campaign, "mark", 1, BLUE, unit=1, heat=3)
    assert clock(campaign) == (1, Phase.MOVEMENT)
    assert ">Go on<" in element(device(campaign, GREEN).page, "done")
    give(campaign, "done", 1, GREEN, force=2)
    assert clock(campaign) == (1, Phase.WEAPON_ATTACK)


def test_an_ending_stands_once_the_next_phase_has_been_played_in():
    campaign = game(2, 1)
    for viewer, unit in (BLUE, 1), (BLUE, 2), (GREEN, 3):
        move(campaign, viewer, unit)
    ending = last_action(campaign)
    give(campaign, "hold_fire", 1, BLUE, unit=1)
    assert not offers_undo(campaign, GREEN, ending)
    with pytest.raises(Refused, match="holds its fire"):
        set_undone(campaign, GREEN, ending.number, True)


def enter(campaign, viewer, total):
    [pending] = pending_orders(campaign, 1)
    return door.reply(campaign, viewer, pending.key, pending.step, "answer", [total])


def with_real_dice():
    campaign = game(phase=Phase.WEAPON_ATTACK)
    give(campaign, "choose_dice", 1, BLUE, force=1, real=True)
    give(campaign, "fire", 1, BLUE, unit=1, target=2, **PPC)
    give(campaign, "done", 1, BLUE, force=1)
    give(campaign, "hold_fire", 1, GREEN, unit=2)
    return campaign


def test_a_phase_waits_for_dice_and_then_asks_for_real_initiative():
    campaign = with_real_dice()
    assert clock(campaign) == (1, Phase.WEAPON_ATTACK)
    enter(campaign, BLUE, 5)
    assert pending_orders(campaign, 1)[0].question.purpose == "initiative for Blue"
    assert "Initiative for Blue" in device(campaign, BLUE).page
    while pending_orders(campaign, 1):  # a tie is thrown again
        enter(campaign, BLUE, 12)
    assert clock(campaign) == (2, Phase.MOVEMENT)


@pytest.mark.parametrize("initiative_is_in", [False, True])
def test_a_misread_die_can_be_corrected_though_it_ended_the_phase(initiative_is_in):
    campaign = with_real_dice()
    attack = enter(campaign, BLUE, 5)
    while initiative_is_in and pending_orders(campaign, 1):
        enter(campaign, BLUE, 12)
    assert "Correct" in element(device(campaign, BLUE).page, f"action-{attack.number}")
    correct_last_roll(campaign, BLUE, attack.number)
    assert [pending.question.kind for pending in pending_orders(campaign, 1)] == ["to_hit"]
    assert clock(campaign) == (1, Phase.WEAPON_ATTACK)


def test_a_hidden_unit_changes_no_call_and_still_sheds_its_heat():
    calls = []
    for green in 1, 3:
        campaign = game(1, green, phase=Phase.WEAPON_ATTACK)
        for unit in range(3, green + 2):
            give(campaign, "set_hidden", 1, unit=unit, hidden=True)
            give(campaign, "mark", 1, unit=unit, heat=4)
        phone = device(campaign, BLUE)
        give(campaign, "fire", 1, BLUE, unit=1, target=2, **PPC)
        calls.append(call(phone))
        give(campaign, "hold_fire", 1, GREEN, unit=2)
        assert clock(campaign) == (2, Phase.MOVEMENT)
        assert offers_undo(campaign, BLUE, last_action(campaign))
    assert calls == ["Turn 1 · Green to fire 1"] * 2
    assert table_of(campaign, 1).units[3].heat == 0


def test_a_player_who_asks_is_always_waited_for_and_the_last_ending_stays_to_be_read():
    campaign = game(system="alpha-strike", phase=Phase.COMBAT)
    phone = device(campaign, BLUE, "turn/")
    phone.post({"order": "ask_for_time", "force": 1})
    give(campaign, "hold_fire", 1, BLUE, unit=1)
    give(campaign, "hold_fire", 1, GREEN, unit=2)
    assert call(phone) == "Turn 1 · Anything more?"
    phone.post({"order": "done", "force": 1})
    move(campaign, GREEN, 2)
    phone.catch_up()
    assert "wins the initiative" in phone.page


def test_the_next_battle_of_a_campaign_is_played_at_the_same_pace(client_for):
    campaign = game()
    give(campaign, "finish_battle", 1)
    give(campaign, "begin_campaign")
    client_for(campaign).post(
        f"/c/{campaign.slug}/new-battle/", {"confirm": "true", "rows.1.unit": 1, "rows.2.unit": 2}
    )
    assert table_of(campaign, 2).battle.pace is Pace.APP
