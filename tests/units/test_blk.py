import contextlib
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.errors import Unreadable
from rules.registry import new_unit, read_design
from tabletop.catalog.formats.units import files_in, read_designs
from tests.units.files import PLATOON, SUITS, TANK, blk, zipped


def read(blocks, **changes):
    (design,) = read_designs("unit.blk", blk(blocks, **changes).encode())
    return design


def placed(design):
    return [(mount.item.name, mount.location) for mount in design.mounts]


def test_a_tank():
    tank = read(TANK)
    assert (tank.name, tank.tons, tank.walk, tank.motive, tank.engine) == ("Badger Tank B-1", 45, 5, "wheeled", "ice")
    assert tank.armor == {"FR": 30, "RS": 21, "LS": 20, "RR": 10, "TU": 25}
    assert set(tank.structure.values()) == {5}
    assert placed(tank) == [("Machine Gun", "LS"), ("AC/10", "TU"), ("AC/10 ammo", "BD")]
    assert new_unit(tank, 1, 1).arcs_of(0) == ("front", "left", "rear")


@pytest.mark.parametrize(
    ("changes", "locations"),
    [
        ({"armor": "1 2 3 4", "Turret_Equipment": None}, "FR RS LS RR"),
        ({"armor": "1 2 3 4 5 6"}, "FR RS LS RR TU FT"),
        ({"UnitType": "VTOL", "motion_type": "VTOL", "armor": "1 2 3 4 5 6"}, "FR RS LS RR RO TU"),
    ],
)
def test_the_armour_figures_say_what_turrets_there_are(changes, locations):
    design = read(TANK, **changes | {"armor": changes["armor"].split()})
    assert [design.armor[code] for code in locations.split()] == list(range(1, len(design.locations) + 1))


def test_battle_armour():
    squad = read(SUITS)
    assert squad.armor == dict.fromkeys(["T1", "T2", "T3", "T4"], 7)
    assert (squad.walk, squad.jump, squad.coating, squad.can_climb, squad.by_hand) == (1, 3, "basic stealth", True, ())
    assert placed(squad) == [
        ("BA Machine Gun", "RA"),
        ("BA SRM 2", "BD"),
        ("BA SRM 2 ammo", "BD"),
        ("Battle Claw", "LA"),
        ("BA Light TAG", "T1"),
    ]
    assert squad.mounts[2].shots == 3


def test_a_platoon_takes_its_range_from_two_support_weapons_a_squad_and_is_slowed_by_them():
    platoon = read(PLATOON)
    assert (platoon.troopers, platoon.walk, platoon.weapons[0].ranges) == (18, 2, (2, 4, 6))
    assert float(platoon.trooper_damage) == pytest.approx((4 * 0.52 + 2 * 1.14) / 6)
    lighter = read(PLATOON, secondn="1")
    assert (lighter.walk, lighter.weapons[0].ranges) == (3, (1, 2, 3))


def test_a_no_break_space_in_a_name_is_a_space():
    assert read(TANK, Name="Badger\N{NO-BREAK SPACE}Tank") == read(TANK)


def test_unknown_equipment_is_played_by_hand():
    assert read(TANK, Body_Equipment=["Tea Urn"]).by_hand == ("Tea Urn",)
    assert "Blunderbuss" in read(PLATOON, Primary="Blunderbuss").by_hand


@pytest.mark.parametrize("blocks", [TANK, SUITS, PLATOON])
def test_line_ends_case_comments_and_a_byte_order_mark_change_nothing(blocks):
    text = "\ufeff# saved by hand\r\n" + blk(blocks).replace("\n", " \r\n\r\n").replace("UnitType", "unittype")
    assert read_designs("UNIT.BLK", text.encode()) == [read(blocks)]


