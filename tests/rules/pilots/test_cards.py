"""Pilot abilities and Edge in Alpha Strike."""

import pytest

from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.registry import skirmish
from tests.rules.alpha_strike.tables import (
    HIT,
    MISS,
    NO_CRITICAL,
    card,
    end_turn,
    game,
    give,
    lost,
    needed,
    physical,
    rolls,
    sheet,
    strike,
    tank,
)
from tests.rules.combined_arms.support import faces
from tests.rules.pilots.support import TAKE, able, shown, story


def pair(*abilities, attacker=None, **edge):
    return able(game(attacker or card(), card(armor=20)), *abilities, **edge)


def atlas_needing_7(*abilities):
    table = able(game("Atlas AS7-D", card(armor=20, move='10"')), *abilities)
    table.units[1].pilot.gunnery = 3
    return table


def test_a_weapon_specialists_miss_by_1_does_half_damage():
    table = atlas_needing_7("weapon_specialist")
    strike(table, {"to_hit": faces(6)}, range="medium")
    assert (needed(table), lost(table)) == (7, 2)
    strike(table, {"to_hit": faces(5)}, range="medium")
    assert lost(table) == 2


def test_a_marksman_that_stood_still_trades_half_its_damage_for_a_critical_roll():
    table = atlas_needing_7("marksman")
    give(table, "move", unit=1, mode="standstill")
    strike(table, {"to_hit": faces(10), "critical": NO_CRITICAL}, range="medium", target_number=7, told=["marksman"])
    assert (lost(table), [roll.purpose for roll in rolls(table, "critical")]) == (2, ["critical roll (Marksman)"])
    strike(table, {"to_hit": faces(10)}, range="medium")
    assert (lost(table), rolls(table, "critical")) == (2 + 5, [])


def test_a_marksman_that_moved_attacks_as_usual():
    table = pair("marksman")
    strike(table, told=["marksman"])
    assert (lost(table), rolls(table, "critical")) == (3, [])


@pytest.mark.parametrize(("total", "criticals"), [(7, 1), (6, 0)])
def test_a_sharpshooter_keeps_its_full_damage(total, criticals):
    table = pair("sharpshooter")
    give(table, "move", unit=1, mode="standstill")
    strike(table, {"to_hit": faces(total), "critical": NO_CRITICAL * criticals})
    assert (needed(table), lost(table), len(rolls(table, "critical"))) == (4, 3, criticals)


@pytest.mark.parametrize(("bracket", "damage"), [("medium", 6), ("short", 7)])
def test_a_sandblaster_in_an_atlas(bracket, damage):
    table = atlas_needing_7("sandblaster")
    strike(table, range=bracket)
    assert lost(table) == damage
    assert "Sandblaster: +" in story(table)


@pytest.mark.parametrize(
    ("specials", "mode", "damage"), [("LRM1/1/1", "standstill", 4), ("LRM1/1/1", "ground", 3), ("", "standstill", 3)]
)
def test_a_cluster_hitter(specials, mode, damage):
    table = pair("cluster_hitter", attacker=card(specials))
    give(table, "move", unit=1, mode=mode)
    strike(table)
    assert lost(table) == damage


@pytest.mark.parametrize(
    ("ability", "numbers"),
    [("sniper", [5, 6, 7]), ("range_master Long", [7, 7, 7]), ("range_master Medium", [7, 5, 9])],
)
def test_each_range(ability, numbers):
    found = []
    for bracket in "short", "medium", "long":
        strike(table := pair(ability), range=bracket)
        found.append(needed(table))
    assert found == numbers


def test_a_jumping_jack_and_a_dodger():
    table = able(pair("jumping_jack", attacker=card(move='8"j')), "dodge_maneuver", unit=2)
    give(table, "move", unit=1, mode="jump")
    strike(table)
    assert needed(table) == 4 + 1 + 1
    physical(table, "standard")
    assert needed(table) == 4 + 1 + 1 + 2


def test_indirect_fire_by_an_oblique_attacker_and_for_a_forward_observer():
    table = able(game(card("IF1"), card(armor=20), card()), "oblique_attacker", "sniper")
    strike(table, weapon="IF", range="medium")
    assert needed(table) == 4 + 1 + 2 + 1 + 2
    able(table, "forward_observer", unit=3)
    strike(table, weapon="IF", range="medium", spotter=3, spotter_attacks=True)
    assert needed(table) == 4 + 1 + 2 + 1 - 1


def test_a_golden_goose_and_an_oblique_artilleryman():
    fighter = card(unit_type="AF", move="6a")
    for design, ability, saved in (fighter, "golden_goose", 2), (card("ARTAIS-1"), "oblique_artillery", 1):
        numbers = []
        for abilities in [], [ability]:
            give(table := pair(*abilities, attacker=design), "area_attack", unit=1, damage=2, radius=2)
            numbers.append(needed(table))
        assert numbers[0] - numbers[1] == saved
    strike(table := pair("golden_goose", attacker=fighter))
    assert needed(table) == 4 + 1 + 2 - 1


def test_a_multi_tasker_makes_two_attacks_at_half_damage():
    table = pair("multi_tasker", attacker=card(damage="5/5/5"))
    strike(table, told=["multi_tasker"])
    assert not table.units[1].card.turn.done
    strike(table)
    assert (lost(table), table.units[1].card.turn.done) == (2 + 2, True)
    assert "already attacked" not in story(table)


