"""All that lasts of a unit goes out in a .mul and comes in again, and MegaMek is told as much of it as it can read."""

import gzip
import json
import random
from xml.etree.ElementTree import fromstring, tostring

import pytest
from msgspec import structs

from rules.campaign.repairs import change_pilot
from rules.campaign.soundness import check_unit
from rules.classic.armor import absorb_double
from rules.classic.design import Mount
from rules.classic.equipment import ITEMS, Ammo
from rules.classic.mech.unit import Mech
from rules.classic.vehicle.systems import boxes
from rules.classic.vehicle.unit import Vehicle
from rules.core.documents import document_of
from rules.core.errors import Unreadable
from rules.core.unit import Mark, Pilot
from rules.registry import new_unit, read_order, skirmish
from tabletop.catalog.force_lists import from_mul, may_be_custom
from tabletop.catalog.formats.mul import lost_on_megamek, mark_damage, read_mul, write_mul
from tabletop.catalog.formats.mul.ammunition import AMMO_NAMES
from tabletop.catalog.formats.slots import read_part
from tabletop.catalog.formats.units import files_at
from tabletop.catalog.search import Index, Listing
from tabletop.catalog.starter import starter, starter_designs
from tests.factories import GameFactory, battle_path
from tests.played import ATLAS, give, mustered

STARTERS = [design for design in starter_designs() if design.game == "classic"]
VTOL = next(design for design in STARTERS if design.type_name == "VTOL")
TANK = starter("Manticore Heavy Tank")
AMMUNITION = [load for load in ITEMS.values() if isinstance(load, Ammo)]


class OneDesign:
    """A catalogue."""

    def __init__(self, design):
        self.find = lambda chassis, model: design


def fresh(design):
    return new_unit(starter(design) if isinstance(design, str) else design, 1, 1)


def again(unit):
    brought = from_mul(write_mul("Blue", [unit]), OneDesign(unit.design))
    assert brought.notes == []
    return brought.units[0]


def exported(unit):
    return fromstring(write_mul("Blue", [unit]))[0]


def bins_of(unit):
    return [
        (int(location.get("index")), int(slot.get("index")), slot.get("type"))
        for location in exported(unit).findall("location")
        for slot in location.findall("slot[@shots]")
    ]


def lasting(unit):
    """Its whole document between battles, but for its place in a game."""
    unit = unit.copy()
    unit.stand_down()
    unit.number, unit.force, unit.battle = 1, 1, None
    check_unit(unit)
    sheet = document_of(unit)
    return sheet | {"mounts": {mount: state for mount, state in sheet["mounts"].items() if state}}


def worn(design, seed):
    """Shot at through the rules, and then marked at random in every way that lasts."""
    chance, table = random.Random(seed), skirmish("classic", design, phased=False)
    table.dice = type(table.dice)(seed)
    unit = table.units[1]
    unit.pilot = Pilot(name="Zoë", gunnery=2, kills=chance.randrange(3), external_id=chance.choice(["", "p-1"]))
    unit.name = chance.choice([unit.name, f"{unit.name} #2"])
    unit.group, unit.external_id, unit.hidden = chance.choice([("", "", False), ("Lance 1", "u-1", True)])
    for mount in range(len(design.mounts)):
        if mount in design.bins:
            fitted = design.bins[mount]
            load = chance.choice([load for load in AMMUNITION if load.family == fitted.family])
            unit.change(mount).munition = "" if load.key == fitted.key else load.key
            unit.change(mount).spent = chance.randint(0, unit.capacity(mount))
        elif chance.random() < 0.1:
            unit.change(mount).spent = 1
    if isinstance(unit, Mech):
        unit.auto_eject = chance.random() < 0.5
        for leg in chance.choices(design.legs, k=chance.randrange(3)):
            unit.mark_slot(leg, chance.randint(1, 4))
        unit.unplated = set(chance.sample(["CT:1", "HD:1", f"{design.legs[0]}:1"], chance.randrange(3)))
    if isinstance(unit, Vehicle):
        for box in chance.sample(list(boxes(design)), chance.randrange(5)):
            unit.mark(*box)
        if unit.cause_of_destruction():
            unit.destruction = Mark.MARKED
    for _ in range(chance.randrange(25)):
        if not unit.is_destroyed:
            read_order({"order": "damage", "unit": 1, "amount": chance.randint(1, 13)}, "classic").carry_out(table)
    if chance.random() < 0.15:
        unit.destruction = Mark.MARKED
    if chance.random() < 0.3:
        change_pilot(unit, Pilot(name="Bo"))
    return unit


