"""The app runs a force, and a player answers for it."""

import html
import json
import re

import pytest

from rules.core.dice import AskingDice, Dice
from rules.core.errors import Refused
from rules.core.phase import Phase
from rules.registry import read_events
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.door import Forbidden
from tabletop.play.new_game import start_game
from tabletop.play.undo import set_undone
from tabletop.storage.history import pending_orders
from tests.factories import UnitFactory, battle_path
from tests.fuzz.devices import Device, element
from tests.played import give, table_of

BLUE = access.player(1)
GAMES = ["classic", "alpha-strike"]
WARHAMMER, HUNCHBACK, LOCUST = "Warhammer WHM-6R", "Hunchback HBK-4G", "Locust LCT-1V"


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    seeded, throw = Dice(seed=1), Dice.throw
    monkeypatch.setattr(Dice, "throw", lambda dice, roll: throw(seeded if isinstance(dice, AskingDice) else dice, roll))


def game(system="classic", phase=Phase.MOVEMENT, blue=(WARHAMMER,), green=(HUNCHBACK,), **battle):
    """The app runs Green, which lost the initiative."""
    sides = [(name, [starter(unit, system) for unit in units]) for name, units in (("Blue", blue), ("Green", green))]
    campaign = start_game(system, "Trial", sides, phase=phase, **({"initiative": [2, 1]} | battle))
    give(campaign, "give_to_app", 1, force=2)
    return campaign


def attacking(system, **battle):
    return game(system, Phase.WEAPON_ATTACK if system == "classic" else Phase.COMBAT, **battle)


def phone(campaign, page="opponent/", viewer=BLUE):
    return Device(campaign, viewer).open(battle_path(campaign, page))


def control(page, label):
    """The fields that the first button with this label posts."""
    return json.loads(html.unescape(re.search(rf"hx-vals='([^']*)'>\s*{label}", page)[1]))


def tap(device, label):
    response = device.post(control(device.page, label))
    assert response.status_code == 200, response.text
    assert device.page == device.fresh_page()


def log(campaign):
    events = (event for action in campaign.actions.order_by("number") for event in read_events(action.events_json))
    return [event.sentence({}) for event in events if event]


def test_a_player_is_led_to_the_apps_go_moves_its_unit_and_is_led_back():
    campaign = game()
    device = phone(campaign, "move/")
    assert "opponent/" in device.address
    assert "Run toward Warhammer WHM-6R, and end 1 hex away" in device.page  # the short range of its small laser
    assert "The app" in element(device.page, "call")
    tap(device, "5<")
    moved = table_of(campaign, 1).units[2].movement
    assert (moved.gait, moved.hexes) == ("ran", 5)
    assert "move/" in device.address
    assert "it trades fire best at 1 hex" in log(campaign)[-1]


def test_the_woods_that_it_ends_in_go_with_the_same_tap():
    campaign = game()
    device = phone(campaign)
    device.post(control(device.page.partition("Ends in heavy woods")[2], "4<"))
    assert table_of(campaign, 1).units[2].position.woods == 2


@pytest.mark.parametrize(("system", "key"), [("classic", "3<"), ("alpha-strike", "Short")])
def test_one_tap_on_the_range_fires_and_a_second_phone_cannot_fire_it_again(system, key):
    campaign = attacking(system)
    first, second = phone(campaign), phone(campaign, viewer=access.GM)
    tap(first, key)
    actions = campaign.actions.count()
    assert "Why: " in first.page
    second.post(control(second.page, key))
    assert campaign.actions.count() == actions
    table = table_of(campaign, 1)
    assert not table.game.is_due(table, table.units[2])


@pytest.mark.parametrize("system", GAMES)
def test_no_shot_can_be_undone_by_the_player_who_said_it(system):
    campaign = attacking(system)
    tap(phone(campaign), "No shot")
    assert "No shot" not in phone(campaign, "opponent/?stay=true").page
    set_undone(campaign, BLUE, campaign.actions.latest("number").number, True)
    assert "No shot" in phone(campaign).page