@pytest.mark.parametrize(
    ("changes", "units"),
    [
        ({"UnitType": "Dropship"}, "DropShips"),
        ({"UnitType": "ProtoMek"}, "ProtoMechs"),
        ({"motion_type": "Submarine"}, "Submarines"),
        ({"tonnage": "150"}, "Superheavy tanks"),
        ({"UnitType": "Zeppelin"}, "Units of the type “Zeppelin”"),
    ],
)
def test_other_types_are_refused_by_name(changes, units):
    with pytest.raises(
        Unreadable, match=rf"^unit.blk, line \d+: {units} have no Classic sheet; use an Alpha Strike card$"
    ):
        read(TANK, **changes)


def test_a_zip_that_holds_a_refused_type_still_gives_the_rest():
    archive = zipped({"ship.blk": blk(TANK, UnitType="Dropship"), "tank.blk": blk(TANK)})
    ship, tank = (file.read() for file in files_in("units.zip", BytesIO(archive)))
    assert ("DropShips" in ship.error, tank.designs) == (True, [read(TANK)])


@pytest.mark.parametrize(
    ("blocks", "changes", "line", "cause"),
    [
        (TANK, {"cruiseMP": "fast"}, "fast", "<cruisemp> must be a number from 0 to 40"),
        (TANK, {"cruiseMP": "4.5"}, "4.5", "must be a whole number"),
        (TANK, {"armor": ["1", "2", "1000000", "4", "5"]}, "1000000", "armour must be a number from 0 to 400"),
        (TANK, {"armor": ["31", "2"]}, "31", "must list 4 to 6 figures"),
        (TANK, {"armor": ["1", "2", "3", "4"]}, "Autocannon/10:OMNI", "the turret holds equipment"),
        (TANK, {"motion_type": "Legs"}, "Legs", "must be one of tracked"),
        (TANK, {"Name": "x" * 101}, "x" * 101, "at most 100 characters"),
        (TANK, {"tonnage": []}, "<tonnage>", "is empty"),
        (SUITS, {"Trooper_Count": "9"}, "9", "from 1 to 6"),
        (PLATOON, {"squadn": "500"}, "500", "from 1 to 10"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_cause(blocks, changes, line, cause):
    number = blk(blocks, **changes).splitlines().index(line) + 1
    with pytest.raises(Unreadable, match=f"^unit.blk, line {number}: .*{cause}"):
        read(blocks, **changes)


def test_a_block_left_open_ends_where_the_next_begins():
    text = "<notes>\nUnfinished\n" + blk(TANK).replace("</armor>", "")
    assert read_designs("unit.blk", text.encode()) == read_designs("unit.blk", blk(TANK).encode())


def test_a_file_cut_short_is_refused():
    with pytest.raises(Unreadable, match="<armor> is never closed"):
        read_designs("unit.blk", blk(TANK).partition("</armor>")[0].encode())


@settings(max_examples=300, deadline=None)
@given(st.sampled_from([TANK, SUITS, PLATOON]), st.data())
def test_any_damage_to_a_file_gives_a_playable_unit_or_a_clear_refusal(blocks, data):
    lines = blk(blocks).splitlines()
    junk = st.text(max_size=12) | st.sampled_from(
        [*lines, "<>", "<", "0", "-1", "6", ":", "1e9", "BA-SRM2 Ammo:Shots0#"]
    )
    for _ in range(data.draw(st.integers(1, 3))):
        lines[data.draw(st.integers(0, len(lines) - 1))] = data.draw(junk)
    with contextlib.suppress(Unreadable):
        (design,) = read_designs("unit.blk", "\n".join(lines).encode())
        unit = new_unit(read_design(design.kind, design.blueprint), 1, 1)
        assert (unit.design, unit.health, unit.is_destroyed) == (design, 1, False)
        assert unit.speed.walk >= 0


@pytest.mark.parametrize("history", ["It served long.", "<p>It served long.</p>", "<p>\nIt served long."])
def test_a_history_that_is_never_closed_does_no_harm(history):
    (tank,) = read_designs("unit.blk", f"{blk(TANK)}\n<history>\n{history}\n".encode())
    assert tank == read(TANK)
