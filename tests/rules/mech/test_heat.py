import pytest

from rules.classic.heat import HeatEffects
from rules.core.errors import Refused
from tests.rules.mech.support import ATLAS, GRIFFIN, Scene, refit


def ending_on(level, design=ATLAS):
    """A 'Mech in its Heat Phase, whose sinks will leave it at this level."""
    scene = Scene(design, phase="Heat")
    scene.mech.add_heat(level + scene.mech.design.cooling)
    return scene


@pytest.mark.parametrize(
    ("level", "effects"),
    [(4, (0, 0, 0, 0)), (8, (-1, 1, 0, 0)), (14, (-2, 2, 4, 0)), (23, (-4, 3, 8, 6)), (45, (-5, 4, 13, 8))],
)
def test_the_heat_scale(level, effects):
    assert HeatEffects.at(level) == HeatEffects(*effects)


@pytest.mark.parametrize(
    ("design", "mode", "hexes", "heat"),
    [
        (GRIFFIN, "stationary", 0, 0),
        (GRIFFIN, "walked", 4, 1),
        (GRIFFIN, "ran", 8, 2),
        (GRIFFIN, "jumped", 1, 3),
        (GRIFFIN, "jumped", 5, 5),
        (refit(GRIFFIN, {"LT": ["Improved Jump Jet"] * 2}, jump=7), "jumped", 7, 4),
        (refit(GRIFFIN, engine="xxl"), "stationary", 0, 2),
        (refit(GRIFFIN, engine="xxl"), "ran", 8, 6),
        (refit(GRIFFIN, engine="xxl"), "jumped", 4, 8),
    ],
)
def test_movement_heat(design, mode, hexes, heat):
    assert Scene(design).give("move", mode=mode, hexes=hexes).mech.heat_forecast().gained == heat


def test_the_forecast_is_where_the_turn_ends():
    scene = Scene(GRIFFIN).mark(heat=2).give("move", mode="jumped", hexes=5).critical("CT", 1).critical("CT", 11)
    forecast = scene.mech.heat_forecast(extra=14)
    assert forecast.level == 2 + 5 + 5 + 14 - 11
    assert forecast.effects.phrases == ["shutdown, avoided on 4+", "+2 to hit", "−3 MP"]
    scene.mech.add_heat(14)
    assert scene.mech.heat == 2
    assert scene.end_turn().mech.heat == 15
    assert scene.end_turn().mech.heat == 15 + 5 - 11


def test_heat_from_outside_stops_at_fifteen_a_turn():
    scene = Scene(GRIFFIN)
    scene.mech.take_infernos(scene.table, 12)
    assert scene.end_turn().mech.heat == 15 - 12


@pytest.mark.parametrize(("marks", "shed"), [({"depth": 1}, 24), ({"depth": 2}, 26), ({"depth": 1, "prone": True}, 26)])
def test_sinks_under_water_shed_double_up_to_six(marks, shed):
    assert Scene(ATLAS).mark(**marks).mech.heat_forecast().shed == shed


def test_a_double_sink_loses_two_however_many_of_its_slots_are_hit():
    assert Scene("Timber Wolf Prime").cripple("RA:4", "RA:5").mech.heat_forecast().shed == 32


def test_shutdown_is_rolled_before_ammunition_and_forces_a_piloting_roll():
    scene = ending_on(19).end_phase({"heat": [2, 3, 2, 2]})
    assert (scene.targets("heat"), scene.targets("piloting")) == ([6, 4], [8])
    assert (scene.mech.conditions(), scene.mech.is_immobile, scene.mech.speed.walk) == (["shut down"], True, 0)


def test_the_log_says_when_a_shutdown_was_avoided():
    assert "Atlas AS7-D avoids shutdown" in ending_on(14).end_phase().story


def test_at_thirty_it_shuts_down_without_a_roll():
    scene = ending_on(30, refit(ATLAS, {})).end_phase()
    assert (scene.rolls("heat"), scene.mech.shut_down) == ([], True)


@pytest.mark.parametrize(("level", "targets", "running"), [(13, [], True), (18, [6], True), (30, [], False)])
def test_restarting(level, targets, running):
    scene = ending_on(level, refit(ATLAS, {})).mark(shut_down=True).end_phase()
    assert (scene.targets("heat"), not scene.mech.shut_down) == (targets, running)


