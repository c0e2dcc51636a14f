"""What the Core Rulebook does to a 'Mech, beyond the worked cases. Pairs are its result and Total Warfare's."""

import pytest

from rules.classic.mech.destruction import may_roll_to_fight_on
from rules.classic.mech.explosions import explosion_of
from rules.classic.mech.piloting import piloting_modifiers
from rules.classic.mech.strain import roll_needed
from rules.core.errors import Refused
from rules.core.log import total_of
from tests.rules.core_2026.support import CORE, both, built, pace, scene
from tests.rules.mech.support import GOLIATH


def without(played, *locations):
    return played.mark(structure=dict.fromkeys(locations, 0)).cripple()


@pytest.mark.parametrize(
    ("fitted", "expected"),
    [
        (["ISHeavyGaussRifle"] * 11, (22, 25)),
        (["Coolant Pod"], (2, 10)),
        (["B-Pod"], (0, 2)),
        (["Medium Laser"], (0, 0)),
    ],
)
def test_equipment_explodes_for_two_points_a_slot(fitted, expected):
    assert both(lambda edition: explosion_of(scene(edition, built({"RT": fitted})).mech, 0)) == expected


def test_a_charged_ppc_explodes_for_its_slots_and_the_capacitors():
    def play(edition):
        played = scene(edition, built({"RT": ["ISPPC"] * 3 + ["PPC Capacitor"]}))
        return explosion_of(played.give("charge_capacitor", mount=0).mech, 0)

    assert both(play) == (8, 15)


def test_a_jammed_rotary_cannon_does_not_explode():
    def play(edition):
        return explosion_of(scene(edition, built({"RT": ["ISRotaryAC5"] * 6})).mark(jammed={"0": True}).mech, 0)

    assert both(play) == (0, 5)


def test_an_explosion_that_transfers_into_case_stops_there():
    design = built({"RA": ["IS Ammo AC/20"], "RT": ["ISCASE"]}, structure={"RA": 4})
    sheet = scene(CORE, design).critical("RA", 5).sheet
    assert (sheet["structure"]["RT"], sheet["armor"]["RTR"], sheet["structure"]["CT"]) == (21 - 10, 10 - 6, 31)


def test_the_cap_comes_before_reinforced_structure():
    design = built({"RT": ["IS Ammo AC/20"]}, structure_type="reinforced")
    assert scene(CORE, design).critical("RT", 1).sheet["structure"]["RT"] == 21 - 10


def test_a_hit_on_a_cannon_of_one_slot_is_rubbed_out_or_repaired():
    design = built({"RT": ["Autocannon/2"]})
    played = scene(CORE, design).critical("RT", 1)
    assert played.mech.has_outlasted_a_hit(0)
    assert "still fires" in played.story
    assert not played.mark(slots={"RT:1": False}).mech.has_outlasted_a_hit(0)
    assert not played.critical("RT", 1).mark(repair=["RT"]).mech.has_outlasted_a_hit(0)


def test_a_cannon_is_lost_with_its_location_and_a_gauss_rifle_is_no_autocannon():
    assert not without(scene(CORE, built({"RT": ["Autocannon/10"] * 7})), "RT").mech.works(0)
    assert not scene(CORE, built({"RT": ["ISLightGaussRifle"] * 5})).cripple("RT:1").mech.works(0)


def test_the_roll_for_a_leg_stays_until_all_its_new_hits_are_rubbed_out():
    played = scene(CORE).critical("LL", 1).critical("LL", 2).critical("RL", 3)
    assert len(played.mech.piloting_due) == 2
    assert len(played.mark(slots={"LL:1": False}).mech.piloting_due) == 2
    assert [due.reason for due in played.mark(slots={"LL:2": False}).mech.piloting_due] == ["right leg actuator hit"]


