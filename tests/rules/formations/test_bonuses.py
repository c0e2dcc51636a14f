import pytest

from rules.core.errors import Refused
from rules.core.formations.shares import shares_of
from rules.core.formations.tactics import TACTICS
from rules.core.formations.types import FORMATION_TYPES
from rules.core.formations.wording import bonus_in_words
from rules.core.pilots.abilities import held_by, read_ability
from rules.core.pilots.uses import pool_left, spend, uses_left
from rules.core.unit import Mark
from tests.rules.alpha_strike.tables import card
from tests.rules.formations.support import (
    CARDS,
    FIRE_LANCE,
    FIVE,
    SHEETS,
    assign,
    battle,
    give,
    granted,
    lose,
    shoot,
    told,
)
from tests.rules.formations.test_requirements import STALKER

both_games = pytest.mark.parametrize("game", [CARDS, SHEETS])
ASSAULT_LANCE = ("Atlas AS7-D", "Awesome AWS-8Q", STALKER, "Warhammer WHM-6R")
SCOUTS = ("Locust LCT-1V", "Locust LCT-3M", "Wasp WSP-1A", "Firestarter FS9-H")


@both_games
def test_every_type_has_a_bonus_of_abilities_that_the_game_knows(game):
    for key in FORMATION_TYPES:
        assert bonus_in_words(key, game).endswith(".")
        for share in shares_of(key, game):
            for ability in set(share.abilities) - TACTICS.keys() - {"tm_sea_monster"}:  # which only cards have
                assert read_ability(ability).ability.play_in(game), (key, ability)


@pytest.mark.parametrize(("game", "pool"), [(CARDS, 7), (SHEETS, 6)])
def test_a_battle_lance_of_five_shares_a_pool_of_luck_which_a_loss_does_not_shrink(game, pool):
    table = battle(game, FIVE, "battle-lance")
    lose(table, 5)
    archer = table.units[1]
    lucky = held_by(archer, "lucky")
    assert (lucky.name, pool_left(table, archer, lucky), uses_left(table, archer, lucky)) == (
        "Lucky (Battle Lance)",
        pool,
        4,
    )


def test_a_lucky_pilots_own_uses_count_towards_the_four():
    table = battle(CARDS, FIVE, "battle-lance")
    table.units[1].pilot.abilities, table.units[2].pilot.abilities = ["lucky 3"], ["lucky 4"]
    give(table, "end_phase")
    assert granted(table) == {1: ["lucky 1"], 3: ["lucky 4"], 4: ["lucky 4"], 5: ["lucky 4"]}


def test_a_new_name_does_not_refill_the_pool():
    table = battle(CARDS, FIVE, "battle-lance")
    archer = table.units[1]
    spend(archer, held_by(archer, "lucky"), 3)
    give(table, "set_grouping", force=1, group="Lance 1", grouping="star")
    lucky = held_by(archer, "lucky")
    assert (lucky.name, pool_left(table, archer, lucky)) == ("Lucky (Battle Star)", 4)


@both_games
def test_there_is_no_bonus_without_the_rule_or_for_a_formation_that_falls_short(game):
    table = battle(game, FIVE, "battle-lance", bonuses=False)
    assert granted(table) == {}
    give(table, "set_rules", rules={"formation_bonuses": True})
    assert len(granted(table)) == 5
    give(table, "set_rules", rules={"formation_bonuses": False})
    assert granted(table) == {}
    with pytest.raises(Refused, match="no such bonus"):
        assign(battle(game, FIVE, "fire-lance"), 1, "sniper")


@both_games
def test_a_fire_lances_sniper_is_named_in_the_working(game):
    table = battle(game, FIRE_LANCE, "fire-lance")
    assign(table, 3, "sniper")
    assert told(table) == ["Marauder MAD-3R is given Sniper (Fire Lance)"]
    assert shoot(table, 3, 5)["Sniper (Fire Lance)"] == -2
    assert "Sniper (Fire Lance)" not in shoot(table, 4, 5)


