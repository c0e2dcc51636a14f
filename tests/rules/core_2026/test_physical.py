"""Physical attacks, with worked cases 17, 18 and 25. Pairs are the Core Rulebook's result and Total Warfare's."""

import pytest

from rules.classic import physical
from rules.classic.editions import BY_KEY
from rules.classic.hits import Hit, Spot
from rules.classic.mech.shields import shields_of
from rules.classic.mech.strain import roll_needed
from rules.classic.movement import Movement
from rules.core.errors import Refused
from rules.core.log import total_of
from tabletop.catalog.starter import starter
from tests.rules.combined_arms.support import MANTICORE
from tests.rules.core_2026.support import CORE, TOTAL_WARFARE, both, built, groups_in, scene
from tests.rules.mech.support import GOLIATH

HIT, MISS = {"to_hit": [6, 6]}, {"to_hit": [1, 1]}
SHIELDED = {"LA": ["ISMediumShield"] * 5 + ["Medium Laser"], "LT": ["Medium Laser"], "HD": ["Medium Laser"]}
LANCED = {"RA": ["IS Lance"] * 5}


def strike(played, kind, dice=HIT, rest=3, **fields):
    return played.give("physical", dice, rest, target=2, kind=kind, **fields)


def blow_of(played, kind, limb=""):
    return next(blow for blow in played.mech.blows() if blow.kind == kind and limb in ("", blow.limb))


def test_case_17_a_punch_and_a_kick():
    def play(edition):
        played = scene(edition).give("move", mode="walked", hexes=1).give("move", unit=2, mode="walked", hexes=3)
        punch = strike(played, "punch", HIT | {"location": [1]}, limb="LA").targets("to_hit")
        struck = played.rolls("location")[0].effect
        return punch, strike(played, "kick").targets("to_hit"), struck

    assert both(play) == (([6], [6], "right arm"), ([7], [5], "left arm"))


def test_case_18_a_charge():
    def play(edition):
        played = strike(scene(edition, built(tons=60), foe=built(tons=45)), "charge", moved=6)
        return played.foe.damage_this_phase, played.mech.damage_this_phase

    assert both(play) == ((48, 5), (36, 5))


def test_case_25_seven_units_against_four():
    def play(edition):
        shares, left = [], 7
        for passes_left in (4, 3, 2, 1):
            shares.append(BY_KEY[edition].order_of_play.share(left, passes_left))
            left -= shares[-1]
        return shares

    assert both(play) == ([2, 2, 2, 1], [1, 2, 2, 2])


def test_a_quads_punch_table_is_mirrored_and_its_sides_are_not():
    core, older = both(lambda edition: BY_KEY[edition].locations.charts["quad"]["punch"])
    assert core["front"] == ("FRL", "RT", "CT", "LT", "FLL", "HD")
    assert core["rear"] == ("RRL", "RT", "CT", "LT", "RLL", "HD")
    assert core["left"] == older["left"]


def test_a_vehicle_rams_as_it_does_under_total_warfare():
    assert both(lambda edition: physical.charge(scene(edition, starter(MANTICORE)).mech, 6).damage) == (36, 36)


@pytest.mark.parametrize(
    ("design", "kind", "limb", "expected"),
    [(built({"RA": ["ISClaw"] * 7}), "claw", "RA", (5, 6)), (GOLIATH, "kick", "RRL", (4, 4))],
)
def test_the_number_for_a_blow(design, kind, limb, expected):
    assert both(lambda edition: total_of(blow_of(scene(edition, design), kind, limb).modifiers)) == expected


def test_a_quads_hip_bars_only_the_kicks_of_its_own_pair():
    def play(edition):
        blows = scene(edition, GOLIATH).cripple("RLL:1").mech.blows()
        return sorted(blow.limb for blow in blows if blow.kind == "kick" and not blow.impossible)

    assert both(play) == (["FLL", "FRL"], [])


def test_the_rolls_that_follow_a_blow():
    def owed(edition, kind, dice, unit, fitted=None):
        played = strike(scene(edition, built(fitted, tons=20, jump=1)), kind, dice)
        return [due.modifier for due in played.table.units[unit].piloting_due]

    assert both(lambda edition: owed(edition, "club", HIT, 2)) == ([0], [])
    assert both(lambda edition: owed(edition, "mace", MISS, 1, {"RA": ["Mace"] * 2})) == ([], [2])
    assert both(lambda edition: owed(edition, "death-from-above", HIT, 1, {"CT": ["Jump Jet"]})) == ([2], [4])


