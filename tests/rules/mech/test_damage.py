import pytest

from rules.classic.editions.total_warfare.locations import CHARTS
from rules.classic.hits import Hit, Spot
from rules.classic.mech.hit_location import DICE
from rules.core.dice import ScriptedDice
from rules.core.log import Damage
from rules.core.unit import Mark
from tests.rules.mech.support import ATLAS, GOLIATH, GRIFFIN, Scene, refit


def test_damage_takes_armor_then_structure_then_meets_the_armor_inside():
    scene = Scene(GRIFFIN).damage("LA", 14 + 9 + 4)
    assert scene.sheet["lost"] == ["LA"]
    assert (scene.sheet["armor"]["LT"], scene.sheet["structure"]["LT"]) == (16, 13)
    losses = [(event.place, event.points) for event in scene.table.dice.log if isinstance(event, Damage)]
    assert losses == [("left arm", 14), ("left arm", 9), ("left torso", 4)]


def test_a_rear_hit_on_a_lost_limb_goes_to_rear_armor():
    scene = Scene(GRIFFIN).mark(structure={"LA": 0}).damage("LA", 5, rear=True)
    assert (scene.sheet["armor"]["LT"], scene.sheet["armor"]["LTR"]) == (20, 1)


def test_a_side_torso_takes_its_arm_and_a_quads_front_leg():
    assert Scene(GRIFFIN).damage("LT", 33).sheet["lost"] == ["LT", "LA"]
    assert Scene(GOLIATH).damage("RT", 37).sheet["lost"] == ["RT", "FRL"]


def test_every_group_on_the_head_wounds_the_pilot():
    assert Scene(ATLAS).damage("HD", 1).damage("HD", 2).mech.pilot.hits == 2


def test_losing_the_head_kills_the_pilot_and_passes_nothing_on():
    scene = Scene(ATLAS).damage("HD", 20)
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits, scene.sheet["armor"]["CT"]) == (True, 6, 47)


def test_a_torso_cockpit_outlives_its_head():
    design = refit(ATLAS, cockpit="torso")
    head, center = design.slots["HD"], design.slots["CT"]
    slots = design.slots | {"HD": (*head[:2], head[3], *head[3:]), "CT": (*center[:11], head[2])}
    scene = Scene(refit(ATLAS, cockpit="torso", slots=slots)).damage("HD", 20)
    assert (scene.mech.is_destroyed, scene.mech.pilot.hits) == (False, 0)


@pytest.mark.parametrize(("name", "destroyed"), [("Timber Wolf Prime", False), ("Devastator DVS-2", True)])
def test_a_lost_side_torso_counts_its_engine_slots(name, destroyed):
    scene = Scene(name).mark(armor={"LT": 0}, structure={"LT": 1}).damage("LT", 1)
    assert scene.mech.is_destroyed == destroyed


def test_a_hit_is_marked_at_once_and_takes_effect_when_the_phase_ends():
    scene = Scene(GRIFFIN).damage("RA", 23)
    arm, ppc = scene.mech.locations["RA"], scene.mount("PPC")
    assert (arm.lost, arm.armor_marked, arm.structure_marked, scene.mech.works(ppc)) == (Mark.MARKED, 14, 9, True)
    scene.end_phase()
    assert (arm.lost, arm.armor_marked, scene.mech.works(ppc)) == (Mark.IN_EFFECT, 0, False)


@pytest.mark.parametrize("battle", [{"phased": False}, {"phase": "Movement"}])
def test_without_phases_or_while_moving_a_hit_takes_effect_at_once(battle):
    scene = Scene(GRIFFIN, **battle).damage("RA", 23, rest=6)
    assert not scene.mech.works(scene.mount("PPC"))


@pytest.mark.parametrize(
    ("name", "side", "chart", "faces", "place"),
    [
        (ATLAS, "front", "normal", [2, 3], "RL"),
        (ATLAS, "left", "normal", [4, 4], "CT"),
        (ATLAS, "right", "normal", [5, 6], "LL"),
        (ATLAS, "rear", "normal", [3, 3], "RTR"),
        (ATLAS, "left", "punch", [4], "LA"),
        (ATLAS, "front", "kick", [3], "RL"),
        (ATLAS, "front", "swarm", [5, 5], "LTR"),
        (GOLIATH, "front", "normal", [4, 5], "RLL"),
        (GOLIATH, "rear", "punch", [5], "RRL"),
    ],
)
def test_the_side_and_the_chart_choose_the_location(name, side, chart, faces, place):
    scene = Scene(name).give("damage", {"location": faces}, amount=2, side=side, chart=chart)
    assert [key for key, left in scene.sheet["armor"].items() if left < scene.mech.design.armor[key]] == [place]