def test_a_mech_that_is_shut_down_makes_no_engine_heat_and_cannot_keep_its_feet():
    scene = Scene(ATLAS).cripple("CT:1").mark(shut_down=True)
    assert scene.mech.heat_forecast().gained == 0
    assert scene.damage("CT", 20).mech.rolls_due() == ["a fall (20 or more damage)"]


def test_shut_down_on_purpose_it_stays_down():
    scene = Scene(ATLAS).give("power", on=False).end_turn()
    assert scene.mech.shut_down
    assert not scene.give("power", on=True).mech.shut_down


def test_heat_sets_off_the_bin_with_the_hardest_shot_and_then_the_fullest():
    scene = (
        ending_on(19)
        .mark(shots={"RT:11": 0, "RT:12": 0, "LT:9": 0, "LT:10": 1})
        .end_phase({"heat": [6, 6, 1, 2], "critical": [1, 1]})
    )
    assert (scene.sheet["slots_hit"]["LT"], scene.sheet["structure"]["LT"]) == ([10], 1)


def test_with_no_live_ammunition_there_is_no_roll_for_it():
    assert ending_on(19, "Devastator DVS-2").end_phase().targets("heat") == [6]


def test_infernos_have_a_roll_of_their_own():
    scene = ending_on(10)
    scene.give("load_ammo", bin=scene.mount("SRM 6 ammo"), ammo="inferno")
    assert scene.end_phase().targets("heat") == [4]


@pytest.mark.parametrize(("level", "hits"), [(14, 0), (15, 1), (25, 1), (26, 2)])
def test_damaged_life_support_wounds_a_hot_pilot(level, hits):
    assert ending_on(level).cripple("HD:1").end_phase().mech.pilot.hits == hits


def test_damaged_life_support_wounds_a_pilot_under_water():
    assert Scene(ATLAS).cripple("HD:6").mark(depth=2).end_turn().mech.pilot.hits == 1


def test_a_coolant_pod_works_once_and_is_then_harmless():
    scene = Scene(refit(GRIFFIN, {"LT": ["Coolant Pod"]})).give("use_coolant_pod")
    assert scene.mech.heat_forecast().shed == 24
    assert scene.end_turn().mech.heat_forecast().shed == 12
    with pytest.raises(Refused, match="no coolant left"):
        scene.give("use_coolant_pod")
    assert scene.critical("LT", 1).mech.pilot.hits == 0


def test_once_the_heat_phase_is_over_nothing_more_is_forecast():
    scene = ending_on(4).give("move", mode="ran", hexes=2).end_phase()
    assert scene.mech.heat_forecast().level == scene.mech.heat == 6
    assert scene.end_phase().mech.heat_forecast().level == 0


def test_nova_cews_makes_two_heat():
    assert Scene(refit(ATLAS, {"LT": ["Nova CEWS"]})).mech.heat_forecast().gained == 2


def test_laser_heat_sinks_ease_the_ammunition_roll_and_gain_nothing_from_water():
    design = refit(ATLAS, laser_sinks=True)
    assert ending_on(19, design).end_phase().targets("heat") == [6, 3]
    assert Scene(design).mark(depth=2).mech.heat_forecast().shed == 20


RADICAL = refit(GRIFFIN, {"LT": ["Radical Heat Sink System"] * 3})


def test_a_radical_heat_sink_doubles_single_sinks_on_a_roll_that_rises_each_turn():
    scene = Scene(RADICAL)
    assert scene.give("use_radical_sink").mech.heat_forecast().shed == 24
    needed = [scene.give("use_radical_sink").end_turn().targets("heat") for _ in range(5)]
    assert needed == [[3], [5], [7], [10], [11]]
    assert scene.end_turn().mech.heat_forecast().shed == 12
    assert scene.give("use_radical_sink").end_turn().targets("heat") == [10]


def test_a_radical_heat_sink_that_fails_is_wrecked_and_leaks_heat():
    scene = Scene(RADICAL).give("use_radical_sink").end_turn({"heat": [1, 1]})
    assert (scene.sheet["slots_hit"]["LT"], scene.mech.heat_forecast().gained) == ([1], 1)
    with pytest.raises(Refused, match="no working radical heat sink"):
        scene.give("use_radical_sink")