@pytest.mark.parametrize("seed", range(6))
def test_all_that_lasts_of_any_unit_survives_export_and_import(seed):
    hardened = structs.replace(starter("Atlas AS7-D"), armor_type="hardened", structure_type="reinforced")
    for place, design in enumerate([*STARTERS, hardened, structs.replace(TANK, armor_type="hardened")]):
        unit = worn(design, 1000 * seed + place)
        assert lasting(again(unit)) == lasting(unit), unit.name


@pytest.mark.parametrize("design", ["Atlas AS7-D", TANK, *(each for each in STARTERS if "T1" in each.structure)])
def test_a_unit_that_was_marked_destroyed_comes_back_destroyed_and_undamaged(design):
    unit = fresh(design)
    unit.destruction = Mark.IN_EFFECT
    assert (again(unit).is_destroyed, again(unit).locations) == (True, unit.locations)
    assert lost_on_megamek(unit)[0].startswith("how it was destroyed")


def test_megamek_is_told_of_a_mech_that_was_marked_destroyed_by_engine_hits():
    unit = fresh("Atlas AS7-D")
    unit.destruction = Mark.IN_EFFECT
    hit = exported(unit).findall("location[@index='1']/slot[@isHit='true']")
    assert [slot.get("index") for slot in hit] == ["1", "2", "3", "8", "9", "10"]


@pytest.mark.parametrize(("slots", "walk", "is_named"), [((2, 1), 4, True), ((1, 2), 3, False)])
def test_leg_hits_keep_their_order(slots, walk, is_named):
    """Of 8 MP, an upper leg leaves 7 and then a hip 4. The other leg's hip first leaves 4, and the upper leg 3."""
    unit = fresh("Locust LCT-1V")
    for slot in slots:
        unit.mark_slot("LL" if slot == 1 else "RL", slot)
    assert (again(unit).speed.walk, bool(lost_on_megamek(unit))) == (walk, is_named)


def test_autoeject_and_a_front_turrets_lock_go_by_megameks_own_names():
    mech = fresh("Atlas AS7-D")
    assert exported(mech).find("pilot").get("autoeject") == "false"
    mech.auto_eject = True
    assert (exported(mech).find("pilot").get("autoeject"), lost_on_megamek(mech)) == ("true", [])

    two_turrets = structs.replace(TANK, armor=TANK.armor | {"FT": 5}, structure=TANK.structure | {"FT": 6})
    tank, read = fresh(two_turrets), fresh(two_turrets)
    tank.mark("turret-locked", "FT")
    entity = read_mul(write_mul("Blue", [tank]))[0].element
    entity.remove(entity.find("tabletop"))
    mark_damage(read, entity)
    assert (entity.find("turret2lock") is not None, read.has_marked("turret-locked", "FT")) == (True, 1)


def test_destroyed_rotors_stay_destroyed_and_leave_megamek_no_mp():
    vtol = fresh(VTOL)
    vtol.mark("rotors-destroyed")
    assert [hit.result for hit in again(vtol).hits] == ["rotors-destroyed"]
    assert exported(vtol).find("motive").get("damage") == str(VTOL.walk)
    assert lost_on_megamek(vtol) == ["rotors destroyed (it gets a VTOL with no MP)"]


def test_a_jammed_turret_is_named_and_passes_with_the_battle():
    tank = fresh(TANK)
    tank.mark("turret-jam", "TU")
    assert (lost_on_megamek(tank), again(tank).hits) == (["turret jammed"], [])


def test_a_spent_one_shot_launcher_stays_spent_and_is_named():
    launcher = next(key for key, item in ITEMS.items() if item.name == "SRM 2 (OS)")
    tank = fresh(structs.replace(TANK, mounts=(Mount(launcher, "FR"), Mount(launcher, "FR"))))
    tank.change(1).spent = 1
    assert [again(tank).state_of(mount).spent for mount in (0, 1)] == [0, 1]
    assert lost_on_megamek(tank) == ["that its SRM 2 (OS) is spent"]


