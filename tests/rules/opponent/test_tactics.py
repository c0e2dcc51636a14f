"""What the app decides, for every kind of unit."""

import pytest

from rules.classic.orders.fire import Fire
from rules.classic.orders.turn import HoldFire, Physical
from rules.core.dice import Dice
from rules.core.phase import Phase
from rules.core.position import Sight
from rules.core.scenario import Mission, Objective, Scenario
from rules.core.sightings import note_sight
from rules.core.unit import Mark
from rules.opponent.tactics import Measured
from rules.opponent.turn import tactics_of
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter, starter_designs
from tests.rules.combined_arms.support import ELEMENTALS
from tests.rules.support.cards import asset

GAMES = ["classic", "alpha-strike"]
ONE_OF_EACH = {(design.game, design.type_name): design for design in (*starter_designs(), asset())}


def facing(name, *enemies, game="classic", **battle):
    """The app runs unit 1, and the others are its enemies."""
    table = skirmish(game, *(starter(each, game) for each in (name, *(enemies or ["Atlas AS7-D"]))), **battle)
    table.forces[1].automatic, table.dice = True, Dice(seed=1)
    for unit in table.fielded()[1:]:
        unit.force = 2
    return table


def app(table):
    return tactics_of(table, table.units[1])


def mark(table, unit, **fields):
    read_order({"order": "mark", "unit": unit, **fields}, table.game.key).carry_out(table)


def play(table, *objectives):
    scenario = Scenario(name="Trial", objectives=objectives)
    table.battle.mission = Mission(scenario=scenario, attacker=1, defender=2)


def fired(table, hexes):
    order = app(table).attack(table.units[2], Measured(range=str(hexes)))
    return [table.units[1].design.weapons[choice.mount].name for choice in order.weapons]


@pytest.mark.parametrize("design", ONE_OF_EACH.values(), ids=map(str, ONE_OF_EACH))
def test_every_kind_of_unit_can_carry_out_what_it_decides(design):
    table = skirmish(design.game, design, starter("Atlas AS7-D", design.game), phase=Phase.MOVEMENT)
    table.dice = Dice(seed=1)
    instruction = app(table).instruction()
    app(table).move(instruction.options[0], instruction.why).carry_out(table)
    table.battle.phase = table.game.attack_phase
    orders = [
        app(table).attack(shooting.preference.target, Measured(range=distance))
        for shooting in app(table).shootings()
        for distance in list(shooting.ranges)[:2]
    ]
    order = orders[-1] if orders else app(table).hold_fire("It has no shot.")
    order.carry_out(table)
    assert instruction.why
    assert order.why
    assert design.game != "classic" or not table.game.is_due(table, table.units[1])


def test_a_missile_boat_keeps_its_distance_from_an_autocannon_and_stays_there():
    table = facing("Archer ARC-2R", "Hunchback HBK-4G")
    assert "end 14 hexes away" in app(table).instruction().text  # its LRMs' medium range, and past the AC/20's 9
    note_sight(table, table.units[2], table.units[1], Sight(hexes=12))
    assert app(table).instruction().text.startswith("Stand still")


def test_it_prefers_the_damaged_of_two_alike_and_never_a_wreck_or_a_hidden_unit():
    table = facing("Atlas AS7-D", *["Griffin GRF-1N"] * 4)
    mark(table, 3, armor={"CT": 0, "LT": 0})
    table.units[4].destruction, table.units[5].hidden = Mark.MARKED, True
    ranked = [shooting.preference for shooting in app(table).shootings()]
    assert [(each.target.number, each.why) for each in ranked] == [(3, "the most damaged"), (2, "")]


@pytest.mark.parametrize(("secret", "first"), [(False, 3), (True, 2)])
def test_it_hunts_a_commander_unless_that_is_a_secret(secret, first):
    table = facing("Atlas AS7-D", "Griffin GRF-1N", "Griffin GRF-1N")
    play(table, Objective(name="Behead", kind="commander", secret=secret))
    table.battle.mission.commanders["defender"] = 3
    assert app(table).shootings()[0].preference.target.number == first


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("kind", "words"), [("exit", "for the exit"), ("hold", "to “The hill”"), ("scan", "to scan")])
def test_its_move_heeds_the_objective(game, kind, words):
    table = facing("Griffin GRF-1N", game=game)
    play(table, Objective(name="The hill", kind=kind))
    assert words in app(table).instruction().text


