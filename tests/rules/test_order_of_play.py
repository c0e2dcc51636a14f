"""Whose go it is, and when a phase has nothing left to wait for."""

import pytest

from rules.core.conduct import all_are_done, awaited_seats, whose_go
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Force, Seat, skirmish
from rules.registry import GAMES, read_order
from tabletop.catalog.starter import starter

MISSES = 12  # as a target number, since every die shows 3


def battle(*sizes, game="classic", edition="total-warfare", phase=Phase.MOVEMENT, name="Griffin GRF-1N"):
    """Force 1 lost the initiative, and the last force won it. A force's units are numbered 101, 102 and so on."""
    forces = list(range(1, len(sizes) + 1))
    table = skirmish(GAMES[game], phase=phase, initiative=forces, rules=Ruleset(classic=edition), pace=Pace.APP)
    for force, size in zip(forces, sizes, strict=True):
        table.forces[force] = Force(number=force, name=f"Force {force}")
        for number in range(100 * force + 1, 100 * force + 1 + size):
            table.units[number] = table.game.new_unit(starter(name, game), number, force, 1)
    return table


def give(table, order, dice=None, **fields):
    table.dice = ScriptedDice(dice, rest=3)
    read_order({"order": order, **fields}, table.game.key).carry_out(table)
    table.counters["action"] = table.counters.get("action", 0) + 1


def act(table, unit):
    if table.battle.phase is Phase.MOVEMENT:
        give(table, "move", unit=unit, mode="walked" if table.game.key == "classic" else "ground")
    else:
        give(table, "hold_fire", unit=unit)


def conducted(table):
    """Play the phase as the app calls it. Each go is its forces, and how many units act."""
    goes = []
    while go := whose_go(table):
        goes.append(f"{'+'.join(map(str, go.side))}:{go.left}")
        due = [unit for unit in table.game.yet_to_act(table) if unit.force in go.side and not unit.hidden]
        for unit in due[: go.left]:
            act(table, unit.number)
    return " ".join(goes)


def awaited(table):
    return [place.force for place in awaited_seats(table)]


def fire(table, unit, target, *weapons, hexes=6):
    situation = {"range": hexes}
    names = [{"name": name} for name in weapons]
    give(table, "fire", unit=unit, target=target, weapons=names, situation=situation, target_number=MISSES)


@pytest.mark.parametrize("phase", [Phase.MOVEMENT, Phase.WEAPON_ATTACK])
@pytest.mark.parametrize(
    ("sizes", "edition", "goes"),
    [
        ((7, 4), "total-warfare", "1:1 2:1 1:2 2:1 1:2 2:1 1:2 2:1"),
        ((4, 7), "total-warfare", "1:1 2:1 1:1 2:2 1:1 2:2 1:1 2:2"),
        ((7, 4), "core-2026", "1:2 2:1 1:2 2:1 1:2 2:1 1:1 2:1"),
        ((4, 6), "total-warfare", "1:1 2:1 1:1 2:1 1:1 2:2 1:1 2:2"),
        ((4, 6), "core-2026", "1:1 2:2 1:1 2:2 1:1 2:1 1:1 2:1"),
        ((10, 4), "total-warfare", "1:2 2:1 1:2 2:1 1:3 2:1 1:3 2:1"),
        ((10, 4), "core-2026", "1:3 2:1 1:3 2:1 1:2 2:1 1:2 2:1"),
        ((3, 7, 5), "total-warfare", "1:1 2:2 3:1 1:1 2:2 3:2 1:1 2:3 3:2"),
        ((3, 7, 5), "core-2026", "1:1 2:3 3:2 1:1 2:2 3:2 1:1 2:2 3:1"),
    ],
)
def test_unequal_numbers_take_it_in_turns(sizes, edition, goes, phase):
    assert conducted(battle(*sizes, edition=edition, phase=phase)) == goes


def test_in_alpha_strike_sides_take_turns_to_move_and_then_each_makes_all_its_attacks():
    assert conducted(battle(7, 4, game="alpha-strike")) == "1:1 2:1 1:2 2:1 1:2 2:1 1:2 2:1"
    assert conducted(battle(3, 7, 5, game="alpha-strike", phase=Phase.COMBAT)) == "1:3 2:7 3:5"


def test_allies_share_their_sides_goes():
    table = battle(3, 4, 4)
    table.forces[1].team = table.forces[2].team = 1
    assert conducted(table) == "1+2:1 3:1 1+2:2 3:1 1+2:2 3:1 1+2:2 3:1"


def test_a_unit_that_acts_out_of_turn_uses_up_its_sides_next_go():
    table = battle(2, 2)
    act(table, 201)
    assert conducted(table) == "1:1 1:1 2:1"


