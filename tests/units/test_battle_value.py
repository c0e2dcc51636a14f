"""Battle Value from the design: worked cases, single rules, and the published units."""

import gzip
import json
import zipfile
from collections import Counter

import pytest
from msgspec import structs

from rules.classic.equipment import Ammo, item_named
from rules.registry import read_design, valuation
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.formats.units import files_at
from tabletop.catalog.starter import starter
from tests.units.files import ARM, PLATOON, SUITS, TANK, blk, mtf


def figures(design):
    """The figure of each line of working, those of one name added up."""
    lines = Counter()
    for step in valuation(design).working:
        lines[step.reason] += step.figure
    return lines


@pytest.mark.parametrize(
    ("name", "defensive", "offensive", "value"),
    [
        ("Atlas AS7-D", 1155.6, 741.5, 1897),
        ("Mad Cat Prime", 962.975, 1774.15, 2737),
        ("Manticore Heavy Tank", 523.8, 469.28, 993),
        ("Elemental Battle Armor [Laser](Sqd5)", 33.8, 30.12, 447),
        ("Foot Platoon (Rifle)", 42, 48.08, 90),
    ],
)
def test_worked_cases(name, defensive, offensive, value):
    design = structs.replace(starter(name), points=None)
    lines = figures(design)
    assert (lines["Defensive rating"], lines["Offensive rating"]) == pytest.approx((defensive, offensive), abs=0.01)
    assert valuation(design).points == lines["Battle Value"] == value


def test_the_working_of_an_atlas_fires_its_best_weapons_first_and_halves_the_rest():
    steps = valuation(starter("Atlas AS7-D")).working
    start = [step.reason for step in steps].index("Defensive rating") + 1
    assert [step.figure for step in steps[start : start + 7]] == [181, 178, 59, 46, 46, 23, 11.5]
    assert steps[start + 6].note == "rear-facing × 0.5, over 24 heat × 0.5"


def test_a_home_made_mech_is_valued_by_what_it_carries():
    lines = figures(read_mtf(mtf()))
    assert lines["Defensive rating"] == pytest.approx((113 * 2.5 + 83 * 1.5 + 25 - 15) * 1.2)
    assert lines["Offensive rating"] == pytest.approx((90 + 46 + 46 + 4.5 + 11 + 50) * 1.12)


@pytest.mark.parametrize(
    ("torso", "penalty"),
    [([], -15), (["ISCASE"], 0), (["ISCASE", *["Fusion Engine"] * 3], -15), (["ISCASEII", *["Fusion Engine"] * 3], 0)],
)
def test_ammunition_costs_unless_the_mech_would_survive_its_explosion(torso, penalty):
    engine = [slot for slot in torso if "Engine" in slot] or ["Heat Sink"]
    design = read_mtf(mtf(Left_Torso=["IS Ammo LRM-10", *torso], Right_Torso=engine))
    assert figures(design)["LRM 10 ammo"] == penalty


def test_ammunition_is_worth_no_more_than_its_weapons():
    design = read_blk(blk(TANK, Body_Equipment=["IS Ammo MG - Full"] * 7))
    assert figures(design)["Machine Gun ammo"] == 5


def test_patchwork_armour_is_valued_location_by_location():
    mech = read_mtf(mtf({"armor": "Patchwork", "LA armor": "Hardened(Inner Sphere):12"}))
    assert (figures(mech)["Hardened armour"], figures(mech)["Armour"]) == (12 * 5, 101 * 2.5)
    tank = read_blk(blk(TANK, armor_type="7") + "\n<Front_armor_type>\n2\n</Front_armor_type>")
    assert (figures(tank)["Reactive armour"], figures(tank)["Armour"]) == (30 * 3.75, 76 * 2.5)


def test_a_hatchet_is_worth_twice_as_much_with_triple_strength_myomer():
    arm = [*ARM, *["Hatchet"] * 4]
    assert figures(read_mtf(mtf(Left_Arm=arm)))["Hatchet"] == 15
    strong = figures(read_mtf(mtf({"myomer": "Triple-Strength"}, Left_Arm=arm)))
    assert (strong["Hatchet"], strong["Weight"]) == (30, 75)


def test_an_armour_kit_counts_wherever_the_file_lists_it():
    for kit in {"Troopers_Equipment": "ComStar Infantry Kit"}, {"armorKit": "ComstarKit"}, {"armordivisor": "2.0"}:
        assert figures(read_blk(blk(PLATOON, **kit)))["Defensive rating"] == pytest.approx(18 * 1.5 * 2)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (mtf(Right_Torso=["Tea Urn"]), "Tea Urn"),
        (mtf({"armor": "Cardboard"}), "Cardboard"),
        (blk(TANK, Body_Equipment=["Tea Urn"]), "Tea Urn"),
        (blk(SUITS, Squad_Equipment=["Tea Urn:Body"]), "Tea Urn"),
        (blk(PLATOON, Primary="Peashooter"), "Peashooter"),
        (blk(PLATOON, motion_type="Beast:Horse"), "riding beasts"),
    ],
)
def test_a_design_that_cannot_be_valued_names_what_is_in_the_way(text, named):
    found = valuation(read_blk(text) if text.startswith("<") else read_mtf(text))
    assert found.points is None
    assert named in found.obstacle


