"""An order that waits for real dice finishes as it began, whatever happens to the table meanwhile."""

import pytest

from rules.core.errors import Refused
from rules.core.phase import Phase
from tabletop.catalog.starter import starter
from tabletop.models import Action, PendingOrder
from tabletop.play import access, door
from tabletop.play.undo import correct_last_roll, set_undone
from tests.factories import GameFactory, battle_path
from tests.fuzz.games import check_it_exports, check_pages_open
from tests.played import give, table_of

ATLAS, MARAUDER = 1, 2
GM, BLUE, GREEN = access.GM, access.player(1), access.player(2)
LASER = {"name": "Medium Laser"}
CENTRE, WHOLE_CENTRE = 7, 35  # the location roll, and the Marauder's armour there


def real_dice_duel(key="classic"):
    game = GameFactory(game=key, blue=[starter("Atlas AS7-D", key)], green=[starter("Marauder MAD-3R", key)])
    give(game, "set_phases", 1, phased=True)
    while table_of(game, 1).battle.phase != table_of(game, 1).game.attack_phase:
        give(game, "end_phase", 1)
    give(game, "choose_dice", 1, force=1, real=True)
    return game


@pytest.fixture
def game():
    return real_dice_duel()


def fire(game, weapons=(LASER,), **fields):
    """At 3 hexes a medium laser is at short range, so gunnery 4 needs 4."""
    fields = {"situation": {"range": 3}, **fields}
    return give(game, "fire", 1, BLUE, unit=ATLAS, target=MARAUDER, weapons=list(weapons), **fields)


def answer(game, pending, verb, *numbers, viewer=GM):
    return door.reply(game, viewer, pending.key, pending.step, verb, numbers)


def throw(game, pending, *totals, viewer=BLUE):
    for total in totals:
        pending = answer(game, pending, "answer", total, viewer=viewer)
    return pending


def centre(game):
    return table_of(game, 1).units[MARAUDER].locations["CT"].armor


def to_hit(action):
    return [(roll.total, roll.target) for roll in action.rolls.filter(kind="to_hit").order_by("id")]


def test_target_numbers_are_fixed_for_the_weapons_still_to_roll_too(game):
    pending = throw(game, fire(game, [LASER, LASER], situation={"range": 9}), 7)  # long range: needs 8
    give(game, "set_pilot", 1, unit=ATLAS, gunnery=0)
    give(game, "mark", 1, unit=MARAUDER, prone=True)
    assert to_hit(throw(game, pending, 7)) == [(7, 8), (7, 8)]
    assert centre(game) == WHOLE_CENTRE


def test_a_hit_that_is_entered_lands_though_its_attacker_is_destroyed_meanwhile(game):
    give(game, "set_phases", 1, phased=False)
    pending = throw(game, fire(game), 8)
    give(game, "mark", 1, unit=ATLAS, structure={"CT": 0})
    throw(game, pending, CENTRE)
    assert centre(game) == WHOLE_CENTRE - 5
    assert table_of(game, 1).units[ATLAS].is_destroyed


def test_a_volley_finishes_under_the_rules_that_it_began_with(game):
    pending = throw(game, fire(game, [{"name": "SRM 6"}]), 8, 2)  # a 2 on the cluster table is two missiles
    before = table_of(game, 1).rules
    give(game, "set_rules", 1, rules={"cluster": "big-red-die"})
    action = throw(game, pending, CENTRE, CENTRE)
    assert (centre(game), action.rules) == (WHOLE_CENTRE - 4, before)
    assert table_of(game, 1).rules.cluster == "big-red-die"


def test_an_attack_finishes_on_a_target_that_is_removed_meanwhile(game, client_for):
    pending = throw(game, fire(game), 8)
    give(game, "dismiss", 1, unit=MARAUDER)
    assert to_hit(throw(game, pending, CENTRE)) == [(8, 4)]
    units = table_of(game, 1).units
    assert list(units) == [ATLAS]
    assert sum(state.fired for state in units[ATLAS].mounts.values()) == 1
    check_pages_open(client_for(game), game)
    check_it_exports(game)


def test_an_attack_finishes_on_a_target_that_is_hidden_meanwhile(game, client_for):
    pending = throw(game, fire(game), 8)
    give(game, "set_hidden", 1, unit=MARAUDER, hidden=True)
    throw(game, pending, CENTRE)
    assert centre(game) == WHOLE_CENTRE - 5
    assert table_of(game, 1).units[MARAUDER].hidden
    assert "Marauder" not in client_for(game, BLUE).get(battle_path(game, "log/")).text


def test_a_die_is_not_reread_when_the_move_before_it_is_undone(game):
    ran = give(game, "move", 1, unit=MARAUDER, mode="ran", hexes=5)  # +2, so the lasers need 6
    pending = throw(game, fire(game, [LASER, LASER]), 5)
    set_undone(game, GM, ran.number, True)
    assert to_hit(throw(game, pending, 5)) == [(5, 6), (5, 6)]