def test_a_coolant_pod_is_a_bin_of_one_shot_to_megamek():
    atlas = starter("Atlas AS7-D")
    sink = next(mount for mount, placing in enumerate(atlas.mounts) if placing.item.name == "Heat Sink")
    pod = Mount(read_part("Coolant Pod", False).item.key, atlas.mounts[sink].location)
    mech = fresh(structs.replace(atlas, mounts=(*atlas.mounts[:sink], pod, *atlas.mounts[sink + 1 :])))
    for spent, shots in (0, "1"), (1, "0"):
        mech.change(sink).spent = spent
        assert exported(mech).find("location/slot[@type='Coolant Pod']").get("shots") == shots
        assert (again(mech).state_of(sink).spent, lost_on_megamek(mech)) == (spent, [])


@pytest.mark.parametrize("value", ["", "-1", "9999", "true", "minor", "XX", "٣"])
def test_garbled_extras_are_refused_or_give_a_sound_unit(value):
    for design in TANK, starter("Atlas AS7-D"):
        unit = worn(structs.replace(design, armor_type="hardened"), 3)
        unit.change(0).spent = 1
        root = fromstring(write_mul("Blue", [unit]))
        for element in root.find("entity/tabletop").iter():
            for name, sound in element.items():
                element.set(name, value)
                garbled = tostring(root)
                element.set(name, sound)
                try:
                    (brought,) = from_mul(garbled, OneDesign(unit.design)).units
                except Unreadable:
                    continue
                assert lasting(brought)["blueprint"] == unit.blueprint


def brought_with(design, inside):
    return from_mul(f'<unit><entity chassis="Any">{inside}</entity></unit>'.encode(), OneDesign(design))


@pytest.mark.parametrize(
    "hit",
    [
        'result="weapon-destroyed"',
        'result="turret-locked" location="FR"',
        'result="stabilizer"',
        'result="rotors-destroyed"',
        'result="engine" location="FR"',
        'result="crew-stunned"',
    ],
)
def test_a_hit_that_a_vehicle_cannot_take_is_reported_and_not_marked(hit):
    brought = brought_with(TANK, f"<tabletop><hits><hit {hit}/></hits></tabletop>")
    assert (brought.units[0].hits, len(brought.notes)) == ([], 1)


def test_a_vehicle_takes_no_more_sensor_hits_than_its_sheet_has_boxes():
    brought = brought_with(TANK, "<tabletop><hits>" + '<hit result="sensors"/>' * 50 + "</hits></tabletop>")
    assert (brought.units[0].has_marked("sensors"), len(brought.notes)) == (4, 1)


def test_a_half_point_where_no_armour_is_left_adds_no_damage():
    stripped = '<location index="1"><armor points="0"/></location><tabletop><dent place="FR"/></tabletop>'
    (tank,) = brought_with(structs.replace(TANK, armor_type="hardened"), stripped).units
    assert absorb_double(tank, "FR", tank.locations["FR"].armor, 5) == (0, 5)


def test_what_does_not_fit_a_unit_is_told_in_a_few_lines():
    items = "".join(f'<item key="gadget {number}"/>' for number in range(500))
    assert len(brought_with(TANK, f"<tabletop>{items}</tabletop>").notes) == 21


@pytest.mark.parametrize(
    ("inside", "limit"),
    [
        ("<tabletop>" + "<item/>" * 2000 + "</tabletop>", "2,000 tags"),
        (f'<location index="0"><slot index="1" shots="1" type="{"ammo" * 500}"/></location>', "characters"),
        (f'<location index="1"><slot index="1" isHit="true" type="{"ammo" * 500}"/></location>', "characters"),
    ],
    ids=["tags", "bin", "weapon"],
)
def test_a_unit_past_a_limit_is_refused_by_name(inside, limit):
    with pytest.raises(Unreadable, match=limit):
        brought_with(TANK, inside)


def test_the_export_page_names_a_custom_design(client_for):
    game = GameFactory(blue=[structs.replace(TANK, model="Home-made"), TANK], green=[starter("Atlas AS7-D")])
    text = client_for(game).get(battle_path(game, "lists/")).text
    assert (text.count("its design, unless"), text.count("Home-made</strong>: its design")) == (1, 1)


