import pytest

from rules.classic.design import Mount
from rules.classic.movement import Movement
from rules.core.ruleset import Ruleset
from rules.registry import skirmish
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, PEGASUS, RIFLES, WARRIOR, Encounter, faces
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.pilots.support import able, clint, story
from tests.rules.weapons.firing_range import duel, fire, fitted, give, groups, plan, rolls, shot

LASER, LRM = "is-medium-laser", ("is-lrm-10", "is-lrm-10-ammo")
SHORT_MEDIUM_LONG = 3, 6, 9  # for a medium laser


def needs(table, ranges=SHORT_MEDIUM_LONG, choice=None, **situation):
    return [shot(table, choice, range=hexes, **situation).target_number for hexes in ranges]


def test_a_sniper_in_a_clint():
    table = able(skirmish("classic", clint(), fitted(), rules=Ruleset(quirks=True)), "sniper")
    assert needs(table) == [4, 4, 5]
    assert ("Sniper", -2) in shot(table, range=9).salvo.modifiers


@pytest.mark.parametrize(
    ("abilities", "numbers"),
    [
        (["sniper"], [4, 5, 6]),
        (["range_master Long"], [8, 6, 4]),
        (["range_master Medium"], [6, 4, 8]),
        (["sniper", "range_master Long"], [6, 5, 4]),
        (["weapon_specialist Medium Laser"], [2, 4, 6]),
        (["weapon_specialist PPC"], [4, 6, 8]),
        (["specialist Energy"], [3, 5, 7]),
        (["specialist Missile"], [5, 7, 9]),
    ],
)
def test_a_medium_laser_at_each_range(abilities, numbers):
    assert needs(able(duel(LASER), *abilities)) == numbers


def test_a_sniper_halves_whatever_the_range_adds():
    assert needs(able(duel(LASER, extreme_range=True), "sniper"), [12]) == [4 + 3]
    assert needs(able(duel(*LRM, cluster="big-red-die", flat_lrm_range=True), "sniper"), [7, 21]) == [5, 5]


@pytest.mark.parametrize(
    ("abilities", "situation", "number"),
    [
        (["jumping_jack"], {"gait": "jumped"}, 5),
        (["jumping_jack"], {"gait": "ran"}, 6),
        (["hopping_jack"], {"gait": "jumped"}, 6),
        (["hopping_jack", "jumping_jack"], {"gait": "jumped"}, 5),
        (["multi_tasker"], {"secondary": True}, 4),
        (["multi_tasker"], {"secondary": True, "arc": "left"}, 5),
        (["multi_tasker"], {}, 4),
        (["oblique_attacker"], {"indirect": True}, 4),
    ],
)
def test_an_lrm_at_short_range(abilities, situation, number):
    assert needs(able(duel(*LRM), *abilities), [7], **situation) == [number]


@pytest.mark.parametrize(
    ("abilities", "pellets"),
    [
        ([], 6),
        (["sandblaster LB 10-X AC"], 10),
        (["sandblaster LB 10-X AC", "cluster_hitter"], 10),
        (["cluster_master"], 8),
    ],
)
def test_a_cluster_roll_of_7_at_short_range(abilities, pellets):
    table = able(duel("is-lb-10-x-ac", "is-lb-10-x-ac-cluster-ammo"), *abilities)
    log = fire(table, dice={"cluster": [3, 4]}, range=3)
    assert len(groups(log)) == pellets
    assert len(rolls(log, "cluster")[0].modifiers) == min(1, len(abilities))


def test_a_blood_stalker_hunts_one_enemy_until_it_is_gone():
    table = able(skirmish("classic", fitted(LASER), fitted(), fitted()), "blood_stalker")
    assert any("no quarry" in text for text in plan(table).advice)
    give(table, "choose_quarry", unit=1, quarry=[2])
    assert needs(table, [3]) == [3]
    give(table, "choose_quarry", unit=1, quarry=[3])
    assert needs(table, [3]) == [6]
    give(table, "mark", unit=3, structure={"CT": 0})
    table.units[3].take_effect()
    assert needs(table, [3]) == [4]


