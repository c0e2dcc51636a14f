"""Design quirks in play. Gunnery is 4 and Piloting 5."""

from fractions import Fraction
from functools import cache
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from rules.classic.design import Mount, Quirk
from rules.classic.odds.volley import planned_odds
from rules.core.errors import Refused
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.starter import starter
from tests.rules.mech.support import ATLAS, GRIFFIN, Scene
from tests.rules.weapons.firing_range import duel, fire, fitted, give, groups, plan, rolls, shot, told

ON = {"quirks": True}
LOCUST = "Locust LCT-1V"
LRM = "is-lrm-10", "is-lrm-10-ammo"
LASER = "is-medium-laser"


def having(name, *keys):
    """A starter unit with just these quirks."""
    return replace(starter(name), quirks=tuple(Quirk(key) if isinstance(key, str) else key for key in keys))


def scene_with(*keys, design=GRIFFIN, foe=None, **battle):
    return Scene(having(design, *keys), foe or having(ATLAS), ON, **battle)


def range_with(key, *mounts, of_weapon=False, target=None, **rules):
    table = duel(*mounts or [LASER], target=target or fitted(quirks=()), **ON | rules)
    table.units[1].set_quirks([Quirk(key, mount=0 if of_weapon else None)])
    return table


@cache
def read_published(folder, name):
    with ZipFile(folder / "mechs-2026.zip") as archive:
        path = next(path for path in archive.namelist() if path.endswith(f"/{name}.mtf"))
        return read_mtf(archive.read(path).decode())


@pytest.fixture
def published(public_data):
    return lambda name, **battle: Scene(read_published(public_data, name), having(ATLAS), ON, **battle)


def shoot(scene, name, dice, **fields):
    return scene.give("fire", dice, 3, target=2, weapons=[{"name": name}], **fields)


# With the published files


def test_an_enforcers_autocannon_runs_cool_and_may_jam(published):
    scene = published("Enforcer ENF-4R")
    gun = scene.mount("AC/10")
    assert [quirk.mount for quirk in scene.mech.quirks if quirk.mount is not None] == [gun] * 3
    shoot(scene, "AC/10", {"to_hit": [1, 1], "quirk": [4, 5]})
    assert (scene.mech.heat_built, scene.mech.state_of(gun).jammed) == (2, False)
    assert "Improved Cooling Jacket: −1 heat" in scene.story
    shoot(scene, "AC/10", {"to_hit": [1, 1], "quirk": [5, 5]})
    assert scene.mech.state_of(gun).jammed
    assert scene.give("physical", target=2, kind="punch", limb="RA").targets("to_hit") == [5]


@pytest.mark.parametrize(("told", "armor", "cowl_lost"), [([], 5, 3), (["cowl"], 2, 0)])
def test_a_cyclops_has_a_weak_head_behind_a_cowl(published, told, armor, cowl_lost):
    scene = published("Cyclops CP-10-Z")
    assert scene.sheet["armor"]["HD"] == 7
    scene.damage("HD", 5, told=told)
    assert (scene.sheet["armor"]["HD"], scene.mech.quirk_state.cowl_lost) == (armor, cowl_lost)


def test_a_stalkers_combat_computer_saves_four_heat(published):
    scene = published("Stalker STK-3F").mark(heat_built=26).end_turn()
    assert scene.mech.heat == 2
    assert "Combat Computer: −4 heat" in scene.story


@pytest.mark.parametrize(("heat", "hits"), [(10, 1), (9, 0)])
def test_an_assassins_poor_life_support_counts_heat_five_higher(published, heat, hits):
    scene = published("Assassin ASN-21").cripple("HD:1").mark(heat_built=10 + heat).end_turn()
    assert (scene.mech.heat, scene.mech.pilot.hits) == (heat, hits)


def test_a_clint_aims_better_at_medium_and_long_range(published):
    scene = published("Clint CLNT-2-3T")
    needs = [shoot(scene, "AC/5", {}, situation={"range": hexes}).targets("to_hit") for hexes in (6, 12, 18)]
    assert needs == [[4], [5], [7]]


