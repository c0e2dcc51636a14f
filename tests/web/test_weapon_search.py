import pytest

from tabletop.web.classic.weapon_search import best_match, weapons_matching


@pytest.mark.parametrize(
    ("search", "name", "clan"),
    [
        ("lrm20", "LRM 20", False),
        ("clan LRM-20", "LRM 20", True),
        ("ac 2", "AC/2", False),
        ("ppc", "PPC", False),
        ("erppc", "ER PPC", False),
        ("med las", "Medium Laser", False),
    ],
)
def test_a_search_picks_the_plainest_weapon_of_that_name(search, name, clan):
    weapon = best_match(weapons_matching(search))
    assert (weapon.name, weapon.clan) == (name, clan)


def test_a_search_can_find_nothing():
    assert weapons_matching("pea shooter") == []