def test_every_column_has_a_row_for_every_roll():
    for charts in CHARTS.values():
        for chart, columns in charts.items():
            assert {len(column) for column in columns.values()} == {DICE[chart] * 5 + 1}


def test_partial_cover_takes_the_hits_on_a_leg():
    scene = Scene(ATLAS)
    for location in ("LL", "LT"):
        scene.mech.take_hit(scene.table, Hit(5, Spot(location), cover=True))
    assert (scene.sheet["armor"]["LL"], scene.sheet["armor"]["LT"]) == (41, 27)


def test_area_damage_lands_in_groups_of_five():
    scene = Scene(ATLAS)
    scene.table.dice = ScriptedDice({"location": [3, 4, 3, 3, 4, 4]})
    scene.mech.take_area_damage(scene.table, 12)
    assert [scene.sheet["armor"][code] for code in ("CT", "RT", "LT")] == [42, 27, 30]


@pytest.mark.parametrize(
    ("armor", "damage_type", "amount", "lost"),
    [
        ("hardened", "", 10, 5),
        ("ferro-lamellor", "", 12, 9),
        ("ferro-lamellor", "", 1, 0),
        ("reflective", "energy", 5, 2),
        ("reflective", "energy", 1, 1),
        ("reflective", "ballistic", 5, 5),
        ("reflective", "physical", 5, 10),
        ("reactive", "missile", 5, 2),
        ("reactive", "energy", 5, 5),
        ("ballistic-reinforced", "ballistic", 15, 7),
        ("impact-resistant", "physical", 9, 6),
    ],
)
def test_special_armor_changes_what_a_hit_takes(armor, damage_type, amount, lost):
    scene = Scene(refit(ATLAS, armor_type=armor)).damage("CT", amount, damage_type=damage_type)
    assert scene.sheet["armor"]["CT"] == 47 - lost


def test_special_armor_does_nothing_once_it_is_gone():
    scene = Scene(refit(ATLAS, armor_type="reflective")).mark(armor={"CT": 0}).damage("CT", 8, damage_type="energy")
    assert scene.sheet["structure"]["CT"] == 31 - 8


def test_hardened_armor_remembers_half_a_point():
    scene = Scene(refit(ATLAS, armor_type="hardened")).damage("CT", 3).damage("CT", 3)
    assert scene.sheet["armor"]["CT"] == 44


def test_one_point_on_a_ferro_lamellor_head_does_not_wound():
    assert Scene(refit(ATLAS, armor_type="ferro-lamellor")).damage("HD", 1).mech.pilot.hits == 0


def test_reinforced_structure_takes_half():
    scene = Scene(refit(ATLAS, structure_type="reinforced")).mark(armor={"CT": 0}).damage("CT", 5).damage("CT", 5)
    assert scene.sheet["structure"]["CT"] == 26


def test_composite_structure_takes_double_and_passes_on_the_rest_undoubled():
    scene = Scene(refit(GRIFFIN, structure_type="composite")).mark(armor={"LA": 0}, structure={"LA": 8})
    assert scene.damage("LA", 10).sheet["armor"]["LT"] == 20 - 6


@pytest.mark.parametrize(
    ("marks", "why"),
    [
        ({"armor": {"CT": 0}, "structure": {"CT": 1}}, ""),
        ({"structure": {"LT": 0}}, "side torso destroyed"),
        ({"slots": {"CT:1": True}}, ""),
        ({"slots": {"CT:1": True, "CT:4": True}}, "engine and gyro hit"),
        ({"pilot_hits": 4}, "pilot badly wounded"),
        ({"structure": {"LA": 8, "RA": 8, "LL": 12}}, "structure damage in three limbs"),
        ({"structure": {"CT": 17, "LT": 12}, "armor": {"CT": 0, "LT": 0}}, "structure damage in two torsos"),
        ({"slots": {"RA:5": True, "RT:3": True}}, "no weapons left"),
    ],
)
def test_what_cripples_a_mech(marks, why):
    assert Scene(GRIFFIN).mark(**marks).mech.why_crippled() == why


@pytest.mark.parametrize(("points", "lost"), [(1, 1), (2, 2), (3, 2), (5, 4), (20, 14)])
def test_impact_resistant_armor_takes_two_points_of_every_whole_three_from_a_blow(points, lost):
    scene = Scene(refit(ATLAS, armor_type="impact-resistant")).damage("CT", points, damage_type="physical")
    assert scene.sheet["armor"]["CT"] == 47 - lost


def test_damage_can_name_rear_armor_as_a_mark_does():
    assert Scene(ATLAS).damage("ctr", 4).sheet["armor"]["CTR"] == 10
