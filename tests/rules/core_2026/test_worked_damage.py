"""Worked cases 1 to 16, of explosions, critical hits and falls. Each result is the Core Rulebook's, then the older."""

import pytest

from rules.classic.mech.piloting import fall_damage
from tests.rules.core_2026.support import both, built, groups_in, pace, scene

LEFT_HIP, LEFT_FOOT, RIGHT_HIP, GYRO = "LL:1", "LL:4", "RL:1", "CT:4"


def test_case_1_a_full_bin_with_no_case():
    design = built({"LT": ["IS Ammo LRM-10"]}, structure={"LT": 12, "CT": 16}, armor={"CTR": 8})
    core, older = both(lambda edition: scene(edition, design).critical("LT", 1))
    center = core.mech.locations["CT"]
    assert sorted(core.sheet["lost"]) == ["LA", "LT"]
    assert (center.structure, center.rear, center.armor) == (8, 0, design.armor["CT"])
    assert [check.location for check in core.mech.checks_offered] == ["CT"]
    assert core.mech.pilot.hits == 1
    assert [due.reason for due in core.mech.piloting_due] == ["20 or more damage"]
    assert not core.mech.is_destroyed
    assert "CT" in older.sheet["lost"]


@pytest.mark.parametrize(("shots", "core", "older"), [(1, (1, 10, 31), (1, 10, 31)), (2, (1, 0, 31), (0, 0, 31 - 19))])
def test_case_2_an_explosion_at_the_cap_and_over_it(shots, core, older):
    def play(edition):
        played = scene(edition, built({"RT": ["IS Ammo AC/20"]})).mark(shots={"RT:1": shots})
        sheet = played.critical("RT", 1).sheet
        return sheet["structure"]["RT"], sheet["armor"]["RTR"], sheet["structure"]["CT"]

    assert both(play) == (core, older)


def test_case_3_case():
    design = built({"LT": ["IS Ammo SRM-6", "ISCASE"]}, structure={"LT": 15}, armor={"LTR": 8})
    core, older = both(lambda edition: scene(edition, design).mark(shots={"LT:1": 10}).critical("LT", 1).mech)
    assert (core.locations["LT"].structure, core.locations["LT"].rear) == (5, 0)
    assert (core.damage_this_phase, core.piloting_due, core.pilot.hits) == (18, [], 1)
    assert (older.locations["LT"].structure, older.locations["CT"].structure, older.pilot.hits) == (0, 31, 2)


def test_case_4_case_ii():
    design = built({"RT": ["IS Ammo AC/20", "ISCASEII", "Heat Sink"]}, structure={"RT": 15}, armor={"RTR": 12})

    def play(edition):
        played = scene(edition, design).critical("RT", 1).give("critical_checks", rest=4)
        torso = played.mech.locations["RT"]
        return torso.structure, torso.rear, [roll.effect for roll in played.rolls("critical")]

    assert both(play) == ((14, 2, ["no critical hit"]), (14, 0, ["one critical hit", "cancelled"]))


@pytest.mark.parametrize(
    ("case", "core", "older"), [([], (3, 30, 21), (0, 0, 21 - 3)), (["ISCASE"], (7, 26, 21), (0, 0, 21))]
)
def test_case_5_a_gauss_rifle(case, core, older):
    def play(edition):
        design = built({"RA": ["ISGaussRifle"] * 7 + case}, armor={"RA": 30})
        sheet = scene(edition, design).critical("RA", 5).sheet
        return sheet["structure"]["RA"], sheet["armor"]["RA"], sheet["structure"]["RT"]

    assert both(play) == (core, older)


def test_case_6_an_autocannon_is_hit_in_two_slots():
    def play(edition):
        played = scene(edition, built({"RT": ["Autocannon/10"] * 7}))
        return [played.critical("RT", slot).end_phase().mech.works(0) for slot in (1, 2)]

    assert both(play) == ([True, False], [False, False])


def test_case_6_an_autocannon_of_one_slot():
    design = built({"RT": ["Autocannon/2"]})
    core, older = both(lambda edition: scene(edition, design).critical("RT", 1).end_phase())
    assert (core.mech.works(0), older.mech.works(0)) == (True, False)
    assert not core.critical("RT", 1).end_phase().mech.works(0)


def test_case_7_heavy_damage_and_two_hits_in_a_leg():
    def play(edition):
        played = scene(edition, built(walk=5)).damage("CT", 22).critical("LL", 1).critical("LL", 2).end_phase()
        return played.targets("piloting"), pace(played)

    assert both(play) == (([8, 8], (3, 5)), ([9, 9, 9], (2, 3)))


def test_case_8_a_foot():
    def play(edition):
        played = scene(edition, built({"CT": ["Jump Jet"]}, walk=4, jump=1)).critical("LL", 4)
        for_the_hit = played.end_turn().targets("piloting")
        return for_the_hit, pace(played), played.give("move", rest=6, mode="jumped", hexes=1).targets("piloting")

    assert both(play) == (([], (3, 5), [5]), ([6], (3, 5), [6]))


