import pytest

from rules.classic.physical import blows_at
from tests.rules.mech.support import ATLAS, Scene, refit
from tests.rules.pilots.support import KEEP, TAKE, able

HIT, CENTRE = [6, 6], [3, 4]
WHOLE_CENTRE = 47


def brawl(*abilities, design=ATLAS, **edge):
    return able(Scene(design, ATLAS, phase="Physical Attack"), *abilities, **edge)


def strike(scene, kind, dice=None, **fields):
    return scene.give("physical", dice, rest=3, target=2, kind=kind, **fields)


def with_a_hatchet():
    return refit(ATLAS, {"RA": ["Hatchet"] * 7})


def test_a_melee_specialist_hits_more_often_and_harder():
    scene = strike(brawl("melee_specialist"), "punch", limb="LA")
    assert scene.targets("to_hit") == [4]
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 11


def test_a_melee_master_makes_one_more_attack():
    scene = strike(brawl("melee_master"), "punch")
    assert "already made" not in strike(scene, "kick").story
    assert "already made" in strike(scene, "kick").story


def test_a_street_fighter_strikes_in_the_weapon_phase():
    assert "This is the Weapon Attack Phase" in strike(Scene(ATLAS), "kick").story
    assert "This is the Weapon Attack Phase" not in strike(able(Scene(ATLAS), "street_fighter"), "kick").story


def test_one_roll_to_dodge_is_set_against_the_margin_of_every_blow():
    scene = able(brawl(), "dodge_maneuver", unit=2)
    strike(scene, "punch", {"to_hit": [3, 3, 3, 4], "piloting": [3, 4]})  # by 1 and by 2, against a dodge by 2
    assert [roll.unit for roll in scene.rolls("piloting")] == [2]
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 10
    assert "uses Dodge and gets clear" in scene.story


def test_a_zweihander_does_more_and_risks_its_arms_or_its_footing():
    scene = strike(brawl("zweihander"), "two-handed-punch")
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 20
    assert {roll.purpose for roll in scene.rolls("critical")} == {
        "critical check, left arm",
        "critical check, right arm",
    }
    scene = strike(brawl("zweihander"), "two-handed-punch", {"to_hit": [1, 1]})
    assert scene.mech.rolls_due() == ["piloting roll on 5+ (missed a two-handed blow)"]


def test_no_other_pilot_has_those_blows():
    scene = brawl("sniper", design=with_a_hatchet())
    assert not any(blow.style for blow in blows_at(scene.mech, scene.foe))


def test_a_swordsmans_thrust_checks_through_armour_at_minus_1():
    scene = brawl("swordsman", design=with_a_hatchet())
    strike(scene, "thrusting-hatchet", {"to_hit": HIT, "location": CENTRE, "critical": [4, 4]})
    assert scene.targets("to_hit") == [5 - 1 + 2]
    assert [roll.effect for roll in scene.rolls("critical")] == ["no critical hit"]


def test_a_swordsman_aims_a_blow():
    scene = brawl("swordsman", design=with_a_hatchet())
    strike(scene, "aimed-hatchet", {"to_hit": HIT, "offer": [TAKE], "location": [3, 3]})
    assert scene.targets("to_hit") == [5 - 1 + 3]
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 20


@pytest.mark.parametrize(("reply", "damage", "heat"), [(TAKE, 15, 3), (KEEP, 10, 0)])
def test_fist_fire_follows_a_punch_into_its_location(reply, damage, heat):
    scene = strike(brawl("fist_fire"), "punch", {"offer": [reply], "location": [3]}, limb="RA")
    assert scene.targets("to_hit") == [5, 4 - 1][: 1 + reply]
    assert (scene.foe.locations["CT"].armor, scene.mech.heat_built) == (WHOLE_CENTRE - damage, heat)


def test_a_bulwark_spends_a_token_to_take_5_less():
    scene = strike(able(brawl(), "edge_bulwark", unit=2, tokens=1), "punch", {"offer": [TAKE]})
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 5 - 10


def test_a_token_rolls_a_melee_specialists_miss_again():
    scene = strike(
        brawl("edge_melee_specialist", tokens=1), "punch", {"to_hit": [1, 1, *HIT], "offer": [TAKE]}, limb="RA"
    )
    assert scene.foe.locations["CT"].armor == WHOLE_CENTRE - 10
