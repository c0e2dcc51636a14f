"""What the attack forms of both games share: a stale form, a lost target, and what keeps a page up to date."""

import json
import re
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from rules.alpha_strike.orders.turn import AreaAttack, PhysicalAttack, WeaponAttack
from rules.core.dice import ScriptedDice
from rules.core.tags import tag_of
from tabletop.catalog.starter import starter
from tabletop.play import access
from tests.factories import GameFactory, battle_path, standing_still
from tests.played import give
from tests.rules.combined_arms.support import MANTICORE
from tests.rules.mech.support import refit
from tests.web.test_table_fragments import recorded

ATLAS, HUNCHBACK, MARAUDER, GRIFFIN = 1, 2, 3, 4


class Kind(NamedTuple):
    game: str
    route: str  # with a place for the attacker's number
    fields: dict
    button: dict
    harm: dict  # fields of the order `mark`


FIRST_WEAPON = next(mount for mount, weapon in starter("Atlas AS7-D").weapons.items() if weapon.name == "AC/20")
TICKED = {"rows.0.mount": FIRST_WEAPON, "rows.0.offered": 1, "rows.0.ticked": 1}  # even once it has fired

FIRE = Kind("classic", "fire/{}/", {"situation.range": 3} | TICKED, {}, {"armor": {"CT": 1}})
KICK = Kind("classic", "physical/{}/", {}, {"kind": "kick", "limb": "LL"}, {"armor": {"CT": 1}})
STRIKE = Kind("alpha-strike", "cards/{}/attack/", {"again": "true"}, {"range": "short", "turn": 1}, {"armor": 1})

every_form = pytest.mark.parametrize("kind", [FIRE, KICK, STRIKE], ids=["fire", "kick", "strike"])
forms_with_odds = pytest.mark.parametrize("kind", [FIRE, STRIKE], ids=["fire", "strike"])


@pytest.fixture(autouse=True)
def _every_die_shows_three(monkeypatch):
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=3))


class Form:
    """Blue's player has the Atlas's form open on the Marauder."""

    def __init__(self, client_for, kind, bystander=None):
        names = "Atlas AS7-D", "Hunchback HBK-4G", "Marauder MAD-3R", "Griffin GRF-1N"
        designs = [starter(name, kind.game) for name in names]
        self.kind = kind
        self.game = GameFactory(game=kind.game, blue=designs[:2], green=[designs[2], bystander or designs[3]])
        if kind.game == "classic":
            standing_still(self.game)
        self.client = client_for(self.game, access.player(1))
        self.path = battle_path(self.game, kind.route.format(ATLAS))
        self.fields = kind.fields | {"target": MARAUDER}

    def page(self):
        return self.client.get(self.path, self.fields)

    def after(self):
        return re.search(r'name="after" value="(\d+)"', self.page().text)[1]

    def odds_id(self):
        return re.search(r'id="(odds-\w+)"', self.page().text)[1]

    def attack(self, after):
        """Returns the screen that it leads to."""
        answer = self.client.post(self.path, self.fields | self.kind.button | {"go": "true", "after": after})
        return self.client.get(answer["HX-Redirect"]) if "HX-Redirect" in answer else answer

    def give(self, order, **fields):
        self.game.refresh_from_db()
        return give(self.game, order, 1, **fields)

    def sent_for(self, **changes):
        """The ids of the fragments that answer a change of the form."""
        shown = {"Tabletop-Shown": recorded(self.page(), "digests")}
        answer = self.client.get(self.path, self.fields | changes, headers=shown)
        return set(re.findall(r'hx-swap-oob="morph" id="([^"]+)"', answer.text)) - {"shown"}


@pytest.fixture
def form(client_for, kind):
    return Form(client_for, kind)


@every_form
def test_a_form_sent_twice_attacks_once_and_tells_of_it_both_times(form):
    after = form.after()
    answers = [form.attack(after) for _ in range(2)]
    assert form.game.actions.count() == 1
    assert all('id="story-1"' in answer.text for answer in answers)


@every_form
def test_a_form_drawn_after_an_attack_makes_another(form):
    form.attack(form.after())
    assert 'id="story-2"' in form.attack(form.after()).text