# Weapon fire


@pytest.mark.parametrize(
    ("weapon", "to_hit", "damage"),
    [(["is-ppc"], [4, 5], 5), ([LASER], [4, 5], 2), (LRM, [4, 5], 4), (["is-ppc"], [5, 5], 10), (LRM, [5, 5], 6)],
)
def test_a_narrow_hit_glances_off_a_locust(weapon, to_hit, damage):
    table = duel(*weapon, target=starter(LOCUST), **ON)
    cluster = {"cluster": [4, 4]} if weapon is LRM else {}
    assert sum(groups(fire(table, to_hit=to_hit, dice=cluster, other=4))) == damage


def test_the_odds_and_the_log_know_of_a_low_profile():
    table = duel("is-ppc", target=starter(LOCUST), **ON)
    assert planned_odds(table.rules, shot(table, other=4)).mean_damage == Fraction(9 * 5 + 6 * 10, 36)
    [roll] = rolls(fire(table, to_hit=[4, 4], other=4), "to_hit")
    assert (roll.effect, roll.verdict) == ("glances off (Narrow/Low Profile)", False)


@pytest.mark.parametrize(("told", "left"), [([], 0), (["low_profile"], 5)])
def test_a_hit_from_a_paper_sheet_glances_if_the_player_says_so(told, left):
    scene = Scene(LOCUST, rules=ON)
    scene.give("take_fire", {"location": [3, 4]}, weapons=[{"name": "PPC"}], situation={"told": told})
    assert scene.sheet["armor"]["CT"] == left


def test_without_the_rule_quirks_are_shown_and_do_nothing():
    table = duel("is-ppc", target=starter(LOCUST))
    assert sum(groups(fire(table, to_hit=[4, 5], other=4))) == 10
    assert ("Quirks, not in play", "Narrow/Low Profile") in [(e.kind, e.name) for e in table.units[2].influences]


@pytest.mark.parametrize(
    ("key", "of_weapon", "situation", "needs"),
    [
        ("imp_target_short", False, {"range": 3}, 3),
        ("imp_target_short", False, {"range": 4}, 6),
        ("poor_target_long", False, {"range": 7}, 9),
        ("sensor_ghosts", False, {}, 5),
        ("anti_air", False, {}, 4),
        ("multi_trac", False, {"secondary": True}, 4),
        ("multi_trac", False, {"secondary": True, "arc": "right"}, 4),
        ("multi_trac", False, {"secondary": True, "arc": "rear"}, 6),
        ("variable_range_targeting", False, {"range": 7}, 7),
        ("variable_range_targeting", False, {"range": 1}, 5),
        ("variable_range_short", False, {"range": 1}, 3),
        ("accurate", True, {}, 3),
        ("inaccurate", True, {}, 5),
        ("stable_weapon", True, {"gait": "ran"}, 5),
        ("stable_weapon", True, {"gait": "jumped"}, 7),
    ],
)
def test_a_quirk_adds_to_the_number_to_hit(key, of_weapon, situation, needs):
    assert shot(range_with(key, of_weapon=of_weapon), **situation).target_number == needs


def test_a_weapons_quirk_is_for_that_weapon_alone():
    table = range_with("accurate", LASER, LASER, of_weapon=True)
    assert [offer.shot.target_number for offer in plan(table).offers] == [3, 4]


def test_a_rifleman_aims_better_at_a_vtol_in_the_air_and_asks_about_one_on_paper():
    scene = Scene("Rifleman RFL-3N", "Warrior Attack Helicopter H-7", ON)
    scene.foe.elevation = 3
    assert ("Anti-Aircraft Targeting", -2) in shoot(scene, "AC/5", {}).rolls("to_hit")[0].modifiers
    for answers, needs in ([], 4), (["anti_air"], 2):
        scene = Scene("Rifleman RFL-3N", rules=ON)
        scene.give("fire", weapons=[{"name": "Large Laser"}], situation={"told": answers})
        assert scene.targets("to_hit") == [needs]


