import pytest

from rules.alpha_strike.abilities import read_abilities
from rules.alpha_strike.design import points_at_skill
from rules.alpha_strike.stats import stats_of
from rules.alpha_strike.values import MINIMAL, moves_text, profile_text, read_moves, read_profile
from rules.core.errors import Refused, Unreadable
from tabletop.catalog.starter.mechs import starter_mechs
from tests.rules.alpha_strike.tables import (
    FIRST,
    STARTERS,
    card,
    dropship,
    end_turn,
    game,
    give,
    lost,
    rolls,
    sheet,
    tank,
)


def test_a_griffin_at_heat_2_moves_6_inches_but_still_jumps_10():
    stats = stats_of(STARTERS["Griffin GRF-1N"], heat=2)
    assert (stats.move, stats.jump, stats.tmm, stats.jump_tmm) == (6, 10, 1, 3)
    assert moves_text(stats.moves) == '6"/10"j'


def test_minimal_damage_is_not_shown_as_zero():
    assert profile_text(read_profile("1/0*/-")) == "1/0*/0"


def test_a_turret_is_one_ability():
    (turret,) = read_abilities("TUR(2/3/2,IF1)")
    assert (turret.text, turret.damage) == ("TUR(2/3/2,IF1)", (2, 3, 2, 0))
    assert [inner.name for inner in turret.inside] == ["IF"]


@pytest.mark.parametrize(
    ("text", "name", "damage"),
    [
        ("CASE II", "CASEII", (0, 0, 0, 0)),
        ("Omni", "OMNI", (0, 0, 0, 0)),
        ("C3M2", "C3M", (0, 0, 0, 0)),
        ("I-TSM", "I-TSM", (0, 0, 0, 0)),
        ("ARTAIS-1", "ART", (0, 0, 0, 0)),
        ("IF0*", "IF", (MINIMAL, MINIMAL, MINIMAL, 0)),
        ("LRM-/1/2", "LRM", (0, 1, 2, 0)),
        ("REAR(0*/-/-)", "REAR", (MINIMAL, 0, 0, 0)),
        ("HT1/-/--", "HT", (1, 0, 0, 0)),
        ("TUR(1/0*/0*, FLK(0*,0*,0*)", "TUR", (1, MINIMAL, MINIMAL, 0)),
    ],
)
def test_abilities_are_read_as_real_cards_write_them(text, name, damage):
    (ability,) = read_abilities(text)
    assert (ability.name, ability.damage) == (name, damage)


@pytest.mark.parametrize("text", ["Speed Demon", "/-SPC", "LRM1/x", "TAG"])
def test_an_ability_that_is_not_automated_says_so(text):
    (ability,) = read_abilities(text)
    assert (ability.text, ability.meaning.automated) == (text, False)


@pytest.mark.parametrize("text", ['8"', '10"j', '14"/10"j', '20"g/10"j', "6a", '10"qt', '12"w(b)'])
def test_a_move_reads_back_as_printed(text):
    assert moves_text(read_moves(text)) == text


@pytest.mark.parametrize("fields", [{"move": "fast"}, {"damage": "3/x/1"}, {"unit_type": "ZZ"}])
def test_a_card_with_nonsense_on_it_is_refused(fields):
    with pytest.raises(Unreadable, match=next(iter(fields.values()))):
        card(**fields)


@pytest.mark.parametrize(
    ("inches", "tmm"), [(4, 0), (5, 1), (8, 1), (9, 2), (12, 2), (18, 3), (19, 4), (34, 4), (35, 5)]
)
def test_tmm_comes_from_move(inches, tmm):
    assert stats_of(card(move=f'{inches}"')).tmm == tmm


@pytest.mark.parametrize(
    ("printed", "skill", "adjusted"),
    [(52, 3, 62), (52, 5, 47), (7, 2, 9), (8, 3, 10), (14, 5, 13), (15, 5, 13), (2, 8, 1)],
)
def test_point_value_follows_skill(printed, skill, adjusted):
    assert points_at_skill(printed, skill) == adjusted


@pytest.mark.parametrize(("heat", "move"), [(0, 8), (1, 10), (2, 6), (3, 4), (4, 0)])
def test_triple_strength_myomer_is_fastest_at_heat_1(heat, move):
    assert stats_of(card("TSM"), heat=heat).move == move


