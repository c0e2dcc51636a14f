import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.classic.design import MechDesign, slot_count
from rules.classic.mech.targeting import general_modifiers
from rules.core.errors import Unreadable
from rules.core.log import total_of
from rules.core.unit import design_from
from tabletop.catalog.formats.units import read_designs
from tests.rules.mech.support import Scene
from tests.units.files import ARM, LEG, mtf


def read(text):
    (design,) = read_designs("heron.mtf", text.encode() if isinstance(text, str) else text)
    return design


def weapons(design):
    return [(weapon.name, design.mounts[index].location) for index, weapon in design.weapons.items()]


def test_a_mech_is_read_with_its_figures():
    heron = read(mtf())
    assert (heron.name, heron.tons, heron.year, heron.role, heron.mul_id) == ("Heron HRN-1", 50, 3025, "Sniper", 90001)
    assert heron.structure == {"HD": 3, "CT": 16, "RT": 12, "LT": 12, "RA": 8, "LA": 8, "RL": 12, "LL": 12}
    assert (heron.armor["CT"], heron.armor["CTR"], heron.walk, heron.cooling) == (20, 4, 4, 11)
    assert weapons(heron) == [("Small Laser", "CT"), ("LRM 10", "LT"), ("Medium Laser", "RA"), ("Medium Laser", "LA")]
    assert [(mount.rear, mount.shots) for mount in heron.mounts if mount.rear or mount.shots] == [
        (True, 0),
        (False, 12),
    ]
    assert (heron.by_hand, heron.points) == ((), None)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", " \n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace(":", " : "),
        lambda text: text.replace("Hip\n", "Hip\n# a comment\n"),
        lambda text: "uuid:1234\nLA structure:8\n" + text + "overview:A story.\nIt goes on.\n",
        lambda text: text.replace("chassis:Heron\nmodel:HRN-1", "Version:1.0\nHeron\nHRN-1"),
        lambda text: text.upper().replace("HERON", "Heron"),
        lambda text: text.lower().replace("heron", "Heron").replace("hrn", "HRN"),
        lambda text: text.encode() + "history:Caf\xe9".encode("latin-1"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved(mtf())) == read(mtf())


def test_both_clan_names_are_kept_in_either_dialect():
    new, old = read(mtf({"clanname": "Egret"})), read(mtf({"chassis": "Heron (Egret)"}))
    assert new.name == old.name == "Heron (Egret) HRN-1"
    assert old.clan_name == "Egret"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: this is not a 'Mech file"),
        (mtf({"mass": "fifty"}), "line 8: “mass” must be a whole number"),
        (mtf({"mass": "52"}), "line 8: a 'Mech weighs 10 to 200 tons in steps of 5"),
        (mtf({"CT armor": "1000000"}), "line 22: “ct armor” must be a whole number from 0 to 200"),
        (mtf({"CT armor": "-3"}), "line 22"),
        (mtf({"CT armor": "1,000"}), "line 22"),
        (mtf({"walk mp": "9" * 5000}), "line 13"),
        (mtf({"HD armor": None}), "without a “hd armor:” line"),
        (mtf({"Config": "Boat"}), "line 4: “Boat” is not a biped"),
        (mtf({"chassis": "x" * 101}), "line 1: a name may have at most 100 characters"),
        (mtf({"chassis": "Héron"}).encode("latin-1"), "line 1: the name is not UTF-8"),
        (mtf().encode("utf-16"), "not UTF-8"),
        (mtf(Left_Leg=None), "without the slots of the left leg"),
        (mtf().rpartition("Foot Actuator")[0], "the right leg lists 3 of its 6 slots"),
        (mtf(Center_Torso=["Gyro"]), "the centre torso has no engine"),
        (mtf(Left_Leg=["x" * 201]), "a slot of the left leg has over 200 characters"),
        (mtf() + "#" * 2**20, "at most 1 MB"),
    ],
    ids=lambda value: "" if len(value) > 60 else None,
)
def test_a_broken_file_is_refused_by_name_line_and_cause(text, message):
    with pytest.raises(Unreadable, match=r"^heron\.mtf") as refusal:
        read(text)
    assert message in str(refusal.value)


def test_suffixes_stack_in_any_case():
    heron = read(mtf(Right_Torso=["Flamer (armored) (omnipod)", "ISERSmallLaser (OMNIPOD) (r)", "Cargo:SIZE:1.0"]))
    flamer, laser, cargo = heron.slots["RT"][:3]
    assert [heron.slot_name(slot) for slot in (flamer, laser, cargo)] == ["Flamer", "ER Small Laser", "Cargo"]
    assert (flamer.armored, laser.armored) == (True, False)
    assert heron.mounts[laser.mounts[0]].rear


def test_neighbouring_slots_of_one_name_can_be_several_weapons():
    heron = read(mtf(Right_Torso=["Large Laser"] * 4))
    assert [slot.mounts for slot in heron.slots["RT"][:4]] == [(1,), (1,), (2,), (2,)]


