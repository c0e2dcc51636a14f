"""The models as someone in a shell meets them, and the rows that outlive an undo."""

import json

import pytest
from django.apps import apps
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from rules.core import log
from rules.core.errors import Unreadable
from tabletop.catalog.formats.campaign import read_campaign
from tabletop.catalog.starter import starter
from tabletop.models import CriticalSlot, Location, Roll, Unit
from tabletop.play import access, door
from tabletop.play.archive import delete_campaign, restore_campaign
from tabletop.play.undo import set_undone
from tabletop.storage import history, ledger, sheets
from tabletop.storage.actions import add_actions, rolls_of
from tabletop.storage.numbers import RowIds
from tests.campaign.test_archive import exported, played
from tests.factories import (
    ActionFactory,
    BattleFactory,
    CampaignFactory,
    ForceFactory,
    GameFactory,
    LedgerLineFactory,
    LinkFactory,
    RollFactory,
    UnitFactory,
)
from tests.played import ATLAS, PANTHER, after_a_battle, give, table_of


@pytest.fixture
def duel():
    return GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R")])


def test_a_mech_has_every_critical_slot_and_each_says_what_it_holds():
    atlas = UnitFactory(design="Atlas AS7-D")
    head = atlas.locations.get(code="HD")
    assert (head.armor, head.structure) == (9, 3)
    assert list(head.slots.order_by("index").values_list("holds", flat=True)) == [
        "Life support",
        "Sensors",
        "Cockpit",
        "Heat Sink",
        "Sensors",
        "Life support",
    ]
    assert CriticalSlot.objects.filter(location__unit=atlas).count() == 3 * 6 + 5 * 12
    assert atlas.locations.get(code="RT").slots.filter(holds="AC/20").count() == 10


def test_a_tank_has_locations_and_no_slots_and_a_card_has_neither():
    tank = UnitFactory(design="Manticore Heavy Tank")
    card = UnitFactory(force__campaign__game="alpha-strike", design="Atlas AS7-D")
    assert (tank.locations.count(), card.locations.count(), CriticalSlot.objects.count()) == (5, 0, 0)
    assert (card.card.armor, card.card.structure) == (10, 8)


def test_forces_and_battles_list_their_units():
    fielded = UnitFactory(fielded=True)
    at_home = UnitFactory(force=fielded.force, design="Locust LCT-1V")
    assert list(fielded.force.units.order_by("number")) == [fielded, at_home]
    assert list(fielded.battle.units.all()) == [fielded]


def test_every_head_hit_can_be_asked_for(duel):
    give(duel, "choose_dice", 1, force=1, real=True)
    laser = {"unit": 1, "target": 2, "weapons": [{"name": "Medium Laser"}], "target_number": 7}
    pending = give(duel, "fire", 1, access.player(1), **laser)
    door.reply(duel, access.GM, pending.key, 0, "answer", [4, 5])
    door.reply(duel, access.GM, pending.key, 1, "answer", [6, 6])
    give(duel, "critical", 1, unit=2, location="HD", slot=2)

    head_hit = Roll.objects.get(kind="location", effect="head")
    assert (head_hit.faces, head_hit.total, head_hit.real) == ([6, 6], 12, True)
    attack = head_hit.action
    to_hit = attack.rolls.earliest("id")
    assert (to_hit.kind, to_hit.target, to_hit.total, to_hit.force.name) == ("to_hit", 7, 9, "Blue force")
    assert (attack.given_by.name, attack.battle.number) == ("Blue force", 1)
    assert {unit.name for unit in attack.units.all()} == {"Atlas AS7-D", "Marauder MAD-3R"}
    struck = CriticalSlot.objects.get(location__code="HD", hit__gt=0)
    assert (struck.location.unit.name, struck.holds) == ("Marauder MAD-3R", "Sensors")


def test_a_slot_keeps_its_row_when_its_hit_is_undone(duel, monkeypatch):
    before = dict(table_of(duel, 1).units)
    set_undone(duel, access.GM, give(duel, "critical", 1, unit=2, location="HD", slot=2).number, True)
    slot = CriticalSlot.objects.get(location__unit__number=2, location__code="HD", index=2)
    assert (slot.holds, slot.hit) == ("Sensors", CriticalSlot.Hit.CLEAR)
    monkeypatch.setattr(sheets._units_by_stamp, "get", lambda stamp: None)
    assert dict(table_of(duel, 1).units) == before


def test_a_roll_is_read_back_with_every_field(duel):
    everything = log.Roll(
        "to_hit", "PPC to hit", 3, 8, True, 9, (log.Modifier("gunnery", 4),), ("red", "white", "spare"), 1, 2,
        (1, 8, 3), 12, True, "hit", (0, 2), (2, 1), True, True, 3,
    )  # fmt: skip
    rolls = [everything, log.Roll("initiative", "initiative")]
    action = ActionFactory.build(campaign=duel, events_json="[null,null]")
    add_actions([(action, rolls)], RowIds(duel))
    stored = set(log.Roll.__struct_fields__) - {"aptitude"}  # which matters only until the dice have fallen
    assert {*Roll.columns, "unit", "force", "about"} == stored
    assert rolls_of([action]) == {action.id: rolls}
    assert action.rolls.get(about__name="Marauder MAD-3R").purpose == "PPC to hit"