def test_case_9_both_hips_and_a_foot():
    def play(edition):
        played = scene(edition, built(walk=3)).cripple(LEFT_HIP, RIGHT_HIP, LEFT_FOOT)
        return pace(played), pace(played.mark(heat=5)), played.mech.is_immobile

    assert both(play) == (((1, 2), (0, 0), False), ((0, 0), (0, 0), False))


@pytest.mark.parametrize(("hexes", "core", "older"), [(3, [7, 7], [9]), (0, [], [9])])
def test_case_10_running_with_a_gyro_hit_and_a_hip_hit(hexes, core, older):
    def play(edition):
        played = scene(edition, built(walk=5)).cripple(GYRO, LEFT_HIP)
        played.mech.pilot.piloting = 4
        return played.give("move", rest=6, mode="ran", hexes=hexes).targets("piloting")

    assert both(play) == (core, older)


@pytest.mark.parametrize(("levels", "groups", "seatbelt", "injury"), [(0, [5, 1], 5, 8), (2, [5, 5, 5, 3], 7, 9)])
def test_case_11_a_fall(levels, groups, seatbelt, injury):
    def play(edition):
        design = built(tons=55, armor={"RTR": 20})
        return scene(edition, design).cripple(GYRO).give("fall", {"facing": [4]}, rest=3, levels=levels)

    core, older = both(play)
    assert groups_in(core) == groups_in(older) == groups
    assert "to its front, and lies facing the same way" in core.story
    assert "to its rear, and lies facing the opposite way" in older.story
    assert (core.targets("piloting"), older.targets("piloting")) == ([seatbelt], [injury])


def test_case_12_from_a_level_2_hill_into_depth_2_water():
    """Total Warfare halves two falls of 5 x 3, one to the surface and one to the bed."""
    assert both(lambda edition: fall_damage(scene(edition, built(tons=50)).mark(depth=2).mech, 4)) == (12, 7 + 7)


def test_case_13_standing_on_one_leg():
    def play(edition):
        played = scene(edition).mark(structure={"LL": 0}, prone=True).cripple().give("stand_up", rest=6)
        return played.targets("piloting"), played.mech.heat_forecast().gained

    assert both(play) == (([8], 2), ([10], 3))


def with_a_heavy_duty_gyro(edition, hits):
    played = scene(edition, built({"CT": ["Jump Jet"]}, gyro="heavy-duty", jump=1))
    for slot in range(4, 4 + hits):
        played.critical("CT", slot)
    return played


def kicked_and_landing(played):
    played.end_turn().give("physical", unit=2, target=1, kind="kick", dice={"to_hit": [6, 6]})
    kicked = played.end_turn().targets("piloting")
    return kicked, played.give("move", rest=6, mode="jumped", hexes=1).targets("piloting")


def test_case_14_one_hit_on_a_heavy_duty_gyro():
    """Total Warfare asks for no landing roll until the second hit, as MegaMek has it."""
    core, older = both(lambda edition: with_a_heavy_duty_gyro(edition, 1))
    assert core.mech.piloting_due == older.mech.piloting_due == []
    assert kicked_and_landing(core) == ([6], [7])
    assert kicked_and_landing(older) == ([6], [])


def test_case_14_three_hits_on_a_heavy_duty_gyro():
    core, older = both(lambda edition: with_a_heavy_duty_gyro(edition, 3))
    assert core.mech.piloting_due == []
    assert kicked_and_landing(core) == ([8], [7])
    assert older.mech.rolls_due() == ["a fall (gyro destroyed)"]


def test_case_15_a_head_hit_and_an_explosion():
    def play(edition):
        played = scene(edition, built({"RT": ["IS Ammo AC/20"]})).mark(pilot_hits=1, shots={"RT:1": 1})
        played.damage("HD", 1).critical("RT", 1).end_phase()
        rolls = [
            entry for entry in played.table.dice.log if getattr(entry, "kind", "") in ("piloting", "consciousness")
        ]
        return played.mech.pilot.hits, [(roll.kind, roll.target) for roll in rolls]

    core, older = both(play)
    assert core == (3, [("piloting", 6), ("consciousness", 7)])
    assert older == (4, [("consciousness", 5), ("consciousness", 7), ("consciousness", 10), ("piloting", 6)])


def test_case_16_life_support():
    def play(edition):
        played = scene(edition).cripple("HD:1")
        shed = played.mech.heat_forecast().shed
        return [played.mark(heat=shed + level).mech.heat_forecast().effects.pilot_hits for level in (9, 10, 19, 20)]

    assert both(play) == ([0, 1, 1, 2], [0, 0, 1, 1])
