import csv
import json
import re
from io import StringIO

import pytest

from rules.core.dice import ScriptedDice
from rules.core.orders.ending import FinishBattle
from rules.core.orders.referee import AddNote, RollFreeDice, SetHidden
from rules.core.phase import Phase
from rules.core.table import Seat
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.new_game import start_game
from tabletop.storage import store
from tabletop.storage.database import writing
from tabletop.web.table.packing import pack
from tests.factories import GameFactory, battle_path
from tests.fuzz.devices import element
from tests.played import give

BLUE, GREEN = access.player(1), access.player(2)
ATLAS, MARAUDER, GOLIATH = 1, 2, 3


@pytest.fixture
def game():
    return GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R"), starter("Goliath GOL-1H")])


@pytest.fixture
def every_die_shows_3(monkeypatch):
    """A 6 lands on the right torso, and makes no critical hit."""
    monkeypatch.setattr("tabletop.play.door.AskingDice", lambda *_: ScriptedDice(rest=3))


def fire_the_ac20(game, client, target=MARAUDER, target_number=2):
    weapons = starter("Atlas AS7-D").weapons
    mount = next(mount for mount, weapon in weapons.items() if weapon.damage == 20)
    fields = {"order": "fire", "unit": ATLAS, "target": target, "weapons.0.mount": mount}
    fields |= {"target_number": target_number, "situation.range": 3}
    response = client.post(battle_path(game, "table/"), fields)
    assert response.status_code == 200, response.text
    return response