def test_a_human_tro_declares_its_one_critical_roll_first():
    table = pair("human_tro")
    strike(table, {"critical": NO_CRITICAL}, told=["human_tro"])
    assert shown(table.units[1])["Human TRO"] == "0 of 1 left"
    strike(table, told=["human_tro"])
    assert not rolls(table, "critical")


@pytest.mark.parametrize(
    ("ability", "kind", "damage"),
    [
        ("fist_fire", "standard", 3 + 2),
        ("melee_master", "standard", 3 + 2),
        ("zweihander", "melee", 4 + 1),
        ("swordsman", "melee", 4 + 1),
        ("swordsman", "standard", 3),
    ],
)
def test_the_blows_of_a_size_3(ability, kind, damage):
    physical(table := pair(ability, attacker=card("MEL", size=3)), kind)
    assert lost(table) == damage


def test_a_swordsman_may_take_a_critical_roll_instead():
    physical(table := pair("swordsman", attacker=card("MEL")), "melee", {"critical": NO_CRITICAL}, told=["swordsman"])
    assert lost(table) == 3


def test_a_street_fighter_strikes_first_and_an_attacker_that_it_destroys_makes_no_attack():
    table = able(game(card(armor=2, structure=3), card()), "street_fighter", unit=2)
    physical(table, "standard", {"offer": [TAKE]})
    assert (needed(table), table.units[1].is_destroyed, lost(table)) == (4 + 1 + 1, True, 0)
    assert (table.units[2].pilot.kills, table.units[2].card.turn.done) == (1, True)


def test_a_hot_dog_stays_up_at_the_top_of_the_scale():
    table = pair("hot_dog", attacker=card(move='10"', overheat=4))
    strike(table, overheat=4)
    end_turn(table)
    assert [sheet(table, 1)[figure] for figure in ("heat", "move", "tmm")] == [4, 4, 1]
    strike(table)
    assert needed(table) == 4 + 1 + 3


def test_a_hopper_ignores_its_first_mp_hit():
    table = able(game(card(damage="1/1/1"), card(armor=0)), "hopper", unit=2)
    moves = []
    for _ in range(2):
        strike(table, {"critical": faces(7)})
        moves.append(sheet(table)["move"])
    assert moves == [8, 4]


def test_a_speed_demon_moves_farther_with_the_same_tmm():
    table = pair("speed_demon")
    stats = table.units[1].stats(table.rules)
    assert (stats.move, stats.sprint, stats.tmm) == (10, 16, 1)


@pytest.mark.parametrize(("move", "motive"), [('10"t', []), ('8"t', ["motive-slowed"])])
def test_an_evasive_maneuver_needs_10_inches(move, motive):
    table = able(game(card(), tank(move=move)), "evasive_maneuver", unit=2)
    strike(table, {"motive": faces(10)})
    assert sheet(table)["motive"] == motive


def test_one_token_a_turn_adds_1_and_the_12_that_it_makes_is_no_critical():
    table = pair(tokens=3)
    strike(table, {"to_hit": faces(7)}, target_number=9)
    strike(table, {"to_hit": faces(8), "offer": [TAKE]}, target_number=9)
    assert lost(table) == 3
    with pytest.raises(Refused, match="left over for offer"):
        strike(table, {"to_hit": faces(8), "offer": [TAKE]}, target_number=9)
    end_turn(table)
    strike(table, {"to_hit": faces(11), "offer": [TAKE]}, target_number=12)
    assert (lost(table), rolls(table, "critical"), shown(table.units[1])["Edge tokens"]) == (6, [], "1 of 3 left")


def test_tokens_roll_a_critical_and_a_motive_roll_again_once_each():
    table = able(game(card(), tank(armor=0)), unit=2, tokens=3)
    strike(table, {"critical": faces(11, 9), "motive": faces(12, 2), "offer": [TAKE, TAKE]})
    assert (sheet(table)["criticals"], sheet(table)["motive"]) == (["weapon"], [])


def test_edge_spends_itself_on_an_ammunition_hit():
    table = able(game(card(), card(armor=0)), unit=2, edge=1, triggers=["explosion"])
    strike(table, {"critical": faces(2, 5)})
    assert not table.units[2].is_destroyed


def test_a_butterfly_makes_a_hit_be_rolled_again_but_not_a_lucky_second_roll():
    table = able(pair("lucky 1"), "float_like_a_butterfly 2", unit=2)
    strike(table, {"to_hit": [*HIT, *MISS], "offer": [TAKE]})
    assert lost(table) == 0
    strike(table, {"to_hit": [*MISS, *HIT], "offer": [TAKE]})
    assert (lost(table), shown(table.units[2])["Float Like a Butterfly"]) == (3, "1 of 2 left")


def test_a_demoralizer_is_told_what_it_needs():
    assert shown(atlas_needing_7("demoralizer").units[1])["Demoralizer"] == "needs 7"


@pytest.mark.parametrize("tactic", ["", "hit_and_run", "assault_operations"])
def test_nothing_comes_off_a_jump_in_the_first_edition_where_it_adds_nothing(tactic):
    table = skirmish("alpha-strike", card(move='8"j'), card(), card(), rules=Ruleset(alpha_strike="first-edition"))
    able(table, "jumping_jack")
    if tactic:
        give(table, "set_command_ability", force=1, ability=tactic)
    give(table, "move", unit=1, mode="jump")
    strike(table)
    assert needed(table) == 4 + 1