def test_a_design_stored_without_the_details_is_not_valued():
    stored = json.loads(starter("Atlas AS7-D").blueprint)
    del stored["complete"]
    found = valuation(read_design("mech", json.dumps(stored)))
    assert found.points is None
    assert "Import its file again" in found.obstacle


def test_designs_keep_sizes_bays_and_materials():
    hold = ["Cargo:SIZE:1.5", "Cargo:SIZE:1.5", "Cargo (0.5 tons)"]
    mech = read_mtf(mtf({"armor": "Light Ferro-Fibrous(Inner Sphere)", "structure": "IS Endo Steel"}, Right_Torso=hold))
    assert [mount.size for mount in mech.mounts if mount.size] == [2]
    assert (mech.armor_material, mech.structure_material) == ("light ferro-fibrous", "endo steel")
    tank = read_blk(blk(TANK, transporters=["troopspace:3.0", "TroopSpace: 1", "cargobay:6.5:0:1"], engine_type="7"))
    assert (tank.bays, tank.engine) == ({"troops": 4, "cargo": 6.5}, "fission")


def test_gear_that_fills_no_slot_is_valued_and_listed_by_hand():
    design = read_mtf(mtf({"heat sink kit": "RISC Heat Sink Override Kit"}))
    assert figures(design)["Heat sink override kit"] == 1.01
    assert design.by_hand == ("Heat Sink Override Kit",)


@pytest.fixture(scope="module")
def agreed(public_data):
    """The published designs whose value MegaMek and the Master Unit List agree on, each with that value."""
    with gzip.open(public_data / "megamek-readings.jsonl.gz") as lines:
        megamek = {reading["file"]: reading.get("bv") for reading in map(json.loads, lines)}
    with zipfile.ZipFile(public_data / "cards.zip") as cards:
        searches = [json.loads(cards.read(name)) for name in cards.namelist() if name.endswith(".json")]
    listed = {record["Id"]: record for search in searches for record in search["Units"]}
    designs = []
    for name in "mechs-2026.zip", "others-2026.zip":
        with files_at(public_data / name) as files:
            for file in files:
                for design in file.read().designs:
                    record = listed.get(design.mul_id)
                    if record and record["BattleValue"] and record["BattleValue"] == megamek.get(file.name):
                        designs.append((design, record))
    return designs


def borrows_the_plain_record(design, agreed):
    """A faction's platoon has the id of the plain one, and MegaMek's reading agrees only by missing its armour kit."""
    if design.kind != "platoon" or design.armor_divisor == 1:
        return False
    return any(other.mul_id == design.mul_id and other.armor_divisor == 1 for other, _ in agreed)


@pytest.mark.parametrize(
    ("types", "least", "share"),
    [
        (("BattleMech", "IndustrialMech"), 3900, 0.99),
        (("Combat vehicle",), 900, 0.97),
        (("VTOL",), 110, 0.97),
        (("Battle armour",), 820, 0.97),
        (("Infantry",), 180, 0.97),
    ],
)
def test_published_values_come_out_exactly(agreed, types, least, share):
    exact = [
        valuation(design).points == record["BattleValue"]
        for design, record in agreed
        if design.type_name in types and not borrows_the_plain_record(design, agreed)
    ]
    assert len(exact) >= least
    assert sum(exact) / len(exact) >= share


OUR_OWN_VALUES = (
    *("Gauss Rifle (Gungnir Heavy Support)", "Support PPC (Snub-Nose)", "CLBALRM5"),  # MegaMek gives them none
    *("IS BA ECM", "BAISAngelECMSuite", "ISImprovedSensors", "ISBALightActiveProbe"),  # it has these in its formula
    "CLBASRM3",  # it has the SRM 2's value, where most published values have the SRM 3's
    "MRM 2",  # not the battle armour weapon, whose spelling this is
)


def test_item_values_agree_with_megamek(public_data):
    differences, compared = set(), 0
    for row in json.loads(gzip.decompress((public_data / "equipment.json.gz").read_bytes())):
        ours = item_named(row["id"], clan=row["techBase"] == "Clan")
        if ours is None or ours.clan != (row["techBase"] == "Clan") or row["bv"] == "variable":
            continue
        by_weight = isinstance(ours, Ammo) and ours.name.startswith("BA ")
        theirs = row["bv"] * row["shots"] * row["kgPerShot"] / 1000 if by_weight else row["bv"]
        compared += 1
        if ours.bv != pytest.approx(theirs):
            differences.add(row["id"])
    assert differences == set(OUR_OWN_VALUES)
    assert compared > 1000
