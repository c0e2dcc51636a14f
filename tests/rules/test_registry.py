import ast
import importlib
import json
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import rules
from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign.soundness import check_table
from rules.classic.game import CLASSIC
from rules.classic.weapons.behaviors import BEHAVIORS, Direct
from rules.classic.weapons.stand_in import Opponent, PaperMech, PaperVehicle
from rules.core.edition import Edition
from rules.core.errors import Refused, Unreadable
from rules.core.log import Event, NoUnitEvent
from rules.core.order import Order
from rules.core.phase import Phase
from rules.core.ruleset import Rule, Ruleset
from rules.core.table import skirmish
from rules.core.tags import by_tag
from rules.core.unit import Design, Unit
from rules.registry import DESIGN_KINDS, EDITIONS, EVENTS, GAMES, ORDERS, RULES, UNIT_KINDS, order_named
from tests.rules.alpha_strike.tables import card, game, give

PACKAGE = Path(rules.__file__).parent
RELEASED = json.loads(Path(__file__).with_name("released_tags.json").read_text(encoding="utf-8"))
NEVER_STORED = {PaperMech, PaperVehicle, Opponent}


@pytest.fixture(scope="module")
def classes():
    """Every class in `rules`, and whether its definition spells out a tag."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                kind = getattr(importlib.import_module(name), node.name)
                found[kind] = any(keyword.arg == "tag" for keyword in node.keywords)
    return found


@pytest.mark.parametrize(
    ("base", "listed"), [(Order, ORDERS), (Event, EVENTS), (Unit, UNIT_KINDS), (Design, DESIGN_KINDS)]
)
def test_whatever_can_be_stored_is_listed_under_a_tag_of_its_own(classes, base, listed):
    kinds = [kind for kind in classes if issubclass(kind, base)]
    bases = {parent for kind in kinds for parent in kind.__bases__}
    concrete = {kind for kind in kinds if classes[kind] or kind not in bases} - NEVER_STORED
    assert concrete == set(listed.values())
    assert [kind for kind in concrete if not classes[kind]] == []


def test_every_rule_edition_and_weapon_behaviour_is_listed(classes):
    def having(base, attribute):
        return {kind for kind in classes if issubclass(kind, base) and attribute in vars(kind)}

    assert having(Rule, "key") == set(RULES.values())
    assert having(Edition, "key") == {type(edition) for edition in EDITIONS.values()}
    assert having(Direct, "keys") == {type(behavior) for behavior in BEHAVIORS.values()}


def test_every_event_declares_its_units_and_every_order_resolves():
    assert [kind for kind in EVENTS.values() if kind.units is Event.units] == []
    assert [kind for kind in ORDERS.values() if kind.resolve is Order.resolve] == []


def test_no_released_tag_is_lost():
    assert set(RELEASED["events"]) <= EVENTS.keys()
    assert {(key or None, tag) for key, tags in RELEASED["orders"].items() for tag in tags} <= ORDERS.keys()
    assert {(slot, key) for slot, keys in RELEASED["rules"].items() for key in keys} <= RULES.keys()
    assert all(GAMES[key].has_kind(kind) for key, kinds in RELEASED["kinds"].items() for kind in kinds)
    assert UNIT_KINDS.keys() == DESIGN_KINDS.keys()


def test_two_classes_cannot_share_a_tag():
    class Impostor(NoUnitEvent, tag="Advice"):
        pass

    with pytest.raises(ValueError, match="both listed as “Advice”"):
        by_tag([*EVENTS.values(), Impostor])


def test_no_order_of_one_game_hides_an_order_for_every_game():
    shared = [(tag, kind) for (key, tag), kind in ORDERS.items() if key is None]
    assert all(order_named(tag, key) is kind for tag, kind in shared for key in GAMES)


@pytest.mark.parametrize(("played", "field"), [(CLASSIC, "classic"), (ALPHA_STRIKE, "alpha_strike")])
def test_the_ruleset_chooses_the_edition(played, field):
    keys = [edition.key for edition in played.editions]
    assert list(get_args(get_type_hints(Ruleset)[field])) == keys
    assert skirmish(played).edition is played.editions[0]
    assert [skirmish(played, rules=Ruleset(**{field: key})).edition.key for key in keys] == keys


def test_a_game_refuses_the_units_of_another():
    with pytest.raises(Refused, match="not a unit for Classic"):
        skirmish(CLASSIC, card())


def test_a_table_that_holds_a_unit_of_another_game_is_unsound():
    table = skirmish(CLASSIC)
    table.units[1] = ALPHA_STRIKE.new_unit(card(), number=1, force=1)
    with pytest.raises(Unreadable, match="a unit of another game"):
        check_table(table)


def test_a_unit_is_due_until_it_has_done_what_the_phase_is_for():
    table = game(card(), card())
    table.battle.phase = Phase.MOVEMENT
    give(table, "move", unit=1, mode="ground")
    assert [table.game.is_due(table, unit) for unit in table.fielded()] == [False, True]
    assert table.game.yet_to_act(table) == [table.units[2]]