def test_a_biped_on_one_leg_runs_and_rolls_for_it():
    played = without(scene(CORE), "LL")
    assert pace(played) == (1, 2)
    assert played.give("move", rest=6, mode="walked", hexes=1).targets("piloting") == []
    assert played.give("move", rest=6, mode="ran", hexes=1).targets("piloting") == [5 + 4]


def test_a_run_that_is_corrected_to_leave_the_hex_makes_its_roll_once():
    played = scene(CORE).cripple("CT:4")
    assert [len(played.give("move", rest=6, mode="ran", hexes=hexes).rolls("piloting")) for hexes in (0, 2, 3)] == [
        0,
        1,
        0,
    ]


def test_a_jump_is_one_roll_for_the_gyro_and_one_for_each_damaged_leg():
    def play(edition):
        played = scene(edition, built({"CT": ["Jump Jet"]}, jump=1)).cripple("CT:4", "LL:2", "LL:4", "RL:4")
        return played.give("move", rest=6, mode="jumped", hexes=1).targets("piloting")

    assert both(play) == ([8, 8, 8], [11])


def test_a_biped_with_no_legs_is_immobile():
    assert both(lambda edition: without(scene(edition), "LL", "RL").mech.is_immobile) == (True, False)


@pytest.mark.parametrize(("lost", "walk", "modifier"), [(1, 3, 1), (2, 2, 2), (3, 1, 4), (4, 0, 8)])
def test_a_quad_loses_its_legs_one_by_one(lost, walk, modifier):
    mech = without(scene(CORE, GOLIATH), *["RLL", "RRL", "FLL", "FRL"][:lost]).mech
    assert (mech.speed.walk, mech.is_immobile) == (walk, lost == 4)
    assert mech.is_immobile or total_of(piloting_modifiers(mech)) == 5 + modifier


def test_a_quad_falls_when_it_loses_a_leg_and_rolls_to_run_on_two():
    assert scene(CORE, GOLIATH).critical("RLL").mech.rolls_due() == ["a fall (leg destroyed)"]
    on_three, on_two = (without(scene(CORE, GOLIATH), *legs) for legs in (["RLL"], ["RLL", "FRL"]))
    assert on_three.give("move", rest=6, mode="ran", hexes=3).targets("piloting") == []
    assert on_two.give("move", rest=6, mode="ran", hexes=3).targets("piloting") == [5 + 2]


def test_a_quad_shrugs_off_its_first_hip_hit():
    played = scene(CORE, GOLIATH).critical("RLL", 1)
    assert (played.end_phase().targets("piloting"), pace(played)) == ([], (4, 6))
    assert (played.critical("FRL", 1).end_phase().targets("piloting"), pace(played)) == ([5 - 2 + 1], (3, 5))


@pytest.mark.parametrize(("mode", "expected"), [("walked", ([], [4])), ("ran", ([5], [4])), ("jumped", ([5], [4]))])
def test_only_running_or_jumping_into_water_takes_a_roll(mode, expected):
    def play(edition):
        return scene(edition).give("move", rest=6, mode=mode, hexes=1, depth=1).targets("piloting")

    assert both(play) == expected


def test_a_walk_into_water_that_is_corrected_to_a_run_takes_the_roll_once():
    def play(edition):
        played = scene(edition)
        gaits = "walked", "ran", "ran"
        return [played.give("move", rest=6, mode=gait, hexes=2, depth=1).targets("piloting") for gait in gaits]

    assert both(play) == ([[], [5], []], [[4], [], []])


def test_nothing_skids():
    def play(edition):
        return scene(edition).give("move", rest=6, mode="ran", hexes=5, pavement_turn=3).targets("piloting")

    assert both(play) == ([], [5])


def test_shutting_down_takes_no_roll_but_any_other_then_fails():
    assert both(lambda edition: scene(edition).give("power", on=False).end_phase().targets("piloting")) == ([], [8])
    assert scene(CORE).give("power", on=False).damage("CT", 20).end_phase(rest=3).mech.prone