def text_of(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def csv_rows(response):
    return list(csv.DictReader(StringIO(b"".join(response.streaming_content).decode("utf-8-sig"), newline="")))


@pytest.mark.usefixtures("every_die_shows_3")
def test_the_dashboard_says_who_has_yet_to_fire(game, client_for):
    page = text_of(fire_the_ac20(game, client_for(game), target_number=12))
    assert "1 of 1 standing Atlas" in page
    assert "2 of 2 standing 2 yet to fire" in page
    assert "1,897 of 1,897 BV" in page


def test_only_the_gm_has_tools(game, client_for):
    pages = [client_for(game, viewer).get(battle_path(game, "table/?tool=hide")) for viewer in (access.GM, BLUE)]
    assert ["set_hidden" in page.text for page in pages] == [True, False]


@pytest.mark.parametrize(
    "fields",
    [
        {"order": "area_damage", "units[]": [ATLAS], "points": 5},
        {"order": "roll_free_dice"},
        {"order": "add_note", "text": "Rain"},
        {"order": "set_hidden", "unit": ATLAS, "hidden": True},
        {"order": "finish_battle", "winner": 1},
    ],
)
def test_the_gms_orders_are_the_gms_alone(game, client_for, fields):
    assert client_for(game, BLUE).post(battle_path(game, "table/"), fields).status_code == 403
    assert client_for(game).post(battle_path(game, "table/"), fields).status_code == 200


def test_the_display_keeps_secrets_even_on_the_gms_computer(game, client_for):
    door.give(game, 1, SetHidden(unit=GOLIATH, hidden=True))
    door.give(game, 1, RollFreeDice(purpose="Minefield", secret=True))
    gm = client_for(game)
    dashboard, display = gm.get(battle_path(game, "table/")).text, gm.get(battle_path(game, "display/")).text
    assert [word in dashboard for word in ("Goliath", "Minefield", "hx-post")] == [True] * 3
    assert [word in display for word in ("Goliath", "Minefield", "hx-post")] == [False] * 3


@pytest.mark.usefixtures("every_die_shows_3")
def test_the_targets_owner_is_told_once_what_hit_them(game, client_for):
    def news(viewer, heard):
        response = client_for(game, viewer).get(battle_path(game, "log/"), headers={"Tabletop-Heard": str(heard)})
        return json.loads(response["Tabletop-News"])

    fire_the_ac20(game, client_for(game, BLUE), GOLIATH)
    assert news(GREEN, 0)["notices"][0].startswith("Atlas AS7-D fires at Goliath GOL-1H. It takes 20 damage.")
    assert news(GREEN, 1) == news(BLUE, 0) == {"heard": 1, "notices": []}


@pytest.mark.usefixtures("every_die_shows_3")
def test_the_report_counts_what_stands_and_not_what_was_undone(game, client_for):
    gm = client_for(game)
    fire_the_ac20(game, gm, MARAUDER)
    gm.post(battle_path(game, "log/"), {"action": 1, "undone": True})
    fire_the_ac20(game, gm, GOLIATH)
    door.give(game, 1, FinishBattle(winner=1))
    page = text_of(client_for(game, access.SPECTATOR).get(battle_path(game, "report/")))
    for words in "Blue force wins", "Atlas AS7-D 20 0 0", "Marauder MAD-3R 0 0 0", "Goliath GOL-1H 0 20 0":
        assert words in page


def test_a_finished_battle_takes_no_orders_until_its_ending_is_undone(game, client_for):
    gm, note = client_for(game), {"order": "add_note", "text": "One more thing"}
    assert "A draw" in gm.post(battle_path(game, "table/"), {"order": "finish_battle"}).text
    assert gm.post(battle_path(game, "table/"), note).status_code == 422
    gm.post(battle_path(game, "table/"), {"action": 1, "undone": True})
    assert gm.post(battle_path(game, "table/"), note).status_code == 200
    assert len(store.load(game, 1).table.fielded()) == 3


@pytest.mark.usefixtures("every_die_shows_3")
def test_the_csv_has_a_row_for_each_die_roll_and_keeps_formulas_as_text(game, client_for, monkeypatch):
    monkeypatch.setattr("tabletop.web.table.whole_log.BATCH", 2)
    door.give(game, 1, RollFreeDice(count=3, purpose="=SUM(A1:A9)"))
    door.give(game, 1, AddNote(text='Für "Kerensky",\nagain'))
    door.give(game, 1, AddNote(text="Ambush", secret=True))
    rows = csv_rows(client_for(game, BLUE).get(battle_path(game, "log.csv")))
    assert [(row["entry"], row["dice"], row["faces"], row["total"]) for row in rows] == [
        ("'=SUM(A1:A9): 9 on 3d6", "", "", ""),
        ("'=SUM(A1:A9): [3 3 3]", "3d6", "3 3 3", "9"),
        ('Note: Für "Kerensky",\nagain', "", "", ""),
    ]
    assert csv_rows(client_for(game).get(battle_path(game, "log.csv")))[-1]["entry"] == "Note: Ambush"


@pytest.mark.parametrize("page", ["table/", "display/"])
def test_a_tile_gives_this_turns_movement_modifiers(game, client_for, page):
    """Running adds 2 to its own attacks, and 5 or 6 hexes add 2 to those on it; a jump of 3 adds 3 and 1 + 1."""
    give(game, "move", 1, unit=ATLAS, mode="ran", hexes=5)
    give(game, "move", 1, unit=MARAUDER, mode="jumped", hexes=3)
    text = text_of(client_for(game).get(battle_path(game, page)))
    assert "AMM +2 TMM +2 runs 5" in text
    assert "AMM +3 TMM +2 jumps 3" in text


def test_the_display_says_whose_go_it_is_and_who_runs_each_unit(client_for):
    sides = [("Blue", [starter("Atlas AS7-D")] * 4), ("Green", [starter("Atlas AS7-D")] * 2)]
    game = start_game("classic", "Trial", sides, phase=Phase.MOVEMENT, initiative=[1, 2])
    with writing():
        loaded = store.load(game, 1)
        loaded.table.forces[1].seats = {0: Seat(name="Ann"), 1: Seat(name="Bo")}
        loaded.table.units[2].seat = 1
        store.save(game, loaded)
    html = client_for(game).get(battle_path(game, "display/")).text
    assert "Blue to move 2" in element(html, "call")
    assert "<b>Ann</b>" in element(html, "tile-1")
    assert "<b>Bo</b>" in element(html, "tile-2")


@pytest.mark.parametrize(
    ("sizes", "abreast", "columns", "rows"), [((1, 1), 2, 1, (1, 1)), ((5, 4), 1, 5, (1, 1)), ((), 1, 1, ())]
)
def test_tiles_are_packed_to_be_as_large_as_they_can(sizes, abreast, columns, rows):
    assert pack(sizes) == (abreast, columns, rows)
