import msgspec
import pytest

from rules.classic.physical import Melee, choose_blows, to_hit
from rules.core.errors import Refused
from rules.core.log import Roll, total_of
from tests.rules.mech.support import ATLAS, FIRESTARTER, GOLIATH, GRIFFIN, MARAUDER, Scene, refit


def brawl(design, foe=MARAUDER):
    return Scene(design, foe, phase="Physical Attack")


def figures(scene, kind, limb=""):
    blow = choose_blows(scene.mech, scene.mech, kind, limb)[0]
    return total_of(to_hit(scene.mech, blow, scene.foe, Melee())), blow.damage


def armed_with(weapon, **others):
    return refit(GRIFFIN, {"RA": [weapon]}, **others)


@pytest.mark.parametrize(
    ("design", "kind", "needs", "damage"),
    [
        (GRIFFIN, "punch", 5, 6),
        (GRIFFIN, "kick", 3, 11),
        (GRIFFIN, "club", 4, 11),
        (GRIFFIN, "push", 4, 0),
        (GRIFFIN, "death-from-above", 8, 17),
        (MARAUDER, "punch", 6, 8),  # no hand
        ("Rifleman RFL-3N", "punch", 8, 3),  # no lower arm and no hand
        (armed_with("Hatchet"), "hatchet", 4, 11),
        (armed_with("Sword"), "sword", 3, 7),
        (armed_with("Retractable Blade"), "retractable-blade", 3, 6),
        (armed_with("Mace"), "mace", 6, 14),
        (armed_with("Mining Drill"), "mining-drill", 4, 4),
        (armed_with("Large Vibroblade"), "vibroblade", 3, 14),
        (armed_with("Large Vibroblade"), "sword", 3, 7),
        (armed_with("Claw"), "claw", 6, 8),
    ],
)
def test_numbers_and_damage(design, kind, needs, damage):
    assert figures(brawl(design), kind) == (needs, damage)


@pytest.mark.parametrize(
    ("hits", "needs", "damage"), [(["LL:4"], 4, 7), (["LL:2"], 5, 3), (["LL:2", "LL:3", "LL:4"], 8, 1)]
)
def test_a_foot_hit_is_plus_one_to_kick_and_a_leg_actuator_plus_two_and_half_damage(hits, needs, damage):
    scene = brawl(FIRESTARTER).cripple(*hits)
    assert figures(scene, "kick", "LL") == (needs, damage)
    assert figures(scene, "kick") == (3, 7)


def test_hot_myomer_doubles_damage_and_heat_does_not_spoil_the_aim():
    assert figures(brawl(armed_with("Hatchet", myomer="tsm")).mark(heat=9), "hatchet") == (4, 22)


def test_both_units_movement_and_the_woods_count():
    scene = brawl(GRIFFIN).give("move", mode="ran", hexes=2).give("move", unit=2, mode="ran", hexes=5)
    assert scene.give("physical", target=2, kind="kick", woods=1).targets("to_hit") == [3 + 2 + 2 + 1]


@pytest.mark.parametrize(
    ("design", "hits", "kind", "why"),
    [
        (GRIFFIN, ["RL:1"], "kick", "hip"),
        (GRIFFIN, ["RA:1", "LA:1"], "punch", "shoulder"),
        (armed_with("Hatchet"), ["RA:4"], "hatchet", "hand"),
        (MARAUDER, [], "club", "hand"),
        (ATLAS, [], "death-from-above", "cannot jump"),
        (GOLIATH, [], "punch", "no such physical attack"),
    ],
)
def test_what_it_lacks_the_limbs_for_is_refused(design, hits, kind, why):
    with pytest.raises(Refused, match=why):
        brawl(design).cripple(*hits).give("physical", target=2, kind=kind)


def test_both_fists_punch_on_the_punch_table():
    scene = brawl(ATLAS).give("physical", {"to_hit": [3, 3, 3, 3], "location": [2, 3]}, target=2, kind="punch")
    assert (scene.foe.locations["LT"].armor, scene.foe.locations["CT"].armor) == (7, 25)


def test_an_arm_that_fired_is_left_out_and_a_second_attack_only_warns():
    scene = brawl(GRIFFIN)
    scene.mech.change(scene.mount("PPC")).fired = True
    assert [roll.purpose for roll in scene.give("physical", target=2, kind="punch").rolls("to_hit")] == [
        "to hit: punch, left arm"
    ]
    assert "already made a physical attack" in scene.give("physical", target=2, kind="kick").story


