"""The moves of a whole game that set a scenario and tell it what the sheets cannot know."""

from rules.scenario.shipped import SCENARIOS
from tabletop.play import access
from tests.fuzz.whole_game import FORCES
from tests.web.test_scenarios import form_for

MARKS = ("leave", "set_arrival", "mark_scanned", "set_load", "name_commander", "hold", "drop_scenario")


def set_a_scenario(game, battle):
    attacker, defender = game.random.sample(list(FORCES), 2)
    form = form_for(game.random.choice(list(SCENARIOS.values())), do="play", attacker=attacker, defender=defender)
    game.post(access.GM, game.address(battle, "scenario/edit/"), form)


def mark_for_a_scenario(game, battle):
    viewer = game.random.choice([access.GM, game.commander(game.random.choice(FORCES))])
    address = game.address(battle, "scenario/")
    if controls := [fields for fields in game.controls(viewer, address) if fields.get("order") in MARKS]:
        game.post(viewer, address, game.any_of(controls))
