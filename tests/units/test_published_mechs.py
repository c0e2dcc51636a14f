"""Every published 'Mech, against what MegaMek reads from the same files."""

import gzip
import json
from collections import Counter

import pytest
from msgspec import structs

from rules.classic.equipment import ITEMS, item_named
from rules.registry import valuation
from tabletop.catalog.formats.slots import read_part
from tabletop.catalog.formats.units import files_at
from tabletop.catalog.starter import starter_designs

# MegaMek reads this one Thumper, which spans three torsos, as two.
MISREAD = "meks/XTRs/Caveat Emptor/Uni ATAE-70 ArtilleryMech.mtf"


def read_all(path):
    with files_at(path) as files:
        return [file.read() for file in files]


@pytest.fixture(scope="module")
def current(public_data):
    return read_all(public_data / "mechs-2026.zip")


@pytest.fixture(scope="module")
def pairs(current, public_data):
    """Each design with MegaMek's reading, and our code for each of its locations. MegaMek drops what it cannot name."""
    with gzip.open(public_data / "megamek-readings.jsonl.gz") as lines:
        theirs = {reading["file"]: reading for reading in map(json.loads, lines)}
    pairs = [(ours.designs[0], theirs[ours.file]) for ours in current]
    assert len(pairs) > 4200
    return [
        (design, reading, dict(zip(reading["locations"], design.locations, strict=True))) for design, reading in pairs
    ]


def test_both_sets_load(current, public_data):
    for readings in current, read_all(public_data / "mechs-legacy.zip"):
        assert len(readings) > 4000
        assert [reading.error for reading in readings if reading.error] == []


def test_four_in_five_have_nothing_by_hand(current):
    assert sum(not reading.designs[0].by_hand for reading in current) >= 0.8 * len(current)


def test_armour_and_structure_agree(pairs):
    for design, reading, codes in pairs:
        places = {codes[name]: place for name, place in reading["locations"].items()}
        rear = {f"{code}R": place["rear"] for code, place in places.items() if "rear" in place}
        assert design.armor == {code: place["armor"] for code, place in places.items()} | rear, design.name
        assert design.structure == {code: place["structure"] for code, place in places.items()}, design.name


def fills(design, slot, name):
    """Whether our slot holds what MegaMek's does. It gives only the first item of two."""
    if slot.system:
        return slot.system.removesuffix(" armor") in name.lower().replace("command console", "cockpit")
    if name is None:
        return not design.slot_name(slot)
    theirs = read_part(name, design.tech == "Clan").item
    if slot.mounts:
        ours = design.mounts[slot.mounts[0]].item
        return ours.name == theirs.name or (ours.key not in ITEMS and theirs.key not in ITEMS)
    return slot.filler == theirs.name


def test_slots_agree(pairs):
    differences = [
        (design.name, codes[location], design.slot_name(slot), name)
        for design, reading, codes in pairs
        if not reading["failedEquipment"]
        for location, place in reading["locations"].items()
        for slot, name in zip(design.slots[codes[location]], place["slots"], strict=True)
        if not fills(design, slot, name)
    ]
    assert differences == []


def test_weapons_agree(pairs):
    for design, reading, codes in pairs:
        dropped = reading["failedEquipment"]
        mounts = [design.mounts[index] for index, weapon in design.weapons.items() if weapon.name not in dropped]
        theirs = [(item_named(gun["id"]).key, codes[gun["loc"]], gun.get("rear", False)) for gun in reading["weapons"]]
        if reading["file"] != MISREAD:
            assert sorted((mount.key, mount.location, mount.rear) for mount in mounts) == sorted(theirs), design.name


def test_shots_agree(pairs):
    for design, reading, codes in pairs:
        ours, theirs = Counter(), Counter()
        for index in design.bins:
            ours[design.mounts[index].location] += design.mounts[index].shots
        for loaded in reading["ammo"]:
            if loaded["loc"] and "Coolant" not in loaded["id"]:  # a one-shot launcher's has no location
                theirs[codes[loaded["loc"]]] += loaded["shots"]
        assert reading["failedEquipment"] or ours == theirs, design.name


@pytest.mark.parametrize(
    ("name", "points"), [("Firestarter FS9-HB", 1067), ("King Crab KGC-0KP", 1986), ("UrbanKnight UM-DKX", 974)]
)
def test_mechs_with_a_light_blazer_or_a_chain_drape_are_valued(current, name, points):
    (design,) = (reading.designs[0] for reading in current if reading.designs[0].name == name)
    assert valuation(design).points == points


def test_the_starter_mechs_are_the_published_ones(current):
    published = {reading.designs[0].name: reading.designs[0] for reading in current}
    for design in starter_designs():
        if design.kind == "mech":
            assert structs.replace(design, points=None, points_source="") == published[design.name]


@pytest.mark.parametrize(("name", "jump"), [("Spindrift Aquatic SecurityMech SDT-1A", 0), ("Thunder Fox TFT-L8", 5)])
def test_jumping_mp_is_that_of_the_jets_whatever_the_file_states(current, name, jump):
    assert [reading.designs[0].jump for reading in current if reading.designs[0].name == name] == [jump]
