"""Real dice are asked for by the handful: every to-hit roll, then every cluster roll, then every location."""

import re

import msgspec
import pytest

from rules.core.errors import Refused
from tabletop.models import Action, PendingOrder
from tabletop.play import door
from tabletop.play.undo import correct_last_roll
from tests.factories import battle_path
from tests.fuzz.games import check_it_exports
from tests.played import give, table_of
from tests.web.test_waiting_dice import ATLAS, BLUE, LASER, MARAUDER, answer, fire, real_dice_duel, throw

SRM, CANNON = {"name": "SRM 6"}, {"name": "AC/20"}
CENTRE, LEFT_TORSO, RIGHT_TORSO, LEFT_ARM, RIGHT_ARM = 7, 8, 6, 10, 4


@pytest.fixture
def game():
    return real_dice_duel()


def asked(pending):
    """Each roll's label, less where its weapon is mounted."""
    return [re.sub(r" \(.*\)", "", cell.label) for cell in pending.handful.cells]


def say(game, pending, first_cell, hits):
    return answer(game, pending, "hits", first_cell, hits, viewer=BLUE)


def lost(game):
    marauder = table_of(game, 1).units[MARAUDER]
    whole = marauder.copy()
    whole.restore()
    losses = {code: whole.locations[code].armor - place.armor for code, place in marauder.locations.items()}
    return {code: points for code, points in losses.items() if points}


def test_a_volley_is_three_handfuls_and_each_location_goes_to_its_own_weapon(game):
    pending = fire(game, [SRM, LASER, LASER, CANNON])
    assert asked(pending) == ["SRM 6 to hit", "Medium Laser to hit", "Medium Laser to hit", "AC/20 to hit"]
    pending = throw(game, pending, 8, 3, 8, 8)
    assert asked(pending) == ["SRM 6 cluster hits"]
    pending = throw(game, pending, 2)  # two missiles
    assert asked(pending) == [*["SRM 6 hits with 2 of 6"] * 2, "Medium Laser hits", "AC/20 hits"]
    assert lost(game) == {}
    throw(game, pending, LEFT_ARM, RIGHT_ARM, LEFT_TORSO, CENTRE)
    assert lost(game) == {"LA": 2, "RA": 2, "LT": 5, "CT": 20}


def test_saying_which_hit_is_enough_and_no_total_is_made_up(game, client_for):
    pending = say(game, fire(game, [LASER, LASER, CANNON]), 0, 1)
    action = throw(game, answer(game, pending, "rest_missed", viewer=BLUE), CENTRE)
    assert lost(game) == {"CT": 5}
    assert [roll.effect for roll in action.rolls.filter(told=True).order_by("id")] == ["hit", "miss", "miss"]
    assert "needing 4: [miss] miss" in client_for(game).get(battle_path(game, "log.csv")).getvalue().decode()
    check_it_exports(game)


def test_a_row_can_be_changed_while_the_handful_is_open(game):
    pending = say(game, say(game, fire(game, [LASER, LASER, CANNON]), 0, 2), 0, 0)
    throw(game, say(game, pending, 2, 1), CENTRE)
    assert lost(game) == {"CT": 20}


def test_correcting_a_verdict_asks_again_which_hit(game):
    missed = answer(game, fire(game, [LASER, CANNON]), "rest_missed", viewer=BLUE)
    pending = correct_last_roll(game, BLUE, missed.number)
    assert asked(pending) == ["Medium Laser to hit", "AC/20 to hit"]
    throw(game, say(game, say(game, pending, 1, 0), 0, 1), CENTRE)
    assert lost(game) == {"CT": 5}


@pytest.mark.parametrize("rules", [{"glancing_blow": True}, {"direct_blow": True}, {"cluster": "margin"}])
def test_a_total_is_asked_for_where_a_rule_reads_it(game, rules):
    give(game, "set_rules", 1, rules=rules)
    with pytest.raises(Refused, match="reads the total"):
        say(game, fire(game, [SRM]), 0, 1)


@pytest.mark.parametrize("numbers", [(), (0,), (2, 1), (0, 3)])
def test_a_verdict_that_fits_no_row_is_refused(game, numbers):
    with pytest.raises(Refused):
        answer(game, fire(game, [LASER, LASER]), "hits", *numbers)


def test_quick_taps_on_a_page_that_is_behind_each_count_once(game):
    pending = say(game, fire(game, [LASER, LASER, CANNON]), 0, 2)
    seen = say(game, pending, 2, 1)
    for tap, total in ("a", LEFT_ARM), ("a", LEFT_ARM), ("b", RIGHT_ARM), ("c", CENTRE), ("c", CENTRE):
        door.reply(game, BLUE, seen.key, seen.step, "answer", [total], tap)
    assert lost(game) == {"LA": 5, "RA": 5, "CT": 20}


def test_the_app_rolls_only_what_was_not_entered(game):
    pending = throw(game, fire(game, [LASER, LASER]), 8, 8, RIGHT_TORSO)
    action = answer(game, pending, "roll_rest")
    rolls = action.rolls.filter(kind__in=["to_hit", "location"]).order_by("id")
    assert [(roll.kind, roll.real) for roll in rolls] == [
        ("to_hit", True),
        ("location", True),
        ("to_hit", True),
        ("location", False),
    ]
    assert rolls[1].total == RIGHT_TORSO


def test_a_player_can_throw_to_hit_and_leave_the_rest_to_the_app(game):
    give(game, "choose_dice", 1, force=1, real=True, rolls="to_hit")
    action = say(game, say(game, fire(game, [SRM, LASER, LASER]), 0, 1), 1, 2)
    assert isinstance(action, Action)
    assert {roll.kind for roll in action.rolls.filter(real=True)} == {"to_hit"}
    assert isinstance(give(game, "piloting_roll", 1, BLUE, unit=ATLAS), Action)
    give(game, "choose_dice", 1, force=1, real=True, rolls="skill")
    assert isinstance(give(game, "piloting_roll", 1, BLUE, unit=ATLAS), PendingOrder)


def test_an_order_that_the_first_release_left_waiting_keeps_its_dice(game):
    """It had asked weapon by weapon: the laser hit, and its location is awaited."""
    pending = fire(game, [LASER, CANNON])
    thrower = {"unit": ATLAS, "force": 1}
    hit = {"kind": "to_hit", "purpose": pending.question.purpose, "target": 4, "total": 9, "real": True, **thrower}
    PendingOrder.objects.update(
        answers_json=msgspec.json.encode([hit]).decode(),
        question_json=msgspec.json.encode({"kind": "location", "purpose": "hit location", **thrower}).decode(),
        handful_json="null",
        world_json="null",
    )
    pending = throw(game, PendingOrder.objects.get(), LEFT_ARM)
    assert asked(pending) == ["AC/20 to hit"]
    throw(game, pending, 8, CENTRE)
    assert lost(game) == {"LA": 5, "CT": 20}


def test_alpha_strike_asks_for_all_of_an_attacks_rolls_at_once():
    game = real_dice_duel("alpha-strike")
    give(game, "set_rules", 1, rules={"multiple_attack_rolls": True})
    pending = give(game, "strike", 1, BLUE, unit=ATLAS, target=MARAUDER, range="short")
    assert len(asked(pending)) == 5  # one for each point of damage
