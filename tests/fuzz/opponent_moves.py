"""The moves of a whole game that give units to the app, and answer for them."""

from tabletop.play import access
from tests.fuzz.whole_game import FORCES


def give_to_the_app(game, battle):
    address = game.address(battle, "opponent/forces/")
    if controls := [fields for fields in game.controls(access.GM, address) if fields.get("order") == "give_to_app"]:
        game.post(access.GM, address, game.random.choice(controls))


def answer_for_the_app(game, battle):
    viewer = game.commander(game.random.choice(FORCES))
    address = game.address(battle, "opponent/?stay=true")
    controls = game.controls(viewer, address)
    if answers := [fields for fields in controls if "answer" in fields or fields.get("order") == "nobody_in_reach"]:
        game.post(viewer, address, game.any_of(answers))
