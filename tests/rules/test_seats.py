from rules.core.seats import Place, is_shared, name_of, place_of, places_in
from rules.core.table import Seat, skirmish
from rules.registry import GAMES
from tabletop.catalog.starter import starter


def duel():
    return skirmish(GAMES["classic"], starter("Atlas AS7-D"), starter("Marauder MAD-3R"))


def test_a_lone_player_runs_the_whole_force_under_its_name():
    table = duel()
    assert place_of(table, table.units[1]) == Place(1, 0)
    assert not is_shared(table.forces[1])
    assert name_of(table, Place(1)) == "Force 1"


def test_a_unit_that_changes_hands_falls_to_the_first_seat():
    table = duel()
    table.forces[1].seats[7] = Seat(name="Ann")
    unit = table.units[1]
    unit.seat = 7
    assert places_in(table.forces[1]) == [Place(1, 0), Place(1, 7)]
    assert name_of(table, place_of(table, unit)) == "Ann"
    unit.force = 2
    assert place_of(table, unit) == Place(2, 0)
