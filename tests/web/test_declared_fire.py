"""With declared fire, nobody sees a result until everybody has committed."""

import pytest

from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.registry import GAMES
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.play.undo import set_undone
from tabletop.storage.history import pending_orders
from tests.factories import battle_path
from tests.fuzz.devices import Device, element
from tests.played import give, table_of

BLUE, GREEN = access.player(1), access.player(2)


def game(system="classic", green=1, pace=Pace.APP):
    design = starter("Panther PNT-9R", system)
    sides = [("Blue", [design]), ("Green", [design] * green)]
    campaign = start_game(system, "Trial", sides, phase=GAMES[system].attack_phase, initiative=[1, 2], pace=pace)
    give(campaign, "set_declared_fire", 1, on=True)
    return campaign


def attack(campaign, viewer, unit, target, weapon="PPC", **fields):
    """It cannot miss."""
    if campaign.game == "alpha-strike":
        return give(campaign, "strike", 1, viewer, unit=unit, target=target, range="medium", target_number=2)
    fields = {"weapons": [{"name": weapon}], "situation": {"range": 6}, "target_number": 2} | fields
    return give(campaign, "fire", 1, viewer, unit=unit, target=target, **fields)


def damaged(campaign):
    return [unit.number for unit in table_of(campaign, 1).fielded() if unit.health < 1]


def titles(campaign):
    return [str(action) for action in campaign.actions.order_by("number")]


@pytest.mark.parametrize("system", ["classic", "alpha-strike"])
def test_no_die_is_thrown_until_the_last_attack_is_declared_and_the_results_wait_to_be_read(system):
    campaign = game(system)
    green = Device(campaign, GREEN).open(battle_path(campaign, "turn/"))
    declaration = attack(campaign, BLUE, 1, 2)
    assert str(declaration).startswith("Declared: Panther PNT-9R")
    assert (declaration.rolls.count(), damaged(campaign)) == (0, [])
    green.catch_up()
    assert "Your go" in element(green.page, "call")
    attack(campaign, GREEN, 2, 1)
    assert damaged(campaign) == [1, 2]
    assert table_of(campaign, 1).battle.phase is GAMES[system].attack_phase
    green.catch_up()
    assert "Read the results" in element(green.page, "call")
    assert element(green.page, "this-phase").count("damage</strong>") == 2
    assert not any("already" in action.events_json for action in campaign.actions.all())
    give(campaign, "done", 1, BLUE, force=1)
    give(campaign, "done", 1, GREEN, force=2)
    assert table_of(campaign, 1).battle.turn == 2


def test_heat_and_ammunition_are_paid_once_and_a_second_target_is_secondary():
    campaign = game(green=2)
    assert str(attack(campaign, BLUE, 1, 2)).endswith("with PPC")
    assert table_of(campaign, 1).units[1].heat_built == 10
    attack(campaign, BLUE, 1, 3, "SRM 4", target_number=None, situation={"range": 3})
    give(campaign, "done", 1, GREEN, force=2)
    panther = table_of(campaign, 1).units[1]
    assert (panther.heat_built, sum(state.spent for state in panther.mounts.values())) == (13, 1)
    assert [roll.target for roll in campaign.actions.latest("number").rolls.filter(kind="to_hit")] == [5]


def test_an_impossible_attack_is_refused_as_it_is_declared():
    with pytest.raises(Refused, match="range"):
        attack(game(), BLUE, 1, 2, situation={"range": 19})


def test_a_declaration_can_be_undone():
    campaign = game()
    set_undone(campaign, BLUE, attack(campaign, BLUE, 1, 2).number, True)
    give(campaign, "hold_fire", 1, BLUE, unit=1)
    attack(campaign, GREEN, 2, 1)
    assert damaged(campaign) == [1]


def test_an_attack_that_has_become_impossible_is_told_of_and_the_rest_are_made():
    campaign = game(green=2)
    attack(campaign, BLUE, 1, 3)
    attack(campaign, GREEN, 2, 1)
    give(campaign, "dismiss", 1, unit=3)
    give(campaign, "done", 1, BLUE, force=1)
    assert "An attack that Panther PNT-9R declared is not made. That unit is no longer here." in titles(campaign)
    assert damaged(campaign) == [1]


def test_real_dice_are_asked_for_one_attack_at_a_time_and_a_cancelled_one_is_asked_for_again():
    campaign = game()
    for viewer in BLUE, GREEN:
        give(campaign, "choose_dice", 1, viewer, force=viewer.force, real=True)
    attack(campaign, BLUE, 1, 2, target_number=7)
    assert pending_orders(campaign, 1) == []
    attack(campaign, GREEN, 2, 1, target_number=7)
    [pending] = pending_orders(campaign, 1)
    door.reply(campaign, BLUE, pending.key, pending.step, "cancel")
    give(campaign, "done", 1, BLUE, force=1)
    for viewer in BLUE, GREEN:
        [pending] = pending_orders(campaign, 1)
        assert (pending.giver, pending.question.force) == (viewer.force, viewer.force)
        door.reply(campaign, viewer, pending.key, pending.step, "answer", [3])
    assert pending_orders(campaign, 1) == []
    assert [unit.declared for unit in table_of(campaign, 1).fielded()] == [[], []]


def test_a_gm_who_keeps_the_phases_calls_for_the_dice_and_then_ends_the_phase():
    campaign = game(pace=Pace.EVERY_PHASE)
    attack(campaign, BLUE, 1, 2)
    attack(campaign, GREEN, 2, 1)
    assert damaged(campaign) == []
    assert "Resolve fire" in element(Device(campaign, access.GM).open(battle_path(campaign, "log/")).page, "end-phase")
    give(campaign, "end_phase", 1)
    assert (damaged(campaign), table_of(campaign, 1).battle.phase) == ([1, 2], Phase.WEAPON_ATTACK)
    give(campaign, "end_phase", 1)
    assert table_of(campaign, 1).battle.phase is Phase.PHYSICAL_ATTACK


@pytest.mark.parametrize("ending", ["end_turn", "finish_battle"])
def test_declarations_that_play_moves_past_are_logged_as_not_made(ending):
    campaign = game()
    attack(campaign, BLUE, 1, 2)
    assert "DeclarationLapsed" in give(campaign, ending, 1).events_json
    assert table_of(campaign).units[1].declared == []