@every_form
def test_an_attack_that_was_undone_leaves_no_form_stale(form):
    after = form.after()
    form.attack(after)
    form.client.post(form.path, {"action": 1, "undone": "true"})
    assert 'id="story-2"' in form.attack(after).text


@every_form
def test_being_attacked_leaves_no_form_stale(form, client_for):
    after, enemy = form.after(), battle_path(form.game, form.kind.route.format(MARAUDER))
    client_for(form.game).post(enemy, form.fields | form.kind.button | {"go": "true", "target": ATLAS})
    assert form.after() == after
    assert 'id="story-2"' in form.attack(after).text


@every_form
def test_an_attack_on_a_target_that_has_gone_falls_on_no_other(form):
    after = form.after()
    form.give("set_hidden", unit=MARAUDER, hidden=True)
    answer = form.attack(after)
    assert (answer.status_code, answer.text) == (422, "That target is no longer there.")


@every_form
def test_what_happens_to_a_hidden_unit_changes_nothing_on_the_page(form):
    form.give("set_hidden", unit=GRIFFIN, hidden=True)
    before = recorded(form.page(), "digests")
    form.give("mark", unit=GRIFFIN, **form.kind.harm)
    assert recorded(form.page(), "digests") == before


@forms_with_odds
def test_the_odds_are_fetched_again_for_harm_to_the_target_and_not_to_a_bystander(form):
    before = form.odds_id()
    form.give("mark", unit=GRIFFIN, **form.kind.harm)
    assert form.odds_id() == before
    form.give("mark", unit=MARAUDER, **form.kind.harm)
    assert form.odds_id() != before


@pytest.mark.parametrize(
    ("kind", "units"),
    [
        (FIRE, {ATLAS, MARAUDER, GRIFFIN}),
        (KICK, {ATLAS, MARAUDER, GRIFFIN}),
        (STRIKE, {ATLAS, HUNCHBACK, MARAUDER, GRIFFIN}),
    ],
)
def test_a_form_follows_the_units_whose_sheets_it_shows(form, units):
    expected = {"all", "news-1", "roll-call-1", "due-1", *(f"unit-{unit}" for unit in units)}
    assert set(recorded(form.page(), "topics").split()) == expected


@pytest.mark.parametrize(
    ("kind", "changes", "sent"),
    [
        (FIRE, {"situation.side": "left"}, {"side-hit", "outlook"}),
        (KICK, {"woods": 1}, {"questions", "blows"}),
        (STRIKE, {"woods": "true"}, {"questions", "working", "rolls"}),
    ],
)
def test_a_change_of_the_form_is_answered_with_only_what_it_changes(form, changes, sent):
    assert form.sent_for(**changes) == sent


@pytest.mark.parametrize("kind", [STRIKE])
@pytest.mark.parametrize(
    ("drawn", "changed_to", "order"),
    [("weapons", "physical", WeaponAttack), ("physical", "area", PhysicalAttack), ("area", "weapons", AreaAttack)],
)
def test_a_button_that_is_tapped_before_a_redraw_makes_the_attack_that_it_shows(form, drawn, changed_to, order):
    form.fields["way"] = drawn
    button = json.loads(re.search(r"""hx-vals='({"go".*?)'""", form.page().text)[1])
    form.client.post(form.path, form.fields | {"way": changed_to, "damage": 2, "radius": 2} | button)
    assert json.loads(form.game.actions.get().order_json)["order"] == tag_of(order)


def test_a_blow_that_cannot_be_struck_does_not_become_a_shot(client_for):
    game = GameFactory(
        game="alpha-strike",
        blue=[replace(starter(MANTICORE, "alpha-strike"), move="0t")],
        green=[starter("Atlas AS7-D", "alpha-strike")],
    )
    fields = {"go": "true", "way": "physical", "kind": "charge", "target": 2, "range": "short"}
    answer = client_for(game).post(battle_path(game, "cards/1/attack/"), fields)
    assert (answer.status_code, answer.text) == (422, f"{MANTICORE} cannot make a physical attack.")


def test_the_odds_are_fetched_again_when_the_enemy_loses_its_ecm(client_for):
    jammer = refit("Atlas AS7-D", {"LT": ["Guardian ECM Suite"] * 2})
    form = Form(client_for, FIRE, bystander=jammer)
    before = form.odds_id()
    form.give("mark", unit=GRIFFIN, shut_down=True)
    assert form.odds_id() != before