@pytest.mark.parametrize(("faces", "who"), [([1, 2], 2), ([1, 1], 1)])
def test_a_kick_unsettles_its_target_or_on_a_miss_the_kicker(faces, who):
    scene = brawl(GRIFFIN).give("physical", {"to_hit": faces}, target=2, kind="kick").end_phase()
    assert [(roll.unit, roll.target) for roll in scene.rolls("piloting")] == [(who, 5)]


def test_a_prone_target_is_kicked_on_the_normal_table():
    scene = brawl(GRIFFIN).mark(unit=2, prone=True)
    scene.give("physical", {"to_hit": [1, 1], "location": [3, 4]}, target=2, kind="kick")
    assert scene.foe.locations["CT"].armor == 35 - 11


def test_a_charge_hurts_both_and_both_roll():
    scene = brawl(GRIFFIN)
    scene.foe.pilot.piloting = 3
    scene.give("physical", {"to_hit": [3, 4], "location": [3, 4] * 6}, target=2, kind="charge", moved=3)
    assert scene.targets("to_hit") == [5 + 2]
    assert (scene.foe.locations["CT"].armor, scene.sheet["armor"]["CT"]) == (35 - 17, 20 - 8)
    assert scene.end_phase().targets("piloting") == [5 + 2, 3 + 2]


def test_death_from_above_lands_on_the_punch_table_and_jars_the_legs():
    scene = brawl(GRIFFIN).give("move", mode="jumped", hexes=3)
    dice = {"to_hit": [4, 4], "location": [3, 3, 3, 3, 1, 1, 4]}
    scene.give("physical", dice, target=2, kind="death-from-above", woods=2)
    assert (scene.foe.locations["CT"].armor, scene.sheet["armor"]["RL"], scene.sheet["armor"]["LL"]) == (18, 8, 17)
    assert scene.end_phase().targets("piloting") == [5 + 4, 5 + 2]


def test_a_missed_death_from_above_is_a_fall_of_two_levels_onto_the_back():
    scene = brawl(GRIFFIN).give("physical", {"to_hit": [3, 4]}, 2, target=2, kind="death-from-above")
    assert "for 18 damage to its rear" in scene.story
    assert (scene.mech.prone, scene.targets("piloting")) == (True, [6])


def test_a_kill_is_credited():
    scene = brawl(ATLAS).mark(unit=2, armor={"HD": 0})
    scene.give("physical", {"to_hit": [6, 6], "location": [6]}, target=2, kind="punch", limb="LA")
    assert (scene.foe.is_destroyed, scene.mech.pilot.kills) == (True, 1)


def test_an_opponent_on_paper_is_told_what_to_mark():
    scene = brawl(GRIFFIN).give("physical", {"to_hit": [2, 3], "location": [4]}, kind="kick", target_hexes=5)
    assert "11 to the left leg" in scene.story
    assert "piloting roll (kicked)" in scene.story


def test_charging_an_opponent_on_paper_needs_its_tonnage():
    with pytest.raises(Refused, match="tonnage"):
        brawl(GRIFFIN).give("physical", kind="charge", moved=1)
    scene = brawl(GRIFFIN).give("physical", rest=4, kind="charge", moved=1, target_tons=35)
    assert scene.sheet["armor"]["LT"] == 20 - 4


@pytest.mark.parametrize("kind", ["DFA", "Death From Above", "death_from_above"])
def test_a_kind_of_attack_may_be_spelled_as_players_do(kind):
    assert "hits for 17" in Scene(GRIFFIN).give("physical", {"to_hit": [6, 6]}, target=2, kind=kind).story


def test_talons_count_only_on_the_kicking_leg_and_a_working_foot():
    scene = Scene(refit(ATLAS, {"RL": ["Talons"], "LL": ["Talons"]})).cripple("LL:4")
    assert {blow.limb: blow.damage for blow in scene.mech.blows() if blow.kind == "kick"} == {"RL": 30, "LL": 20}


@pytest.mark.parametrize(("phase", "warned"), [("Weapon Attack", True), ("Physical Attack", False)])
def test_a_blow_struck_before_weapon_damage_takes_effect_earns_a_warning(phase, warned):
    story = Scene(GRIFFIN, phase=phase).give("physical", target=2, kind="kick").story
    assert ("does not hamper" in story) == warned


def test_the_roll_for_a_kick_to_the_rear_can_be_stored_and_read_again():
    roll = Scene(GOLIATH).give("physical", target=2, kind="kick", limb="RRL").rolls("to_hit")[0]
    stored = msgspec.json.decode(msgspec.json.encode(roll), type=Roll)
    assert ("kick to the rear", 1) in stored.modifiers
