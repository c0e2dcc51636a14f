"""When an action can be undone or redone, what the log says of it, and where it is offered."""

import re
from random import Random

import pytest
from django.db import transaction

from rules.core.errors import Refused
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.models import Action
from tabletop.play import access
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.undo import set_undone
from tests.factories import battle_path
from tests.fuzz.devices import Device
from tests.played import ATLAS, LOCUST, PANTHER, TIMBER_WOLF, after_a_battle, give, mustered

GM, BLUE, GREEN = access.GM, access.player(1), access.player(2)


@pytest.fixture
def game():
    return mustered()


def fire(game):
    weapons = [{"name": "Medium Laser"}]
    return give(game, "fire", 1, BLUE, unit=ATLAS, target=TIMBER_WOLF, weapons=weapons, target_number=2)


def offered(html):
    return {int(number) for number in re.findall(r'"action": ?(\d+)', html)}


def test_only_the_gm_redoes_what_the_gm_undid(game):
    number = fire(game).number
    set_undone(game, GM, number, True)
    with pytest.raises(Refused, match="only the GM"):
        set_undone(game, BLUE, number, False)
    assert not set_undone(game, GM, number, False).undone


def test_nothing_is_redone_in_a_later_phase(game):
    number = fire(game).number
    set_undone(game, BLUE, number, True)
    give(game, "end_phase", 1)
    for viewer in BLUE, GM:
        with pytest.raises(Refused, match="moved on"):
            set_undone(game, viewer, number, False)


def test_an_old_action_that_is_undone_by_mistake_can_be_redone_at_once(game):
    number = give(game, "set_pilot", 1, unit=ATLAS, name="Ann Lee").number
    give(game, "end_turn", 1)
    set_undone(game, GM, number, True)
    assert not set_undone(game, GM, number, False).undone


def test_the_end_of_a_turn_is_not_undone_from_under_the_next(game):
    ended, volley = give(game, "end_turn", 1), fire(game)
    give(game, "add_note", 1, text="Notes are in nobody's way")
    with pytest.raises(Refused, match="fires at"):
        set_undone(game, GM, ended.number, True)
    set_undone(game, GM, volley.number, True)
    assert set_undone(game, GM, ended.number, True).undone


def test_the_start_of_a_campaign_is_not_undone_from_under_its_battles():
    campaign = after_a_battle()
    begun = campaign.actions.latest("number")
    give(campaign, "begin_battle", name="Second")
    with pytest.raises(Refused, match="has gone on"):
        set_undone(campaign, GM, begun.number, True)


def test_the_log_and_its_export_say_who_undid_and_redid(game, client_for):
    number = fire(game).number
    set_undone(game, BLUE, number, True)
    set_undone(game, GM, number, False)
    copy = restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(game)))))
    for campaign in game, copy:
        log = client_for(campaign, GREEN).get(battle_path(campaign, "log/")).text
        assert "Undone by Blue force. Redone by the GM." in log


def works(game, viewer, action):
    with transaction.atomic():
        try:
            set_undone(game, viewer, action.number, not action.undone)
        except Refused:
            return False
        finally:
            transaction.set_rollback(True)
    return True


def reverse_the_latest(game):
    latest = game.actions.latest("number")
    set_undone(game, GM, latest.number, not latest.undone)


@pytest.mark.parametrize("seed", range(2))
def test_undo_is_offered_just_where_it_works_and_open_pages_keep_up(game, client_for, seed):
    random = Random(seed)
    clients = {viewer: client_for(game, viewer) for viewer in (GM, BLUE)}
    devices = [Device(game, viewer).open(battle_path(game, f"sheets/{ATLAS}/")) for viewer in clients]
    moves = [
        lambda: fire(game),
        lambda: give(game, "mark", 1, BLUE, unit=PANTHER, heat=random.randint(1, 3)),
        lambda: give(game, "damage", 1, GREEN, unit=TIMBER_WOLF, amount=1, location="CT"),
        lambda: give(game, "end_phase", 1),
        lambda: reverse_the_latest(game),
    ]
    last = [lambda: give(game, "dismiss", 1, unit=LOCUST), lambda: give(game, "finish_battle", 1)]
    for move in [moves[0], *random.choices(moves, k=10), *last]:
        move()
        for device in devices:
            device.catch_up()
            assert device.page == device.fresh_page()
        for viewer, client in clients.items():
            possible = {
                action.number for action in game.actions.filter(battle__number=1) if works(game, viewer, action)
            }
            assert offered(client.get(battle_path(game, "log/")).text) == possible


def as_stored_before_callsigns(action):
    Action.objects.filter(pk=action.pk).update(changes_json=action.changes_json.replace('"callsign":"",', ""))
    assert "callsign" in action.changes_json
    action.refresh_from_db()
    assert "callsign" not in action.changes_json
    return action.number


def test_an_action_from_before_a_field_existed_is_undone_unless_that_field_has_been_set(game):
    number = as_stored_before_callsigns(give(game, "dismiss", 1, unit=LOCUST))
    set_undone(game, GM, number, True)
    named = give(game, "set_pilot", 1, unit=LOCUST, callsign="Ace")
    with pytest.raises(Refused):
        set_undone(game, GM, number, False)
    set_undone(game, GM, named.number, True)
    assert not set_undone(game, GM, number, False).undone