def test_the_pilot_of_an_immobile_mech_is_always_hurt_by_a_fall():
    def play(edition):
        return without(scene(edition), "LL", "RL").give("fall", rest=4, levels=1).mech.pilot.hits

    assert play(CORE) == 1
    assert scene(CORE).give("fall", rest=4, levels=1).mech.pilot.hits == 0


def test_masc_climbs_to_eleven_and_rests_a_step_at_a_time():
    played, needed = scene(CORE, built({"RT": ["ISMASC"] * 5})), []
    for is_used in [True] * 6 + [False] * 2:
        needed.append(roll_needed(played.mech, "masc"))
        played.give("move", rest=6, mode="ran", hexes=5, masc=is_used).end_turn()
    assert [*needed, roll_needed(played.mech, "masc")] == [3, 5, 7, 10, 11, 11, 11, 10, 7]


@pytest.mark.parametrize(
    ("check", "die", "hits"), [([3, 4], [], {}), ([5, 5], [4], {"LL": 2}), ([6, 6], [1], {"RL": 3})]
)
def test_masc_fails_with_a_critical_check_on_one_leg(check, die, hits):
    dice = {"piloting": [1, 1], "critical": check, "location": die, "slot": [2, 3, 4][: sum(hits.values())]}
    played = scene(CORE, built({"RT": ["ISMASC"] * 5})).give("move", dice, mode="ran", hexes=6, masc=True)
    assert {code: len(slots) for code, slots in played.sheet["slots_hit"].items() if slots} == hits
    assert "only its usual MP" in played.story
    assert played.sheet["lost"] == []


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ({"slots": {"CT:1": True, "CT:2": True}}, (True, True)),
        ({"slots": {"CT:1": True, "CT:4": True}}, (False, True)),
        ({"slots": {"HD:2": True, "HD:5": True}}, (False, True)),
        ({"pilot_hits": 4}, (False, True)),
        ({"structure": {"LA": 1, "RA": 1, "LL": 1}}, (False, True)),
        ({"structure": {"LA": 0, "RA": 0}}, (False, False)),
        ({"structure": {"LA": 0, "LL": 0}}, (True, False)),
        ({"structure": {"LT": 0}}, (True, True)),
    ],
)
def test_what_cripples(marks, expected):
    assert both(lambda edition: bool(scene(edition).mark(**marks).mech.why_crippled())) == expected


def test_a_standard_engine_may_roll_to_fight_on_without_one_side_torso():
    played = without(scene(CORE).cripple("CT:4"), "LT").give("fight_on", rest=4)
    assert (played.targets("piloting"), played.mech.why_crippled()) == ([7], "")
    assert without(played, "RT").mech.why_crippled() == "side torso destroyed"


def test_the_roll_to_fight_on_is_made_once_and_failing_it_is_no_fall():
    played = without(scene(CORE), "LT").give("fight_on", rest=1)
    assert (played.mech.why_crippled(), played.mech.prone) == ("side torso destroyed", False)
    with pytest.raises(Refused, match="no roll to make"):
        played.give("fight_on", rest=6)


def test_only_a_sturdy_engine_under_the_core_rulebook_has_that_roll():
    assert both(lambda edition: may_roll_to_fight_on(without(scene(edition), "LT").mech)) == (True, False)
    assert not may_roll_to_fight_on(without(scene(CORE, built(engine="light")), "LT").mech)


def test_a_mech_with_no_legs_is_destroyed_with_its_last_weapon():
    def play(edition):
        played = without(scene(edition, built({"RT": ["Medium Laser"]})), "LL", "RL")
        return played.mech.is_destroyed, played.critical("RT", 1).mech.is_destroyed

    assert both(play) == ((False, True), (False, False))


def test_a_mech_that_is_only_shut_down_is_not():
    assert not scene(CORE, built({"RT": ["Medium Laser"]})).mark(shut_down=True).critical("RT", 1).mech.is_destroyed
