"""Objectives, arrivals, marks and results, on a table of two units a side."""

import msgspec
import pytest
from msgspec import structs

from rules.core.conduct import all_are_done
from rules.core.errors import Refused
from rules.core.mission import MustWithdraw, must_withdraw, open_questions
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.scenario import Scenario
from rules.core.teams import last_side_standing
from rules.core.unit import Mark
from rules.registry import read_order, skirmish
from rules.scenario.checking import check_scenario
from rules.scenario.kinds import KINDS
from rules.scenario.limits import force_limit
from rules.scenario.scoring import field_of, result_of, score_of, scores, turns_left
from rules.scenario.shipped import SCENARIOS
from rules.scenario.wording import task_of
from tabletop.catalog.starter import starter

both_games = pytest.mark.parametrize("game", ["classic", "alpha-strike"])
HALF = {"name": "Half", "kind": "destroy", "share": 50, "by": "value", "points": 200}


def give(table, order, **fields):
    read_order({"order": order, **fields}, table.game.key).carry_out(table)


def battle_for(*objectives, game="classic", values=(1500, 1450, 1600, 1350), **fields):
    """Units 1 and 2 attack, and 3 and 4 defend."""
    table = skirmish(game, *(structs.replace(starter("Hunchback HBK-4G", game), points=value) for value in values))
    for unit in table.fielded():
        unit.force = 1 if unit.number <= 2 else 2
    give(table, "set_scenario", scenario={"name": "Test", "objectives": objectives, **fields})
    return table


def shipped(key, **options):
    fields = msgspec.to_builtins(SCENARIOS[key])
    return battle_for(*fields.pop("objectives"), **fields, **options)


def points(table):
    return [score.points for score in scores(table)]


def result(table):
    return result_of(table, field_of(table))


def cripple(table, number):
    unit = table.units[number]
    if table.game.key == "classic":
        unit.pilot.hits = 4
    else:
        unit.card.armor, unit.card.structure = 0, 1


def destroy(table, number):
    table.units[number].destruction = Mark.IN_EFFECT


def go_to(table, turn, phase=Phase.END):
    while (table.battle.turn, table.battle.phase) != (turn, phase):
        give(table, "end_phase")


def test_the_shipped_scenarios_are_sound_and_cover_every_kind_of_objective():
    for scenario in SCENARIOS.values():
        check_scenario(scenario)
    assert {each.kind for scenario in SCENARIOS.values() for each in scenario.objectives} == set(KINDS)


def test_half_of_1600_and_1350_takes_the_larger_unit():
    table = battle_for(HALF)
    cripple(table, 4)
    assert points(table) == [0, 0]
    table = battle_for(HALF)
    cripple(table, 3)
    assert points(table) == [200, 0]


def test_a_kill_is_worth_its_bv_in_hundreds_and_a_cripple_that_gets_home_wins_half_back():
    table = shipped("stand-up-fight", values=(1000, 1000, 1897, 1240))
    destroy(table, 3)
    assert points(table) == [19, 0]
    cripple(table, 4)
    assert points(table) == [19 + 13, 0]
    give(table, "leave", unit=4, how="withdrawn")
    assert points(table) == [19 + 13, 7]


def test_a_card_is_worth_its_pv_in_tens_and_at_least_one():
    table = shipped("stand-up-fight", game="alpha-strike", values=(30, 30, 38, 8))
    destroy(table, 3)
    give(table, "leave", unit=4, how="surrendered")
    assert points(table) == [3 + 1, 0]


def test_a_crippled_unit_can_count_as_half_a_kill():
    table = battle_for({"name": "Kills", "kind": "destroy", "each": True, "points": 10, "crippled": 50})
    destroy(table, 3)
    cripple(table, 4)
    assert points(table) == [15, 0]


