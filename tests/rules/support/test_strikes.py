"""Force 1 has a Griffin, and force 2 an Atlas."""

import pytest

from rules.classic.support.orders import points_left
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused
from rules.registry import read_order
from tests.rules.core_2026.support import CORE, scene
from tests.rules.mech.support import ATLAS, GRIFFIN
from tests.rules.support.cards import BARRAGE, GUN_RUN

CENTRE_TORSO = [3, 4]


def give(played, order, dice=None, **fields):
    played.table.dice = ScriptedDice(dice, 3)
    read_order({"order": order, **fields}, "classic").carry_out(played.table)
    played.table.dice.check_all_thrown()
    return played


def holding(card):
    played = scene(CORE, GRIFFIN, foe=ATLAS)
    give(played, "list_strike", card=card)
    give(played, "set_support_points", points=7)
    return give(played, "buy_strike", force=1, name=card["name"])


def test_a_hand_is_bought_within_the_sides_points_and_the_log_names_no_card():
    played = holding(GUN_RUN)
    assert played.story == "Force 1 buys a strike"
    give(played, "buy_strike", force=1, name="Gun run")
    with pytest.raises(Refused, match="costs 3 support points, and the side has 1 left"):
        give(played, "buy_strike", force=1, name="Gun run")
    give(played, "return_strike", force=1, strike=1)
    assert (points_left(played.table, 1), points_left(played.table, 2)) == (4, 7)


def test_allies_share_their_points_and_their_hand():
    played = holding(GUN_RUN)
    played.table.forces[1].team = played.table.forces[2].team = 1
    assert points_left(played.table, 2) == 4
    assert "calls in Gun run" in give(played, "play_strike", force=2, strike=1, caught={1: 0}).story


def test_a_strike_lands_in_groups_once_and_only_for_its_own_side():
    played = holding(GUN_RUN)
    with pytest.raises(Refused, match="not in this side"):
        give(played, "play_strike", force=2, strike=1, caught={1: 0})
    give(played, "play_strike", {"to_hit": [3, 3], "location": CENTRE_TORSO * 3}, force=1, strike=1, caught={2: 0})
    assert (played.targets("to_hit"), played.foe.locations["CT"].armor) == ([6], 47 - 12)
    for order in "play_strike", "return_strike":
        with pytest.raises(Refused, match="has been played"):
            give(played, order, force=1, strike=1)
    assert points_left(played.table, 1) == 4


def test_each_unit_that_it_is_aimed_at_has_a_roll_of_its_own_and_one_on_paper_is_told():
    dice = {"to_hit": [2, 3, 6, 6], "location": CENTRE_TORSO * 3}
    played = give(holding(GUN_RUN), "play_strike", dice, force=1, strike=1, caught={2: 0, 0: 0}, side="rear")
    assert played.foe.health == 1
    assert played.story.count("To mark: 5 to the rear centre torso") == 2


def test_a_strike_on_a_hex_catches_friend_and_foe_by_their_distance():
    dice = {"to_hit": [4, 4], "location": CENTRE_TORSO * 3}
    played = give(holding(BARRAGE), "play_strike", dice, force=1, strike=1, caught={2: 0, 1: 1})
    assert (played.foe.locations["CT"].armor, played.mech.locations["CT"].armor) == (47 - 10, 20 - 5)


def test_one_that_misses_its_hex_waits_to_be_told_where_it_came_down():
    played = give(holding(BARRAGE), "play_strike", {"to_hit": [3, 4]}, force=1, strike=1, caught={2: 0})
    assert played.foe.health == 1
    give(played, "land_strike", {"location": CENTRE_TORSO}, force=1, strike=1, caught={2: 1})
    assert played.foe.locations["CT"].armor == 47 - 5
    with pytest.raises(Refused, match="has been played"):
        give(played, "land_strike", force=1, strike=1, caught={2: 1})


def test_a_card_in_hand_keeps_its_figures_when_the_list_changes():
    played = give(holding(GUN_RUN), "list_strike", card=GUN_RUN | {"target_number": 12})
    give(played, "unlist_strike", name="Gun run")
    assert give(played, "play_strike", force=1, strike=1, caught={2: 0}).targets("to_hit") == [6]


def test_a_unit_that_has_left_the_map_is_not_struck():
    played = give(holding(GUN_RUN), "leave", unit=2, how="withdrawn")
    with pytest.raises(Refused, match="has withdrawn"):
        give(played, "play_strike", force=1, strike=1, caught={2: 0})
