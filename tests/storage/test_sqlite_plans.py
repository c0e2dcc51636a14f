"""How much work SQLite does for a query."""

from django.db import connection

from rules.core.orders.referee import AddNote, SetHidden
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.web.visit import Visit
from tests.factories import GameFactory


def steps_to_read(rows):
    """Of SQLite's virtual machine."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    list(rows)
    connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_an_idle_units_latest_action_costs_no_more_to_find_as_the_log_grows(db, rf):
    game = GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Marauder MAD-3R")])
    door.give(game, 1, SetHidden(unit=1, hidden=True))
    reveal = door.give(game, 1, SetHidden(unit=1, hidden=False))
    visit = Visit(rf.get("/"), game, access.GM, battle=1)
    at_first = steps_to_read(visit.actions_involving(1)[:1])
    for _ in range(40):
        door.give(game, 1, AddNote(text="Rain"))
    assert visit.latest(1).action == reveal
    assert steps_to_read(visit.actions_involving(1)[:1]) < at_first + 40