def test_an_oversized_unit_gains_nothing_from_cover():
    table = duel(LASER, target=fitted(quirks=(Quirk("oversized"),)), **ON)
    assert [shot(table, cover=cover).target_number for cover in (False, True)] == [4, 4]


@pytest.mark.parametrize(
    ("key", "weapon", "heat"),
    [
        ("imp_cooling", LASER, 2),
        ("imp_cooling", "is-small-laser", 1),
        ("poor_cooling", LASER, 4),
        ("no_cooling", LASER, 5),
    ],
)
def test_a_cooling_jacket_changes_the_heat_of_a_shot(key, weapon, heat):
    assert shot(range_with(key, weapon, of_weapon=True)).heat == heat


def test_a_feed_that_rolls_twelve_sets_off_a_shot_in_the_weapon():
    gun = Scene("Hunchback HBK-4G").mount("AC/20")
    scene = scene_with(Quirk("ammo_feed_problems", mount=gun), design="Hunchback HBK-4G")
    shoot(scene, "AC/20", {"to_hit": [1, 1], "quirk": [6, 6]})
    assert scene.mech.damage_to(gun)
    assert "for 20 damage" in scene.story


def test_a_static_feed_keeps_to_its_first_ammunition_for_the_battle():
    table = range_with("static_feed", "is-srm-6", "is-srm-6-ammo", "is-srm-6-inferno-ammo", of_weapon=True)
    fire(table, {"mount": 0, "ammo": "inferno"}, to_hit=[1, 2])
    with pytest.raises(Refused, match="Static Ammo Feed"):
        fire(table, {"mount": 0, "ammo": "is-srm-6-ammo"})
    table.units[1].stand_down()
    assert len(plan(table).offers[0].loads) == 2


def test_arms_and_mounts_that_turn_can_fire_behind():
    assert not shot(range_with("hyper_actuator", Mount(LASER, "RA")), arc="rear").problem
    assert shot(range_with("stable", Mount(LASER, "RA")), arc="rear").problem
    assert not shot(range_with("direct_torso_mount", of_weapon=True), arc="rear").problem


def test_what_is_left_to_the_players_is_told_as_it_bears():
    table = range_with("em_interference", LASER, LASER, of_weapon=True)
    reminder = "EM Interference: Its electronics are out for a turn after this."
    assert (reminder in told(fire(table, 0)), reminder in told(fire(table, 1))) == (True, False)
    assert "Sticky trigger: Tabletop does not know" in plan(range_with("sticky_trigger", of_weapon=True)).advice[0]


# Physical attacks and piloting


def test_a_locust_struggles_to_stand_and_cannot_punch():
    scene = Scene(LOCUST, rules=ON).mark(prone=True)
    assert scene.give("stand_up", rest=6).targets("piloting") == [8]
    with pytest.raises(Refused, match="No/Minimal Arms"):
        scene.give("physical", target=2, kind="punch")


def test_an_archer_punches_well_and_is_stable():
    scene = Scene("Archer ARC-2R", having(GRIFFIN), ON, phase="Physical Attack")
    assert scene.give("physical", target=2, kind="punch").targets("to_hit") == [4, 4]
    assert scene.give("physical", rest=3, unit=2, target=1, kind="kick").end_phase().targets("piloting") == [4]
    assert scene.damage("CT", 20).end_phase().targets("piloting") == [6]


def test_a_battle_fist_needs_its_hand():
    scene = scene_with("battle_fists_la").cripple("LA:4")
    assert scene.give("physical", target=2, kind="punch", limb="LA").targets("to_hit") == [6]


def test_a_command_mech_and_a_battle_computer_do_not_stack():
    scene = Scene("Archer ARC-2R", rules=ON, phase="Initiative")
    scene.table.units[3] = scene.table.game.new_unit(having(ATLAS, "battle_computer"), 3, force=1, battle=1)
    assert scene.end_phase({"initiative": [6, 6, 1, 1]}).rolls("initiative")[0].modifiers == (("Battle Computer", 2),)