@both_games
@pytest.mark.parametrize(("is_same_phase", "expected"), [(True, [0, 0]), (False, [200, 0])])
def test_only_the_first_side_to_a_share_scores_it(game, is_same_phase, expected):
    table = battle_for(HALF | {"first": True}, game=game)
    destroy(table, 3)
    if not is_same_phase:
        give(table, "end_phase")
    destroy(table, 1)
    assert points(table) == expected
    go_to(table, 2)
    assert points(table) == expected


@both_games
def test_the_centre_scores_three_a_turn(game):
    table = shipped("hold-the-centre", game=game)
    for turn, holder in enumerate(["nobody"] * 2 + ["attacker"] * 3 + ["nobody"] + ["defender"] * 2, 1):
        go_to(table, turn)
        assert not result(table).why_over
        give(table, "hold", objective="The centre", turn=turn, holder=holder)
    assert points(table) == [9, 6]
    assert (turns_left(table.battle), result(table).winner.part) == (0, "attacker")
    assert result(table).why_over == "The last turn has been played"


@both_games
def test_the_end_phase_waits_for_its_answer_and_the_last_for_the_gm(game):
    table = battle_for({"name": "Hill", "kind": "hold"}, game=game, turns=2)
    table.battle.pace = Pace.APP
    for turn, goes_on in (1, True), (2, False):
        go_to(table, turn)
        assert not all_are_done(table)
        give(table, "hold", objective="Hill", turn=turn, holder="nobody")
        assert all_are_done(table) is goes_on


def test_a_question_that_was_passed_over_is_still_asked_and_one_to_come_is_refused():
    table = battle_for({"name": "Hill", "kind": "hold"})
    give(table, "end_turn")
    assert [question.turn for question in open_questions(table.battle)] == [1]
    with pytest.raises(Refused, match="Nobody has been asked"):
        give(table, "hold", objective="Hill", turn=2, holder="attacker")


def test_a_place_held_two_turns_running_wins_outright():
    table = battle_for({"name": "Post", "kind": "hold", "running": 2, "wins": True}, HALF)
    destroy(table, 1)
    for turn, holder in enumerate(["attacker", "nobody", "attacker", "attacker"], 1):
        assert not result(table).why_over
        go_to(table, turn)
        give(table, "hold", objective="Post", turn=turn, holder=holder)
    assert (points(table), result(table).winner.part) == ([1, 200], "attacker")


@both_games
def test_half_of_a_side_arrives_on_its_turn(game):
    table = shipped("breakthrough", game=game)
    assert [unit.number for unit in table.fielded() if unit.is_out] == [4]
    destroy(table, 3)
    assert last_side_standing(table, table.fielded()) == ()
    go_to(table, 2, Phase.MOVEMENT)
    assert [unit.number for unit in table.game.yet_to_act(table)] == [1, 2]
    go_to(table, 3, Phase.MOVEMENT)
    assert [unit.number for unit in table.game.yet_to_act(table)] == [1, 2, 4]


@both_games
@pytest.mark.parametrize("how", ["exited", "withdrawn", "surrendered"])
def test_a_unit_that_has_left_neither_acts_nor_is_a_target(game, how):
    table = battle_for(game=game)
    give(table, "leave", unit=3, how=how)
    assert [unit.number for unit in table.game.yet_to_act(table)] == [1, 2, 4]
    attack = (
        {"order": "fire", "weapons": [{"mount": 0}]} if game == "classic" else {"order": "strike", "range": "short"}
    )
    for unit, target in (1, 3), (3, 1):
        with pytest.raises(Refused, match=r"has left the map|has withdrawn|has surrendered"):
            give(table, unit=unit, target=target, **attack)
    give(table, "leave", unit=3)
    assert len(table.game.yet_to_act(table)) == 4


def test_a_mech_that_has_left_makes_no_heat_rolls():
    table = battle_for()
    table.units[1].heat = 45
    give(table, "leave", unit=1, how="exited")
    go_to(table, 2)
    assert not table.units[1].shut_down