@pytest.mark.parametrize(
    ("edition", "goes"), [("total-warfare", "2:1 1:1 2:1 1:1 2:1"), ("core-2026", "1:1 2:2 1:1 2:1")]
)
def test_an_immobile_unit_takes_a_move_in_total_warfare_only(edition, goes):
    table = battle(3, 3, edition=edition, name="Atlas AS7-D")
    table.units[101].shut_down = True
    assert conducted(table) == goes


def test_a_hidden_unit_is_neither_counted_nor_waited_for():
    table = battle(2, 4)
    table.units[203].hidden = table.units[204].hidden = True
    assert conducted(table) == "1:1 2:1 1:1 2:1"
    assert all_are_done(table)


def test_a_seat_that_is_done_gives_up_its_goes_and_can_take_them_back():
    table = battle(2, 2)
    give(table, "done", force=1)
    assert (whose_go(table).side, awaited(table)) == ((2,), [2])
    give(table, "done", force=1, done=False)
    assert conducted(table) == "1:1 2:1 1:1 2:1"
    assert awaited(table) == [1]


def test_done_for_a_phase_that_is_over_is_refused():
    with pytest.raises(Refused, match="already moved on"):
        give(battle(1, 1), "done", force=1, turn=1, phase="Initiative")


def test_a_seat_that_asks_for_time_is_waited_for_though_its_units_are_all_hidden():
    table = battle(1, 1, 1)
    table.units[301].hidden = True
    give(table, "ask_for_time", force=3)
    conducted(table)
    assert awaited(table) == [3]


def test_a_mech_that_has_only_stood_up_may_still_walk():
    table = battle(1, 1)
    table.units[101].prone = True
    give(table, "stand_up", unit=101)
    act(table, 201)
    assert awaited(table) == [1]
    give(table, "move", unit=101, mode="walked", hexes=2)
    assert all_are_done(table)


def test_a_seat_is_waited_for_while_its_last_shooter_has_a_weapon_for_a_second_target():
    table = battle(2, 2, phase=Phase.WEAPON_ATTACK)
    fire(table, 101, 201, "PPC")
    fire(table, 102, 201, "LRM 10", "PPC")
    fire(table, 201, 101, "LRM 10", "PPC")
    fire(table, 202, 101, "PPC")
    assert awaited(table) == [2]
    fire(table, 202, 102, "LRM 10")
    assert all_are_done(table)


def test_a_weapon_held_back_for_heat_is_not_waited_for():
    """An Awesome sinks 28. From 6, two PPCs and the laser leave it at 0, and a third PPC would make that 9."""
    table = battle(1, 2, phase=Phase.WEAPON_ATTACK, name="Awesome AWS-8Q")
    table.units[101].heat = 6
    fire(table, 101, 201, "PPC", "PPC", "Small Laser", hexes=3)
    assert awaited(table) == [2]


@pytest.mark.parametrize(("game", "phase"), [("classic", Phase.WEAPON_ATTACK), ("alpha-strike", Phase.COMBAT)])
def test_against_an_opponent_on_paper_the_attacks_end_only_on_the_players_word(game, phase):
    table = battle(1, game=game, phase=phase)
    act(table, 101)
    assert awaited(table) == [1]


@pytest.mark.parametrize(("hexes", "turn", "phase"), [(6, 2, Phase.MOVEMENT), (1, 1, Phase.PHYSICAL_ATTACK)])
def test_the_physical_attack_phase_is_passed_over_when_nobody_is_in_reach(hexes, turn, phase):
    table = battle(1, 1, phase=Phase.WEAPON_ATTACK)
    fire(table, 101, 201, "PPC", hexes=hexes)
    give(table, "end_phase", {"initiative": [6, 6, 1, 1]})
    assert (table.battle.turn, table.battle.phase) == (turn, phase)
    assert table.battle.initiative == ([2, 1] if turn == 2 else [1, 2])


def test_play_stops_once_one_side_is_left():
    table = battle(1, 1, phase=Phase.WEAPON_ATTACK)
    give(table, "mark", unit=201, structure={"CT": 0})
    give(table, "end_phase")
    assert (table.battle.turn, table.battle.phase, awaited(table)) == (1, Phase.PHYSICAL_ATTACK, [1])


def test_a_battle_at_the_pace_of_a_script_stops_at_every_phase():
    table = battle(1, 1, phase=Phase.PHYSICAL_ATTACK)
    table.battle.pace = skirmish(table.game).battle.pace
    give(table, "end_phase")
    assert table.battle.phase is Phase.HEAT


def test_each_seat_of_a_shared_force_is_waited_for_alone():
    table = battle(2, 1)
    table.forces[1].seats = {0: Seat(name="Ann"), 1: Seat(name="Bo")}
    table.units[102].seat = 1
    act(table, 101)
    act(table, 201)
    assert awaited_seats(table) == [(1, 1)]
    give(table, "done", force=1, seat=1)
    assert all_are_done(table)
