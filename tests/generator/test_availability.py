"""Availability by the method of MegaMek's force generator. Each figure is worked out from its rules."""

import pytest

from rules.core.errors import Refused
from tabletop.catalog.availability.codes import Code, Rating, average, read_code, weight_of
from tabletop.catalog.availability.eras import era_of
from tabletop.catalog.availability.names import names_in
from tabletop.catalog.availability.unit_types import BATTLE_ARMOR, MECH
from tabletop.catalog.availability.weights import Availability
from tabletop.catalog.generator.pilots import rolled_skills
from tests.generator.tables import card, chassis, index_of, tables_of, year_file

pytestmark = pytest.mark.django_db

ENFORCER = "FS:9,LA:5,MERC:5,SIC:3,DC:3,MH:2,TC:2"
ENFORCERS = index_of(card("Enforcer", "ENF-4R", year=2777), card("Enforcer", "ENF-5D", year=3050))
IN_3050 = chassis("Enforcer", ENFORCER, {"ENF-4R": "FS:8,LA:6,TC:8,General:8", "ENF-5D": "FS:4+,LA:2+"})
IN_3055 = chassis("Enforcer", ENFORCER, {"ENF-4R": "FS:6,LA:4,TC:6,General:6", "ENF-5D": "FS:6+,LA:4+,MERC:2+,TC:2+"})


@pytest.fixture
def tables():
    return tables_of({3050: year_file(IN_3050), 3055: year_file(IN_3055)})


def availability(tables, index, faction, year, rating=""):
    return Availability(tables, index, tables.factions.find(faction), year, rating)


def by_model(index, weights):
    return {index.by_key[key].model: round(weight, 3) for key, weight in weights.items()}


def weights(tables, index, faction, year, rating=""):
    return by_model(index, availability(tables, index, faction, year, rating).weights(MECH))


def test_a_sign_takes_one_off_for_each_rating_from_the_best_or_the_worst(tables):
    ratings = [tables.factions.rating(tables.factions.find("FS"), name) for name in "FDCBA"]
    assert [read_code(":5+").at(rating) for rating in ratings] == [1, 2, 3, 4, 5]
    assert [read_code(":5-").at(rating) for rating in ratings] == [5, 4, 3, 2, 1]
    assert read_code(":5+").at(None) == read_code(":5-").at(None) == 5
    assert round(weight_of(5), 3) == 5.657


@pytest.mark.parametrize(("rating", "weight"), [("Front Line", 8), ("Keshik", None), ("Second Line", None), ("", 8)])
def test_a_code_that_names_a_rating_is_nothing_at_the_others(rating, weight):
    tables = tables_of({3050: year_file(chassis("Enforcer", "CJF!Front Line:6,CLAN:9", {"ENF-4R": "General:8"}))})
    assert weights(tables, ENFORCERS, "CJF", 3050, rating).get("ENF-4R") == weight


@pytest.mark.parametrize(
    ("faction", "year", "rating", "expected"),
    [
        ("FS", 3055, "A", {"ENF-4R": 11.314, "ENF-5D": 11.314}),
        ("FS", 3055, "C", {"ENF-4R": 15.085, "ENF-5D": 7.542}),
        ("FS", 3055, "F", {"ENF-4R": 18.102, "ENF-5D": 4.525}),
        ("FS", 3050, "A", {"ENF-4R": 19.228, "ENF-5D": 3.399}),  # a step rarer in its first year
        ("FS", 3050, "D", {"ENF-4R": 22.627}),
        ("FS", 3052, "A", {"ENF-4R": 16.717, "ENF-5D": 5.910}),  # between two tables
        ("FS.DBG", 3050, "", {"ENF-4R": 19.228, "ENF-5D": 3.399}),  # its parent's codes, at its own rating
        ("CC", 3050, "", {}),  # a model's general code does not stand in for the chassis's
        ("MH", 3050, "", {"ENF-4R": 2}),
        ("FS", 3049, "A", {"ENF-4R": 20.113, "ENF-5D": 2.514}),  # two steps rarer the year before
        ("FS", 3048, "A", {"ENF-4R": 22.627}),
        ("FS", 3200, "A", {"ENF-4R": 11.314, "ENF-5D": 11.314}),
    ],
)
def test_the_enforcers_variants_split_its_weight(tables, faction, year, rating, expected):
    assert weights(tables, ENFORCERS, faction, year, rating) == expected


def test_a_faction_with_two_parents_averages_their_weights(tables):
    assert sum(weights(tables, ENFORCERS, "FC", 3050).values()) == pytest.approx(weight_of(7), abs=0.002)
    assert average([Code(5, 1), Code(5, 1), Code(5, -1)]) == Code(5, 1)


def test_a_nought_stops_the_search():
    tables = tables_of({3050: year_file(chassis("Enforcer", "FS:0,IS:8", {"ENF-4R": "General:8"}))})
    assert weights(tables, ENFORCERS, "FS", 3050) == {}
    assert weights(tables, ENFORCERS, "LA", 3050) == {"ENF-4R": 16}


def test_the_timber_wolf_prime_is_a_third_of_the_jade_falcons_timber_wolves():
    values = {"Prime": 9, "A": 8, "B": 7, "C": 6, "D": 4, "N": 4, "S": 2}
    years = {"N": 3050, "S": 3050}
    index = index_of(
        *(card("Mad Cat", model, clan_name="Timber Wolf", year=years.get(model, 2945)) for model in values)
    )
    models = {model: f"General:{value}" for model, value in values.items()}
    tables = tables_of({3050: year_file(chassis("Mad Cat (Timber Wolf)", "CJF:6", models))})
    assert weights(tables, index, "CJF", 3050)["Prime"] == 2.735