def test_two_of_an_assault_lance_have_its_ability_and_one_after_a_loss():
    table = battle(CARDS, ASSAULT_LANCE, "assault-lance")
    assign(table, 1, "demoralizer")
    assign(table, 2, "multi_tasker")
    assert granted(table) == {1: ["multi_tasker"], 2: ["multi_tasker"]}
    with pytest.raises(Refused, match="gives it to 2 units"):
        assign(table, 3, "multi_tasker")
    lose(table, 4)
    assert granted(table) == {1: ["multi_tasker"]}
    assert "Awesome AWS-8Q loses Multi-Tasker, which its Assault Lance can no longer give it" in told(table)
    assign(table, 1, "")
    assert granted(table) == {}


def test_in_classic_two_keep_the_ability_after_a_loss_and_a_wreck_gives_its_share_back():
    table = battle(SHEETS, FIRE_LANCE, "fire-lance")
    assign(table, 1, "sniper")
    assign(table, 2, "sniper")
    lose(table, 1)
    assign(table, 3, "sniper")
    assert granted(table) == {2: ["sniper"], 3: ["sniper"]}


@both_games
def test_a_bonus_lapses_below_three_units_once_the_loss_takes_effect(game):
    table = battle(game, FIRE_LANCE, "fire-lance")
    assign(table, 3, "sniper")
    table.units[1].destruction = table.units[2].destruction = Mark.MARKED
    assert "Sniper (Fire Lance)" in shoot(table, 3, 5)
    give(table, "end_turn")
    assert told(table).count("Lance 1: Fire Lance has fewer than three units left, and its bonus lapses") == 1
    assert "Sniper (Fire Lance)" not in shoot(table, 3, 5)


def test_a_unit_that_leaves_its_formation_leaves_its_bonus():
    table = battle(CARDS, FIVE, "battle-lance")
    give(table, "set_group", unit=1)
    assert list(granted(table)) == [2, 3, 4, 5]


def test_a_hidden_unit_does_not_count_for_those_that_are_seen():
    table = battle(CARDS, ["Thunderbolt TDR-5S"] * 3, "battle-lance")
    give(table, "set_hidden", unit=3, hidden=True)
    assert list(granted(table)) == [3]
    give(table, "set_hidden", unit=3, hidden=False)
    assert list(granted(table)) == [1, 2, 3]


@pytest.mark.parametrize(("units", "holders"), [(3, 2), (4, 3), (5, 4), (6, 5)])
def test_three_quarters_round_to_the_nearest(units, holders):
    table = battle(CARDS, ["Jenner JR7-D"] * units, "striker-lance")
    for unit in range(1, holders + 1):
        assign(table, unit, "speed_demon")
    with pytest.raises(Refused, match=f"gives it to {holders} units"):
        assign(table, units, "speed_demon")


def test_a_recon_lance_differs_between_the_games():
    sheets, cards = battle(SHEETS, SCOUTS, "recon-lance"), battle(CARDS, SCOUTS, "recon-lance")
    assign(sheets, 1, "eagle_eyes", place=1)
    assert granted(sheets) == {1: ["forward_observer", "eagle_eyes"]} | {n: ["forward_observer"] for n in (2, 3, 4)}
    assert granted(cards) == {}
    assign(cards, 2, "maneuvering_ace")
    assert granted(cards) == {n: ["maneuvering_ace"] for n in (1, 2, 3, 4)}


def test_a_weapon_specialist_picks_one_of_its_own_weapons():
    table = battle(SHEETS, FIRE_LANCE, "direct-fire-lance")
    with pytest.raises(Refused, match="cannot give"):
        assign(table, 1, "weapon_specialist PPC")
    assign(table, 3, "weapon_specialist PPC")
    assert shoot(table, 3, 5)["Weapon Specialist (Direct Fire Lance)"] == -2


def test_a_commander_takes_no_other_share():
    table = battle(SHEETS, FIRE_LANCE, "command-lance")
    assign(table, 1, "tactical_genius")
    assign(table, 2, "marksman", place=1)
    assign(table, 3, "multi_tasker", place=1)
    assert granted(table) == {1: ["tactical_genius"], 2: ["marksman"], 3: ["multi_tasker"]}
    with pytest.raises(Refused, match="no such bonus"):
        assign(table, 1, "marksman", place=1)