@pytest.mark.parametrize(("mul_id", "is_custom"), [(None, True), (140, True), (141, False)])
def test_an_upload_is_custom_unless_it_has_a_number_of_its_own(mul_id, is_custom):
    stock, upload = structs.replace(TANK, mul_id=140), structs.replace(TANK, model="Mk II", mul_id=mul_id)
    index = Index([Listing.of(stock, "shared"), Listing.of(upload, "library")])
    assert (may_be_custom(stock, index), may_be_custom(upload, index)) == (False, is_custom)


def test_the_export_page_names_what_megamek_will_not_get_only_when_there_is_something(client_for):
    game = mustered()
    client, page = client_for(game), battle_path(game, "lists/")
    give(game, "mark", 1, unit=ATLAS, armor={"CT": 3}, shots={"RT:11": 2})
    assert "MegaMek will not get" not in client.get(page).text
    give(game, "mark", 1, unit=ATLAS, heat=4, prone=True)
    text = client.get(page).text
    assert text.count("MegaMek will not get") == 1
    assert "<strong>Atlas AS7-D</strong>: its heat; “prone”" in text


# MegaMek's slots and names


def test_stealth_armour_takes_the_first_slot_of_a_vehicles_body():
    assert bins_of(fresh(TANK)) == [(0, 1, "IS Ammo LRM-10"), (0, 2, "IS Ammo SRM-6")]
    stealthy = structs.replace(TANK, armor_type="stealth")
    assert bins_of(fresh(stealthy)) == [(0, 2, "IS Ammo LRM-10"), (0, 3, "IS Ammo SRM-6")]


def test_a_mash_unit_takes_one_slot_however_its_theatres_are_listed():
    lines = "MASH core component", "MASH Operation Theater", "IS Ammo MG - Full"
    mounts = tuple(Mount(part.item.key, "BD", shots=part.shots) for part in (read_part(line, False) for line in lines))
    assert bins_of(fresh(structs.replace(TANK, mounts=mounts))) == [(0, 2, "IS Ammo MG - Full")]


def test_all_our_ammunition_has_a_name_in_megamek():
    names = AMMO_NAMES["whole"]
    assert [load.key for load in AMMUNITION if load.key not in names] == []
    assert names["clan-narc-ammo"] == "ISNarc Pods"
    assert names["is-lrm-15-artemis-v-ammo"] == "Clan Ammo LRM-15 (Clan) Artemis V-capable"


def test_the_tufanas_spelling_of_inarc_pods_is_known():
    assert read_part("IS iNarc Missile Beacon Ammo", False).item.key == "is-inarc-ammo"


def published(public_data, source, is_wanted):
    with files_at(public_data / source) as files:
        readings = [file.read() for file in files if is_wanted(file.name)]
    return [design for reading in readings for design in reading.designs]


@pytest.mark.parametrize(
    ("file", "bins"),
    [
        ("Tortoise II (SRM) (Sqd4).blk", [(0, 9, "BA-SRM6 Ammo")]),
        ("Saxon APC (MASH).blk", [(0, 2, "IS Ammo MG - Full")]),
        ("/Field Gunners (LBX10).blk", [(1, 2, "IS LB 10-X Cluster Ammo"), (1, 4, "IS LB 10-X Cluster Ammo")]),
    ],
)
def test_a_published_units_bins_are_in_megameks_slots(public_data, file, bins):
    (design,) = published(public_data, "others-2026.zip", lambda name: name.endswith(file))
    assert bins_of(fresh(design)) == bins


def test_every_name_is_one_that_megamek_knows(public_data):
    with gzip.open(public_data / "equipment.json.gz") as file:
        known = {item["id"] for item in json.load(file) if item["kind"] == "ammo"}
    # These came with the Core Rulebook of 2026, after that list was made.
    known |= {"ISLightPlasmaRifleAmmo", "ISHeavyPlasmaRifleAmmo"}
    known |= {f"IS Ammo Extended LRM-{rack} Artemis-capable" for rack in (5, 10, 15, 20)}
    assert {name for names in AMMO_NAMES.values() for name in names.values()} <= known


@pytest.mark.parametrize("source", ["mechs-2026.zip", "others-2026.zip"])
def test_a_sample_of_the_published_units_survives_export_and_import(public_data, source):
    chance = random.Random(1)
    designs = published(public_data, source, lambda name: chance.random() < 0.04)
    assert len(designs) > 100
    for seed, design in enumerate(designs):
        unit = worn(design, seed)
        assert lasting(again(unit)) == lasting(unit), unit.name
