"""Quirks and standing modifiers on the pages."""

from urllib.parse import urlencode

import pytest

from rules.core.ruleset import Ruleset
from tabletop.catalog.formats.campaign import read_campaign
from tabletop.catalog.search import key_of
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.archive import restore_campaign
from tabletop.play.undo import set_undone
from tests.campaign.test_archive import exported
from tests.factories import GameFactory, battle_path, standing_still
from tests.played import give, table_of

LOCUST, RIFLEMAN, GRIFFIN = 1, 2, 3
BLUE, GREEN = access.player(1), access.player(2)


@pytest.fixture
def game():
    designs = [starter(name) for name in ("Locust LCT-1V", "Rifleman RFL-3N", "Griffin GRF-1N")]
    campaign = standing_still(GameFactory(blue=designs[:2], green=designs[2:]))
    give(campaign, "set_rules", 1, rules={"quirks": True})
    return campaign


@pytest.fixture
def read(game, client_for):
    return lambda page, viewer=access.GM: client_for(game, viewer).get(battle_path(game, page)).text


@pytest.fixture
def post(game, client_for):
    return lambda viewer, **fields: client_for(game, viewer).post(battle_path(game, "modifiers/"), fields)


def test_a_sheet_and_its_paper_show_quirks_with_or_without_the_rule(game, read):
    for page in f"sheets/{LOCUST}/", "print/":
        assert "Cramped Cockpit" in read(page)
        assert "+1 on every piloting roll." in read(page)
        assert "not in play" not in read(page)
    give(game, "set_rules", 1, rules={"quirks": False})
    assert "Quirks, not in play" in read(f"sheets/{LOCUST}/")


def test_a_design_shows_its_quirks_before_it_is_added(read):
    assert "Cramped Cockpit" in read(f"muster/?{urlencode({'look': key_of(starter('Locust LCT-1V'))})}")


def test_a_question_is_put_only_when_it_matters(game, read):
    assert "the target is in the air" in read(f"fire/{RIFLEMAN}/?target=0")
    assert "the target is in the air" not in read(f"fire/{RIFLEMAN}/?target={GRIFFIN}")
    assert "it hit by only 0 or 1" in read(f"under-fire/{LOCUST}/")
    assert "it hit by only 0 or 1" not in read(f"under-fire/{GRIFFIN}/")
    assert "Because of" not in read(f"sheets/{GRIFFIN}/")
    for quirk in "unbalanced", "cowl":
        give(game, "set_quirk", 1, unit=GRIFFIN, quirk=quirk)
    assert "Because of" in read(f"sheets/{GRIFFIN}/")
    for page in f"sheets/{GRIFFIN}/", f"fire/{LOCUST}/?target={GRIFFIN}", f"physical/{RIFLEMAN}/?target={GRIFFIN}":
        assert "Cowl: from straight ahead" in read(page)
    assert "Cowl: from" not in read(f"fire/{LOCUST}/?target={GRIFFIN}&situation.side=left")


def test_an_answer_goes_with_the_attack(game, client_for, read):
    fields = {"go": "true", "target": 0, "situation.range": 4, "situation.target_hexes": 0}
    client_for(game).post(battle_path(game, f"fire/{RIFLEMAN}/"), fields | {"situation.told[]": "anti_air"})
    assert "Anti-Aircraft Targeting −2" in read(f"log/{game.actions.latest('number').number}/")


def test_the_move_screen_has_the_reminders_and_switches_of_moving(game, read):
    for quirk in "poor_performance", "variable_range_targeting":
        give(game, "set_quirk", 1, unit=GRIFFIN, quirk=quirk)
    while table_of(game, 1).battle.phase != "Movement":
        give(game, "end_phase", 1)
    assert "Poor Performance: It may run only" in read("move/", GREEN)
    assert "Variable Range Targeting: set for short range" in read("move/", GREEN)


def test_only_the_gm_changes_quirks(game, read, post):
    assert "Quirks of Locust" in read(f"modifiers/?on=unit-{LOCUST}")
    assert "Quirks of Locust" not in read(f"modifiers/?on=unit-{LOCUST}", BLUE)
    fields = {"order": "set_quirk", "unit": LOCUST, "quirk": "no_arms", "has": "false"}
    assert post(BLUE, **fields).status_code == 403
    post(access.GM, **fields)
    assert not table_of(game, 1).units[LOCUST].has_quirk("no_arms")


@pytest.mark.parametrize(
    ("holder", "may"), [({"unit": LOCUST}, True), ({"force": 1}, True), ({"unit": GRIFFIN}, False), ({}, False)]
)
def test_a_player_adds_a_modifier_only_to_what_is_theirs(post, read, holder, may):
    assert post(BLUE, order="add_modifier", name="<b>Mud", value=1, **holder).status_code == (200 if may else 403)
    for page in f"sheets/{LOCUST}/", "modifiers/", "print/":
        assert ("&lt;b&gt;Mud" in read(page)) == may


def test_a_hidden_units_modifier_is_hidden_with_it(game, read):
    give(game, "set_hidden", 1, unit=GRIFFIN, hidden=True)
    give(game, "add_modifier", 1, unit=GRIFFIN, name="Camouflage", value=1, applies="attacks-on")
    assert "Camouflage" in read("modifiers/")
    assert "Camouflage" not in read("modifiers/", BLUE) + read("log/", BLUE)


def test_undo_takes_back_a_weak_head_and_the_running_out_of_a_modifier(game):
    def undo(action):
        set_undone(game, access.GM, action.number, True)

    give(game, "set_quirk", 1, unit=GRIFFIN, quirk="weak_head_2")
    undo(give(game, "set_rules", 1, rules={"quirks": False}))
    assert (table_of(game, 1).rules, table_of(game, 1).units[GRIFFIN].locations["HD"].armor) == (
        Ruleset(quirks=True),
        7,
    )
    give(game, "add_modifier", 1, name="Flare", value=-1, until="phase")
    ending = give(game, "end_phase", 1)
    assert table_of(game, 1).influences_on_force(1) == []
    undo(ending)
    assert [each.name for each in table_of(game, 1).influences_on_force(1)] == ["Flare"]


def test_both_travel_in_an_export(game):
    give(game, "set_quirk", 1, unit=GRIFFIN, quirk="weak_head_2")
    give(game, "add_modifier", 1, name="Flare", value=-2)
    give(game, "add_modifier", 1, unit=GRIFFIN, name="Limp", value=1, applies="piloting")
    copy = restore_campaign(read_campaign(exported(game)))
    assert table_of(copy, 1).units[GRIFFIN].influences == table_of(game, 1).units[GRIFFIN].influences
    assert len(table_of(copy, 1).units[GRIFFIN].influences) == len(starter("Griffin GRF-1N").quirks) + 3


def test_a_card_shows_a_modifier_and_its_attack_counts_it(client_for):
    card = starter("Locust LCT-1V", "alpha-strike")
    game = GameFactory(game="alpha-strike", blue=[card], green=[card])
    give(game, "add_modifier", 1, name="Night", value=2)
    for page in "cards/1/", "cards/1/attack/?target=2", "print/":
        assert "Night" in client_for(game).get(battle_path(game, page)).text
