"""Battle Value of what published units seldom have. Every figure is worked by hand from the formulas."""

import pytest

from rules.registry import valuation
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tests.units.files import ARM, ENGINE, LEG, SUITS, TANK, VALUES, blk, mtf
from tests.units.test_battle_value import figures

# The Heron: 113 armour, 83 structure, 50 tons, 4/6, 11 sinks, and a ton of ammunition with no CASE
ARMOR, STRUCTURE, GYRO, BIN = 113 * 2.5, 83 * 1.5, 25, 15
DEFENCE = ARMOR + STRUCTURE + GYRO - BIN
WEAPONS = 90 + 46 + 46 + 4.5 + 11
CORE = [*ENGINE, *["Gyro"] * 4, *ENGINE]
JETS = [*LEG, "Jump Jet", "Jump Jet"]
UNARMED = {"Left_Arm": ARM, "Right_Arm": ARM, "Left_Torso": ["Heat Sink"], "Center_Torso": CORE}


def heron(values=None, **blocks):
    return figures(read_mtf(mtf(values, **blocks)))


@pytest.mark.parametrize(
    ("values", "blocks", "rating"),
    [
        ({"armor": "Hardened"}, {}, (DEFENCE + ARMOR) * 1.2),
        ({"armor": "Reactive"}, {}, (DEFENCE + ARMOR * 0.5) * 1.2),
        ({"armor": "Ferro-Lamellor"}, {}, (DEFENCE + ARMOR * 0.2) * 1.2),
        ({"armor": "Heat-Dissipating"}, {}, (DEFENCE + ARMOR * 0.1) * 1.2),
        ({"armor": "Commercial"}, {}, (DEFENCE - ARMOR * 0.5) * 1.2),
        ({"armor": "Stealth"}, {}, DEFENCE * 1.4),
        ({"structure": "Reinforced"}, {}, (DEFENCE + STRUCTURE) * 1.2),
        ({"structure": "Composite"}, {}, (DEFENCE - STRUCTURE * 0.5) * 1.2),
        ({"structure": "Endo-Composite"}, {}, DEFENCE * 1.2),
        ({"gyro": "Heavy Duty Gyro"}, {}, (DEFENCE + GYRO) * 1.2),
        ({"gyro": "None"}, {}, (DEFENCE - GYRO) * 1.2),
        ({"gyro": "None", "cockpit": "Interface Cockpit"}, {}, DEFENCE * 1.2),
        ({"cockpit": "Torso-Mounted Cockpit"}, {}, (DEFENCE + 24 * 2.5) * 1.2),
        ({"techbase": "Clan"}, {}, (DEFENCE + BIN) * 1.2),
        ({"walk mp": "0"}, {}, DEFENCE),
        ({key: "0" for key in VALUES if key.endswith(" armor")}, {}, (DEFENCE - ARMOR) * 1.2),
        ({}, {"Right_Torso": ["Fusion Engine"] * 2}, (DEFENCE - STRUCTURE * 0.25) * 1.2),
        ({}, {"Right_Torso": ["Fusion Engine"] * 4}, (DEFENCE - STRUCTURE * 0.5) * 1.2),
        ({}, {"Right_Torso": ["Fusion Engine"] * 6}, (DEFENCE - STRUCTURE * 0.75) * 1.2),
        ({}, {"Right_Torso": ["Void Signature System"]}, DEFENCE * 1.3),
        ({}, {"Right_Torso": ["Modular Armor"]}, (DEFENCE + 25) * 1.2),
        ({}, {"Left_Leg": JETS, "Right_Leg": JETS, "Right_Torso": ["Jump Jet"]}, DEFENCE * 1.3),
        ({}, {"Right_Arm": ["IS Ammo LRM-10"], "Right_Torso": ["ISCASE"]}, DEFENCE * 1.2),
        ({}, {"Left_Leg": ["IS Ammo LRM-10", "ISCASE"]}, (DEFENCE - BIN) * 1.2),
        ({}, {"Left_Leg": ["IS Ammo LRM-10", "ISCASEII"]}, DEFENCE * 1.2),
    ],
)
def test_the_defensive_rating_of_a_variant(values, blocks, rating):
    assert heron(values, **blocks)["Defensive rating"] == pytest.approx(rating)


