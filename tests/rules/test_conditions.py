"""A Marauder (PPC, AC/5) and a Catapult (LRM) fire with gunnery 4 at a range that adds nothing of its own."""

import pytest

from rules.classic.mech.piloting import fall_damage, piloting_modifiers
from rules.core.errors import Refused, Unreadable
from rules.core.log import Roll, total_of
from rules.core.planet.state import temperature_steps
from rules.core.ruleset import Ruleset
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter

FOUL = {"light": "moonless", "weather": "heavy-rain", "wind": "strong-gale"}
CORE = Ruleset(classic="core-2026")


def give(table, order, **fields):
    table.dice.log.clear()
    read_order({"order": order, **fields}, table.game.key).carry_out(table)
    return [entry for entry in table.dice.log if isinstance(entry, Roll)]


def field(name="Marauder MAD-3R", game="classic", rules=None, **conditions):
    table = skirmish(game, starter(name, game), starter("Atlas AS7-D", game), rules=rules or Ruleset())
    give(table, "set_conditions", conditions=conditions)
    return table


def shot(table, weapon, hexes, **situation):
    weapons = [{"name": weapon}]
    return give(table, "fire", unit=1, target=2, weapons=weapons, situation={"range": hexes, **situation})[0]


@pytest.mark.parametrize(
    ("name", "weapon", "hexes", "added"),
    [("Catapult CPLT-C1", "LRM 15", 7, 6), ("Marauder MAD-3R", "AC/5", 5, 5), ("Marauder MAD-3R", "PPC", 5, 4)],
)
def test_night_rain_and_wind_add_up_and_a_light_or_a_hot_target_takes_some_off(name, weapon, hexes, added):
    assert shot(field(name, **FOUL), weapon, hexes).target == 4 + added
    assert shot(field(name, **FOUL), weapon, hexes, told=["lit-by-searchlight", "lit-by-fire"]).target == 4 + added - 3
    table = field(name, **FOUL)
    table.units[2].heat = 15
    assert shot(table, weapon, hexes).target == 4 + added - 1


def test_each_is_named_in_the_working():
    table = field(**FOUL)
    assert total_of(piloting_modifiers(table.units[1])) == 5 + 2
    assert shot(table, "AC/5", 5).modifiers[-3:] == (("Moonless night", 3), ("Heavy rain", 1), ("Strong gale", 1))


def test_sixty_five_degrees_at_one_and_a_half_gravities():
    table = field("Griffin GRF-1N", temperature=65, gravity=1.5)
    griffin = table.units[1]
    assert ("Extreme heat", 2) in griffin.heat_forecast().sources
    assert (griffin.speed.walk, griffin.speed.run, griffin.speed.jump) == (3, 5, 3)
    assert total_of(piloting_modifiers(griffin)) == 5 + 1
    assert fall_damage(griffin) == 9
    assert shot(table, "LRM 10", 7).target == 4 + 2


def test_half_a_movement_point_is_rounded_down():
    assert field("Griffin GRF-1N", gravity=2).units[1].speed.walk == 2


@pytest.mark.parametrize(("degrees", "steps"), [(50, 0), (51, 1), (60, 1), (61, 2), (-30, 0), (-31, -1), (-50, -2)])
def test_each_ten_degrees_or_part_of_them_is_a_step(degrees, steps):
    assert temperature_steps(degrees) == steps


def test_snow_brings_cold_which_cools_a_mech_and_slows_a_tank():
    assert field(weather="heavy-snow").units[1].heat_forecast().shed == 16 + 2
    assert field("Manticore Heavy Tank", weather="heavy-snow").units[1].speed.walk == 4 - 2


def test_no_missile_flies_in_a_tornado():
    with pytest.raises(Refused, match="Tornado"):
        shot(field("Catapult CPLT-C1", wind="tornado"), "LRM 15", 7)


def test_the_core_rulebook_has_its_own():
    assert shot(field(rules=CORE, **FOUL), "PPC", 5).target == 4
    assert shot(field(rules=CORE, weather="heavy-fog"), "PPC", 5).target == 5
    assert field(rules=CORE, weather="heavy-snow").units[1].heat_forecast().shed == 16 + 2
    assert ("Extreme heat", 4) in field(rules=CORE, temperature=65).units[1].heat_forecast().sources


@pytest.mark.parametrize(("conditions", "target"), [({"wind": "storm"}, 5 + 1), ({"gravity": 1.5}, 5 - 1)])
def test_in_the_core_rulebook_wind_and_gravity_call_for_a_roll_to_land(conditions, target):
    table = field("Griffin GRF-1N", rules=CORE, **conditions)
    assert give(table, "move", unit=1, mode="jumped", hexes=5)[0].target == target


@pytest.mark.parametrize(
    ("conditions", "added"),
    [({"light": "full-moon", "weather": "heavy-fog"}, 3), ({"light": "dusk", "card_modifier": 4}, 4)],
)
def test_alpha_strike_adds_flat_modifiers_or_the_gms_own(conditions, added):
    by_day, in_them = (
        give(field(game="alpha-strike", **each), "strike", unit=1, target=2, range="short")[0]
        for each in ({}, conditions)
    )
    assert in_them.target == by_day.target + added


@pytest.mark.parametrize("conditions", [{"light": "eclipse"}, {"gravity": 0}, {"gravity": "nan"}, {"tide": 1}])
def test_impossible_conditions_are_refused(conditions):
    with pytest.raises(Unreadable):
        field(**conditions)
