"""Edge, Lucky and the like, in Classic."""

import pytest

from rules.classic.odds.attack import HEAD_HIT, attack_chances
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused
from rules.core.log import SET_ASIDE
from rules.core.pilots.state import Grant
from rules.registry import read_order, skirmish
from tests.rules.combined_arms.support import MANTICORE, Encounter, faces
from tests.rules.mech.support import ATLAS, Scene, refit
from tests.rules.pilots.support import KEEP, SECOND, TAKE, able, shown, story
from tests.rules.weapons.firing_range import HIT, MISS, duel, fire, fitted, give, groups, rolls, shot

LASER, LRM = "is-medium-laser", ("is-lrm-10", "is-lrm-10-ammo")


def locations(log):
    return [roll.effect for roll in rolls(log, "location")]


def test_edge_rolls_a_head_hit_again_and_only_what_it_is_set_for():
    table = able(duel(LASER), unit=2, edge=2, triggers=["headhit"])
    assert locations(fire(table, dice={"location": faces(12, 7)})) == ["centre torso"]
    assert "uses Edge to roll again after a head hit (1 left)" in story(table)
    assert locations(fire(table, dice={"location": faces(2)})) == ["centre torso, through the armour"]
    assert shown(table.units[2])["Edge"] == "1 of 2 left"


def test_one_point_goes_on_a_roll_and_the_second_roll_stands():
    table = able(duel(LASER), unit=2, edge=2, triggers=["headhit", "tac"])
    log = fire(table, dice={"location": faces(12, 12)})
    assert (locations(log), [roll.total for roll in rolls(log, SET_ASIDE)]) == (["head"], [12])
    assert locations(fire(table, dice={"location": faces(2, 8)})) == ["left torso"]
    assert locations(fire(table, dice={"location": faces(12)})) == ["head"]


def test_edge_spares_the_head_from_a_handful_of_locations():
    table = able(duel(*LRM, cluster="big-red-die"), unit=2, edge=1, triggers=["headhit"])
    fire(table, to_hit=[6, 6, 6], dice={"location": [6, 6, 1, 4, 4]}, range=7)
    assert [table.units[2].locations[code].armor for code in ("HD", "LT", "CT")] == [9, 32 - 5, 47 - 5]


def test_the_odds_count_edge():
    order = read_order({"order": "fire", "unit": 1, "target": 2, "weapons": [{"mount": 0}]}, "classic")
    plain, guarded = duel(LASER), able(duel(LASER), unit=2, edge=1, triggers=["headhit"])
    assert attack_chances(plain, order)[HEAD_HIT].chance > 0.015  # 1 in 36 hits
    assert attack_chances(guarded, order)[HEAD_HIT].chance < 0.005  # 1 in 1,296


def test_edge_keeps_a_pilot_awake():
    scene = able(Scene(ATLAS), edge=1, triggers=["ko"]).damage("HD", 1).end_phase({"consciousness": faces(2, 3)})
    assert not scene.mech.is_unconscious


def test_edge_moves_a_critical_hit_off_the_ammunition():
    scene = able(Scene(ATLAS), edge=1, triggers=["explosion"])
    scene.damage("LT", 33, {"critical": faces(8), "slot": [6, 5, 1, 1]})
    assert scene.sheet["slots_hit"]["LT"] == [1]


def test_edge_saves_a_masc_and_a_landing():
    scene = able(Scene(refit(ATLAS, {"LT": ["ISMASC"] * 5})), edge=2, triggers=["masc_fails", "eject_fails"])
    scene.give("move", {"piloting": faces(2, 3)}, mode="ran", hexes=6, masc=True)
    assert "fails" not in scene.story
    assert scene.give("eject", {"piloting": faces(2, 5)}).mech.pilot.hits == 0


def test_edge_rolls_a_jam_again():
    table = able(duel("is-ultra-ac-5", "is-ultra-ac-5-ammo"), edge=1, triggers=["uac_jams_or_malfunctions"])
    fire(table, {"mount": 0, "mode": 2}, to_hit=faces(2, 3))
    assert not table.units[1].state_of(0).jammed


@pytest.mark.parametrize(
    ("trigger", "dice"),
    [
        ("tank_motive_crit", {"location": faces(3), "motive": faces(12, 2)}),
        ("tank_destroyed", {"location": faces(2), "critical": faces(12, 2)}),
        ("tank_turret_blown_off", {"location": faces(12), "critical": faces(12, 2)}),
        ("tac", {"location": faces(2, 7)}),
    ],
)
def test_edge_spares_a_tank(trigger, dice):
    scene = able(Encounter(fitted(LASER), MANTICORE), unit=2, edge=1, triggers=[trigger]).fire(dice=dice)
    assert (scene.foe.hits, scene.foe.is_destroyed, shown(scene.foe)["Edge"]) == ([], False, "0 of 1 left")


def test_lucky_is_offered_on_a_miss_until_it_runs_out_and_the_second_roll_stands():
    table = able(duel(*[LASER] * 4), "lucky 2")
    log = fire(table, 0, 1, 2, 3, to_hit=[*MISS, *MISS, *MISS, *MISS, *HIT, *MISS], dice={"offer": [KEEP, TAKE, TAKE]})
    assert [roll.effect for roll in rolls(log, "to_hit")] == ["miss", "miss", "hit", "miss"]
    assert (groups(log), shown(table.units[1])["Lucky"]) == ([5], "0 of 2 left")


