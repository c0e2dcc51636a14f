"""Pilot abilities and Edge in MegaMek's force lists."""

from xml.etree.ElementTree import fromstring

import pytest

from rules.core.errors import Unreadable
from rules.core.unit import Pilot
from rules.registry import new_unit
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import from_mul
from tabletop.catalog.formats.mul import lost_on_megamek, read_mul, write_mul
from tabletop.catalog.starter import starter


def listed(attributes, tag="pilot"):
    return f'<unit><entity chassis="Atlas" model="AS7-D"><{tag} name="Ann" {attributes}/></entity></unit>'.encode()


@pytest.mark.parametrize("tag", ["pilot", "crew"])
def test_abilities_and_edge_are_read_as_megamek_writes_them(tag):
    written = 'advantages="sniper::weapon_specialist Medium Laser::Sniper::atow_fit" edge="edge 2::edge_when_headhit"'
    [entity] = read_mul(listed(written, tag))
    assert entity.pilot.abilities == ["sniper", "weapon_specialist Medium Laser", "atow_fit"]
    assert (entity.pilot.edge, entity.pilot.edge_triggers) == (2, ["headhit"])


def test_options_that_are_switched_off_are_left_out():
    [entity] = read_mul(listed('advantages="range_master None:: ::" edge="edge 0::edge_when_ko"'))
    assert entity.pilot == Pilot(name="Ann")


@pytest.mark.parametrize("attributes", ['edge="edge -1"', 'edge="edge 999"', f'advantages="{"x" * 200}"'])
def test_what_no_pilot_could_have_is_refused_by_name(attributes):
    with pytest.raises(Unreadable, match=r"unit 1 \(Atlas\)"):
        read_mul(listed(attributes))


def test_a_chosen_weapon_takes_the_name_that_the_sheet_gives_it():
    catalog = Catalog("classic")
    [unit] = from_mul(listed('advantages="weapon_specialist Autocannon/20"'), catalog).units
    assert unit.pilot.abilities == ["weapon_specialist AC/20"]


def test_all_of_it_comes_back_and_megamek_is_given_only_keys_that_are_its_own():
    unit = new_unit(starter("Atlas AS7-D"), 1, 1)
    abilities = ["sniper", "atow_fit", "lucky 2"]
    unit.pilot = Pilot(name="Ann", abilities=abilities, edge=3, edge_triggers=["ko", "breach"], edge_tokens=1)
    data = write_mul("Blue", [unit])
    pilot = fromstring(data).find("entity/pilot")
    assert pilot.get("advantages") == "sniper::atow_fit"
    assert pilot.get("edge") == "edge 3::edge_when_ko::edge_when_breach"
    assert read_mul(data)[0].pilot == unit.pilot
    assert lost_on_megamek(unit) == ["its pilot's Lucky", "its pilot's Edge tokens"]