@both_games
def test_a_crippled_unit_is_told_once_to_withdraw(game):
    table = battle_for(game=game, forced_withdrawal=True)
    cripple(table, 1)
    go_to(table, 3)
    assert [event.unit for event in table.dice.log if isinstance(event, MustWithdraw)] == [1]
    assert [must_withdraw(table, unit) for unit in table.fielded()] == [True, False, False, False]


def test_scouts_score_what_they_do_in_time_and_the_defender_what_they_miss():
    table = shipped("reconnaissance")
    assert points(table) == [0, 200]
    give(table, "mark_scanned", unit=3)
    give(table, "leave", unit=1, how="exited")
    assert points(table) == [0, 200]
    give(table, "mark_scanned", unit=4)
    go_to(table, 5)
    give(table, "leave", unit=2, how="exited")
    assert points(table) == [200, 0]


def test_a_raider_brings_two_crates_home_and_its_partner_is_crippled():
    table = shipped("supply-raid")
    give(table, "set_load", unit=1, items=2)
    cripple(table, 2)
    assert points(table) == [0, 100]
    give(table, "leave", unit=1, how="exited")
    assert points(table) == [200, 100]


def test_an_item_scores_for_each_end_phase_in_which_it_is_carried():
    table = shipped("flight-recorder")
    give(table, "set_load", unit=3, items=1)
    go_to(table, 3, Phase.MOVEMENT)
    give(table, "set_load", unit=3, items=0)
    give(table, "set_load", unit=1, items=1)
    go_to(table, 3)
    assert points(table) == [2, 4]


@both_games
def test_every_enemy_must_lose_structure(game):
    table = battle_for({"name": "Hurt", "kind": "hurt", "points": 100}, game=game)
    destroy(table, 3)
    assert points(table) == [0, 0]
    unit = table.units[4]
    (unit.locations["LA"] if game == "classic" else unit.card).structure -= 1
    assert points(table) == [100, 0]


def test_the_commander_is_the_most_valuable_unit_unless_another_is_named():
    table = shipped("headhunt")
    give(table, "name_commander", unit=4)
    destroy(table, 3)
    assert (points(table), result(table).why_over) == ([1, 0], "")
    destroy(table, 1)
    assert (points(table), result(table).winner.part) == ([1, 6], "defender")


def test_a_side_that_is_wiped_out_loses_whatever_it_has_scored():
    table = shipped("reconnaissance")
    destroy(table, 3)
    destroy(table, 4)
    assert (points(table), result(table).winner.part) == ([0, 200], "attacker")


def test_a_tie_goes_to_the_side_that_has_destroyed_more():
    table = battle_for({"name": "Kills", "kind": "destroy", "each": True})
    assert result(table).winner is None
    destroy(table, 1)
    destroy(table, 3)
    assert result(table).winner.part == "attacker"


def test_allies_share_a_part_and_its_limit_and_keep_the_part_after_the_battle():
    table = shipped("breakthrough")
    table.units[2].force = 3
    table.forces[1].team = table.forces[3].team = 1
    assert [force_limit(table, force) for force in (1, 2, 3, 4)] == [3000, 6000, 3000, 0]
    give(table, "leave", unit=2, how="exited")
    give(table, "finish_battle", winner=1)
    table.forces[3].team = 0
    assert score_of(table, 3, table.battle).points == 300
    assert not table.units[2].is_out


def test_a_scenario_needs_two_sides():
    table = battle_for()
    with pytest.raises(Refused, match="different sides"):
        give(table, "set_scenario", scenario=msgspec.to_builtins(Scenario(name="Test")), attacker=1, defender=1)


@pytest.mark.parametrize(("crippled", "expected"), [(100, [200, 0]), (0, [0, 200])])
def test_a_race_to_kill_counts_a_unit_from_its_crippling_only_where_that_is_a_kill(crippled, expected):
    table = battle_for(HALF | {"first": True, "crippled": crippled})
    for harm, unit in (cripple, 3), (destroy, 1), (destroy, 3):
        harm(table, unit)
        give(table, "end_phase")
    assert points(table) == expected


