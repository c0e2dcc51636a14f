import pytest

from rules.classic.equipment import ITEMS, Ammo
from rules.classic.hits import Hit, Spot
from rules.core.dice import ScriptedDice
from tests.rules.mech.support import ATLAS, GRIFFIN, MARAUDER, Scene, refit


def stripped(design, location, **scene):
    return Scene(design, **scene).mark(armor={location: 0})


@pytest.mark.parametrize(("check", "slots"), [([3, 4], []), ([4, 4], [1]), ([5, 6], [1, 8]), ([6, 6], [1, 4, 8])])
def test_the_check_says_how_many_slots_are_hit(check, slots):
    faces = [1, 1, 4, 2, 3, 4][: 2 * len(slots)]
    scene = stripped(ATLAS, "CT").damage("CT", 1, {"critical": check, "slot": faces})
    assert scene.sheet["slots_hit"]["CT"] == slots


def test_empty_slots_and_slots_already_hit_are_rolled_again():
    scene = stripped(GRIFFIN, "LA").damage("LA", 1, {"critical": [5, 5], "slot": [6, 6, 1, 2, 1, 2, 1, 3]})
    assert scene.sheet["slots_hit"]["LA"] == [2, 3]


def test_a_twelve_blows_a_limb_off_and_nothing_in_it_explodes():
    scene = stripped("Devastator DVS-2", "RA").damage("RA", 1, {"critical": [6, 6]})
    assert (scene.sheet["lost"], scene.mech.pilot.hits, scene.sheet["armor"]["RT"]) == (["RA"], 0, 30)


def test_a_two_checks_the_torso_through_its_armor_and_again_for_structure():
    assert len(Scene(ATLAS).give("damage", {"location": [1, 1]}, amount=5).rolls("critical")) == 1
    assert len(stripped(ATLAS, "CT").give("damage", {"location": [1, 1]}, amount=5).rolls("critical")) == 2


def test_a_floating_critical_takes_the_damage_and_the_check_elsewhere():
    scene = Scene(ATLAS, rules={"floating_criticals": True})
    scene.give("damage", {"location": [1, 1, 4, 5], "critical": [4, 4], "slot": [4]}, amount=5)
    assert (scene.sheet["armor"]["CT"], scene.sheet["armor"]["LL"], scene.sheet["slots_hit"]["LL"]) == (47, 36, [4])


def test_criticals_move_inward_only_from_a_location_that_began_the_phase_with_nothing_to_hit():
    scene = stripped(GRIFFIN, "LT").damage("LT", 1, {"critical": [6, 6], "slot": [1, 1, 1, 2]})
    scene.damage("LT", 1, {"critical": [4, 4]})
    assert scene.sheet["slots_hit"]["CT"] == []
    scene.end_phase().damage("LT", 1, {"critical": [4, 4], "slot": [6, 5]})
    assert scene.sheet["slots_hit"]["CT"] == [11]


def test_a_location_destroyed_by_the_hit_is_checked_only_for_what_explodes():
    assert stripped(GRIFFIN, "LT").damage("LT", 13).rolls("critical") == []
    scene = stripped(GRIFFIN, "RT").mark(shots={"RT:5": 1}).damage("RT", 13, {"critical": [4, 4], "slot": [1, 5]})
    assert scene.sheet["structure"]["CT"] == 18 - 10


def test_three_engine_hits_or_the_cockpit_destroy_it_and_the_gyro_does_not():
    assert not Scene(ATLAS).critical("CT", 1).critical("CT", 2).mech.is_destroyed
    assert Scene(ATLAS).critical("CT", 1).critical("CT", 2).critical("CT", 9).mech.is_destroyed
    assert not Scene(ATLAS).critical("CT", 4).critical("CT", 5).mech.is_destroyed
    mech = Scene(ATLAS).critical("HD", 3).mech
    assert (mech.is_destroyed, mech.pilot.hits) == (True, 6)


@pytest.mark.parametrize(
    ("figures", "faces", "hits"),
    [
        ({"structure_type": "reinforced"}, [4, 4], 0),
        ({"structure_type": "industrial"}, [3, 3], 1),
        ({"structure_type": "industrial"}, [6, 6], 4),
    ],
)
def test_structure_modifies_the_check(figures, faces, hits):
    dice = {"critical": faces, "slot": [1, 4, 6, 5, 6, 6, 1, 1][: hits * 2]}
    assert len(stripped(refit(ATLAS, **figures), "CT").damage("CT", 2, dice).sheet["slots_hit"]["CT"]) == hits


def test_hardened_armor_takes_two_off_a_check_and_commercial_armor_lets_big_hits_through():
    hardened = Scene(refit(ATLAS, armor_type="hardened")).damage("CT", 2, {"critical": [4, 5]}, through_armor=True)
    assert hardened.sheet["slots_hit"]["CT"] == []
    commercial = Scene(refit(ATLAS, armor_type="commercial"))
    assert [len(commercial.damage("CT", amount).rolls("critical")) for amount in (5, 6)] == [0, 1]


@pytest.mark.parametrize(("armor", "checks"), [("standard", 1), ("hardened", 0), ("reactive", 0)])
def test_piercing_ammunition_earns_a_check_unless_the_armor_denies_it(armor, checks):
    scene = Scene(refit(ATLAS, armor_type=armor))
    scene.table.dice = ScriptedDice(rest=1)
    scene.mech.take_hit(scene.table, Hit(2, Spot("CT"), piercing=-2))
    assert len(scene.rolls("critical")) == checks


def test_an_armored_component_ignores_its_first_hit():
    scene = Scene(refit(ATLAS, {"LT": ["Medium Laser (armored)"]}))
    assert scene.critical("LT", 1).sheet["slots_hit"]["LT"] == []
    assert scene.critical("LT", 1).sheet["slots_hit"]["LT"] == [1]