@pytest.mark.parametrize(
    ("values", "blocks", "rating"),
    [
        ({}, UNARMED, 50 * 1.12),
        ({"walk mp": "0"}, {}, (WEAPONS + 50) * 0.44),
        ({"armor": "Hardened"}, {}, WEAPONS + 50),
        ({"armor": "Stealth"}, {}, (90 + 46 + 23 + 2.25 + 11 + 50) * 1.12),  # 5 heat to spend
        ({"heat sinks": "10", "engine": "200 XXL"}, {}, (90 + 46 + 46 + 2.25 + 11 + 50) * 1.12),  # 10
        ({"cockpit": "Industrial Cockpit"}, {}, (WEAPONS + 50) * 1.12 * 0.9),
        ({"myomer": "Triple-Strength"}, {}, (WEAPONS + 75) * 1.37),
        ({}, {"Right_Torso": ["ISMASC", "Supercharger"]}, (WEAPONS + 50) * 1.63),
        ({}, {"Right_Torso": ["IS Ammo LRM-10"] * 11}, (WEAPONS - 11 + 90 + 50) * 1.12),
        ({}, {"Right_Torso": ["IS Ammo AC/20"]}, (WEAPONS + 50) * 1.12),
        ({}, {"Right_Torso": ["ISTargeting Computer"]}, (90 + 96.5 * 1.25 + 11 + 50) * 1.12),
        ({}, {"Left_Torso": ["LRM 10", "LRM 10", "ISArtemisIV", "IS Ammo LRM-10"]}, (WEAPONS + 18 + 50) * 1.12),
        ({"heat sinks": "30"}, {"Right_Torso": ["Large Laser (R)"] * 2}, (123 + 92 + 45 + 9 + 11 + 50) * 1.12),
    ],
)
def test_the_offensive_rating_of_a_variant(values, blocks, rating):
    assert heron(values, **blocks)["Offensive rating"] == pytest.approx(rating)


@pytest.mark.parametrize("leg", ["LL", "RL"])
def test_hardened_armour_on_either_leg_costs_a_running_mp(leg):
    lines = heron({"armor": "Patchwork", f"{leg} armor": "Hardened(Inner Sphere):12"})
    assert lines["Offensive rating"] == pytest.approx(WEAPONS + 50)


def test_blue_shield_adds_to_the_type_of_armour_before_its_barrier_rating_counts():
    lines = heron({"armor": "Commercial"}, Right_Torso=["Blue Shield Particle Field Damper"])
    assert lines["Commercial armour"] == pytest.approx(ARMOR * 1.2 * 0.5)


def test_aes_betters_a_ppc_but_not_its_capacitor():
    steps = valuation(read_mtf(mtf(Left_Arm=[*ARM, "ISAES", *["PPC"] * 3, "PPC Capacitor"]))).working
    assert max(step.figure for step in steps if step.reason == "PPC") == 176 * 1.25 + 88


@pytest.mark.parametrize(("side", "penalty"), [([], 11), (["ISCASE"], 0)])
def test_a_split_weapon_costs_in_full_unless_both_its_locations_contain_it(side, penalty):
    gun = "ISHeavyGaussRifle"
    lines = heron(Center_Torso=[*CORE, gun, "ISCASEII"], Right_Torso=[*[gun] * 10, *side])
    assert lines["Defensive rating"] == pytest.approx((DEFENCE - penalty) * 1.2)


def test_armour_on_a_hatchet_goes_by_the_value_of_the_hatchet():
    assert heron(Left_Arm=[*ARM, *["Hatchet (armored)"] * 4])["Armoured components"] == pytest.approx(4 * 15 * 0.05)


def test_a_heat_sink_override_kit_counts_when_a_file_gives_it_a_slot():
    assert heron(Right_Torso=["RISC Heat Sink Override Kit"])["Heat sink override kit"] == 1.01


@pytest.mark.parametrize(
    ("changes", "defensive", "offensive"),
    [
        ({}, 302.5 * 0.8 * 1.3, (123 + 5 + 15 + 22.5) * 1.37),
        ({"cruiseMP": "0", "armor_type": "22"}, 302.5 * 0.8, 165.5 * 0.44),
        ({"cruiseMP": "0", "trailer": "1"}, 302.5 * 0.8, 165.5 * 0.54),
        ({"motion_type": "WiGE"}, 302.5 * 0.7 * 1.4, 165.5 * 1.37),
        ({"armor": ["0"] * 5}, 37.5 * 0.8 * 1.3, 165.5 * 1.37),
        ({"Turret_Equipment": None, "Left_Equipment": None}, 302.5 * 0.8 * 1.3, 22.5 * 1.37),
        ({"Front_Equipment": ["Small Laser"], "Rear_Equipment": ["Medium Laser"]}, 314.6, (165.5 + 50.5) * 1.37),
    ],
)
def test_the_ratings_of_a_variant_vehicle(changes, defensive, offensive):
    lines = figures(read_blk(blk(TANK, **changes)))
    assert (lines["Defensive rating"], lines["Offensive rating"]) == pytest.approx((defensive, offensive))


def test_a_strange_patch_of_armour_is_named_as_what_is_in_the_way():
    found = valuation(read_mtf(mtf({"armor": "Patchwork", "LA armor": "Cardboard:12"})))
    assert (found.points, found.obstacle) == (None, "The Battle Value of Cardboard (armour) is not known.")


def test_a_suit_with_both_boosters_gains_ground_mp_from_its_myomer_alone():
    boosters = ["Myomer Booster:Body", "BA Mechanical Jump Booster:Body"]
    design = read_blk(blk(SUITS, motion_type="Leg", jumpingMP="0", Squad_Equipment=boosters))
    assert (design.walk, design.jump) == (3, 1)
