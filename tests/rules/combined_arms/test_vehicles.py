import pytest

from rules.classic.design import Mount
from rules.core.dice import AnswerNeeded, AskingDice
from rules.core.errors import Refused
from rules.core.log import total_of
from rules.registry import read_order
from tabletop.catalog.starter import starter
from tests.rules.combined_arms.support import (
    MANTICORE,
    PEGASUS,
    SRM_CARRIER,
    STRIKER,
    WARRIOR,
    Encounter,
    altered,
    carrying,
    faces,
)


def hit(design, total, side="front", amount=1, **dice):
    rolls = {kind: faces(*totals) for kind, totals in dice.items()}
    return Encounter(design).give("damage", {"location": faces(total), **rolls}, amount=amount, side=side)


def critical(scene, location, total, **dice):
    return scene.give("vehicle_critical", {"critical": faces(total), **dice}, location=location)


def mobility(scene):
    return scene.sheet["cruise"], scene.sheet["flank"], scene.sheet["driving"]


@pytest.mark.parametrize(
    ("design", "side", "total", "location", "criticals", "motives"),
    [
        (MANTICORE, "front", 2, "FR", 1, 0),
        (MANTICORE, "front", 3, "FR", 0, 1),
        (MANTICORE, "front", 5, "RS", 0, 1),
        (MANTICORE, "front", 8, "FR", 0, 0),
        (MANTICORE, "front", 9, "LS", 0, 1),
        (MANTICORE, "rear", 5, "LS", 0, 1),
        (MANTICORE, "left", 8, "LS", 1, 0),
        (MANTICORE, "right", 9, "RR", 0, 1),
        (MANTICORE, "rear", 10, "TU", 0, 0),
        (MANTICORE, "left", 12, "TU", 1, 0),
        (SRM_CARRIER, "left", 12, "LS", 1, 0),
        (SRM_CARRIER, "rear", 10, "RR", 0, 0),
        (WARRIOR, "front", 3, "RO", 0, 0),
        (WARRIOR, "front", 4, "RO", 0, 0),
        (WARRIOR, "rear", 5, "LS", 0, 0),
        (WARRIOR, "right", 8, "RS", 1, 0),
        (WARRIOR, "left", 12, "RO", 1, 0),
    ],
)
def test_the_hit_location_tables(design, side, total, location, criticals, motives):
    scene = hit(design, total, side)
    full = scene.unit.design.armor
    assert scene.sheet["armor"] == full | {location: full[location] - 1}
    assert (len(scene.rolls("critical")), len(scene.rolls("motive"))) == (criticals, motives)


@pytest.mark.parametrize(("side", "die", "turret"), [("front", 5, "FT"), ("left", 4, "TU"), ("rear", 2, "TU")])
def test_one_more_die_picks_between_two_turrets(side, die, turret):
    design = starter(MANTICORE)
    design = altered(MANTICORE, armor=design.armor | {"FT": 42}, structure=design.structure | {"FT": 6})
    scene = Encounter(design).give("damage", {"location": [5, 5, die]}, amount=5, side=side)
    assert scene.sheet["armor"][turret] == 37


def test_harm_to_structure_rolls_a_critical_and_its_loss_destroys_the_vehicle_without_transfer():
    scene = Encounter(SRM_CARRIER).damage("LS", 13)
    assert (scene.sheet["structure"]["LS"], len(scene.rolls("critical")), scene.sheet["destroyed"]) == (5, 1, False)
    scene.damage("LS", 40)
    assert scene.sheet["destroyed"]
    assert scene.sheet["armor"] == {"FR": 12, "RS": 12, "LS": 0, "RR": 12}


def test_the_damage_bar_offers_a_critical_roll_and_never_forces_it():
    scene = Encounter(SRM_CARRIER).damage("LS", 13, offer_checks=True)
    assert [check.location for check in scene.unit.checks_offered] == ["LS"]
    assert not scene.end_phase().rolls("critical")
    assert not scene.unit.checks_offered


@pytest.mark.parametrize(
    ("design", "side", "total", "result"),
    [
        (MANTICORE, "front", 5, None),
        (MANTICORE, "front", 6, "minor"),
        (MANTICORE, "rear", 7, "moderate"),
        (MANTICORE, "left", 8, "heavy"),
        (STRIKER, "front", 4, "minor"),
        (PEGASUS, "right", 7, "major"),
        (altered(PEGASUS, motive="wige"), "front", 4, "moderate"),
        (carrying(MANTICORE, "is-armoured-motive-system"), "front", 7, None),
    ],
)
def test_motive_damage_by_side_and_type(design, side, total, result):
    assert hit(design, 4, side, motive=[total]).sheet["criticals"] == [result] * bool(result)


