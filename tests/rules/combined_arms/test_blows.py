"""Physical and anti-'Mech attacks, by the type of attacker and of target."""

import pytest

from rules.classic.physical import Melee, choose_blows, to_hit
from rules.core.errors import Refused
from rules.core.log import total_of
from tabletop.catalog.starter import starter
from tests.rules.combined_arms.support import (
    ELEMENTALS,
    MANTICORE,
    RIFLES,
    WARRIOR,
    Encounter,
    altered,
    carrying,
    faces,
)
from tests.rules.mech.support import ATLAS, GRIFFIN, MARAUDER, refit

HIT = {"to_hit": [6, 6]}
INDUSTRIAL = altered(MARAUDER, structure_type="industrial")
CLUMSY = altered(GRIFFIN, myomer="industrial-tsm")
UNARMED = carrying(ELEMENTALS, "is-battle-claw", location="LA")


def blow_of(scene, kind):
    return choose_blows(scene.unit, scene.foe, kind, hexes=3)[0]


def needs(scene, kind, **melee):
    return total_of(to_hit(scene.unit, blow_of(scene, kind), scene.foe, Melee(**melee)))


@pytest.mark.parametrize(
    ("attacker", "target", "kind", "number"),
    [
        (GRIFFIN, ELEMENTALS, "kick", 5 - 2 + 3 + 1),
        (GRIFFIN, altered(ELEMENTALS, coating="standard stealth"), "kick", 5 - 2 + 3 + 1 + 1),
        (GRIFFIN, ELEMENTALS, "club", 5 - 1 + 1),
        (GRIFFIN, ELEMENTALS, "death-from-above", 5 + 3 + 3 + 1),
        (GRIFFIN, RIFLES, "death-from-above", 5 + 3 + 3),
        (CLUMSY, MARAUDER, "charge", 5 + 2),
        (CLUMSY, MARAUDER, "death-from-above", 5 + 3 + 2),
        (refit(MARAUDER, {"LA": ["Claw"], "RA": ["Claw"]}), ATLAS, "club", 5 - 1 + 2),
        (refit(GRIFFIN, {"LA": ["AES"], "RA": ["AES"]}), ATLAS, "club", 5 - 1 - 1),
        (refit(GRIFFIN, {"LA": ["AES"]}), ATLAS, "club", 5 - 1),
        (ELEMENTALS, INDUSTRIAL, "leg-attack", 5 - 1),
        (ELEMENTALS, INDUSTRIAL, "swarm", 5 + 2 - 1),
    ],
)
def test_target_numbers(attacker, target, kind, number):
    scene = Encounter(attacker, target)
    scene.foe.pilot.piloting = 5
    assert needs(scene, kind) == number


def test_spotting_blindness_and_lying_down_spoil_a_blow():
    spotter = Encounter(GRIFFIN)
    spotter.unit.fire_state.spotting = True
    assert needs(spotter, "kick") == 3 + 1
    assert needs(Encounter(GRIFFIN, MANTICORE).mark(prone=True), "punch") == 5 + 2
    with pytest.raises(Refused, match="no sensors"):
        Encounter(altered(GRIFFIN, cockpit="torso")).cripple("HD:2", "HD:5").strike("kick")


@pytest.mark.parametrize(("tool", "damage"), [("Backhoe", 12), ("Chainsaw", 5)])
def test_myomer_doubles_a_backhoe_and_no_powered_tool(tool, damage):
    assert blow_of(Encounter(refit(GRIFFIN, {"RA": [tool]}, myomer="industrial-tsm")), tool.lower()).damage == damage


def test_talons_round_down_in_a_death_from_above():
    scene = Encounter(refit(GRIFFIN, {"RL": ["Talons"], "CT": ["Jump Jet"]}))
    assert blow_of(scene, "death-from-above").damage == 25


@pytest.mark.parametrize(
    ("depth", "kind", "damage"), [(1, "kick", 6), (1, "punch", 6), (2, "punch", 3), (2, "club", 5)]
)
def test_water_halves_the_blow_of_a_limb_that_is_under_it(depth, kind, damage):
    scene = Encounter(GRIFFIN)
    scene.unit.depth = depth
    assert blow_of(scene, kind).damage == damage


def test_water_halves_a_death_from_above_on_a_submerged_target():
    scene = Encounter(GRIFFIN)
    scene.foe.depth = 2
    assert blow_of(scene, "death-from-above").damage == 9


@pytest.mark.parametrize(
    ("attacker", "kind", "number", "damage"), [(ELEMENTALS, "leg-attack", 5, 4), (GRIFFIN, "kick", 4, 11)]
)
def test_partial_cover_stops_no_blow_and_does_not_hinder_infantry(attacker, kind, number, damage):
    scene = Encounter(attacker).strike(kind, HIT | {"location": [4]}, cover=True)
    assert (scene.targets("to_hit"), scene.foe.locations["LL"].armor_marked) == ([number], damage)


def test_only_a_standing_mech_has_partial_cover():
    wading = Encounter(GRIFFIN)
    wading.foe.depth = 1
    assert needs(wading, "punch") == 5 + 1
    assert needs(Encounter(GRIFFIN, MANTICORE), "kick", cover=True) == 3
    assert needs(Encounter(GRIFFIN).mark(unit=2, prone=True), "kick", cover=True) == 3 - 2


