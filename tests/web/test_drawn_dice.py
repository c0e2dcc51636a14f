import re

from rules.core.log import Roll
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.web.dice import draw_dice
from tests.factories import GameFactory, battle_path
from tests.played import give


def test_a_components_dice_lie_together_over_its_name_with_the_hits_picked_out():
    roll = Roll("slot", "", 3, 20, colors=("Engine", "Engine", "<Gyro>"), faces=(9, 2, 17), picked=(1,))
    engine, gyro = draw_dice(roll).split('<span class="component">')[1:]
    assert re.findall(r'"die poly (\w+ \w+)">(\d+)', engine) == [("c0 idle", "9"), ("c0 counted", "2")]
    assert "Engine" in engine
    assert "c1 idle" in gyro
    assert "&lt;Gyro&gt;" in gyro


def test_the_log_says_when_an_attack_did_no_damage(client_for):
    game = GameFactory(blue=[starter("Panther PNT-9R")], green=[starter("Atlas AS7-D")])
    give(game, "choose_dice", 1, force=1, real=True)
    asked = give(game, "fire", 1, unit=1, target=2, weapons=[{"name": "PPC"}], target_number=8)
    gm = client_for(game)
    assert "No damage" not in gm.get(battle_path(game, "log/")).text
    door.reply(game, access.GM, asked.key, 0, "answer", [3])
    assert "No damage" in gm.get(battle_path(game, "log/")).text