def lance(game):
    """The app runs units 1 to 4, of which the first two see to the objective."""
    table = facing(*["Griffin GRF-1N"] * 5, game=game)
    for number in 2, 3, 4:
        table.units[number].force = 1
    return table


@pytest.mark.parametrize("game", GAMES)
def test_it_shares_out_the_places_to_hold(game):
    table = lance(game)
    play(table, Objective(name="The ford", kind="hold"), Objective(name="The bridge", kind="hold", points=2))
    assert "The bridge" in tactics_of(table, table.units[1]).instruction().text
    assert "The ford" in tactics_of(table, table.units[2]).instruction().text


@pytest.mark.parametrize(("kind", "fetches"), [("carry", True), ("keep", False)])
def test_a_second_unit_fetches_an_item_unless_there_is_one_prize(kind, fetches):
    table = lance("classic")
    play(table, Objective(name="Loot", kind=kind))
    table.units[2].marks.carrying = 1
    assert ("pick it up" in app(table).instruction().text) == fetches


@pytest.mark.parametrize(("turn", "leaves"), [(3, False), (4, True)])
def test_it_fights_until_the_exit_is_about_to_open(turn, leaves):
    table = facing("Griffin GRF-1N", turn=turn)
    play(table, Objective(name="Get away", kind="exit", from_turn=6))
    assert ("for the exit" in app(table).instruction().text) == leaves


@pytest.mark.parametrize(
    ("game", "damage"), [("classic", {"structure": {"RT": 0}}), ("alpha-strike", {"armor": 0, "structure": 1})]
)
def test_it_withdraws_when_crippled_whatever_the_objective(game, damage):
    table = facing("Griffin GRF-1N", game=game)
    play(table, Objective(name="The hill", kind="hold"))
    mark(table, 1, **damage)
    instruction = app(table).instruction()
    assert ("home edge" in instruction.text, instruction.errand.way_out) == (True, "withdrawn")


@pytest.mark.parametrize(("piloting", "start"), [(5, "Stand up"), (8, "Stay prone")])
def test_it_stands_unless_it_would_most_likely_fall_again(piloting, start):
    table = facing("Griffin GRF-1N")
    table.units[1].pilot.piloting = piloting
    mark(table, 1, prone=True, slots={"LL:1": True})  # a hip, for +2
    table.units[1].take_effect()
    assert app(table).instruction().text.startswith(start)


def test_it_stops_short_of_a_shutdown_unless_it_is_already_destroyed():
    table = facing("Nova Prime")
    assert 7 <= len(fired(table, 5)) <= 9  # 5 heat each, against 36 shed: a tenth would reach 14
    table.units[1].destruction = Mark.MARKED
    assert len(fired(table, 5)) == 12


def test_it_holds_its_fire_beyond_its_reach():
    table = facing("Hunchback HBK-4G")
    assert list(app(table).shootings()[0].ranges)[-1] == "9"
    assert isinstance(app(table).attack(table.units[2], Measured(range="10")), HoldFire)


def test_battle_armour_goes_for_the_legs_only_in_its_targets_hex():
    table = facing(ELEMENTALS, "Atlas AS7-D")
    assert isinstance(app(table).attack(table.units[2], Measured(range="2")), Fire)
    assert isinstance(app(table).best_strike(table.units[2]).order, Physical)


@pytest.mark.parametrize(("pips", "overheat"), [(None, 0), (4, 1)])
def test_a_card_overheats_for_a_kill_and_not_for_a_poor_shot(pips, overheat):
    table = facing("Warhammer WHM-6R", game="alpha-strike")  # 3 damage at medium range, and OV 1
    table.units[1].pilot.gunnery = 7
    if pips:
        mark(table, 2, armor=0, structure=pips)
    assert app(table).attack(table.units[2], Measured(range="medium")).overheat == overheat