@pytest.mark.parametrize(("attacker", "cover", "location"), [(MANTICORE, False, "RL"), (GRIFFIN, True, "CT")])
def test_a_ram_strikes_the_legs_and_a_charge_at_a_mech_in_cover_the_upper_body(attacker, cover, location):
    scene = Encounter(attacker).strike("charge", HIT, rest=3, moved=1, cover=cover)
    assert scene.foe.locations[location].armor_marked == 6


def test_a_rammed_vehicle_rolls_for_motive_damage_as_the_rammer_does():
    scene = Encounter(MANTICORE, MANTICORE).strike("charge", HIT | {"location": faces(7) * 4}, moved=1, side="left")
    assert [total_of(roll.modifiers) for roll in scene.rolls("motive")] == [0, 2]


def test_a_death_from_above_breaks_a_rotor():
    scene = Encounter(altered(GRIFFIN, tons=10.0), WARRIOR).strike("death-from-above", HIT | {"location": faces(7)})
    assert scene.foe.has_marked("rotors-destroyed")


def test_an_industrialmech_that_is_struck_makes_one_critical_check_in_a_turn():
    scene = Encounter(GRIFFIN, INDUSTRIAL).strike("punch", {"to_hit": faces(12, 12), "critical": faces(2)}, rest=3)
    assert [total_of(roll.modifiers) for roll in scene.rolls("critical")] == [2]
    assert len(scene.end_turn().strike("kick", HIT | {"critical": faces(2)}, rest=3).rolls("critical")) == 1


@pytest.mark.parametrize(
    ("target", "prone", "kind", "warning"),
    [
        (MARAUDER, True, "charge", "cannot be charged"),
        (MARAUDER, True, "push", "cannot be charged or pushed"),
        (MARAUDER, True, "club", "a level higher"),
        (MARAUDER, True, "kick", ""),
        (MANTICORE, False, "charge", "only another ’Mech"),
        (MANTICORE, False, "push", "only another ’Mech"),
        (MANTICORE, False, "punch", "too low"),
        (MANTICORE, False, "club", ""),
        (RIFLES, False, "punch", "too low"),
    ],
)
def test_a_blow_at_the_wrong_kind_of_target_is_warned_of(target, prone, kind, warning):
    scene = Encounter(GRIFFIN, target)
    if prone:
        scene.mark(unit=2, prone=True)
    found = blow_of(scene, kind).warning
    assert warning in found if warning else not found


def test_a_swarm_with_no_guns_still_makes_its_critical_check():
    scene = Encounter(UNARMED).strike("swarm", HIT).end_turn()
    scene.strike("swarm-damage", {"location": faces(7), "critical": faces(8), "slot": [1, 4]})
    assert (list(scene.foe.locations["CT"].slots), scene.foe.locations["CT"].armor_marked) == ([4], 0)


def test_a_swarm_on_a_vehicle_makes_its_critical_check_only_if_it_does_damage():
    assert Encounter(UNARMED, MANTICORE).strike("swarm", HIT).strike("swarm-damage").rolls("critical") == []
    scene = Encounter(MANTICORE).give("take_blow", {"location": [1, *faces(7)]}, kind="swarm-damage", damage=4)
    assert len(scene.rolls("critical")) == 1


def test_a_leg_attack_uses_the_front_column_from_any_side():
    scene = Encounter(ELEMENTALS).strike("leg-attack", HIT | {"location": [1]}, side="left")
    assert scene.foe.locations["RL"].armor_marked == 4


def test_nobody_swarms_a_vtol_in_flight_or_leaves_field_guns_to_climb():
    guns = carrying(RIFLES, "is-ac-10", location="FG").mounts
    with pytest.raises(Refused, match="airborne"):
        Encounter(ELEMENTALS, WARRIOR).strike("swarm")
    with pytest.raises(Refused, match="field guns"):
        Encounter(altered(RIFLES, mounts=starter(RIFLES).mounts + guns)).strike("leg-attack")


def test_a_stopped_tank_that_is_said_to_have_jumped_is_not_immobile_to_a_kick():
    def needed(**told):
        scene = Encounter(GRIFFIN, altered(MANTICORE, jump=3)).give("mark_vehicle", unit=2, result="major")
        scene.foe.take_effect()
        return scene.strike("kick", {"to_hit": [6, 6]}, **told).targets("to_hit")

    assert (needed(), needed(target_hexes=1, target_jumped=True)) == ([5 - 2 - 4], [5 - 2 + 1])


def test_a_platoon_in_encumbering_armour_cannot_climb():
    assert all("too heavy" in blow.impossible for blow in Encounter(altered(RIFLES, encumbered=True)).unit.blows())


def test_a_second_swarm_is_warned_of_though_the_first_is_on_paper():
    scene = Encounter(ELEMENTALS, GRIFFIN).give("take_blow", unit=2, kind="swarm")
    assert "Only one unit at a time" in scene.strike("swarm", {"to_hit": [6, 6]}).story