def test_a_forward_observer_spots_and_fires_for_nothing():
    table = skirmish("classic", fitted(LASER), fitted(), fitted(*LRM))
    table.units[3].force = 1
    able(table, "forward_observer")
    situation = {"range": 7, "indirect": True, "spotter": 1, "spotter_attacks": True}
    log = give(table, "fire", unit=3, target=2, weapons=[{"mount": 0}], situation=situation)
    assert rolls(log, "to_hit")[0].target == 4 + 1
    assert needs(table, [3]) == [4]


def test_an_oblique_artilleryman_reaches_a_tenth_farther():
    table = duel("is-arrow-iv", "is-arrow-iv-ammo")
    assert shot(table, range=149).problem == "out of range"
    able(table, "oblique_artillery")
    assert [shot(table, range=hexes).problem for hexes in (149, 150)] == ["", "out of range"]


def test_a_marksman_aims_only_when_standing_still():
    table = able(duel(LASER), "marksman")
    assert needs(table, [3], aim="LL") == [4 + 3]
    assert [shot(table, aim=place, gait=gait).aim for place, gait in (("LL", "walked"), ("HD", None))] == ["", ""]
    assert needs(able(duel(LASER, "is-targeting-computer"), "marksman"), [3], aim="LL") == [4 + 3 - 2]
    log = fire(table, aim="LL", dice={"location": [3, 4]})
    assert table.units[2].locations["LL"].armor == 41 - 5
    assert not rolls(log, "critical")
    assert "Marksman aims only one weapon in a turn." in plan(able(duel(LASER, LASER), "marksman"), aim="LL").advice


def test_a_sharpshooters_aimed_hit_checks_through_armour():
    log = fire(able(duel(LASER), "sharpshooter"), aim="LL", dice={"location": [3, 4], "critical": [1, 1]})
    assert [roll.purpose for roll in rolls(log, "critical")] == ["critical check, left leg"]


@pytest.mark.parametrize(("location_dice", "place", "armor"), [([3, 4], "LL", 41), ([1, 2, 5, 5], "LA", 34)])
def test_a_cluster_hitter_aims_a_whole_salvo_at_one_location(location_dice, place, armor):
    table = able(duel(*LRM), "cluster_hitter")
    fire(table, aim="LL", range=7, dice={"cluster": [4, 4], "location": location_dice})
    assert table.units[2].locations[place].armor == armor - 6


@pytest.mark.parametrize(("choice", "criticals"), [("Mek", 1), ("Vee", 0)])
def test_a_human_tro_adds_1_against_one_type(choice, criticals):
    table = able(duel(LASER), f"human_tro {choice}")
    fire(table, dice={"location": [1, 1], "critical": [3, 4]})
    assert len(table.units[2].locations["CT"].slots) == criticals


def test_a_shaky_stick_is_harder_to_hit_from_the_ground():
    scene = Encounter(fitted(Mount(LASER, "RT")), WARRIOR)
    scene.foe.elevation = 3
    usual = scene.shot().target_number
    assert able(scene, "shaky_stick", unit=2).shot().target_number == usual + 1


@pytest.mark.parametrize(
    ("vehicle", "gait", "is_eased"),
    [(PEGASUS, "walked", True), (PEGASUS, "stationary", False), (MANTICORE, "walked", False)],
)
def test_an_evasive_driver_spares_a_fast_vehicle_that_moved(vehicle, gait, is_eased):
    scene = able(Encounter(fitted(LASER), vehicle), "evasive_maneuver", unit=2)
    scene.foe.movement = Movement(gait)
    [roll] = scene.fire(dice={"location": faces(3)}).rolls("motive")
    assert (("Evasive Maneuver", -2) in roll.modifiers) is is_eased


def test_a_hot_dog_needs_1_less_against_heat_and_the_forecast_says_so():
    scene = able(Scene(ATLAS, phase="Heat"), "hot_dog").mark(heat=39)  # 20 sinks leave 19
    effects = scene.mech.heat_forecast().effects
    assert (effects.shutdown, effects.explosion) == (5, 3)
    assert scene.end_phase().targets("heat") == [5, 3]
    assert scene.rolls("heat")[0].modifiers == (("heat", 6), ("Hot Dog", -1))


