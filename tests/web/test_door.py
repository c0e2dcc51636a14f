import pytest

from rules.core.errors import Refused
from rules.registry import read_order
from tabletop.catalog.starter import starter
from tabletop.models import Action, CriticalSlot, Location, PendingOrder, Roll
from tabletop.play import access, door
from tabletop.play.undo import set_undone
from tabletop.storage import sheets, store
from tests.factories import GameFactory

ATLAS, MARAUDER = 1, 2
BLUE, GREEN = access.player(1), access.player(2)
LASER = {"order": "fire", "unit": ATLAS, "target": MARAUDER, "weapons": [{"name": "Medium Laser"}], "target_number": 7}


@pytest.fixture
def game():
    return GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R")])


def give(game, viewer=access.GM, key=None, **fields):
    return door.give(game, 1, read_order(fields, "classic"), viewer, key)


def damage(game, amount, location="CT", **options):
    return give(game, order="damage", unit=MARAUDER, amount=amount, location=location, offer_checks=True, **options)


def centre_armor(game):
    return Location.objects.get(unit__campaign=game, unit__number=MARAUDER, code="CT").armor


def throw(game, pending, *numbers, viewer=BLUE, verb="answer"):
    return door.reply(game, viewer, pending.key, len(pending.answers), verb, numbers)


def test_an_order_is_written_to_rows_and_raises_the_version(game):
    version = game.version
    damage(game, 5)
    game.refresh_from_db()
    assert (centre_armor(game), game.version) == (35 - 5, version + 1)


def test_a_sheet_reads_the_same_from_its_rows_as_from_the_cache(game, monkeypatch):
    give(game, order="critical", unit=MARAUDER, location="CT", slot=4)
    give(game, **LASER)
    cached = dict(store.load(game, 1).table.units)
    monkeypatch.setattr(sheets._units_by_stamp, "get", lambda stamp: None)
    assert dict(store.load(game, 1).table.units) == cached
    assert CriticalSlot.objects.filter(location__code="CT", index=4, hit__gt=0).exists()


def test_an_order_sent_twice_is_applied_once(game):
    assert damage(game, 5, key="tap") == damage(game, 5, key="tap")
    assert centre_armor(game) == 30


def test_a_refused_order_changes_nothing(game):
    with pytest.raises(Refused):
        give(game, order="mark", unit=MARAUDER, armor={"CT": 1, "HD": 99})
    assert (centre_armor(game), Action.objects.count()) == (35, 0)


def test_a_player_changes_only_their_own_force_but_attacks_any(game):
    with pytest.raises(door.Forbidden):
        damage(game, 5, viewer=BLUE)
    with pytest.raises(door.Forbidden):
        give(game, BLUE, order="end_phase")
    assert isinstance(give(game, BLUE, **LASER), Action)


def test_undo_and_redo_restore_the_difference_without_rolling(game):
    before = dict(store.load(game, 1).table.units)
    action = give(game, **LASER | {"target_number": 2})
    after, rolls = dict(store.load(game, 1).table.units), Roll.objects.count()
    set_undone(game, access.GM, action.number, True)
    assert dict(store.load(game, 1).table.units) == before
    set_undone(game, access.GM, action.number, False)
    assert dict(store.load(game, 1).table.units) == after != before
    assert Roll.objects.count() == rolls


def test_undo_names_the_later_action_in_the_way(game):
    first = damage(game, 5)
    damage(game, 3)
    with pytest.raises(Refused, match="takes 3 damage to the centre torso"):
        set_undone(game, access.GM, first.number, True)


def test_an_earlier_action_can_be_undone_when_nothing_builds_on_it(game):
    first = damage(game, 5)
    give(game, order="mark", unit=ATLAS, heat=4)
    set_undone(game, access.GM, first.number, True)
    assert centre_armor(game) == 35


def test_a_player_undoes_only_their_own_latest_action(game):
    first = give(game, GREEN, order="mark", unit=MARAUDER, heat=1)
    second = give(game, GREEN, order="mark", unit=MARAUDER, pilot_hits=1)
    for viewer, action in (GREEN, first), (BLUE, second):
        with pytest.raises(door.Forbidden):
            set_undone(game, viewer, action.number, True)
    assert set_undone(game, GREEN, second.number, True).undone


def test_a_force_cannot_be_undone_from_under_its_units(game):
    added = give(game, order="add_force")
    design = starter("Locust LCT-1V")
    give(game, order="enlist", force=3, kind=design.kind, blueprint=design.blueprint)
    with pytest.raises(Refused):
        set_undone(game, access.GM, added.number, True)


class TestRealDice:
    @pytest.fixture
    def pending(self, game):
        give(game, order="choose_dice", force=1, real=True)
        return give(game, BLUE, **LASER)

    def test_nothing_is_written_until_the_last_roll_is_in(self, game, pending):
        pending = throw(game, pending, 8)
        assert (pending.question.kind, centre_armor(game)) == ("location", 35)
        action = throw(game, pending, 7)
        assert centre_armor(game) == 30
        assert [(roll.total, roll.real) for roll in action.rolls.order_by("id")] == [(8, True), (7, True)]
        assert not PendingOrder.objects.exists()

    def test_the_last_entry_can_be_corrected(self, game, pending):
        pending = throw(game, throw(game, pending, 8), verb="back")
        assert pending.question.kind == "to_hit"
        assert isinstance(throw(game, pending, 3), Action)

    def test_an_answer_sent_twice_is_used_once(self, game, pending):
        throw(game, pending, 8)
        assert throw(game, pending, 8).question.kind == "location"

    def test_the_rest_can_be_handed_to_the_app(self, game, pending):
        action = throw(game, throw(game, pending, 8), verb="roll_rest")
        assert [roll.real for roll in action.rolls.order_by("id")][:2] == [True, False]

    def test_only_its_own_player_or_the_gm_answers(self, game, pending):
        with pytest.raises(door.Forbidden):
            throw(game, pending, 2, viewer=GREEN)

    def test_the_attack_meets_the_target_as_it_is_when_the_dice_are_in(self, game, pending):
        pending = throw(game, pending, 8)
        damage(game, 10)
        throw(game, pending, 7)
        assert centre_armor(game) == 35 - 10 - 5