def test_an_unconscious_commander_gives_no_initiative():
    scene = scene_with("command_mech", phase="Initiative").mark(unconscious=True)
    assert scene.end_phase({"initiative": [6, 6, 1, 1]}).rolls("initiative")[0].modifiers == ()


@pytest.mark.parametrize(
    ("key", "cause", "piloting", "needs"),
    [
        ("easy_pilot", "terrain", 5, 4),
        ("easy_pilot", "damage", 4, 3),
        ("easy_pilot", "damage", 3, 3),
        ("easy_pilot", "", 5, 5),
        ("unbalanced", "terrain", 5, 6),
        ("unbalanced", "damage", 5, 5),
        ("hard_pilot", "", 5, 6),
    ],
)
def test_a_quirk_adds_to_a_piloting_roll(key, cause, piloting, needs):
    scene = scene_with(key)
    scene.mech.pilot.piloting = piloting
    assert scene.give("piloting_roll", rest=6, cause=cause).targets("piloting") == [needs]


def test_rubble_and_a_leg_hit_say_their_own_cause():
    assert scene_with("unbalanced").give("move", rest=6, mode="walked", hexes=1, rubble=True).targets("piloting") == [6]
    assert scene_with("easy_pilot").critical("LL", 4).end_phase().targets("piloting") == [5 + 1 - 1]


def test_a_vehicle_that_is_hard_to_drive():
    scene = scene_with("hard_pilot", design="Manticore Heavy Tank")
    assert scene.give("driving_roll").targets("piloting") == [6]


def test_weak_legs_are_checked_when_kicked_and_after_a_death_from_above():
    scene = scene_with("weak_legs")
    assert len(scene.give("physical", rest=3, unit=2, target=1, kind="kick").rolls("critical")) == 2  # 20 gets inside
    scene = scene_with("weak_legs").give("move", mode="jumped", hexes=1)
    scene.give("physical", {"to_hit": [6, 6]}, 3, target=2, kind="dfa")
    assert [roll.purpose for roll in scene.rolls("critical")] == [f"critical check, {s} leg" for s in ("right", "left")]


def test_reinforced_legs_halve_the_landing():
    scene = scene_with("reinforced_legs").give("move", mode="jumped", hexes=1)
    scene.give("physical", {"to_hit": [6, 6]}, 3, target=2, kind="dfa")
    assert scene.mech.damage_this_phase == 5


def test_a_nimble_jump_lasts_one_turn():
    scene = scene_with("nimble_jumper")
    with pytest.raises(Refused):
        scene.give("move", mode="walked", hexes=1).give("switch_quirk", quirk="nimble_jumper")
    scene.give("move", mode="jumped", hexes=3).give("switch_quirk", quirk="nimble_jumper")
    assert scene.mech.heat_forecast().gained == 4
    assert scene.give("physical", unit=2, target=1, kind="kick").targets("to_hit") == [5 - 2 + 1 + 2]
    assert shoot(scene, "PPC", {}).targets("to_hit") == [4 + 4]
    assert scene.end_turn().give("move", mode="jumped", hexes=3).mech.heat_forecast().gained == 3


# Damage and heat


@pytest.mark.parametrize("design", [GRIFFIN, "Manticore Heavy Tank"])
def test_poor_workmanship_adds_to_a_prototypes_critical_checks(design):
    scene = scene_with("prototype", "poor_work", design=design)
    scene.damage(scene.mech.design.locations[1], 1, {"critical": [1, 1]}, through_armor=True)
    assert scene.rolls("critical")[0].modifiers == (("Prototype", 2), ("Poor Workmanship", 1))


def test_a_check_of_six_against_a_prototype_is_a_critical_hit():
    assert scene_with("prototype").damage("CT", 1, {"critical": [3, 3]}, through_armor=True).sheet["slots_hit"]["CT"]