def test_talons_on_one_leg_add_nothing_to_a_death_from_above():
    design = built({"RL": ["Talons"] * 2, "CT": ["Jump Jet"]}, jump=1)
    assert both(lambda edition: blow_of(scene(edition, design), "death-from-above").damage) == (30, 45)


def test_an_immobile_target_of_a_charge_counts_as_piloting_four():
    def play(edition):
        played = scene(edition).mark(unit=2, shut_down=True)
        played.mech.movement = Movement("walked", 3)
        return strike(played, "charge").targets("to_hit")

    assert both(play) == ([5 + 1 + 1 - 4], [5 + 1 - 4])


def test_blows_from_a_paper_sheet_follow_the_edition():
    def play(edition):
        charged = scene(edition).give("take_blow", rest=3, kind="charge", tons=60, moved=6).mech
        clubbed = scene(edition).give("take_blow", rest=3, kind="club", tons=20).mech
        return charged.damage_this_phase, len(clubbed.piloting_due)

    assert both(play) == ((48, 1), (36, 0))


def test_a_paper_target_is_told_the_editions_punch_table():
    def play(edition):
        return scene(edition).give("physical", HIT | {"location": [1]}, kind="punch", limb="LA").story

    core, older = both(play)
    assert "10 to the right arm" in core
    assert "10 to the left arm" in older


# Lances, blades and spikes


def test_a_lance_pierces_on_nine_or_on_ten():
    def play(edition):
        played = scene(edition, built(LANCED), foe=built())
        strike(played, "lance", HIT | {"location": [3, 4], "critical": [4, 5]}, rest=1)
        return played.targets("to_hit"), groups_in(played)

    assert both(play) == (([6], [20, 1]), ([6], [20]))


@pytest.mark.parametrize(("armor", "expected"), [("hardened", (1, 0)), ("anti-penetrative", (0, 1))])
def test_the_armour_that_stops_a_lance(armor, expected):
    def play(edition):
        played = scene(edition, built(LANCED), foe=built(armor_type=armor))
        return len(strike(played, "lance", HIT | {"location": [3, 4]}).rolls("critical"))

    assert both(play) == expected


def test_a_lance_may_pierce_where_a_charge_first_lands():
    assert both(lambda edition: blow_of(scene(edition, built(LANCED)), "charge").pierces_on) == (5, 0)


def test_a_paper_target_is_told_of_the_lance():
    assert "on 9+" in scene(CORE, built(LANCED)).give("physical", HIT, rest=3, kind="lance").story


@pytest.mark.parametrize(("die", "works"), [(1, False), (2, True)])
def test_a_blade_that_is_extended_for_a_punch_may_break(die, works):
    design = built({"RA": ["Retractable Blade"] * 6})
    played = strike(scene(CORE, design, foe=built()), "blade-punch", HIT | {"critical": [5, 5, 1, 1, die]})
    assert groups_in(played) == [10, 1]
    assert played.end_phase().mech.works(0) is works
    assert "blade-punch" not in [blow.kind for blow in scene(TOTAL_WARFARE, design).mech.blows()]


@pytest.mark.parametrize(
    ("edition", "wear", "works"),
    [(CORE, [1], False), (CORE, [2], True), (TOTAL_WARFARE, [4, 5], False), (TOTAL_WARFARE, [4, 4], True)],
)
def test_spikes_blunt_a_punch_hurt_the_fist_and_may_break(edition, wear, works):
    played = strike(scene(edition, foe=built({"CT": ["Spikes"]})), "punch", HIT | {"critical": wear}, limb="LA")
    assert (played.foe.damage_this_phase, played.mech.locations["LA"].armor) == (10 - 4, 34 - 2)
    assert played.end_phase().foe.works(0) is works


# Shields


def shielded(edition, stance=""):
    played = scene(edition, built(SHIELDED))
    return played.give("set_shield", mount=played.mount("Medium Shield"), stance=stance) if stance else played


def lost_to(played, location, rear=False):
    before = played.mech.damage_this_phase
    played.mech.take_hit(played.table, Hit(8, Spot(location, rear)))
    return played.mech.damage_this_phase - before


@pytest.mark.parametrize(
    ("edition", "stance", "covered"),
    [
        (CORE, "", {"LA"}),
        (CORE, "raised", {"LA", "LT", "LL", "CT"}),
        (TOTAL_WARFARE, "", {"LA"}),
        (TOTAL_WARFARE, "passive", {"LA", "LT"}),
        (TOTAL_WARFARE, "active", {"LA", "LT", "LL", "CT", "HD"}),
    ],
)
def test_what_a_shield_covers(edition, stance, covered):
    played = shielded(edition, stance)
    assert {code for code in played.mech.locations if lost_to(played, code) == 8 - 5} == covered
    assert lost_to(played, "LT", rear=True) == 8
    assert shields_of(played.mech)[0].capacity == 18 - len(covered)