def test_punches_keep_their_numbers(game):
    pending = give(game, "physical", 1, BLUE, unit=ATLAS, target=MARAUDER, kind="punch")
    needs = pending.question.target
    pending = throw(game, pending, needs - 1)
    give(game, "set_pilot", 1, unit=ATLAS, piloting=0)
    assert to_hit(throw(game, pending, needs - 1)) == [(needs - 1, needs)] * 2


def test_two_orders_wait_at_once_and_both_land(game):
    give(game, "choose_dice", 1, force=2, real=True)
    ours = throw(game, fire(game), 8)
    theirs = give(game, "fire", 1, GREEN, unit=MARAUDER, target=ATLAS, weapons=[LASER], target_number=4)
    throw(game, theirs, 8, CENTRE, viewer=GREEN)
    throw(game, ours, CENTRE)
    assert (centre(game), table_of(game, 1).units[ATLAS].locations["CT"].armor) == (WHOLE_CENTRE - 5, 47 - 5)


def test_an_alpha_strike_attack_lands_though_its_attacker_is_destroyed_meanwhile():
    game = real_dice_duel("alpha-strike")
    give(game, "set_phases", 1, phased=False)
    whole = table_of(game, 1).units[MARAUDER].card.armor
    pending = give(game, "strike", 1, BLUE, unit=ATLAS, target=MARAUDER, range="short")
    give(game, "mark", 1, unit=ATLAS, structure=0)
    throw(game, pending, 11)
    assert table_of(game, 1).units[MARAUDER].card.armor == whole - 5


def test_an_order_that_has_become_impossible_is_called_off_with_its_die_in_the_log(game):
    give(game, "mark", 1, unit=ATLAS, prone=True)
    pending = give(game, "stand_up", 1, BLUE, unit=ATLAS)
    give(game, "mark", 1, unit=ATLAS, prone=False)
    told = str(throw(game, pending, 9))
    assert told.startswith("Called off")
    assert "[9]" in told
    assert not PendingOrder.objects.exists()
    check_it_exports(game)


def test_firing_again_brings_back_the_keypad(game, client_for):
    throw(game, fire(game), 8)
    again = {"order": "fire", "unit": ATLAS, "target": MARAUDER, "weapons.0.name": "SRM 6", "target_number": 4}
    response = client_for(game, BLUE).post(battle_path(game, "log/"), again, headers={"HX-Request": "true"})
    assert "tabletop:dice-awaited" in response["HX-Trigger"]
    assert [len(pending.answers) for pending in PendingOrder.objects.all()] == [1]


@pytest.mark.parametrize(
    "ending", [{"order": "end_phase"}, {"order": "end_turn"}, {"order": "finish_battle"}, {"order": "set_phases"}]
)
class TestMovingPlayOn:
    @pytest.fixture
    def waiting(self, game):
        return throw(game, fire(game), 8)

    @pytest.fixture
    def held(self, game, waiting, ending):
        fields = {"phased": False} if ending["order"] == "set_phases" else {}
        return give(game, ending["order"], 1, **fields)

    def stands_still(self, game):
        battle = table_of(game, 1).battle
        return (battle.turn, battle.phase, battle.over, battle.phased) == (1, Phase.WEAPON_ATTACK, False, True)

    def test_the_gm_can_wait(self, game, waiting, held, client_for):
        assert "Dice are still awaited" in client_for(game).get(battle_path(game, "table/")).text
        answer(game, held, "cancel")
        throw(game, waiting, CENTRE)
        assert self.stands_still(game)
        assert centre(game) == WHOLE_CENTRE - 5

    def test_the_rest_is_rolled_in_the_phase_that_it_began_in(self, game, waiting, held):
        answer(game, held, "roll_rest")
        volley = Action.objects.get(key=waiting.key)
        assert (volley.turn, volley.phase, to_hit(volley)) == (1, Phase.WEAPON_ATTACK, [(8, 4)])
        assert not self.stands_still(game) or PendingOrder.objects.get().key == held.key  # its own dice, after a fall

    def test_the_order_can_be_cancelled(self, game, waiting, held):
        answer(game, held, "cancel_others")
        assert "[8]" in str(Action.objects.get(key=waiting.key))
        assert not self.stands_still(game)
        assert not PendingOrder.objects.exists()

    def test_only_the_gm_decides(self, game, held):
        with pytest.raises(door.Forbidden):
            answer(game, held, "cancel_others", viewer=GREEN)


def test_no_attack_starts_to_wait_while_the_phase_waits_to_end(game):
    give(game, "damage", 1, unit=ATLAS, amount=20, location="CT")
    ending = give(game, "end_phase", 1)
    with pytest.raises(door.StillWaiting):
        fire(game)
    with pytest.raises(door.StillWaiting):
        give(game, "end_phase", 1)
    throw(game, ending, 12)
    assert table_of(game, 1).battle.phase == Phase.PHYSICAL_ATTACK