def test_a_code_with_a_year_hides_its_parents_until_then():
    tables = tables_of({3135: year_file(chassis("Enforcer", "FWL:4:3139,IS:8", {"ENF-4R": "General:8"}))})
    assert weights(tables, ENFORCERS, "FWL", 3138) == {}
    assert weights(tables, ENFORCERS, "FWL", 3139) == {"ENF-4R": 4}


def test_weight_classes_are_scaled_to_the_factions_taste():
    tastes = "".join(
        f"<faction key='{key}'><weightDistribution unitType='Mek'>{parts}</weightDistribution></faction>"
        for key, parts in {"IS": "3,4,2,1", "LA": "4,6,7,3"}.items()
    )
    tons = {"L": 35, "M": 40, "H": 75, "A": 80}
    index = index_of(*(card("Heron", model, tons=tons[model]) for model in tons))
    tables = tables_of({3050: year_file(chassis("Heron", "IS:5", dict.fromkeys(tons, "IS:5")), factions=tastes)})
    davion = availability(tables, index, "FS", 3050)
    assert by_model(index, davion.balanced(MECH)) == {"L": 0.3, "M": 0.4, "H": 0.2, "A": 0.1}
    assert by_model(index, davion.balanced(MECH, ["heavy", "assault"])) == {"H": 0.667, "A": 0.333}
    both = availability(tables, index, "FC", 3050).class_shares(MECH)
    assert [share * 30 for share in both.values()] == pytest.approx([7, 10, 9, 4])


def test_salvage_comes_from_the_enemys_table_of_five_years_before():
    salvage = "<faction key='FS'><salvage pct='6'>CC:9,OA:1,FWL:3,DC:10,TC:3</salvage></faction>"
    index = index_of(card("Enforcer", "ENF-4R"), card("Dragon", "DRG-1N"), card("Dragon", "DRG-5N"))
    earlier = year_file(chassis("Dragon", "DC:8", {"DRG-1N": "DC:8"}))
    later = year_file(IN_3050, chassis("Dragon", "DC:8", {"DRG-5N": "DC:8"}), factions=salvage)
    davion = availability(tables_of({3045: earlier, 3050: later}), index, "FS", 3050)
    assert sum(davion.salvage_shares().values()) == pytest.approx(0.06)
    table = davion.with_salvage(MECH)
    on_100 = {key: 100 * weight / weight_of(9) for key, weight in table.items()}
    assert by_model(index, on_100) == {"ENF-4R": 100, "DRG-1N": 2.308}


def test_a_design_that_is_not_listed_is_unknown_and_not_unavailable():
    index = index_of(card("Enforcer", "ENF-4R"), card("Enforcer", "ENF-5D"), card("Heron", "HRN-1"))
    standings = availability(tables_of({3050: year_file(IN_3050)}), index, "MH", 3050).standings(MECH)
    assert list(standings.values()) == ["available", "unavailable", "unknown"]


def test_a_cargo_hauler_is_available_but_not_for_the_line():
    tables = tables_of({3050: year_file(chassis("Enforcer", "IS:8", {"ENF-4R": "IS:8"}, roles="urban,cargo"))})
    assert weights(tables, ENFORCERS, "FS", 3050) == {}
    assert "available" in availability(tables, ENFORCERS, "FS", 3050).standings(MECH).values()


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (("Mad Cat (Timber Wolf)", "Prime"), "Mad Cat (Timber Wolf) Prime"),
        (("Timber Wolf", "Prime"), "Mad Cat (Timber Wolf) Prime"),
        (("Marauder IIC", "(Standard)"), "Marauder IIC"),
        (("Marauder II", "C"), "Marauder II C"),
        (("Koshi (Mist Lynx)", "A"), "Koshi A"),
    ],
)
def test_names_are_joined_exactly_before_they_are_tidied(written, name):
    wolf = card("Mad Cat", "Prime", clan_name="Timber Wolf")
    index = index_of(wolf, card("Marauder IIC", ""), card("Marauder II", "C"), card("Koshi", "A"))
    assert names_in(index, MECH).find(*written).name == name


def test_clan_battle_armour_comes_in_fives():
    index = index_of(*(card("Elemental", f"[Laser](Sqd{size})", "BA", tech="Clan") for size in (4, 5, 6)))
    assert names_in(index, BATTLE_ARMOR).find("Elemental", "[Laser]").model == "[Laser](Sqd5)"


def test_a_year_has_an_era():
    names = [era_of(year).name for year in (3049, 3050, 3081, 3151)]
    assert names == ["Late Succession Wars, Renaissance", "Clan Invasion", "Early Republic", "ilClan"]


def test_a_regular_pilot_who_rolls_fours():
    assert rolled_skills("regular", MECH, False, Rating("C", 2, 2), (4, 4)) == (4, 5)
    assert rolled_skills("regular", MECH, False, Rating("A", 4, 0), (4, 4)) == (3, 4)
    assert rolled_skills("regular", MECH, True, Rating("Front Line", 3, 1), (4, 4)) == (2, 3)


def test_a_faction_is_found_by_key_house_or_name(tables):
    typed = ("cjf", "Jade Falcon", "falcon", "Kurita", "davion", "fs.dbg", "Brigade")
    assert [tables.factions.find(text).key for text in typed] == ["CJF", "CJF", "CJF", "DC", "FS", "FS.DBG", "FS.DBG"]
    with pytest.raises(Refused, match=r"More than one faction .* FS \(Federated Suns\), FC"):
        tables.factions.find("Federated")
    with pytest.raises(Refused, match=r"No faction is called “Zog”\. Try FS"):
        tables.factions.find("Zog")
    with pytest.raises(Refused, match=r"no equipment rating “Keshik”\. It has F, D, C, B, A"):
        tables.factions.rating(tables.factions.find("FS"), "Keshik")