def test_it_kicks_an_enemy_in_reach_and_one_tap_answers_for_the_rest():
    campaign = game(phase=Phase.PHYSICAL_ATTACK, green=(HUNCHBACK, LOCUST, LOCUST))
    give(campaign, "done", 1, BLUE, force=1)
    device = phone(campaign)
    tap(device, WARHAMMER)
    assert [kind for kind, _ in table_of(campaign, 1).units[2].blows_struck] == ["kick"]
    tap(device, "Nobody is in reach")
    assert table_of(campaign, 1).battle.turn == 2


def test_it_rolls_its_own_dice_and_its_mood_is_in_the_log():
    campaign = game(phase=Phase.INITIATIVE, initiative=[])
    give(campaign, "choose_dice", 1, force=2, real=True)
    give(campaign, "done", 1, BLUE, force=1)
    assert not pending_orders(campaign, 1)
    [roll] = campaign.actions.latest("number").rolls.filter(kind="mood")
    assert table_of(campaign, 1).units[2].mood == roll.effect


def test_a_player_can_overrule_it_but_not_take_over_its_force():
    campaign = attacking("classic")
    assert "Hold" in phone(campaign, "fire/2/").page
    give(campaign, "fire", 1, BLUE, unit=2, target=1, weapons=[{"name": "Small Laser"}], situation={"range": 1})
    for order, fields in ("set_pilot", {"gunnery": 8}), ("dismiss", {}), ("give_to_app", {"force": 2, "on": False}):
        with pytest.raises(Forbidden):
            give(campaign, order, 1, BLUE, unit=2, **fields)
    give(campaign, "give_to_app", 1, force=2, on=False)
    with pytest.raises(Forbidden):
        give(campaign, "hold_fire", 1, BLUE, unit=2)


def test_a_player_gives_it_one_of_their_own_units_and_their_done_does_not_skip_it():
    campaign = game(blue=(WARHAMMER, LOCUST))
    tap(phone(campaign, "opponent/forces/"), LOCUST)
    give(campaign, "move", 1, BLUE, unit=3, mode="walked")
    give(campaign, "done", 1, BLUE, force=1)
    assert table_of(campaign, 1).battle.phase is Phase.MOVEMENT
    assert 'id="app-move-2"' in phone(campaign).page


def test_its_fire_is_declared_and_resolved_with_the_rest():
    campaign = attacking("classic", declared_fire=True)
    tap(phone(campaign), "3<")
    assert table_of(campaign, 1).units[2].declared
    give(campaign, "hold_fire", 1, BLUE, unit=1)
    assert not table_of(campaign, 1).units[2].declared
    assert any(line.startswith("Why: ") and "on average" in line for line in log(campaign))


@pytest.mark.parametrize("system", GAMES)
def test_without_phases_it_moves_and_then_attacks(system):
    device = phone(attacking(system, phased=False))
    tap(device, "Still")
    tap(device, "No shot")
    assert "On to your units" in device.page


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("viewer", [BLUE, access.GM])
def test_hidden_units_make_no_difference_to_what_it_asks(system, viewer):
    plain, ambush = attacking(system), attacking(system, green=(HUNCHBACK, LOCUST))
    give(ambush, "set_hidden", 1, unit=3, hidden=True)
    UnitFactory(force=ambush.forces.get(number=1), battle=ambush.battles.get(), design=LOCUST, hidden=True)
    asked = [
        element(phone(each, viewer=viewer).page, "app-attack-2").replace(each.slug, "") for each in (plain, ambush)
    ]
    assert asked[0] == asked[1]
    with pytest.raises(Refused, match="no longer here"):
        give(ambush, "hold_fire", 1, BLUE, unit=3)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("fields", [{"range": "²"}, {"range": "999"}, {"range": ""}, {"range": "3", "target": 9}])
def test_a_bad_answer_changes_nothing(system, fields):
    campaign = attacking(system)
    actions = campaign.actions.count()
    assert phone(campaign).post({"answer": "attack", "actor": 2, "target": 1} | fields).status_code == 422
    assert campaign.actions.count() == actions


def test_every_other_page_offers_its_go_and_a_spectator_is_not_asked():
    campaign = game()
    watching = phone(campaign, "log/")
    assert "Play the app’s go" in watching.page
    assert "app-move" not in phone(campaign, viewer=access.SPECTATOR).page
    tap(phone(campaign), "Still")
    watching.catch_up()
    assert "Play the app’s go" not in watching.page
