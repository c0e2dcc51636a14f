"""The card of a design: worked cases, whose figures are the Master Unit List's, and single rules."""

import pytest
from msgspec import structs

from rules.classic.equipment import ITEMS, Weapon
from rules.conversion import card_of
from rules.conversion.items import TABLE, rating_of
from rules.conversion.rounding import damage_rounded_normally, damage_rounded_up
from rules.core.errors import Refused
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.starter import starter
from tests.units.files import ARM, PLATOON, SUITS, TANK, blk, mtf


def line(card):
    figures = card.unit_type, card.size, card.move, card.armor, card.structure, card.damage, card.overheat
    return " ".join(map(str, (*figures, card.specials, card.points)))


def heron(values=None, **blocks):
    return card_of(read_mtf(mtf(values, **blocks)))


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Atlas AS7-D", 'BM 4 6" 10 8 5/5/2 0 AC2/2/-,IF1,LRM1/1/1,REAR1/1/- 52'),
        ("Mad Cat Prime", 'BM 3 10" 8 4 5/5/4 1 CASE,IF2,LRM1/1/2,OMNI 54'),
        ("Manticore Heavy Tank", 'CV 3 8"t 6 3 3/3/2 0 IF1,SRCH,TUR(2/3/2,IF1) 28'),
        ("Elemental Battle Armor [Laser](Sqd5)", 'BA 1 6"j 2 2 2/1/0 0 AM,CAR5,MEC 19'),
        ("Foot Platoon (Rifle)", 'CI 1 2"f 2 1 1/0/0 0 AM,CAR3 7'),
    ],
)
def test_worked_cases(name, printed):
    assert line(card_of(starter(name))) == printed


def test_a_card_has_the_identity_of_its_design():
    design = starter("Mad Cat Prime")
    card = card_of(design)
    for field in ("name", "tons", "year", "role", "tech", "mul_id"):
        assert getattr(card, field) == getattr(design, field)


def test_a_home_made_mech():
    """Two lasers and an LRM 10 make 1.3/1.6/0.6. Offence 2 + 4 + 1 + 1 + 1, and defence 1 + 13."""
    assert line(heron()) == 'BM 2 8" 4 4 2/2/1 0 IF1,REAR0*/-/- 23'


@pytest.mark.parametrize(
    ("key", "add_on", "damage"),
    [
        ("is-small-laser", "none", (0.3, 0, 0)),
        ("is-medium-pulse-laser", "none", (0.66, 0.66, 0)),
        ("clan-heavy-large-laser", "none", (1.52, 1.52, 0)),
        ("is-ppc", "none", (0.75, 1, 1)),
        ("is-er-ppc", "capacitor", (0.75, 0.75, 0.75)),
        ("is-gauss-rifle", "none", (1.245, 1.5, 1.5)),
        ("is-lb-2-x-ac", "none", (0.069, 0.105, 0.105)),
        ("is-ultra-ac-20", "none", (3, 3, 0)),
        ("is-rotary-ac-5", "none", (2, 2, 0)),
        ("is-lrm-20", "none", (0.6, 1.2, 1.2)),
        ("clan-lrm-15", "artemis-iv", (1.2, 1.2, 1.2)),
        ("clan-lrm-15", "artemis-v", (1.26, 1.26, 1.26)),
        ("is-srm-4", "none", (0.6, 0.6, 0)),
        ("is-srm-4-os", "none", (0.06, 0.06, 0)),
        ("is-mml-7", "none", (0.8, 0.6, 0.4)),
        ("is-mrm-40", "none", (2.28, 2.28, 0)),
        ("is-mrm-40", "apollo", (2.4, 2.4, 0)),
        ("clan-iatm-6", "none", (1.8, 1.2, 0.6)),
        ("is-thunderbolt-10", "none", (0.58, 1, 1)),
        ("is-machine-gun-array", "none", (0, 0, 0)),
        ("is-arrow-iv", "none", (0, 0, 0)),
    ],
)
def test_the_damage_of_a_weapon(key, add_on, damage):
    assert rating_of(key, add_on).damage == pytest.approx(damage, abs=0.001)


