import pytest

from rules.core.conduct import order_of_goes
from rules.core.errors import Refused
from rules.core.formations.tactics import TACTICS, setting_of
from rules.core.phase import Phase
from tests.rules.alpha_strike.tables import card
from tests.rules.formations.support import (
    CARDS,
    FIRE_LANCE,
    SHEETS,
    assign,
    battle,
    give,
    granted,
    lose,
    rolls,
    shoot,
    told,
)

both_games = pytest.mark.parametrize("game", [CARDS, SHEETS])


def with_ability(ability, game=CARDS, ours=FIRE_LANCE, theirs=("Atlas AS7-D",) * 3, **fields):
    """They need no rule to be switched on."""
    table = battle(game, ours, theirs=theirs, bonuses=False)
    give(table, "set_command_ability", force=1, ability=ability, **fields)
    return table


def initiative(table, faces=(6, 6, 1, 1)):
    """Returns what the first side to roll added."""
    table.battle.phase = Phase.INITIATIVE
    give(table, "end_phase", {"initiative": list(faces)})
    return dict(rolls(table, "initiative")[0].modifiers) if faces else {}


@both_games
def test_strategic_planning_turns_a_lost_roll_into_a_win(game):
    table = with_ability("strategic_planning", game)
    assert initiative(table, (3, 3, 3, 4)) == {"Strategic Planning": 2}
    assert table.battle.initiative == [2, 1]
    give(table, "set_command_ability", force=1, ability="strategic_planning", has_it=False)
    assert initiative(table) == {}


@pytest.mark.parametrize(("units", "bonus"), [(11, 2), (12, 1), (23, 1), (24, -1)])
def test_small_unit_actions_go_by_the_size_of_the_force(units, bonus):
    assert initiative(with_ability("small_unit_actions", ours=[card()] * units)) == {"Small Unit Actions": bonus}


def test_combined_arms_needs_all_three_and_a_hidden_one_is_not_told_of():
    table = with_ability("combined_arms", ours=("Atlas AS7-D", "SRM Carrier", "Foot Platoon (Rifle)"))
    assert initiative(table) == {"Combined Arms": 1}
    give(table, "set_hidden", unit=3, hidden=True)
    assert initiative(table) == {}


def test_a_specialisation_cuts_both_ways():
    assert initiative(with_ability("enemy_specialization")) == {"Enemy Specialisation": 1}
    assert initiative(with_ability("enemy_specialization", setting="another enemy")) == {"Enemy Specialisation": -1}
    with pytest.raises(Refused, match="cannot be set"):
        with_ability("small_unit_actions", setting="under 12")
    with pytest.raises(Refused, match="no command ability"):
        with_ability("distracted")


@both_games
def test_forcing_the_initiative_adds_the_last_turns_kills_less_its_losses(game):
    table = with_ability("forcing_the_initiative", game, theirs=["Atlas AS7-D"] * 4)
    assert initiative(table) == {}
    lose(table, 1, 5, 6, 7)
    assert initiative(table) == {"Forcing the Initiative": 2}
    lose(table, 2)
    assert initiative(table) == {}


def test_two_turns_yielded_buy_one_win_and_two_wins_are_the_most():
    table = with_ability("banking_initiative")

    def plan(what):
        give(table, "plan_initiative", force=1, plan=what)
        initiative(table, ())
        assert rolls(table, "initiative") == []
        return table.battle.initiative

    assert plan("yield") == [1, 2]
    with pytest.raises(Refused, match="no win in the bank"):
        plan("win")
    assert [plan("yield") for _ in range(5)] == [[1, 2]] * 5
    assert [plan("win"), plan("win")] == [[2, 1]] * 2
    with pytest.raises(Refused, match="no win in the bank"):
        plan("win")
    initiative(table, (1, 1, 6, 6))
    assert table.battle.initiative == [1, 2]


@pytest.mark.parametrize(
    ("faces", "units"), [((4, 4, 3, 4), None), ((4, 5, 3, 4), "1 unit"), ((6, 6, 3, 4), "2 units")]
)
def test_overrun_is_half_the_margin(faces, units):
    table = with_ability("overrun_combat")
    initiative(table, faces)
    overruns = [line.split("attack with ")[1] for line in told(table) if line.startswith("Overrun Combat")]
    assert overruns == ([f"{units} before any enemy acts"] if units else [])


@both_games
def test_the_units_that_overrun_are_called_first_in_that_turn_alone(game):
    def goes():
        return [(*go.side, go.units) for go in order_of_goes(table)]

    table = with_ability("overrun_combat", game, ours=("Griffin GRF-1N",) * 4, theirs=("Atlas AS7-D",) * 2)
    initiative(table, (6, 6, 3, 4))
    assert goes() == [(1, 2), (2, 1), (1, 1), (2, 1), (1, 1)]
    give(table, "end_phase")
    assert goes()[0] == (1, 2)
    give(table, "end_turn")
    initiative(table, (4, 4, 3, 4))
    assert goes() == [(2, 1), (1, 2), (2, 1), (1, 2)]