def test_two_moderate_hits_leave_a_manticore_moving_2_3_with_2_to_driving():
    scene = hit(MANTICORE, 3, motive=[8])
    scene.give("damage", {"location": faces(3), "motive": faces(9)}, amount=1)
    assert mobility(scene) == (4, 6, 0)
    assert mobility(scene.end_phase()) == mobility(scene.end_turn()) == (2, 3, 2)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (["minor", "minor"], (8, 12, 1)),
        (["moderate", "heavy"], (4, 6, 5)),
        (["heavy", "moderate"], (3, 5, 5)),
        (["heavy", "heavy", "minor", "driver"], (2, 3, 6)),
        (["major"], (0, 0, 0)),
    ],
)
def test_the_net_effect_of_motive_hits_follows_their_order(results, expected):
    assert mobility(Encounter(PEGASUS).suffer(*results)) == expected


def test_an_immobilised_vehicle_is_easier_to_hit_from_the_next_phase():
    scene = Encounter(SRM_CARRIER, MANTICORE).give("mark_vehicle", unit=2, result="major")
    assert scene.shot(range=3).target_number == 4
    assert scene.end_phase().shot(range=3).target_number == 0


@pytest.mark.parametrize(
    ("design", "location", "total", "result"),
    [
        (MANTICORE, "FR", 5, None),
        (MANTICORE, "FR", 6, "driver"),
        (MANTICORE, "FR", 9, "sensors"),
        (MANTICORE, "TU", 9, "turret-locked"),
        (MANTICORE, "LS", 12, "engine"),  # a fusion engine has no fuel tank
        (STRIKER, "LS", 12, "fuel-tank"),
        (MANTICORE, "RR", 6, "engine"),  # it has no cargo and no weapons there, so four rows are passed over
        (WARRIOR, "FR", 6, "co-pilot"),
        (WARRIOR, "RO", 9, "flight-stabilizer"),
    ],
)
def test_the_critical_tables(design, location, total, result):
    assert critical(Encounter(design), location, total).sheet["criticals"] == [result] * bool(result)


def test_a_result_that_cannot_apply_wraps_from_12_to_6():
    scene = critical(Encounter(MANTICORE).suffer("engine"), "LS", 11)
    assert scene.unit.stuns_due == 1  # past engine, fuel tank, cargo and malfunction


@pytest.mark.parametrize(("location", "cause"), [("FR", "crew killed"), ("TU", "turret blown off")])
def test_a_12_destroys_it(location, cause):
    assert f"is destroyed: {cause}" in critical(Encounter(MANTICORE), location, 12).story


def test_a_stunned_crew_loses_its_next_turn_and_repeats_add_turns():
    scene = critical(critical(Encounter(MANTICORE), "LS", 8), "LS", 8)
    assert not scene.shot().problem
    for _ in range(2):
        assert (scene.end_turn().shot().problem, mobility(scene)) == ("crew stunned", (4, 4, 0))
    assert (scene.end_turn().shot().problem, mobility(scene)) == ("", (4, 6, 0))


def test_a_commander_hit_stuns_and_then_adds_1_to_every_roll():
    scene = critical(Encounter(MANTICORE), "FR", 10).end_turn()
    assert "stunned" in scene.sheet["conditions"]
    assert (scene.end_turn().shot().target_number, scene.sheet["driving"]) == (5, 1)


def test_a_second_driver_hit_stuns_the_crew_or_kills_it_if_the_commander_is_hit_too():
    assert critical(Encounter(MANTICORE).suffer("driver"), "FR", 6).unit.stuns_due == 1
    assert critical(Encounter(MANTICORE).suffer("driver", "commander"), "FR", 6).sheet["destroyed"]


def test_each_sensor_hit_adds_1_and_the_fourth_stops_all_fire():
    scene = Encounter(MANTICORE).suffer(*["sensors"] * 3)
    assert scene.shot().target_number == 7
    assert scene.suffer("sensors").shot().problem == "sensors destroyed"


def test_a_stabiliser_hit_doubles_the_movement_modifier_in_its_location():
    scene = Encounter(MANTICORE).suffer("stabilizer", location="TU").give("move", mode="ran", hexes=6)
    assert "flanks 6 hexes" in scene.story
    assert [scene.shot(scene.mount(name)).target_number for name in ("Medium Laser", "PPC")] == [6, 8]


def test_an_engine_hit_stops_it_and_its_energy_weapons():
    scene = Encounter(MANTICORE).suffer("engine")
    assert [bool(scene.shot(scene.mount(name)).problem) for name in ("PPC", "SRM 6")] == [True, False]
    assert scene.unit.is_immobile