@pytest.mark.parametrize(("design", "weapon"), [(GRIFFIN, "PPC"), ("Manticore Heavy Tank", "PPC")])
def test_an_exposed_linkage_breaks_on_ten(design, weapon):
    gun = Scene(design).mount(weapon)
    scene = scene_with(Quirk("exposed_linkage", mount=gun), design=design)
    place = scene.mech.design.mounts[gun].location
    assert not scene.damage(place, 1, {"quirk": [4, 5]}).mech.damage_to(gun)
    assert scene.damage(place, 1, {"quirk": [5, 5]}).mech.damage_to(gun)


def test_a_cowl_spares_the_armour_but_not_the_pilot():
    scene = scene_with("cowl").damage("HD", 2, side="left", told=["cowl"])
    assert (scene.sheet["armor"]["HD"], scene.sheet["pilot_hits"]) == (9, 1)


def test_a_weak_head_follows_the_rule_and_keeps_its_damage():
    scene = Scene(having(GRIFFIN, "weak_head_2")).damage("HD", 3)
    for is_played, left, full in (True, 4, 7), (False, 6, 9):
        give(scene.table, "set_rules", rules={"quirks": is_played})
        assert (scene.sheet["armor"]["HD"], scene.mech.fresh_location("HD").armor) == (left, full)


def test_flawed_cooling_fails_once_and_for_the_battle():
    scene = scene_with("flawed_cooling").damage("CT", 20)
    scene.end_phase({"quirk": [5, 5]})
    assert scene.mech.heat_forecast().sources == (("Flawed Cooling System", 5),)
    assert not scene.damage("RT", 20).end_phase().rolls("quirk")


def test_a_combat_computer_does_not_cool():
    assert scene_with("combat_computer").mark(heat=20, heat_built=3).mech.heat_forecast().level == 20 - 12


def test_a_ramshackle_unit_rolls_its_trouble_once():
    scene = scene_with("ramshackle").end_phase({"quirk": [3]})
    assert scene.give("piloting_roll", rest=6).targets("piloting") == [6]
    assert not scene.end_turn().rolls("quirk")


def test_ejecting_may_be_impossible_or_hard():
    with pytest.raises(Refused, match="No Ejection System"):
        scene_with("no_eject").give("eject")
    assert scene_with("difficult_eject").give("eject", {"piloting": [2, 2]}).mech.pilot.hits == 1


def test_the_gm_adds_and_removes_a_quirk():
    scene = Scene(LOCUST, rules=ON).give("set_quirk", quirk="cramped_cockpit", has=False)
    assert scene.give("piloting_roll", rest=6).targets("piloting") == [5]
    assert scene.give("set_quirk", quirk="weak_head_1").sheet["armor"]["HD"] == 7
    for fields in (
        {"quirk": "weak_head_1"},
        {"quirk": "accurate"},
        {"quirk": "wings"},
        {"quirk": "stable", "has": False},
    ):
        with pytest.raises(Refused):
            scene.give("set_quirk", **fields)


@pytest.mark.parametrize(
    ("mode", "hexes", "may_run"), [("stationary", 0, False), ("walked", 4, False), ("walked", 5, True)]
)
def test_poor_performance_runs_only_after_a_turn_of_full_walking_mp(mode, hexes, may_run):
    scene = scene_with("poor_performance", phase="Movement").give("move", mode=mode, hexes=hexes).end_turn()
    assert ("not up to speed" not in scene.give("move", mode="ran", hexes=7).story) is may_run


def test_poor_performance_takes_the_players_word_for_mp_spent_on_turns_and_starts_each_battle_slow():
    scene = scene_with("poor_performance", phase="Movement").give("switch_quirk", quirk="poor_performance")
    assert "not up to speed" not in scene.give("move", mode="ran", hexes=3).story
    assert "not up to speed" not in scene.end_turn().give("move", mode="ran", hexes=7).story
    scene.mech.stand_down()
    assert not scene.mech.quirk_state.flipped