def test_reactive_armor_blows_only_on_a_two():
    design = refit(ATLAS, {"LT": ["Reactive", "Medium Laser"]}, armor_type="reactive")
    held = Scene(design).damage("LT", 1, {"critical": [4, 4, 1, 2], "slot": [1, 1, 1, 2]}, through_armor=True)
    assert (held.sheet["slots_hit"]["LT"], held.sheet["armor"]["LT"]) == ([2], 31)
    blown = Scene(design).damage("LT", 1, {"critical": [4, 4, 1, 1], "slot": [1, 1]}, through_armor=True)
    assert (blown.sheet["armor"]["LT"], blown.sheet["structure"]["LT"]) == (0, 20)


def test_an_explosion_runs_from_structure_to_structure_and_wounds_twice():
    scene = Scene(MARAUDER).mark(shots={"LT:1": 4}).critical("LT", 1)
    assert (scene.sheet["lost"], scene.mech.pilot.hits) == (["LT", "LA"], 2)
    assert (scene.sheet["structure"]["CT"], scene.sheet["armor"]["CT"]) == (23 - 4, 35)


def test_an_explosion_that_takes_the_center_torso_kills_a_pilot_who_has_not_ejected():
    assert Scene(MARAUDER).critical("LT", 1).mech.pilot.hits == 6
    saved = Scene(MARAUDER).mark(auto_eject=True).critical("LT", 1, {"piloting": [3, 3]}).mech
    assert (saved.pilot.hits, saved.conditions()) == (2, ["ejected"])


def test_case_keeps_an_explosion_in_its_location():
    scene = Scene("Timber Wolf Prime").critical("LT", 8)
    assert (scene.sheet["lost"], scene.sheet["structure"]["CT"]) == (["LT", "LA"], 23)
    assert not scene.mech.is_destroyed


def test_case_ii_costs_one_point_and_the_rear_armor_and_may_cancel_criticals():
    scene = Scene(refit(ATLAS, {"LT": ["AC/20 ammo", "Medium Laser", "Small Laser", "CASE II"]}))
    dice = {"critical": [4, 4, 5, 5, 4, 4, 3, 4], "slot": [1, 1, 1, 3]}
    scene.damage("LT", 1, dice, through_armor=True)
    assert (scene.sheet["structure"]["LT"], scene.sheet["armor"]["LTR"], scene.sheet["armor"]["LT"]) == (20, 0, 31)
    assert scene.sheet["slots_hit"]["LT"] == [1, 3]


def test_case_ii_in_a_limb_strips_at_most_half_its_armor():
    scene = Scene(refit(ATLAS, {"LA": ["AC/20 ammo", "CASE II"]})).critical("LA", 5)
    assert (scene.sheet["structure"]["LA"], scene.sheet["armor"]["LA"]) == (16, 17)


def test_a_gauss_rifle_explodes_once_and_its_ammunition_never():
    scene = Scene("Devastator DVS-2").critical("LA", 11)
    assert scene.mech.pilot.hits == 0
    assert scene.critical("LA", 4).sheet["structure"]["LT"] == 21 - (20 - 17)
    assert scene.critical("LA", 5).mech.pilot.hits == 2


def test_an_exploded_bin_can_be_fired_from_until_the_phase_ends():
    scene = Scene(ATLAS).mark(shots={"LT:11": 1}).critical("LT", 11)
    bin = scene.mount("SRM 6 ammo")
    assert (scene.mech.shots_left(bin), scene.sheet["structure"]["LT"]) == (1, 21 - 12)
    assert scene.end_phase().mech.shots_left(bin) == 0


def test_a_ppc_explodes_only_with_its_capacitor_charged():
    design = refit(ATLAS, {"LT": ["PPC"] * 3 + ["PPC Capacitor"]})
    assert Scene(design).critical("LT", 1).sheet["structure"]["LT"] == 21
    scene = Scene(design)
    scene.mech.change(scene.mount("PPC")).charged = True
    assert scene.critical("LT", 4).critical("LT", 1).sheet["structure"]["LT"] == 21 - 15


def test_a_jammed_rotary_cannon_explodes_for_one_shot():
    scene = Scene(refit(ATLAS, {"LT": ["Rotary AC/5"] * 6})).mark(jammed={"LT:1": True})
    assert scene.critical("LT", 2).sheet["structure"]["LT"] == 21 - 5


def test_all_ammunition_for_cannons_and_launchers_has_an_explosion_value():
    inert = ("gauss", "hag", "magshot", "plasma", "nail", "fluid", "sensor")
    ammunition = [found for found in ITEMS.values() if isinstance(found, Ammo) and not found.by_hand]
    missing = [found.key for found in ammunition if not found.explosion and not any(w in found.key for w in inert)]
    assert ammunition
    assert missing == []


def test_a_combustion_engine_may_explode_when_hit():
    scene = Scene(refit(ATLAS, engine="ice")).critical("CT", 1, {"engine": [4, 5]})
    assert (scene.mech.is_destroyed, scene.mech.heat_forecast().gained) == (False, 0)
    assert scene.critical("CT", 2, {"engine": [3, 4]}).mech.is_destroyed


def test_criticals_from_a_spent_leg_pass_through_a_torso_lost_earlier_and_explode_nothing_in_it():
    scene = Scene(ATLAS).mark(structure={"RT": 0}, armor={"RL": 0}).cripple(*(f"RL:{n}" for n in range(1, 7)))
    scene.damage("RL", 1, {"critical": [4, 4], "slot": [4, 5]})
    assert (scene.sheet["slots_hit"]["RT"], scene.sheet["slots_hit"]["CT"], scene.mech.pilot.hits) == ([], [11], 0)