def test_passengers_leave_and_return_with_their_carrier():
    table = battle_for(game="alpha-strike")
    table.units[2].card.carrier = 1
    give(table, "leave", unit=1, how="exited")
    assert table.units[2].marks.away == "exited"
    give(table, "leave", unit=1)
    assert not table.units[2].is_out


@pytest.mark.parametrize(("game", "hit_points"), [("classic", 30), ("alpha-strike", 6)])
def test_two_of_three_buildings_silence_the_relay_and_are_no_part_of_their_sides_strength(game, hit_points):
    table = shipped("strike", game=game)
    assert [(unit.number, unit.force) for unit in table.fielded() if unit.design.is_objective] == [
        (5, 2),
        (6, 2),
        (7, 2),
    ]
    give(table, "area_damage", units=[5, 6], points=hit_points - 1)
    give(table, "area_damage", units=[5], points=1)
    assert points(table) == [0, 100]
    give(table, "area_damage", units=[6], points=1)
    assert points(table) == [200, 0]


@both_games
def test_each_lorry_scores_for_whoever_settles_its_fate(game):
    table = shipped("convoy", game=game)
    destroy(table, 5)
    for lorry in 6, 7:
        give(table, "leave", unit=lorry, how="exited")
    assert points(table) == [100, 200]
    give(table, "finish_battle", winner=1)
    assert points(table) == [100, 200]
    assert (list(table.units), table.forces[1].fought[1]) == ([1, 2, 3, 4], [])


def test_an_edit_keeps_the_targets_and_dropping_the_scenario_clears_the_field():
    table = shipped("convoy")
    assert table.battle.conditions.temperature == 60
    destroy(table, 5)
    give(table, "set_conditions", conditions={"light": "dusk"})
    give(table, "set_scenario", scenario=msgspec.to_builtins(SCENARIOS["convoy"]) | {"turns": 9})
    assert (len(table.units), points(table), table.battle.conditions.light) == (8, [100, 0], "dusk")
    give(table, "drop_scenario")
    assert list(table.units) == [1, 2, 3, 4]


def test_a_hidden_commander_does_not_fall_with_another_unit():
    table = shipped("headhunt")
    give(table, "name_commander", unit=4)
    table.units[4].hidden = True
    destroy(table, 3)
    assert points(table) == [1, 0]  # for a bodyguard
    assert not result(table).why_over.startswith("The attacker has achieved")


@both_games
def test_no_result_is_proposed_while_a_fallen_commander_can_shoot_back(game):
    table = shipped("headhunt", game=game)
    table.battle.phase = table.game.attack_phase
    table.units[3].destruction = Mark.MARKED
    assert result(table).why_over == ""
    give(table, "end_phase")
    assert result(table).why_over == "The attacker has achieved “The commander”"


@both_games
def test_a_convoy_that_outlives_its_escort_can_still_win(game):
    table = shipped("convoy", game=game)
    destroy(table, 3)
    destroy(table, 4)
    assert result(table).why_over == ""
    for lorry in table.battle.mission.targets:
        give(table, "leave", unit=lorry, how="exited")
    assert points(table) == [0, 400]
    assert (result(table).winner.part, bool(result(table).why_over)) == ("defender", True)


@both_games
def test_a_building_has_no_place_in_the_order_of_play(game):
    table = shipped("strike", game=game)
    for phase in Phase.MOVEMENT, table.game.attack_phase:
        table.battle.phase = phase
        assert not any(table.game.takes_a_go(table, table.units[number]) for number in table.battle.mission.targets)


def test_a_task_says_when_its_points_are_for_each():
    game = shipped("convoy").game
    assert task_of(SCENARIOS["convoy"].objectives[0], game).endswith(": 100 points each")
    assert task_of(SCENARIOS["strike"].objectives[0], game).endswith(": 200 points")