def test_the_rest_of_a_strike_squadron_have_golden_goose():
    table = battle(CARDS, ["Stuka STU-K5"] * 6, "strike-squadron")
    assign(table, 1, "speed_demon")
    assert granted(table) == {1: ["speed_demon"]} | {n: ["golden_goose"] for n in range(2, 7)}


def test_an_urban_lance_gives_each_type_of_unit_its_own():
    table = battle(CARDS, ("UrbanMech UM-R60", "Foot Platoon (Rifle)", "SRM Carrier"), "urban-lance")
    assign(table, 1, "street_fighter")
    with pytest.raises(Refused, match="cannot give"):
        assign(table, 2, "street_fighter")
    assign(table, 2, "urban_guerrilla")
    assert granted(table) == {1: ["street_fighter"], 2: ["urban_guerrilla"], 3: ["lucky 1"]}


@pytest.mark.parametrize(("game", "copies"), [(CARDS, 2), (SHEETS, 1)])
def test_a_support_lance_copies_another_until_that_lapses(game, copies):
    table = battle(game, (*FIRE_LANCE, *SCOUTS), "fire-lance")
    for unit in range(5, 9):
        give(table, "set_group", unit=unit, group="Lance 2")
    give(table, "set_formation_type", force=1, group="Lance 2", type="support-lance")
    assign(table, 1, "sniper")
    assign(table, 2, "sniper")
    for unit in range(5, 5 + copies):
        assign(table, unit, "sniper")
    with pytest.raises(Refused, match="Take it from one first"):
        assign(table, 8, "sniper")
    assert len(granted(table)) == 2 + copies
    lose(table, 3, 4)
    assert granted(table) == {}


@both_games
def test_each_hit_by_a_light_fire_lance_helps_the_others_for_the_turn(game):
    name = "Coordinated Fire (Light Fire Lance)"
    table = battle(game, ["Griffin GRF-1N"] * 6, "light-fire-lance", theirs=["Atlas AS7-D"] * 2)
    assert name not in shoot(table, 1, 7)
    assert [shoot(table, unit, 7, to_hit=(5, 6)).get(name) for unit in (2, 3, 4, 5)] == [None, -1, -2, -3]
    assert shoot(table, 6, 7)[name] == -3
    give(table, "end_turn")
    assert name not in shoot(table, 1, 7, to_hit=(5, 6))
    assert name not in shoot(table, 2, 8)


def test_an_anti_air_lance_trades_ground_targets_for_airborne_ones():
    name = "Anti-Aircraft Specialists (Anti-Air Lance)"
    table = battle(
        CARDS, [card("FLK1/1/1", role="Sniper")] * 4, "anti-air-lance", ("Warrior Attack Helicopter H-7", "Atlas AS7-D")
    )
    assign(table, 1, "anti_aircraft_specialists")
    assign(table, 2, "anti_aircraft_specialists")
    assert (shoot(table, 1, 5)[name], shoot(table, 2, 6)[name]) == (-2, 1)


def test_a_mech_that_an_anti_mech_lance_swarms_shoots_worse():
    name = "Distracted (Anti-'Mech Star)"
    table = battle(SHEETS, ["Elemental Battle Armor [Laser](Sqd5)"] * 3, "anti-mech-lance", ["Awesome AWS-8Q"] * 2)
    table.units[1].swarming = 4
    give(table, "set_grouping", force=1, group="Lance 1", grouping="star")
    assert shoot(table, 4, 2)[name] == 1
    assert name not in shoot(table, 5, 2)


def test_passing_a_bonus_on_during_the_attacks_is_allowed_and_remarked_on():
    table = battle(CARDS, FIRE_LANCE, "fire-lance")
    assign(table, 1, "sniper")
    assign(table, 1, "")
    assert told(table) == [
        "Archer ARC-2R gives up Sniper (Fire Lance)",
        "That bonus is meant to be assigned before the turn’s attacks.",
    ]
