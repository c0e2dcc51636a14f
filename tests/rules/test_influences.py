"""Rows of data reach every number that they may bear on, and no other."""

import pytest

from rules import registry
from rules.core.influences import Clause, Influence, bearing, read_influences
from rules.core.log import Modifier
from tests.rules.alpha_strike import tables as cards
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.weapons.firing_range import duel, fire, plan, rolls, shot


def row(*clauses, key="luck", name="Luck"):
    return Influence(key=key, kind="Omens", name=name, clauses=clauses)


@pytest.fixture
def grant():
    """Puts one unit under an influence."""
    given = []

    def source(table, unit):
        return [influence for number, influence in given if number == unit.number]

    registry.UNIT_INFLUENCES.append(source)
    yield lambda influence, unit=1: given.append((unit, influence))
    registry.UNIT_INFLUENCES.remove(source)


def test_a_file_is_checked_as_it_is_read(tmp_path):
    path = tmp_path / "omens.toml"
    path.write_text('[luck]\nname = "Luck"\nclauses = [{ on = "attack", when = ["range:long"], add = -1 }]')
    assert read_influences(path, "Omens", Influence) == {"luck": row(Clause(on="attack", when=("range:long",), add=-1))}
    path.write_text('[luck]\nname = "Luck"\nclauses = [{ on = "attack", when = ["rnage:long"] }]')
    with pytest.raises(ValueError, match="no fact called “rnage:long”"):
        read_influences(path, "Omens", Influence)


def test_a_clause_counts_when_all_that_it_asks_holds():
    luck = row(Clause(on="attack", when=("weapon", "range:{}|range:short"), unless=("indirect",), add=-1)).choosing(
        "long"
    )
    assert bearing([luck], "attack", lambda: {"weapon", "range:long"}).modifiers == (("Luck", -1),)
    for facts in ({"range:long"}, {"weapon", "range:medium"}, {"weapon", "range:long", "indirect"}):
        assert bearing([luck], "attack", facts.copy).modifiers == ()


def test_a_question_is_asked_only_when_it_matters_and_counts_once_answered():
    luck = row(Clause(on="attack", when=("weapon",), ask="Is it raining?", add=1))
    assert bearing([luck], "attack", lambda: {"physical"}).questions == ()
    assert bearing([luck], "attack", lambda: {"weapon"}) == ((), (), (("luck", "Luck: Is it raining?"),))
    assert bearing([luck], "attack", lambda: {"weapon", "told:luck"}).modifiers == (("Luck", 1),)


def test_weapon_fire_takes_the_attackers_the_targets_and_the_cluster_modifiers(grant):
    grant(
        row(
            Clause(on="attack", when=("range:medium",), add=-1, remind="Cross your fingers."),
            Clause(on="cluster", add=2),
        )
    )
    grant(row(Clause(on="attacked", add=3), name="Mist"), unit=2)
    table = duel("is-lrm-10", "is-lrm-10-ammo")
    assert [shot(table, range=hexes).target_number for hexes in (7, 8)] == [4 + 3, 4 + 2 - 1 + 3]
    assert "Luck: Cross your fingers." in plan(table, range=8).advice
    log = fire(table, range=8)
    assert rolls(log, "to_hit")[0].modifiers[-2:] == (("Luck", -1), ("Mist", 3))
    assert rolls(log, "cluster")[0].modifiers == (("Luck", 2),)


def test_a_kick_and_the_roll_that_it_forces(grant):
    grant(row(Clause(on="attack", when=("physical:kick",), add=-1)))
    grant(row(Clause(on="piloting", when=("cause:physical",), add=2)), unit=2)
    scene = Scene("Griffin GRF-1N", ATLAS).give("physical", rest=3, target=2, kind="kick")
    assert scene.targets("to_hit") == [5 - 2 - 1]
    assert scene.end_phase().targets("piloting") == [5 + 2]
    assert scene.give("piloting_roll", rest=6, unit=2).targets("piloting") == [5]


def test_a_card_takes_only_the_clauses_of_its_game(grant):
    grant(row(Clause(on="attack", add=-1, game="alpha-strike"), Clause(on="attack", add=-2, game="classic")))
    table = cards.game(cards.card(), cards.card())
    cards.strike(table)
    assert cards.needed(table) == 4 + 1 - 1
    cards.physical(table, "standard")
    assert Modifier("Luck", -1) in cards.rolls(table, "to_hit")[0].modifiers


def test_only_the_best_of_a_kind_adds_to_initiative(grant):
    grant(row(Clause(on="initiative", add=1, best_of="command")))
    grant(row(Clause(on="initiative", add=2, best_of="command"), key="radio", name="Radio"))
    scene = Scene(ATLAS, phase="Initiative").end_phase({"initiative": [3, 3, 3, 4]})
    assert [roll.modifiers for roll in scene.rolls("initiative")] == [(("Radio", 2),), ()]
    assert scene.table.battle.initiative == [2, 1]