@pytest.mark.parametrize(
    ("edition", "stance", "expected"),
    [
        (CORE, "", {"LA": 0, "LT": 0, "HD": 0}),
        (CORE, "raised", {"HD": 0}),
        (TOTAL_WARFARE, "", {"LA": 1, "LT": 0, "HD": 0}),
        (TOTAL_WARFARE, "passive", {"LA": 2, "LT": 2, "HD": 0}),
        (TOTAL_WARFARE, "active", {}),
    ],
)
def test_the_weapons_that_fire_past_a_shield(edition, stance, expected):
    mech = shielded(edition, stance).mech
    firing = [mount for mount in mech.design.weapons if not mech.why_cannot_fire(mount)]
    assert {
        mech.design.mounts[mount].location: total_of(mech.attacker_modifiers(mount)) for mount in firing
    } == expected


def test_a_raised_shield_is_lowered_as_the_phase_ends_and_an_active_one_stays():
    assert shields_of(shielded(CORE, "raised").end_phase().mech)[0].stance_name == "lowered"
    assert shields_of(shielded(TOTAL_WARFARE, "active").end_turn().mech)[0].stance_name == "active"
    with pytest.raises(Refused, match="lowered or raised"):
        shielded(CORE, "active")


def test_a_spent_shield_costs_no_mp():
    def play(edition):
        played = shielded(edition)
        sound = played.mech.speed.walk
        return sound, played.give("set_shield", mount=played.mount("Medium Shield"), hits=18).mech.speed.walk

    assert both(play) == ((2, 3), (2, 2))


def test_critical_hits_weaken_a_shield_and_repair_mends_it():
    played = shielded(CORE).cripple("LA:1", "LA:5")
    lost_to(played, "LA")
    assert shields_of(played.mech)[0][3:5] == (5 - 2 - 1, 18 - 2 - 5 - 1)
    assert shields_of(played.mark(repair=["LA"]).mech)[0][3:5] == (5, 18)
    assert not shields_of(played.mark(structure={"LA": 0}).cripple().mech)[0].works


def test_a_shield_adds_to_a_punch_or_has_an_attack_of_its_own():
    def play(edition):
        blows = shielded(edition).mech.blows()
        return {blow.kind: (total_of(blow.modifiers), blow.damage) for blow in blows if blow.limb == "LA"}

    assert both(play) == ({"punch": (4, 12)}, {"punch": (5, 10), "shield": (2, 5)})


def test_a_raised_shield_takes_the_chargers_damage_unless_it_has_a_lance():
    def play(fitted):
        played = scene(CORE, built(fitted), foe=built(tons=50))
        played.give("set_shield", mount=played.mount("Medium Shield"), stance="raised")
        return strike(played, "charge", moved=2).mech.damage_this_phase

    assert (play(SHIELDED), play(SHIELDED | LANCED)) == (0, 5)


# Systems that may fail


@pytest.mark.parametrize(
    ("item", "system", "core", "older"),
    [
        ("Blue Shield", "blue-shield", [0, 0, 0, 0, 0, 3, 5, 7], [0, 0, 0, 0, 0, 0, 3, 4]),
        ("Decoy Viral Jammer", "viral-jammer", [3, 5, 7, 10, 11, 11], [4, 5, 6, 7, 8, 9]),
        ("Emergency Coolant System", "emergency-coolant", [3, 5, 7, 10, 11], [3, 5, 7, 10, 13]),
    ],
)
def test_the_rolls_of_a_risky_system(item, system, core, older):
    def play(edition):
        played, needed = scene(edition, built({"RT": [item]})), []
        for _ in core:
            needed.append(roll_needed(played.mech, system))
            played.give("use_risky_system", rest=6, system=system).end_turn()
        return needed

    assert both(play) == (core, older)


def test_a_risky_system_is_used_once_a_turn_and_is_lost_if_it_fails():
    played = scene(CORE, built({"RT": ["Decoy Viral Jammer"]})).give("use_risky_system", system="viral-jammer")
    with pytest.raises(Refused, match="this turn"):
        played.give("use_risky_system", system="viral-jammer")
    assert not played.end_turn().mech.has("viral-jammer")


def test_a_blue_shield_gains_nothing_by_resting():
    played = scene(CORE, built({"RT": ["Blue Shield"]}))
    for _ in range(5):
        played.give("use_risky_system", system="blue-shield").end_turn().end_turn()
    assert roll_needed(played.mech, "blue-shield") == 3