def test_a_malfunction_waits_for_the_phase_to_end_and_takes_a_turn_to_clear():
    scene = critical(Encounter(MANTICORE), "TU", 8, slot=[5, 3])  # of three weapons, a 5 is thrown again
    ppc = scene.mount("PPC")
    assert not scene.shot(ppc).problem
    assert scene.end_turn().shot(ppc).problem == "malfunctioning"
    scene.give("clear_malfunction", mount=ppc)
    assert not scene.shot(ppc).problem
    assert scene.unit not in scene.table.game.yet_to_act(scene.table)


@pytest.mark.parametrize(("die", "lost"), [(3, "PPC"), (4, "SRM 6")])
def test_the_owner_gives_up_the_weakest_weapon_and_the_attacker_takes_the_strongest(die, lost):
    scene = critical(Encounter(MANTICORE), "TU", 10, slot=[die]).end_phase()
    assert scene.shot(scene.mount(lost)).problem == "destroyed"


def test_a_player_with_real_dice_is_asked_which_weapon_to_lose():
    table = Encounter(MANTICORE).table
    order = read_order(
        {"order": "vehicle_critical", "unit": 1, "location": "TU", "result": "weapon-destroyed"}, "classic"
    )
    table.dice = AskingDice([1])
    with pytest.raises(AnswerNeeded) as first:
        order.carry_out(table)
    first.value.roll.total = 2
    table.dice = AskingDice([1], [first.value.roll])
    with pytest.raises(AnswerNeeded) as second:
        order.carry_out(table)
    assert sorted(second.value.options) == ["LRM 10", "PPC", "SRM 6"]


def test_a_destroyed_gauss_rifle_explodes_into_the_structure():
    assert "explodes" in critical(scene := Encounter(carrying(MANTICORE, "is-gauss-rifle")), "FR", 11).story
    assert scene.sheet["lost"] == ["FR"]


def test_a_second_jam_locks_the_turret_even_after_the_first_was_cleared():
    scene = critical(Encounter(MANTICORE), "TU", 7).end_turn()
    assert "turret stuck" in scene.sheet["conditions"]
    assert scene.give("clear_malfunction").sheet["conditions"] == []
    assert critical(scene, "TU", 7).sheet["criticals"] == ["turret-locked"]


def test_ammunition_explodes_into_structure_or_with_case_out_of_the_rear_armour():
    assert critical(Encounter(MANTICORE), "TU", 11).sheet["lost"] == ["TU"]
    mounts = (*starter(MANTICORE).mounts, Mount("is-case", "BD"))
    scene = critical(Encounter(altered(MANTICORE, mounts=mounts)), "TU", 11).end_phase()
    assert (scene.sheet["destroyed"], scene.sheet["armor"]["RR"], scene.unit.stuns_due) == (False, 0, 1)
    assert [scene.unit.shots_left(bin) for bin in scene.unit.design.bins] == [0, 0]


def test_each_inferno_rolls_a_critical_at_minus_2_and_does_no_damage():
    scene = Encounter(carrying(SRM_CARRIER, "is-srm-2", "is-srm-2-inferno-ammo"), MANTICORE)
    scene.fire(dice={"cluster": faces(8), "location": faces(7, 7), "critical": faces(7, 8)})
    assert (scene.foe.report()["criticals"], scene.foe.health) == (["driver"], 1)


def test_a_tandem_charge_rolls_a_critical_at_minus_2_through_the_armour():
    scene = Encounter(carrying(SRM_CARRIER, "is-srm-2", "is-srm-2-tandem-charge-ammo"), MANTICORE)
    scene.fire(dice={"cluster": faces(2), "critical": faces(11)})
    assert (scene.foe.report()["criticals"], scene.foe.locations["FR"].armor) == (["sensors"], 40)


@pytest.mark.parametrize(
    ("items", "damage"),
    [
        (["is-flamer"], 2),
        (["is-plasma-rifle", "is-plasma-rifle-ammo"], 16),
        (["clan-plasma-cannon", "clan-plasma-cannon-ammo"], 9),
    ],
)
def test_weapons_that_would_heat_a_mech_damage_a_vehicle(items, damage):
    assert Encounter(carrying(MANTICORE, *items), MANTICORE).fire().foe.locations["FR"].armor == 42 - damage


def test_hardened_armour_halves_damage_and_softens_criticals():
    scene = hit(altered(MANTICORE, armor_type="hardened"), 2, amount=10, critical=[7])
    assert (scene.sheet["armor"]["FR"], scene.sheet["criticals"], scene.sheet["driving"]) == (37, [], 1)


def test_weapons_fire_into_the_arc_of_their_location():
    scene = Encounter(MANTICORE)
    assert [bool(scene.shot(scene.mount(name), arc="rear").problem) for name in ("Medium Laser", "PPC")] == [
        True,
        False,
    ]