def test_rows_say_what_they_are():
    unit = UnitFactory(force__name="Wolf's Dragoons", fielded=True, battle__name="Misery")
    head = unit.locations.get(code="HD")
    rows = [
        unit.force,
        unit.battle,
        unit.pilot,
        head,
        head.slots.get(index=3),
        RollFactory(head_hit=True),
        ActionFactory(names={"1": "Atlas"}),
        LedgerLineFactory(amount=-1200, reason="Repairs"),
        LinkFactory(player=True, force__name="Kell Hounds"),
    ]
    assert list(map(str, rows)) == [
        "Wolf's Dragoons",
        "Misery",
        "Pilot (4/5)",
        "HD of Atlas AS7-D",
        "3. Cockpit",
        "hit location: 12 head",
        "Atlas is destroyed: a test",
        "-1,200 Repairs",
        "player link to Kell Hounds",
    ]


def test_a_campaign_has_one_link_for_its_gm():
    link = LinkFactory()
    with pytest.raises(IntegrityError):
        LinkFactory(campaign=link.campaign)


def test_lists_give_numbers_within_the_campaign_in_one_query_each():
    BattleFactory.create_batch(3, won=True)  # in other campaigns, so that ids and numbers differ
    campaign = CampaignFactory()
    first, second = BattleFactory.create_batch(2, campaign=campaign, won=True)
    unit = UnitFactory(force=second.winner)
    ActionFactory(campaign=campaign, battle=first, by_a_player=True)
    ActionFactory(campaign=campaign, battle=second, given_by=second.winner, units=[unit])
    ActionFactory(campaign=campaign, battle=second)
    for force, amount in (first.winner, 5), (second.winner, 7), (second.winner, -3):
        LedgerLineFactory(force=force, amount=amount)
    with CaptureQueriesContext(connection) as queries:
        assert [battle.winner_number for battle in history.battles_of(campaign).order_by("number")] == [1, 2]
        assert [action.giver for action in history.actions_in(campaign, 1)] == [3]
        assert [action.giver for action in history.actions_in(campaign, 2)] == [None, 2]
        assert [action.number for action in history.involving(history.actions_in(campaign, 2), 1)] == [2]
        assert [line.force_number for line in ledger.lines_of(campaign, with_hidden=True)] == [2, 2, 1]
        assert ledger.balances(campaign, with_hidden=True) == {1: 5, 2: 4}
    assert len(queries) == 6


def test_a_player_is_not_led_to_a_battle_by_a_hidden_unit():
    force = ForceFactory()
    UnitFactory(force=force, fielded=True)
    UnitFactory(force=force, fielded=True, hidden=True)
    assert history.fighting_in(force.campaign, force.number) == 1


class TestRemovedRows:
    def test_an_undone_force_keeps_its_link_and_has_it_again_when_redone(self, duel):
        added = give(duel, "add_force", 1)
        link = access.link_for(duel, access.player(3))
        set_undone(duel, access.GM, added.number, True)
        assert (duel.forces.count(), duel.links.get().force_number) == (2, 3)
        set_undone(duel, access.GM, added.number, False)
        assert duel.forces.get(number=3).links.get().key == link.key

    def test_an_undone_battle_keeps_its_log(self):
        campaign = after_a_battle()
        begun = give(campaign, "begin_battle", picks=[{"unit": ATLAS}])
        marked = give(campaign, "mark", 2, unit=ATLAS, heat=3)
        for action in marked, begun:
            set_undone(campaign, access.GM, action.number, True)
        assert [battle.number for battle in history.battles_of(campaign)] == [1]
        set_undone(campaign, access.GM, begun.number, False)
        assert list(campaign.battles.get(number=2).actions.all()) == [marked]

    def test_a_sold_unit_keeps_its_past_and_comes_back_whole(self, monkeypatch):
        campaign = after_a_battle()
        panther, before = campaign.units.get(number=PANTHER), table_of(campaign).units[PANTHER]
        sale = give(campaign, "sell_unit", unit=PANTHER)
        assert panther not in panther.force.units.all()
        assert not Location.objects.filter(unit=panther).exists()
        assert history.involving(history.actions_in(campaign, None), PANTHER).first() == sale
        set_undone(campaign, access.GM, sale.number, True)
        monkeypatch.setattr(sheets._units_by_stamp, "get", lambda stamp: None)
        assert table_of(campaign).units[PANTHER] == before
        assert CriticalSlot.objects.filter(location__unit=panther).count() == 78
        assert sum(sale.ledger.values_list("amount", flat=True)) == 0 < sale.ledger.earliest("id").amount

    def test_an_export_that_tells_of_what_is_gone_loses_nothing(self):
        campaign = played()
        give(campaign, "finish_battle", 2)
        give(campaign, "sell_unit", unit=ATLAS)
        added = give(campaign, "add_force")
        set_undone(campaign, access.GM, give(campaign, "hire_pilot", None, access.player(3), force=3).number, True)
        set_undone(campaign, access.GM, added.number, True)
        copy = restore_campaign(read_campaign(exported(campaign)))
        assert exported(copy) == exported(campaign)
        assert Unit.with_removed.get(campaign=copy, number=ATLAS).rolls.exists()
        assert copy.ledger.filter(force__removed=True).exists()

    def test_deleting_a_campaign_leaves_no_row(self):
        campaign = played()
        access.link_for(campaign, access.player(1))
        give(campaign, "choose_dice", 2, force=1, real=True)
        set_undone(campaign, access.GM, give(campaign, "add_force").number, True)
        delete_campaign(campaign)
        models = apps.get_app_config("tabletop").get_models(include_auto_created=True)
        assert [model for model in models if model._base_manager.exists()] == []


@pytest.mark.parametrize("forged", [{"total": 2**40}, {"effect": "\0"}, {"unit": -1}, {"about": [2**31]}])
def test_a_roll_that_no_column_can_hold_is_refused_by_name(forged):
    document = json.loads(exported(played()))
    action = document["actions"][-1]
    action["rolls"][0] |= forged
    with pytest.raises(Unreadable, match=f"action {action['number']}"):
        read_campaign(json.dumps(document).encode())