def test_some_like_it_hot():
    table = able(duel(LASER), "some_like_it_hot")
    assert needs(table, [3]) == [4]
    give(table, "mark", unit=1, heat=13)
    assert needs(table, [3]) == [4 + 2 - 1]


def test_pain_resistance_halves_an_ammunition_explosion_and_eases_the_roll():
    scene = able(Scene(ATLAS), "pain_resistance").mark(shots={"LT:11": 1}).critical("LT", 11)
    assert scene.mech.pilot.hits == 1
    assert "stay conscious on 2+" in scene.mech.rolls_due()
    assert scene.end_phase().targets("consciousness") == [2]


def test_a_speed_demon_runs_1_farther_in_a_turn_that_it_does_not_attack():
    scene = able(Scene(ATLAS), "speed_demon").give("declare_ability", ability="speed_demon")
    assert (scene.mech.speed.walk, scene.mech.speed.run) == (3, 6)
    scene.give("fire", rest=3, target=2, weapons=[{"name": "AC/20"}])
    assert "Speed Demon is for a turn with no attacks." in story(scene.table)
    assert scene.end_turn().mech.speed.run == 5


def test_a_hopper_may_stay_up_on_one_leg_and_hop():
    scene = able(Scene(ATLAS), "hopper").damage("LL", 62)
    assert not scene.end_phase().mech.prone
    assert (scene.mech.speed.walk, scene.mech.speed.run) == (1, 2)
    scene = able(Scene(ATLAS), "hopper").damage("LL", 62).end_phase({"piloting": [1, 1, 1, 1]}, rest=4)
    standing, injury = scene.targets("piloting")
    assert injury == standing - 2


def aim_a_laser(scene):
    return scene.give("fire", target=2, weapons=[{"name": "Medium Laser"}], situation={"aim": "LL"})


def test_a_marksman_aims_one_weapon_or_strikes_in_a_turn():
    warning = "Marksman aims only in a turn with no physical attack."
    scene = aim_a_laser(able(Scene(ATLAS), "marksman"))
    assert "aims only" not in scene.story
    assert "Marksman aims only one weapon in a turn." in aim_a_laser(scene).story
    assert warning in scene.give("physical", rest=3, target=2, kind="kick").story
    assert warning not in scene.end_turn().give("physical", rest=3, target=2, kind="kick").story
    assert warning in aim_a_laser(scene).story


def test_a_speed_demon_is_warned_of_a_physical_attack():
    scene = able(Scene(ATLAS), "speed_demon").give("declare_ability", ability="speed_demon")
    assert "Speed Demon is for a turn with no attacks." in scene.give("physical", rest=3, target=2, kind="kick").story


def test_a_golden_goose_in_the_air_is_asked_whether_it_makes_a_strike():
    scene = Encounter(WARRIOR, ATLAS)
    scene.table.units[1].elevation = 3
    usual = shot(scene.table, range=6).target_number
    able(scene, "golden_goose")
    assert shot(scene.table, range=6).influenced.questions == (("golden_goose", "Golden Goose: this is a strike"),)
    assert shot(scene.table, range=6, told=("golden_goose",)).target_number == usual - 1


@pytest.mark.parametrize("ability", ["speed_demon", "edge_speed_demon"])
@pytest.mark.parametrize("troopers", [ELEMENTALS, RIFLES])
def test_a_speed_demons_infantry_gain_a_ground_mp(troopers, ability):
    scene = able(Encounter(troopers, ATLAS), ability, tokens=1)
    assert scene.table.units[1].speed.walk == 1
    give(scene.table, "declare_ability", unit=1, ability=ability)
    assert scene.table.units[1].speed.walk == 2


def test_a_small_pilot_fits_a_cramped_cockpit():
    scene = Scene("Locust LCT-1V", rules={"quirks": True})
    assert scene.give("piloting_roll", rest=6).targets("piloting") == [6]
    assert able(scene, "small_pilot").give("piloting_roll", rest=6).targets("piloting") == [5]