def test_the_table_names_only_real_items_and_every_weapon_has_a_rating():
    tables = structs.asdict(TABLE)
    lists = [*tables.pop("counts_towards").values(), *tables.values()]
    assert {key for keys in lists for key in keys} - ITEMS.keys() == set()
    assert all(min(rating_of(key).damage) >= 0 for key, item in ITEMS.items() if isinstance(item, Weapon))


@pytest.mark.parametrize(
    ("damage", "up", "normally"), [(0, 0, 0), (0.1 + 0.3, 0.5, 0.5), (0.401, 1, 1), (1.01, 2, 1), (1.41, 2, 2)]
)
def test_damage_goes_up_to_the_next_tenth_first(damage, up, normally):
    assert (damage_rounded_up(damage), damage_rounded_normally(damage)) == (up, normally)


def test_heat_turns_damage_into_overheat():
    """Three PPCs make 2.25/3/3, and with running 32 heat: 11 sinks keep up 11/28 of that."""
    gun = [*ARM, "PPC", "PPC", "PPC"]
    card = heron(Left_Arm=gun, Right_Arm=gun, Left_Torso=["PPC"] * 3)
    assert (card.damage, card.overheat) == ("1/2/2", 1)
    assert card.has("OVL")
    assert card.has("ENE")


def test_a_weapon_with_under_ten_shots_does_three_quarters():
    def damage(bins):
        guns = {"Turret_Equipment": ["Autocannon/20"] * 2, "Body_Equipment": ["IS Ammo AC/20"] * bins}
        return card_of(read_blk(blk(TANK, Left_Equipment=None, **guns))).damage

    assert (damage(bins=4), damage(bins=3)) == ("4/4/0", "3/3/0")


def test_a_jump_with_a_weaker_tmm():
    card = heron({"jump mp": "2"}, Right_Torso=["Heat Sink", "Jump Jet", "Jump Jet"])
    assert (card.move, card.rating("JMPW")) == ('8"/4"j', 1)


def test_a_vehicles_turret_counts_twice_and_its_sponsons_once():
    card = card_of(read_blk(blk(TANK, transporters="troopspace:3.0")))
    assert (card.move, card.armor, card.structure, card.damage) == ('10"w', 4, 3, "2/1/0")
    assert card.specials == "AC1/1/-,EE,IT3,SRCH,TUR(1/1/-,AC1/1/-)"


def test_what_each_trooper_has_of_its_own_counts_as_one_suits():
    hands = ["BABattleClaw:LA"]
    shared = blk(SUITS, Squad_Equipment=[*hands, "ISBAMediumLaser:RA", "ISMineDispenser"], Trooper_1_Equipment=None)
    own = {f"Trooper_{number}_Equipment": ["ISBAMediumLaser:RA", "ISMineDispenser"] for number in range(1, 5)}
    cards = card_of(read_blk(shared)), card_of(read_blk(blk(SUITS, Squad_Equipment=hands, **own)))
    assert [(card.damage, card.rating("MDS")) for card in cards] == [("2/2/0", 1)] * 2  # 0.5 x 3.5


def test_field_guns_replace_a_platoons_damage_and_add_to_its_weight():
    guns = ["Autocannon/10", "IS Ammo AC/10"] * 2
    card = card_of(read_blk(blk(PLATOON, Field_Guns_Equipment=guns)))
    assert (card.damage, card.specials) == ("2/2/0", "AC2/2/-,CAR30")  # 18 x 0.195 + 24 + 2


def test_an_unknown_item_is_named():
    with pytest.raises(Refused, match="Alpha Strike value of Warp Coil"):
        heron(Right_Torso=["Heat Sink", "Warp Coil"])


def test_a_design_stored_with_too_little_has_no_card():
    with pytest.raises(Refused, match="Import its file again"):
        card_of(structs.replace(starter("Atlas AS7-D"), complete=False))