def test_every_starter_mech_has_a_card():
    assert {design.mul_id for design in starter_mechs()} <= {design.mul_id for design in STARTERS.values()}


@pytest.mark.parametrize(
    ("design", "criticals", "rules", "expected"),
    [
        (card(move='10"j'), ["mp"], {}, {"move": 5, "jump": 5, "tmm": 1}),
        (card(move='10"'), ["mp", "mp"], {}, {"move": 2, "tmm": 0}),
        (card(move='3"'), ["mp"], {}, {"move": 1}),
        (card(move='20"'), ["mp"], FIRST, {"move": 10, "tmm": 2}),
        (card(move='16"'), ["mp", "mp"], FIRST, {"move": 4, "tmm": 0}),
        (card(damage="2/1/0*"), ["weapon"], {}, {"damage": ["1", "0*", "0"]}),
        (card(damage="2/1/0*"), ["weapon"], FIRST, {"damage": ["1", "0", "0"]}),
        (tank(damage="3/1/0*"), ["engine"], {}, {"move": 4, "tmm": 0, "damage": ["1", "0", "0"]}),
        (tank(move='12"h'), ["motive-slowed", "motive-halved"], {}, {"move": 5, "tmm": 0}),
        (tank(move='12"h'), ["motive-halved", "motive-slowed"], {}, {"move": 4, "tmm": 0}),
        (card(unit_type="AF", move="7a"), ["engine"], {}, {"move": 3, "destroyed": False}),
        (dropship(move="8a"), ["engine", "thruster"], {}, {"move": 5}),
        (dropship(move="8a"), ["engine", "engine"], {}, {"move": 4, "destroyed": False}),
        (dropship(), ["engine"] * 3, {}, {"destroyed": True}),
        (dropship(), ["crew"] * 2, {}, {"destroyed": True}),
        (card(), ["engine"] * 2, {}, {"destroyed": True}),
    ],
)
def test_critical_hits_change_the_card(design, criticals, rules, expected):
    table = game(design, **rules)
    give(table, "mark", unit=1, criticals=criticals)
    assert sheet(table, 1).items() >= expected.items()


def test_a_tapped_pip_waits_for_the_end_phase_and_can_be_tapped_back():
    table = game(card())
    unit = table.units[1]
    give(table, "mark_pips", unit=1, track="structure", left=0)
    assert (unit.is_destroyed, unit.is_out, unit.card.settled_structure) == (True, False, 5)
    give(table, "mark_pips", unit=1, track="structure", left=2)
    assert not unit.is_destroyed


def test_rubbing_out_a_fatal_critical_brings_the_unit_back():
    table = game(card())
    give(table, "mark_critical", unit=1, critical="ammo")
    end_turn(table)
    assert table.units[1].is_out
    give(table, "clear_critical", unit=1, critical="ammo")
    assert (table.units[1].is_destroyed, table.units[1].card.settled_criticals) == (False, 0)


def test_heat_marked_by_hand_in_combat_outlasts_that_end_phase_only():
    table = game(card())
    give(table, "mark_heat", unit=1, level=2)
    end_turn(table)
    assert sheet(table, 1)["heat"] == 2
    end_turn(table)
    assert sheet(table, 1)["heat"] == 0


def test_damage_dealt_by_hand_brings_its_rolls():
    table = game(tank(armor=1))
    give(table, "damage", unit=1, amount=2, rear=True)
    assert (lost(table, 1), len(rolls(table, "critical")), len(rolls(table, "motive"))) == (3, 1, 1)


@pytest.mark.parametrize(
    ("order", "fields"),
    [
        ("mark_pips", {"track": "armor", "left": 6}),
        ("mark_heat", {"level": 1}),
        ("mark_critical", {"critical": "mp"}),
        ("clear_critical", {"critical": "weapon"}),
        ("move", {"mode": "jump"}),
        ("land", {}),
    ],
)
def test_what_a_tank_card_has_no_box_for_is_refused(order, fields):
    with pytest.raises(Refused):
        give(game(tank()), order, unit=1, **fields)


def test_standing_down_keeps_damage_and_forgets_the_rest():
    table = game(tank())
    give(table, "mark", unit=1, armor=1, criticals=["weapon", "crew-stunned"])
    table.units[1].stand_down()
    assert (sheet(table, 1)["armor"], sheet(table, 1)["criticals"], table.units[1].conditions()) == (1, ["weapon"], [])