def test_lucky_rolls_a_piloting_roll_again_but_never_a_critical_check():
    scene = able(Scene(ATLAS), "lucky 2").give("piloting_roll", {"piloting": faces(2, 9), "offer": [TAKE]})
    assert not scene.mech.prone
    with pytest.raises(Refused, match="left over for offer"):
        scene.damage("RA", 35, {"critical": faces(8), "offer": [TAKE]})


def test_lucky_rolls_a_whole_handful_again_if_none_of_it_lands():
    table = able(duel(*LRM, cluster="big-red-die"), "lucky 1")
    assert groups(fire(table, to_hit=[1, 2, 2, 3, 3, 1], dice={"offer": [TAKE]}, range=7)) == [5, 5]


def lance():
    table = skirmish("classic", fitted(LASER), fitted(), fitted(LASER))
    table.units[3].force = 1
    return table


def test_a_shared_pool_runs_out_for_all():
    table = lance()
    table.units[1].granted = table.units[3].granted = [Grant("lucky 2", "Battle Lance", pool=3)]
    for _ in range(2):
        fire(table, to_hit=[*MISS, *HIT], dice={"offer": [TAKE]})
    counts = [shown(table.units[number])["Lucky (Battle Lance)"] for number in (1, 3)]
    assert counts == ["0 left; 1 of 3 shared", "1 left; 1 of 3 shared"]


def test_an_inspiring_commander_spends_a_use_on_a_friend():
    table = able(able(lance(), "lucky 1"), "inspiring_commander 1", unit=3)
    assert groups(fire(table, to_hit=[*MISS, *HIT], dice={"offer": [SECOND]})) == [5]
    assert (table.units[1].uses.spent, table.units[3].uses.spent) == ({}, {"inspiring_commander": 1})


def test_a_token_turns_a_miss_by_1_into_a_hit():
    table = able(duel(LASER, LASER), tokens=2)
    log = fire(table, 0, 1, to_hit=faces(6, 7), dice={"offer": [TAKE]}, range=9)
    assert [roll.effect for roll in rolls(log, "to_hit")] == ["miss", "hit"]
    assert rolls(log, "to_hit")[1].modifiers[-1] == ("Edge token", -1)
    assert shown(table.units[1])["Edge tokens"] == "1 of 2 left"


def test_a_token_rolls_a_critical_check_against_its_unit_again():
    table = able(duel(LASER), unit=2, tokens=2)
    fire(table, dice={"location": faces(2), "critical": faces(12, 7), "offer": [TAKE]})
    assert not table.units[2].locations["CT"].slots


def test_no_token_is_offered_for_a_wreck():
    table = able(duel(LASER), unit=2, tokens=2)
    give(table, "mark", unit=2, structure={"HD": 0})
    with pytest.raises(Refused, match="left over for offer"):
        fire(table, dice={"location": faces(2), "critical": faces(8), "offer": [TAKE]})


def test_one_token_of_patience_serves_every_miss_of_an_attack():
    table = able(duel(LASER, LASER), "edge_patient", tokens=2)
    assert groups(fire(table, 0, 1, to_hit=[1, 1, *HIT, 1, 1, *HIT], dice={"offer": [TAKE]})) == [5, 5]
    assert shown(table.units[1])["Edge tokens"] == "1 of 2 left"


def test_a_marksmans_token_makes_a_7_a_critical_hit():
    table = able(duel(LASER), "edge_marksman", tokens=1)
    fire(table, dice={"location": faces(2), "critical": faces(7), "offer": [TAKE]})
    assert len(table.units[2].locations["CT"].slots) == 1


def test_edge_abilities_that_are_called_on_cost_tokens_and_last_the_turn():
    table = able(duel(LASER), "edge_nimble", "edge_coolant_flush", unit=2, tokens=3)
    assert shot(table).target_number == 4
    give(table, "declare_ability", unit=2, ability="edge_nimble")
    give(table, "declare_ability", unit=2, ability="edge_coolant_flush", times=2)
    assert (shot(table).target_number, table.units[2].heat_forecast().shed) == (5, 20 + 8)
    give(table, "end_turn")
    assert shot(table).target_number == 4
    with pytest.raises(Refused, match="too few Edge tokens"):
        give(table, "declare_ability", unit=2, ability="edge_nimble")


def test_a_tactical_genius_rolls_a_lost_initiative_again_once_in_two_turns():
    scene = able(Scene(ATLAS), "tactical_genius")

    def initiative(turn, dice):
        scene.table.battle.turn, scene.table.battle.phase = turn, "Initiative"
        return scene.end_phase(dice).table.battle.initiative

    assert initiative(1, {"initiative": faces(3, 7, 9), "offer": [TAKE]}) == [2, 1]
    assert initiative(2, {"initiative": faces(3, 7)}) == [1, 2]
    assert "Tactical Genius" not in scene.story
    assert initiative(3, {"initiative": faces(3, 7, 9), "offer": [TAKE]}) == [2, 1]


@pytest.mark.parametrize(("turn", "order"), [(3, [2, 1]), (4, [1, 2])])
def test_tactical_adjustments_stop_a_genius_after_turn_three(turn, order):
    scene = able(Scene(ATLAS, phase="Initiative"), "tactical_genius")
    scene.table.forces[2].command_abilities["tactical_adjustments"] = ""
    scene.table.battle.turn = turn
    scene.table.dice = ScriptedDice({"initiative": faces(3, 7, 9), "offer": [TAKE]})
    read_order({"order": "end_phase"}, "classic").carry_out(scene.table)
    assert scene.table.battle.initiative == order
