"""Quirks in unit files."""

import re
from zipfile import ZipFile

import pytest

from rules.classic.design import Quirk
from rules.classic.quirks.rows import QUIRKS
from rules.core.ruleset import Ruleset
from rules.registry import skirmish
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.formats.units import Reading, files_at
from tests.units.files import ARM, SUITS, TANK, blk, mtf

ARCHIVES = "mechs-2026.zip", "mechs-legacy.zip", "others-2026.zip"


def weapon_of(design):
    return [(quirk.key, design.mounts[quirk.mount].item.name) for quirk in design.quirks]


def test_case_and_repeats_are_ignored_and_an_unknown_key_is_kept():
    lines = "quirk:stable\nQuirk:Obsolete:2500\nquirk:stable\nquirk:Big Hat\nquirk:\n"
    assert read_mtf(lines + mtf()).quirks == (Quirk("stable"), Quirk("obsolete", "2500"), Quirk("big_hat"))


def test_a_weapon_is_found_by_its_slot_in_the_file_whatever_it_is_called():
    text = mtf(Right_Arm=[*ARM, "-Empty-", "Medium Laser", "Small Laser"]) + "weaponquirk:accurate:RA:5:ISML"
    assert weapon_of(read_mtf(text)) == [("accurate", "Medium Laser")]


@pytest.mark.parametrize("place", ["RA:0", "RA:11", "RA:99", "RA:-1", "RA:²", "XX:4"])
def test_a_quirk_whose_weapon_is_not_there_is_left_to_the_players(place):
    design = read_mtf(f"{mtf()}weaponquirk:accurate:{place}:Medium Laser")
    [shown] = skirmish("classic", design, rules=Ruleset(quirks=True)).units[1].influences
    assert (shown.name, shown.detail[:12], shown.by_hand) == ("Accurate Weapon", "Medium Laser", True)


def test_a_vehicles_and_a_squads_are_counted_down_their_blocks():
    turret = ["IS Ferro-Fibrous", "Medium Laser", "Medium Laser:OMNI"]
    tank = read_blk(blk(TANK, Turret_Equipment=turret, quirks="poor_work", weaponQuirks="accurate:TU:2:ML"))
    assert tank.quirks == (Quirk("poor_work"), Quirk("accurate", mount=list(tank.weapons)[-1]))
    assert weapon_of(read_blk(blk(SUITS, weaponQuirks="accurate:Squad:1:ISBASRM2"))) == [("accurate", "BA SRM 2")]


def test_two_files_of_a_unit_that_differ_only_in_quirks_are_one_design(db):
    readings = [Reading("heron.mtf", [read_mtf(text)]) for text in ("quirk:stable\n" + mtf(), mtf())]
    assert import_readings(readings).counts["repeated"] == 1


def test_every_key_in_the_public_files_is_known(public_data):
    """The files of types that have no sheet count too."""
    keys = set()
    for name in ARCHIVES:
        with ZipFile(public_data / name) as archive:
            for path in archive.namelist():
                text = archive.read(path).decode(errors="replace").lower()
                keys.update(re.findall(r"^(?:weapon)?quirk:(\w+)", text, re.MULTILINE))
                for block in re.findall(r"<(?:weapon)?quirks>(.*?)<", text, re.DOTALL):
                    keys.update(re.findall(r"^\w+", block, re.MULTILINE))
    assert len(keys) > 90
    assert keys - QUIRKS.keys() == set()


@pytest.mark.slow
def test_every_quirk_of_a_public_unit_is_shown_and_either_applied_or_by_hand(public_data):
    shown = {}
    for name in "mechs-2026.zip", "others-2026.zip":
        with files_at(public_data / name) as files:
            for design in (design for file in files for design in file.read().designs if design.quirks):
                influences = skirmish("classic", design, rules=Ruleset(quirks=True)).units[1].influences
                assert [each.key for each in influences] == [quirk.key for quirk in design.quirks], design.name
                assert all(quirk.mount is not None for quirk in design.quirks if QUIRKS[quirk.key].of_weapon)
                shown |= {each.key: each for each in influences}
    assert all(each.text for each in shown.values())
    in_code = {key for key, each in shown.items() if not (each.by_hand or any(clause.add for clause in each.clauses))}
    assert in_code == {  # each has its test in tests/rules/test_quirks.py
        *("ammo_feed_problems", "cowl", "difficult_eject", "exposed_linkage", "flawed_cooling", "hyper_actuator"),
        *("low_profile", "nimble_jumper", "no_eject", "ramshackle", "reinforced_legs", "static_feed"),
        *("poor_performance", "weak_head_1", "weak_head_2", "weak_legs"),
    }
