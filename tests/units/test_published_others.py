"""Every published tank, VTOL, battle armour squad and platoon, against what MegaMek reads from the same files."""

import gzip
import json
import re
from collections import Counter
from zipfile import ZipFile

import pytest

from rules.classic.equipment import item_named
from rules.conversion import card_of
from rules.registry import new_unit, valuation
from tabletop.catalog.starter import starter_designs
from tabletop.catalog.starter.arms import starter_arms
from tests.units.test_published_mechs import read_all

PLAYED = re.compile(rb"<UnitType>\s*(Tank|VTOL|BattleArmor|Infantry)\s*<", re.IGNORECASE)
ATTACKS = {"SwarmMek", "SwarmWeaponMek", "StopSwarm", "LegAttack"}  # MegaMek counts these as weapons


@pytest.fixture(scope="module")
def readings(public_data):
    return read_all(public_data / "others-2026.zip")


@pytest.fixture(scope="module")
def played(readings, public_data):
    with ZipFile(public_data / "others-2026.zip") as archive:
        return [reading for reading in readings if PLAYED.search(archive.read(reading.file))]


def figures(design):
    speed = new_unit(design, 1, 1).speed
    return {
        "name": (design.chassis, design.model),
        "points": [(design.armor.get(code, 0), design.structure[code]) for code in design.locations],
        "movement": (design.walk if design.kind == "platoon" else speed.walk, speed.jump),
        "weapons": Counter(weapon.name for weapon in design.weapons.values()),
        "shots": sorted(design.mounts[bin].shots for bin in design.bins),
    }


def as_megamek_reads(reading):
    weapons = (weapon["id"] for weapon in reading["weapons"] if weapon["id"] not in ATTACKS)
    places = reading["locations"].values()
    return {
        "name": (reading["chassis"], reading["model"]),
        "points": [(place["armor"], place["structure"]) for place in places if place["structure"] > 0],
        "movement": (reading["walk"], reading["jump"]),
        "weapons": Counter(getattr(item_named(name), "name", name) for name in weapons),
        "shots": sorted(bin["shots"] for bin in reading["ammo"] if bin["loc"]),  # not a one-shot launcher's own
    }


def test_97_in_100_load_and_agree_with_megamek(played, public_data):
    """MegaMek cannot read some, such as riders of beasts, so there is nothing for those to disagree with."""
    with gzip.open(public_data / "megamek-readings.jsonl.gz") as lines:
        theirs = {reading["file"]: reading for reading in map(json.loads, lines) if "locations" in reading}
    loaded = {reading.file: reading.designs[0] for reading in played if reading.designs}
    compared = [reading.file for reading in played if reading.file in theirs]
    agreeing = [file for file in compared if file in loaded and figures(loaded[file]) == as_megamek_reads(theirs[file])]
    assert len(compared) > 3700
    assert len(loaded) >= 0.97 * len(played)
    assert len(agreeing) >= 0.97 * len(compared)


def test_every_other_type_is_refused_by_name(readings, played):
    files = {reading.file for reading in played}
    errors = [reading.error for reading in readings if reading.file not in files]
    assert len(errors) > 2000
    assert [error for error in errors if "have no Classic sheet" not in error or "of the type" in error] == []


def test_the_starters_are_the_published_designs(played):
    published = {design.name: design for reading in played for design in reading.designs}
    for design in starter_arms():
        assert figures(design) == figures(published[design.name]), design.name
        assert design.mul_id == published[design.name].mul_id
        assert valuation(design).points == valuation(published[design.name]).points
        assert card_of(design) == card_of(published[design.name])


def test_every_starter_has_its_card():
    cards = {design.mul_id: design.battle_value for design in starter_designs() if design.game == "alpha-strike"}
    assert {design.mul_id: valuation(design).points for design in starter_arms()}.items() <= cards.items()
