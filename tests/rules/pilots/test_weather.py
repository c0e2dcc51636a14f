"""Abilities and quirks that depend on the battle's conditions."""

from typing import get_args

import pytest

from rules.alpha_strike.weapon_attack import aim
from rules.core.log import total_of
from rules.core.pilots.weather import SORTS
from rules.core.planet.state import Conditions, Light, Weather, Wind
from rules.registry import read_order, skirmish
from tests.rules.alpha_strike.tables import card
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.pilots.support import able
from tests.rules.weapons.firing_range import duel, shot


def test_every_light_weather_and_wind_has_a_sort():
    keys = {*get_args(Light), *get_args(Weather), *get_args(Wind)}
    assert keys.difference(*SORTS.values()) == {"day", "clear", "calm", "blowing-sand"}


@pytest.mark.parametrize(
    ("abilities", "light", "told", "added"),
    [
        ([], "moonless", [], 3),
        (["tm_nightwalker"], "moonless", [], 0),
        (["tm_nightwalker"], "moonless", ["moonless"], 0),
        (["tm_nightwalker", "env_specialist Light"], "moonless", [], 0),
        (["env_specialist Light"], "moonless", [], 2),
        (["env_specialist Light"], "day", [], 0),
        (["env_specialist Rain"], "moonless", [], 3),
    ],
)
def test_a_card_in_the_dark(abilities, light, told, added):
    table = skirmish("alpha-strike", card(), card())
    order = read_order({"order": "strike", "unit": 1, "target": 2, "range": "short", "told": told}, "alpha-strike")
    by_day = total_of(aim(table, order).modifiers)
    able(table, *abilities).battle.conditions = Conditions(light=light)
    assert total_of(aim(table, order).modifiers) == by_day + added


def test_a_classic_specialist_is_not_asked_in_its_own_weather():
    table = able(duel("is-medium-laser"), "env_specialist Rain")
    table.battle.conditions = Conditions(weather="heavy-rain")
    assert (shot(table, range=3).target_number, shot(table, range=3).influenced.questions) == (4 + 1 - 1, ())


def test_a_classic_specialist_halves_the_piloting_penalty():
    scene = Scene(ATLAS)
    scene.table.battle.conditions = Conditions(weather="downpour")
    assert scene.give("piloting_roll", rest=6).targets("piloting") == [5 + 2]
    assert able(scene, "env_specialist Rain").give("piloting_roll", rest=6).targets("piloting") == [5 + 1]


@pytest.mark.parametrize(("light", "reminds"), [("day", False), ("moonless", True)])
def test_a_searchlight_is_a_reminder_only_in_the_dark(light, reminds):
    scene = Scene(ATLAS, "Warhammer WHM-6R", {"quirks": True})
    scene.table.battle.conditions = Conditions(light=light)
    assert ("Searchlight: Each torso hit" in scene.give("fire", target=2, weapons=[{"name": "AC/20"}]).story) is reminds
