"""Buildings and convoys, and the page of conditions."""

import pytest

from rules.registry import GAMES
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.starter import starter
from tabletop.play import access
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.new_game import start_game
from tabletop.storage import store
from tests.factories import battle_path


def table_of(game):
    game.refresh_from_db()
    return store.load(game, 1).table


def raid(client_for, key, kind, hit_points):
    forces = [("Blue force", [starter("Marauder MAD-3R", key)]), ("Green force", [])]
    game = start_game(key, "Raid", forces, phase=GAMES[key].attack_phase, initiative=[1, 2])
    gm = client_for(game)
    gm.post(battle_path(game, "objectives/new/?force=2"), {"kind": kind, "name": "Depot", "hit_points": hit_points})
    return game, gm


@pytest.mark.parametrize("key", ["classic", "alpha-strike"])
@pytest.mark.parametrize("kind", ["building", "convoy"])
def test_it_is_a_target_on_every_page_and_is_never_waited_for_to_attack(client_for, key, kind):
    game, gm = raid(client_for, key, kind, 12)
    table = table_of(game)
    assert table.units[2].design.is_objective
    assert table.units[2].points == 0
    assert [unit.number for unit in table.game.yet_to_act(table)] == [1]
    pages = ["sheets/2/", "fire/1/"] if key == "classic" else ["cards/2/", "cards/1/attack/"]
    for page in (*pages, "table/", "muster/?force=2", "print/", "report/"):
        assert "Depot" in gm.get(battle_path(game, page), follow=True).text, page
    copy = restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(game)))))
    assert table_of(copy).units[2].design == table.units[2].design


@pytest.mark.parametrize("key", ["classic", "alpha-strike"])
def test_damage_comes_off_its_hit_points_until_it_is_destroyed(client_for, key):
    game, gm = raid(client_for, key, "convoy", 12)
    blast = {"order": "area_damage", "units[]": 2}
    gm.post(battle_path(game, "table/"), blast | {"points": 9})
    assert table_of(game).units[2].health == 3 / 12
    gm.post(battle_path(game, "table/"), blast | {"points": 3})
    assert table_of(game).units[2].is_destroyed


def test_a_building_is_hit_as_an_immobile_target(client_for):
    game, gm = raid(client_for, "classic", "building", 25)
    ppc = {"order": "fire", "unit": 1, "target": 2, "weapons.0.name": "PPC", "situation.range": 5}
    gm.post(battle_path(game, "table/"), ppc)  # on 0 or more
    assert table_of(game).units[2].hit_points == 15


def test_the_gm_alone_sets_the_conditions_and_everyone_reads_them(client_for):
    game, gm = raid(client_for, "classic", "building", 25)
    blue, page = client_for(game, access.player(1)), battle_path(game, "conditions/")
    night = {"order": "set_conditions", "conditions.light": "moonless", "conditions.gravity": "1.2"}
    blue.post(page, night)
    assert "Nothing here changes a number" in blue.get(page).text
    gm.post(page, night)
    assert "Gravity (1.2 G)" in blue.get(page).text
    assert "Moonless night" in blue.get(battle_path(game, "sheets/1/")).text
