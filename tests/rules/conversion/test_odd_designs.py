"""Cards of what published units seldom have. Each can be stored and read back, or the refusal says why not."""

import msgspec
import pytest
from msgspec import structs

from rules.alpha_strike.abilities import read_abilities
from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.point_value import point_value
from rules.campaign.soundness import check_design
from rules.classic.design import Mount
from rules.conversion import card_of
from rules.conversion.card import Abilities
from rules.conversion.items import TABLE, rating_of
from rules.conversion.vehicle import BAY_ABILITY
from rules.core.errors import Refused, Unreadable
from rules.registry import valuation
from tabletop.catalog.formats.blk import read_blk
from tabletop.catalog.formats.mtf import read_mtf
from tests.units.files import ARM, BLOCKS, PLATOON, SUITS, TANK, VALUES, blk, mtf


def stored_card(design):
    card = msgspec.json.decode(card_of(design).blueprint, type=CardDesign)
    check_design(card)
    return card


def heron(values=None, **blocks):
    return stored_card(read_mtf(mtf(values, **blocks)))


def tank(**blocks):
    return stored_card(read_blk(blk(TANK, **blocks)))


def test_a_mech_with_no_weapons_armour_or_movement():
    """Half its size, and its structure."""
    nothing = {key: "0" for key in VALUES if key.endswith((" armor", " mp"))}
    card = heron(nothing, Left_Arm=ARM, Right_Arm=ARM, Left_Torso=[], Center_Torso=BLOCKS["Center Torso"][:-1])
    assert (card.move, card.armor, card.damage, card.specials, card.points) == ('0"', 0, "0/0/0", "ENE", 1 + 4)


def test_rear_weapons_that_no_heat_sink_cools_give_no_ability():
    card = heron({"heat sinks": "0 Single"}, Right_Torso=["Medium Laser (R)"] * 3)
    assert not card.has("REAR")


def test_patchwork_armour_counts_on_the_legs_of_a_quad():
    legs = ("FRL", "FLL", "RRL", "RLL")
    armor = dict.fromkeys(legs, 15)
    quad = structs.replace(read_mtf(mtf()), config="quad", armor=armor, patchwork=dict.fromkeys(legs, "hardened"))
    quad = structs.replace(quad, slots=quad.slots | dict.fromkeys(legs, ()))
    assert card_of(quad).armor == 4  # 60 x 2 / 30


def test_patchwork_armour_counts_on_the_rear_of_a_torso():
    assert heron({"armor": "Patchwork", "CT armor": "Hardened(Inner Sphere):20"}).armor == 5  # (113 + 20 + 4) / 30


@pytest.mark.parametrize(
    ("gear", "abilities"),
    [
        (["Communications Equipment:SIZE:0.5"], []),
        (["Cargo:SIZE:0.00001"], []),
        (["Cargo:SIZE:0.1", "Cargo:SIZE:0.2"], ["CT0.3"]),
        (["Cargo:SIZE:1000"], ["CT1000"]),
        (["Cargo:SIZE:900"] * 2, ["CK2"]),
    ],
)
def test_very_little_and_very_much_of_what_comes_in_sizes(gear, abilities):
    listed = tank(Body_Equipment=gear).printed_abilities
    assert [ability.text for ability in listed if ability.name in ("MHQ", "CT", "CK")] == abilities


def test_a_move_too_long_to_print_is_refused():
    with pytest.raises(Refused, match="more Move than a card can hold"):
        heron(Right_Torso=["MechanicalJumpBooster:SIZE:600"])


@pytest.mark.parametrize(
    ("keys", "excess"), [(["clan-rotary-ac-5"] * 700, "damage"), (list(TABLE.abilities), "abilities")]
)
def test_a_refusal_says_what_there_is_too_much_of(keys, excess):
    design = structs.replace(read_blk(blk(TANK)), mounts=tuple(Mount(key, "TU") for key in keys))
    with pytest.raises(Refused, match=f"more {excess} than a card can hold"):
        card_of(design)


def test_the_glossary_explains_whatever_an_item_or_a_bay_gives():
    abilities = Abilities()
    abilities.add(*BAY_ABILITY.values(), *(name for gives in TABLE.abilities.values() for name in gives))
    listed = read_abilities(",".join(abilities.texts()))
    assert [ability.text for ability in listed if ability.meaning.title == "Not a known ability"] == []


def test_a_lone_suit_with_nothing():
    bare = {"Squad_Equipment": None, "Trooper_1_Equipment": None, "cruiseMP": "0", "jumpingMP": "0", "armor": "0"}
    card = stored_card(read_blk(blk(SUITS, Trooper_Count="1", **bare)))
    assert (card.move, card.armor, card.damage, card.rating("CAR")) == ('2"f', 0, "0/0/0", 1)


def test_a_platoon_that_carries_tag_has_the_ability():
    assert stored_card(read_blk(blk(PLATOON, Secondary="TAG (Light, Man-Portable)"))).has("TAG")


def test_a_prototype_streak_launcher_counts_its_whole_rack():
    assert rating_of("clan-prototype-streak-srm-6").damage == (1.2, 1.2, 0)


def test_the_light_blazer():
    card = heron(Right_Torso=["Heat Sink", "Light Blazer", "Light Blazer"])
    assert (card.damage, card.overheat) == ("2/2/1", 1)  # 2/2.3/0.6, and 11 sinks keep up 11/14 of that


@pytest.mark.parametrize("drape", ["ChainDrapeApron", "ChainDrapeCape", "ChainDrapePoncho"])
def test_a_chain_drape_costs_a_walking_mp_of_battle_value_and_no_move(drape):
    torsos = {"Left_Torso": [*BLOCKS["Left Torso"], *[drape] * 3], "Right_Torso": ["Heat Sink", *[drape] * 3]}
    assert valuation(read_mtf(mtf(**torsos))).points == valuation(read_mtf(mtf({"walk mp": "3"}))).points
    assert heron(**torsos).move == '8"'


def test_of_special_armour_only_reactive_adds_to_a_fighters_price():
    def price(specials):
        return point_value(CardDesign(chassis="Tern", unit_type="AF", move="6a", armor=6, specials=specials))

    assert (price("RCA") - price(""), price("BRA,IRA") - price("")) == (2, 0)


@pytest.mark.parametrize(
    ("file", "mounts"),
    [(TANK, (Mount("is-lrm-5", "FR", link=1), Mount("is-ppc", "FR"))), (PLATOON, ())],
    ids=["a weapon linked to a weapon", "a platoon with no weapon for its range"],
)
def test_a_design_that_could_not_be_converted_is_not_let_in(file, mounts):
    with pytest.raises(Unreadable):
        check_design(structs.replace(read_blk(blk(file)), mounts=mounts))