def test_tactical_adjustments_deny_bonuses_after_turn_three_and_leave_penalties():
    table = with_ability("strategic_planning")
    give(table, "set_command_ability", force=1, ability="enemy_specialization", setting="another enemy")
    give(table, "set_command_ability", force=2, ability="tactical_adjustments")
    table.battle.turn = 3
    assert initiative(table) == {"Strategic Planning": 2, "Enemy Specialisation": -1}
    table.battle.turn = 4
    assert initiative(table) == {"Enemy Specialisation": -1}
    assert "Tactical Adjustments: Force 1 adds nothing to initiative for Strategic Planning" in told(table)


def test_a_commander_who_is_a_genius_already_adds_one():
    table = battle(CARDS, FIRE_LANCE, "command-lance")
    table.units[1].pilot.abilities = ["tactical_genius"]
    assign(table, 1, "tactical_genius")
    assert initiative(table) == {"Tactical Genius twice over (Command Lance)": 1}


def test_a_champion_who_fells_its_quarry_adds_one():
    table = with_ability("warrior_code", theirs=(card(armor=0, structure=1), card()))
    assign(table, 1, "blood_stalker", key="warrior_code")
    table.units[1].uses.quarry = [5]
    shoot(table, 1, 5, to_hit=(5, 6))
    assert initiative(table) == {"Warrior Code": 1}


@both_games
def test_a_third_of_a_force_are_sharp_shooters(game):
    table = with_ability("sharp_shooters", game)
    assign(table, 3, "sharp_shooters", key="sharp_shooters")
    with pytest.raises(Refused, match="gives it to 1 unit"):
        assign(table, 4, "sharp_shooters", key="sharp_shooters")
    assert shoot(table, 3, 5)["Sharp Shooters"] == -1
    assert "Sharp Shooters" not in shoot(table, 4, 5)


def test_abilities_for_pilots_go_with_the_command_ability():
    table = with_ability("savages")
    give(table, "set_command_ability", force=1, ability="focus")
    assign(table, 2, "range_master Long", key="focus")
    assert granted(table) == {n: ["blood_stalker"] for n in (1, 3, 4)} | {2: ["range_master Long", "blood_stalker"]}
    for ability in "savages", "focus":
        give(table, "set_command_ability", force=1, ability=ability, has_it=False)
    assert granted(table) == {}


def test_hit_and_run_counts_from_the_turn_after_it_is_outnumbered():
    table = with_ability("hit_and_run", theirs=["Atlas AS7-D"] * 4)
    assert "Hit and Run" not in shoot(table, 1, 5)
    lose(table, 4)
    assert shoot(table, 1, 5)["Hit and Run"] == -1


def test_camouflage_hides_a_unit_that_stands_still():
    table = with_ability("camouflage")
    assert shoot(table, 5, 1, target_mode="standstill")["Camouflage"] == 2
    assert "Camouflage" not in shoot(table, 6, 1, target_mode="ground")


def test_old_wrecks_do_not_force_the_initiative():
    table = battle(CARDS, FIRE_LANCE, theirs=["Atlas AS7-D"] * 3, bonuses=False)
    lose(table, 5)
    give(table, "set_command_ability", force=1, ability="forcing_the_initiative")
    lose(table, 6)
    assert initiative(table) == {"Forcing the Initiative": 1}


def test_hit_and_run_takes_away_no_more_than_a_jump_adds():
    table = with_ability("hit_and_run", ours=("Jenner JR7-D", "Jump Platoon (SRM)"))
    table.units[1].pilot.abilities = ["jumping_jack"]
    table.units[1].card.turn.mode = table.units[2].card.turn.mode = "jump"
    jenner, platoon = (shoot(table, unit, 3, range="short") for unit in (1, 2))
    assert (jenner["Hit and Run"], "Jumping Jack" in jenner, "Hit and Run" in platoon) == (-2, False, False)


def test_berserkers_stay_berserk_for_one_battle():
    table = with_ability("berserkers", setting="berserk")
    give(table, "end_turn")
    assert shoot(table, 1, 5)["Berserkers"] == -1
    give(table, "finish_battle")
    assert setting_of(table.forces[1], TACTICS["berserkers"]) == "calm"


def test_physical_experts_pay_for_one_turn():
    table = with_ability("physical_experts", setting="in use")
    assert shoot(table, 1, 5)["Tactical Experts (Physical)"] == 1
    give(table, "end_turn")
    assert "Tactical Experts (Physical)" not in shoot(table, 1, 5)