def test_a_tank_can_ram():
    scene = Encounter(MANTICORE).strike("charge", {"to_hit": faces(5)}, moved=3)
    assert "hits for 18" in scene.story
    assert sum(scene.sheet["armor"].values()) == 176 - 8  # a tenth of the Marauder's 75 tons


def test_a_rotor_takes_a_tenth_of_the_damage_and_each_hit_costs_1_mp():
    scene = hit(WARRIOR, 10, amount=11).end_phase()
    assert (scene.sheet["armor"]["RO"], scene.sheet["structure"]["RO"], mobility(scene)) == (0, 3, (8, 12, 0))


def test_an_airborne_vtol_is_harder_to_hit_except_with_flak():
    scene = Encounter(carrying(MANTICORE, "is-medium-laser", "clan-hag-20", "clan-hag-20-ammo"), WARRIOR)
    assert [scene.shot(mount, range=3).target_number for mount in (0, 1)] == [5, 2]
    scene.give("fly", unit=2, elevation=0)
    assert [scene.shot(mount, range=3).target_number for mount in (0, 1)] == [4, 4]


def test_a_flight_stabiliser_hit():
    scene = Encounter(WARRIOR).suffer("flight-stabilizer")
    assert (mobility(scene), scene.shot().target_number) == ((9, 9, 3), 5)


def test_a_vtol_with_no_engine_lands_on_a_driving_roll_at_plus_4():
    scene = critical(Encounter(WARRIOR), "RR", 11).end_phase({"piloting": faces(9)})
    assert (scene.targets("piloting"), scene.sheet["conditions"]) == ([9], ["immobile", "landed"])


def test_a_vtol_whose_pilot_is_hit_may_drop_a_level():
    scene = critical(Encounter(WARRIOR).give("fly", elevation=3), "FR", 10).end_phase({"piloting": faces(6)})
    assert (scene.targets("piloting"), scene.unit.elevation) == ([7], 2)


@pytest.mark.parametrize(("elevation", "destroyed"), [(1, False), (2, True)])
def test_a_crash_does_falling_damage_and_explodes_the_vtol_if_it_reaches_structure(elevation, destroyed):
    scene = critical(Encounter(WARRIOR).give("fly", elevation=elevation), "RO", 11)
    scene.end_phase({"location": [1, *faces(10, 7, 7)]}, rest=1)  # on its front; the rotor is rolled again
    assert f"crashes for {3 * (elevation + 1)} damage" in scene.story
    assert scene.sheet["destroyed"] == destroyed


def test_a_box_marked_by_hand_can_be_rubbed_out_and_destruction_follows_it():
    scene = Encounter(MANTICORE).give("mark_vehicle", result="crew-killed")
    assert scene.sheet["destroyed"]
    assert not scene.give("mark_vehicle", result="crew-killed", hit=False).sheet["destroyed"]


@pytest.mark.parametrize(
    "fields",
    [
        {"order": "mark_vehicle", "result": "rotor-damage"},
        {"order": "mark_vehicle", "result": "weapon-destroyed", "mount": 99},
        {"order": "mark_vehicle", "result": "driver", "hit": False},
        {"order": "vehicle_critical", "location": "RO"},
        {"order": "vehicle_critical", "location": "FR", "result": "fuel-tank"},
        {"order": "clear_malfunction", "mount": 99},
        {"order": "fly", "elevation": 2},
        {"order": "motive_roll", "unit": 2},
    ],
)
def test_the_impossible_is_refused(fields):
    with pytest.raises(Refused):
        Encounter(MANTICORE).give(**fields)


def test_between_battles_jams_and_stuns_pass_but_damage_stays():
    scene = (
        Encounter(MANTICORE).suffer("moderate").suffer("turret-jam", location="TU").give("mark_vehicle", stuns_due=2)
    )
    scene.unit.stand_down()
    assert (scene.sheet["criticals"], scene.sheet["conditions"]) == (["moderate"], ["slowed"])
    scene.unit.restore()
    assert total_of(scene.unit.driving_modifiers) == 0


def test_a_targeting_computer_does_not_help_flak():
    gunner = carrying(MANTICORE, "clan-hag-20", "clan-hag-20-ammo", "is-targeting-computer")
    assert Encounter(gunner, MANTICORE).shot().target_number == 4 - 1
    assert Encounter(gunner, WARRIOR).shot().target_number == 4 + 1 - 3


@pytest.mark.parametrize(("hits", "elevation"), [(1, 1), (2, 0)])
def test_a_vtol_with_no_lift_left_starts_its_next_battle_on_the_ground(hits, elevation):
    vtol = Encounter(altered(WARRIOR, walk=2)).suffer(*["rotor-damage"] * hits).unit
    vtol.stand_down()
    assert vtol.elevation == elevation