def test_a_split_weapon_is_one_weapon_with_the_arc_of_the_torso():
    heron = read(mtf(Right_Arm=[*ARM, *["Autocannon/20"] * 8], Right_Torso=["Autocannon/20"] * 2))
    assert weapons(heron).count(("AC/20", "RT")) == 1
    assert len(heron.places_of(1)) == 10


def test_a_superheavy_has_smaller_weapons_and_two_bins_to_a_slot():
    heron = read(mtf({"mass": "150"}, Right_Torso=[*["ISGaussRifle"] * 8, "IS Gauss Ammo|IS Gauss Ammo (OMNIPOD)"]))
    assert weapons(heron).count(("Gauss Rifle", "RT")) == 2
    assert [heron.mounts[index].shots for index in heron.slots["RT"][8].mounts] == [8, 8]
    assert heron.structure["HD"] == 4


def test_an_old_quad_names_its_legs_as_arms_and_legs():
    heron = read(mtf({"Config": "Quad", "LA armor": "7"}, Left_Arm=LEG, Right_Arm=LEG))
    assert heron.legs == ("FRL", "FLL", "RRL", "RLL")
    assert (heron.armor["FLL"], heron.structure["FLL"], len(heron.slots["FLL"])) == (7, 12, 6)


def test_fire_control_serves_the_launcher_before_it_and_an_array_takes_four_guns():
    heron = read(mtf(Right_Torso=["SRM 4", "LRM 5", "ISArtemisIV", *["Machine Gun"] * 5, "ISMGA"]))
    assert [mount.link for mount in heron.mounts[1:3]] == [None, 3]
    assert heron.guns_in(9) == (5, 6, 7, 8)


def test_a_name_with_no_tech_base_takes_the_units():
    laser = ["ER Medium Laser"]
    assert read(mtf({"techbase": "Clan"}, Right_Torso=laser)).weapons[1].damage == 7
    assert read(mtf(Right_Torso=laser)).weapons[1].damage == 5


def test_clan_case_is_built_in_and_other_case_is_where_it_is_fitted():
    assert read(mtf({"techbase": "Mixed (Clan Chassis)"})).case_at("LA") == "case"
    heron = read(mtf(Right_Torso=["ISCASE"]))
    assert (heron.case_at("RT"), heron.case_at("LT"), heron.slots["RT"][0].is_hittable) == ("case", "", False)


def test_patchwork_armour_differs_by_location():
    heron = read(mtf({"armor": "Patchwork", "CT armor": "IS Hardened(Inner Sphere):22"}))
    assert (heron.armor["CT"], heron.armor_type_at("CT"), heron.armor_type_at("LT")) == (22, "hardened", "standard")


def test_an_unknown_item_is_by_hand_and_an_unknown_munition_still_explodes():
    heron = read(mtf(Right_Torso=["Tea Urn", "Tea Urn", "IS Ammo LRM-10 Thunder", "IS Ammo MG - Half"]))
    assert heron.by_hand == ("Tea Urn", "IS Ammo LRM-10 Thunder")
    assert (heron.bins[2].family, heron.bins[2].explosion) == ("is-lrm-10", 10)
    assert heron.mounts[3].shots == 100


@pytest.mark.parametrize(
    ("cockpit", "modifier"),
    [
        ("Industrial Cockpit", 1),
        ("Industrial Cockpit (AFC)", 0),
        ("Industrial Cockpit (Adv. FCS)", 0),
        ("Primitive Industrial Cockpit", 2),
        ("Primitive Industrial Cockpit (Adv. FCS)", 1),
    ],
)
def test_an_industrial_cockpit_is_read_with_its_fire_control(cockpit, modifier):
    mech = Scene(read(mtf({"structure": "Industrial", "cockpit": cockpit}))).mech
    assert total_of(general_modifiers(mech)) == modifier


def test_an_unknown_kind_of_cockpit_or_armour_is_by_hand():
    assert read(mtf({"armor": "Wicker", "cockpit": "Dual"})).by_hand == ("Wicker (armour)", "Dual (cockpit)")


SCRAPS = ["", "|", ":", "(R)", "Head:", "mass:200", "Config:Tripod", "ISGaussRifle", "ISMGA", "ISArtemisIV", "ammo"]


@given(st.lists(st.tuples(st.integers(0, 200), st.none() | st.sampled_from(SCRAPS) | st.text()), max_size=8))
def test_a_mangled_file_is_refused_or_is_a_whole_design(edits):
    lines = mtf().splitlines()
    for place, text in edits:
        place %= len(lines)
        lines[place : place + 1] = [] if text is None else [text]
    with contextlib.suppress(Unreadable):
        design = read("\n".join(lines))
        assert design_from(design.blueprint, MechDesign) == design
        assert all(len(design.slots[location]) == slot_count(location) for location in design.locations)
        assert all(design.places_of(index) for index in (*design.weapons, *design.bins))


@given(st.binary(max_size=300))
def test_noise_is_refused(noise):
    with pytest.raises(Unreadable):
        read(noise)
