"""Saved Master Unit List searches, and random battles with whatever cards they hold."""

import json
from contextlib import suppress
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.alpha_strike.criticals import has_fatal_damage
from rules.alpha_strike.declarations import PHYSICAL_KINDS
from rules.alpha_strike.stats import stats_of
from rules.alpha_strike.unit import MODES
from rules.alpha_strike.values import BRACKETS
from rules.alpha_strike.weapons import weapons_of
from rules.core.dice import Dice
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from rules.core.log import Event
from rules.registry import read_design, read_order, read_unit
from tabletop.catalog.formats.cards import read_cards
from tests.rules.alpha_strike.tables import STARTERS, dropship, game

RECORD = {
    "Id": 77,
    "Name": " Mule  MU-1 \0",
    "Variant": "MU-1",
    "Tonnage": 35,
    "BattleValue": 640,
    "DateIntroduced": "circa 2440",
    "Type": {"Id": 18, "Name": "BattleMech"},
    "Role": {"Id": 0, "Name": None},
    "Technology": {"Id": 2, "Name": "Clan"},
    "BFType": "bm",
    "BFSize": 1,
    "BFMove": '12"/8"j',
    "BFArmor": 3,
    "BFStructure": 2,
    "BFDamageShort": 2,
    "BFDamageMedium": 0,
    "BFDamageMediumMin": True,
    "BFDamageExtemeMin": False,
    "BFOverheat": 1,
    "BFPointValue": 17,
    "BFAbilities": None,
}


def search(*records):
    return json.dumps({"Units": records})


def test_a_record_becomes_a_card():
    (design,) = read_cards(search(RECORD))
    assert (design.chassis, design.model, design.unit_type, design.damage) == ("Mule", "MU-1", "BM", "2/0*/0")
    assert (design.points, design.battle_value, design.mul_id, design.year, design.tech) == (17, 640, 77, 2440, "Clan")


def test_a_record_without_a_card_is_passed_over():
    assert read_cards(search(RECORD | {"BFStructure": 0, "BFMove": "", "BFType": None})) == []


@pytest.mark.parametrize(("code", "listed_as", "unit_type"), [(None, "Combat Vehicle", "CV"), ("BM", "Infantry", "BA")])
def test_a_missing_or_wrong_type_falls_back_on_the_lists_own(code, listed_as, unit_type):
    assert read_cards(search(RECORD | {"BFType": code, "Type": {"Name": listed_as}}))[0].unit_type == unit_type


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a saved"),
        ('{"units": 3}', "Units"),
        (search(RECORD | {"BFArmor": 1_000_000}), "Mule MU-1.*armor"),
        (search(RECORD | {"BFMove": "quick"}), "Mule MU-1.*quick"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_cards(text)


ODD_VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.integers(), max_size=2)


@given(
    st.dictionaries(st.sampled_from(sorted(RECORD)), ODD_VALUES, max_size=2), st.text("TURIFLM(),/*-01² ", max_size=40)
)
def test_any_record_is_playable_or_refused(changes, abilities):
    with suppress(Unreadable):
        for design in read_cards(search(RECORD | {"BFAbilities": abilities} | changes)):
            assert read_design("card", design.blueprint) == design
            assert list(weapons_of(design, stats_of(design)))


@given(st.integers(0, len(search(RECORD)) - 1), st.text(max_size=3))
def test_a_cut_off_file_is_refused(length, tail):
    with pytest.raises(Unreadable):
        read_cards(search(RECORD)[: max(0, length - 3)] + tail)


def random_orders(table, unit, random):
    other, third = random.sample(list(table.units), 2)
    weapon = random.choice(list(weapons_of(unit.design, unit.stats(table.rules))))
    yield {"order": "move", "mode": random.choice(MODES)}
    if random.random() < 0.1:
        yield {"order": "enter_water", "water": random.choice(["wading", "submerged"])}
    if random.random() < 0.1:
        yield {"order": "board", "carrier": third}
    if random.random() < 0.25:
        yield {"order": "physical", "target": other, "kind": random.choice(PHYSICAL_KINDS)}
    yield {
        "order": "strike",
        "target": other,
        "weapon": weapon.key,
        "range": random.choice(BRACKETS[:2]),
        "spotter": third,
        "rear": random.random() < 0.2,
        "overheat": random.randint(0, unit.overheat_left) if weapon.kind == "main" else 0,
    }


def play_random_battle(designs, seed):
    """Returns the number of orders that were possible."""
    random = Random(seed)
    options = {
        option: random.random() < 0.3 for option in ("multiple_attack_rolls", "variable_damage", "forced_withdrawal")
    }
    table = game(*designs, alpha_strike=random.choice(["commanders-edition", "first-edition"]), **options)
    table.dice = Dice(seed)
    carried_out = 0
    for _ in range(4):
        health = [unit.health for unit in table.fielded()]
        for unit in table.fielded():
            for fields in random_orders(table, unit, random):
                with suppress(Refused):
                    read_order({"unit": unit.number, **fields}, "alpha-strike").carry_out(table)
                    carried_out += 1
        read_order({"order": "end_turn"}, "alpha-strike").carry_out(table)
        for unit, before in zip(table.fielded(), health, strict=True):
            stats = unit.stats(table.rules)
            assert 0 <= unit.health <= before
            assert unit.is_out or not has_fatal_damage(unit)
            assert min(stats.move, stats.tmm, *stats.damage) >= 0
            assert stats == unit.marked_stats(table.rules)
    assert all(read_unit(document_of(unit)) == unit for unit in table.fielded())
    assert all(entry.sentence({}) for entry in table.dice.log if isinstance(entry, Event))
    return carried_out


@pytest.mark.parametrize("seed", range(10))
def test_random_battles_with_the_starter_cards(seed):
    assert play_random_battle([dropship(), *Random(seed).sample(list(STARTERS.values()), 15)], seed) > 50


def test_every_public_card_imports_and_fights(public_data):
    with ZipFile(public_data / "cards.zip") as archive:
        pages = (archive.read(name).decode("utf-8-sig") for name in archive.namelist())
        designs = list({design.mul_id: design for page in pages for design in read_cards(page)}.values())
    assert len(designs) == 7642
    Random(0).shuffle(designs)
    battles = (play_random_battle(designs[start : start + 12], start) for start in range(0, len(designs), 12))
    assert sum(battles) > 2 * len(designs)