def test_a_roll_at_the_end_of_a_phase_keeps_the_number_that_it_was_asked_with(game):
    give(game, "damage", 1, unit=ATLAS, amount=20, location="CT")
    ending = give(game, "end_phase", 1)
    give(game, "set_pilot", 1, unit=ATLAS, piloting=8)
    roll = throw(game, ending, 6).rolls.get()
    assert (roll.total, roll.target) == (6, 5 + 1)
    assert not table_of(game, 1).units[ATLAS].prone


def test_an_asl_shot_that_is_fired_again_while_it_waits_is_not_queued():
    game = GameFactory(game="asl", blue=[], green=[])
    give(game, "choose_dice", 1, force=1, real=True)
    pending = give(game, "asl_shot", 1)
    with pytest.raises(door.StillWaiting):
        give(game, "asl_shot", 1)
    assert isinstance(answer(game, pending, "roll_rest"), Action)


def test_the_last_phase_is_not_reopened_under_a_waiting_order(game):
    ended = give(game, "end_phase", 1)
    fire(game)
    with pytest.raises(Refused, match="Dice are awaited"):
        set_undone(game, GM, ended.number, True)


def test_the_roll_that_finished_an_order_can_be_corrected(game):
    action = throw(game, fire(game), 8, CENTRE)
    with pytest.raises(door.Forbidden):
        correct_last_roll(game, GREEN, action.number)
    pending = correct_last_roll(game, BLUE, action.number)
    assert (pending.question.kind, centre(game)) == ("location", WHOLE_CENTRE)
    with pytest.raises(Refused):
        set_undone(game, BLUE, action.number, False)
    assert to_hit(throw(game, pending, 8)) == [(8, 4)]
    assert table_of(game, 1).units[MARAUDER].locations["LT"].armor == 17 - 5


def test_a_corrected_roll_needs_what_it_needed_though_the_target_has_moved_since(game):
    miss = throw(game, fire(game), 3)
    give(game, "move", 1, unit=MARAUDER, mode="ran", hexes=5)
    assert to_hit(throw(game, correct_last_roll(game, BLUE, miss.number), 4, CENTRE)) == [(4, 4)]
    assert centre(game) == WHOLE_CENTRE - 5


def test_a_corrected_volley_keeps_the_numbers_of_the_weapons_that_were_still_to_roll(game):
    pending = throw(game, fire(game, [LASER, LASER]), 3)
    rolled = answer(game, pending, "roll_rest")
    give(game, "move", 1, unit=MARAUDER, mode="ran", hexes=5)
    corrected = answer(game, throw(game, correct_last_roll(game, BLUE, rolled.number), 4), "roll_rest")
    assert [target for _, target in to_hit(corrected)] == [4, 4]


def test_a_corrected_piloting_roll_needs_what_it_needed_though_the_gyro_was_hit_since(game):
    passed = throw(game, give(game, "piloting_roll", 1, BLUE, unit=ATLAS), 12)
    give(game, "mark", 1, unit=ATLAS, slots={"CT:4": True})
    give(game, "set_phases", 1, phased=False)
    assert correct_last_roll(game, BLUE, passed.number).question.target == 5


def test_a_roll_that_was_corrected_cannot_be_redone_beside_its_correction(game):
    first = throw(game, give(game, "piloting_roll", 1, BLUE, unit=ATLAS), 12)
    second = throw(game, correct_last_roll(game, BLUE, first.number), 11)
    third = throw(game, correct_last_roll(game, BLUE, second.number), 10)
    for misread in first, second:
        with pytest.raises(Refused, match="rolled again"):
            set_undone(game, GM, misread.number, False)
    set_undone(game, GM, third.number, True)
    assert not set_undone(game, GM, first.number, False).undone


def test_correcting_with_real_dice_switched_off_is_no_way_to_have_the_app_roll_again(game):
    miss = throw(game, fire(game), 3)
    give(game, "choose_dice", 1, force=1, real=False)
    assert correct_last_roll(game, BLUE, miss.number).question.kind == "to_hit"


@pytest.mark.parametrize("verb", ["cancel", "roll_rest"])
def test_a_die_that_comes_after_the_gm_has_gone_on_without_it_is_refused_in_words(game, verb):
    pending = fire(game)
    answer(game, pending, verb)
    with pytest.raises(Refused, match="That roll was not used"):
        throw(game, pending, 8)


def test_the_sheets_that_a_roll_was_made_with_are_kept_only_while_it_might_be_corrected(game):
    miss = throw(game, fire(game), 3)
    give(game, "choose_dice", 1, force=1, real=False)
    give(game, "end_turn", 1)
    assert Action.objects.get(id=miss.id).thrown.world
    give(game, "end_phase", 1)
    assert Action.objects.get(id=miss.id).thrown is None


def test_going_on_twice_once_the_dice_are_in_ends_one_phase(game):
    pending, held = fire(game), give(game, "end_phase", 1)
    throw(game, pending, 3)
    assert answer(game, held, "answer") == answer(game, held, "answer")
    assert table_of(game, 1).battle.phase is Phase.PHYSICAL_ATTACK
