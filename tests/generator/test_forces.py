"""Generating a force, as a function and as a command."""

import json
from collections import Counter
from io import StringIO
from itertools import product
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, strategies

from rules.core.errors import Refused
from rules.registry import new_unit
from tabletop.catalog.availability.importing import import_tables
from tabletop.catalog.availability.tables import current_tables
from tabletop.catalog.designs import Catalog, import_readings
from tabletop.catalog.formats.units import Reading, files_at, read_designs
from tabletop.catalog.generator.budget import Place, Totals, draw
from tabletop.catalog.generator.forces import generate_force
from tabletop.catalog.generator.wishes import BudgetUnmet, Wish
from tests.generator.tables import card, chassis, tables_of, year_file
from tests.units.files import mtf

pytestmark = pytest.mark.django_db

PRICES = {"Wren": 10, "Heron": 20, "Stork": 30, "Condor": 40}


@pytest.fixture
def birds():
    """Kurita and the Jade Falcons have four 'Mechs, one to a weight class, and a tank. Davion has the Dodo."""
    mechs = [card(name, "A", points=points, tons=10 + 2 * points, year=3000) for name, points in PRICES.items()]
    others = [card("Dodo", "A"), card("Unlisted", "A"), card("Egg", "A", year=3051), card("Toad", "A", "CV", points=20)]
    import_readings([Reading("birds", mechs + others)])
    listed = [chassis(name, "DC:5,CJF:5", {"A": "General:8"}) for name in (*PRICES, "Egg")]
    listed += [chassis("Dodo", "FS:5", {"A": "General:8"}), chassis("Toad", "DC:5,CJF:5", {"A": "General:8"}, "Tank")]
    tables_of({3050: year_file(*listed)})


def generate(seed=1, keep=(), **fields):
    wish = Wish(**{"game": "alpha-strike", "faction": "DC", "year": 3050, "budget": 100} | fields)
    return generate_force(wish, Catalog(wish.game), current_tables(), seed, keep)


def names(force):
    return [unit.name.removesuffix(" A") for unit in force.units]


def command(*arguments):
    output, errors = StringIO(), StringIO()
    call_command("generate_force", *arguments, stdout=output, stderr=errors)
    return output.getvalue(), errors.getvalue()


@given(
    strategies.lists(strategies.lists(strategies.integers(1, 40), min_size=1, max_size=4), min_size=1, max_size=4),
    strategies.integers(-5, 170),
)
def test_the_totals_within_reach_are_those_found_by_trying_every_force(prices, most):
    places = [Place(listed, [1] * len(listed)) for listed in prices]
    totals, sums = Totals(places), set(map(sum, product(*prices)))
    assert totals.span(len(places)) == (min(sums), max(sums))
    assert totals.nearest(len(places), most) == min(sorted(sums), key=lambda total: abs(total - most))
    fits = any(most - 3 <= total <= most for total in sums)
    assert totals.can_reach(len(places), most - 3, most) == fits
    if fits:
        picks = draw(places, totals, most - 3, most, Random(0))
        assert most - 3 <= sum(listed[pick] for listed, pick in zip(prices, picks, strict=True)) <= most


def test_forces_that_fit_are_drawn_in_proportion_to_their_weights():
    """For 40 points, two of 20 weigh 2 x 2, and 10 with 30 weighs 1 x 1 either way round: 4 in 6."""
    places = [Place([10, 20, 30], [1, 2, 1])] * 2
    draws = Counter(tuple(draw(places, Totals(places), 40, 40, Random(seed))) for seed in range(300))
    assert draws[1, 1] / 300 == pytest.approx(4 / 6, abs=0.07)


def test_a_lance_has_only_what_its_faction_fields_that_year(birds):
    forces = [generate(seed) for seed in range(20)]
    assert {(len(force.units), force.points) for force in forces} == {(4, 100)}
    assert {name for force in forces for name in names(force)} == set(PRICES)
    assert forces[0].notes == []


def test_a_seed_gives_the_same_force_with_pilots_of_their_own(birds):
    force = generate(7, units=60, budget=1500)
    assert force == generate(7, units=60, budget=1500) != generate(8, units=60, budget=1500)
    assert len({unit.pilot.name for unit in force.units}) == 60
    assert len({unit.pilot.callsign for unit in force.units}) == 60


def test_a_clan_fields_a_star_of_better_warriors_and_pays_for_them(birds):
    force = generate(faction="CJF", budget=144)
    assert [(unit.pilot.gunnery, unit.pilot.piloting) for unit in force.units] == [(3, 4)] * 5
    assert {unit.points for unit in force.units} <= {12, 24, 36, 48}
    assert force.points == 144


def test_skill_gives_way_to_the_budget_only_if_it_was_not_asked_for(birds):
    force = generate(faction="CJF", budget=50, units=5)
    assert (names(force), force.units[0].pilot.gunnery) == (["Wren"] * 5, 4)
    assert force.notes == ["The pilots are green, since regular ones cannot meet the budget."]
    with pytest.raises(BudgetUnmet):
        generate(faction="CJF", budget=50, units=5, skill="regular")


def test_rolled_skills_vary_and_are_paid_for(birds):
    force = generate(units=12, budget=300, skill="veteran", roll_skills=True)
    assert len({unit.pilot.gunnery for unit in force.units}) > 1
    for recruit in force.units:
        unit = new_unit(Catalog("alpha-strike").design(recruit.key), 1, 1)
        unit.pilot = recruit.pilot
        assert unit.points == recruit.points
    assert 291 <= force.points <= 300


def test_weight_classes_and_types_narrow_the_choice(birds):
    assert names(generate(weights=("light", "assault"), units=4)) == ["Condor", "Condor", "Wren", "Wren"]
    assert names(generate(types=("mech", "vehicle"), units=4)).count("Toad") == 2
    with pytest.raises(Refused, match="no assault vehicles with a PV for Draconis Combine in 3050"):
        generate(types=("vehicle",), weights=("assault",))


def test_kept_units_stay_while_the_rest_are_rolled_again(birds):
    kept = generate().units[:2]
    again = [generate(seed, keep=kept, units=4) for seed in range(10)]
    assert all(force.units[:2] == kept and force.points == 100 and len(force.units) == 4 for force in again)
    assert generate(keep=again[0].units).units == again[0].units
    with pytest.raises(BudgetUnmet, match="the units that are kept cost 100 PV already"):
        generate(keep=again[0].units, budget=50)
    with pytest.raises(Refused, match="cannot keep 2 units"):
        generate(keep=kept, units=1)


@pytest.mark.parametrize(
    ("budget", "why", "nearest"),
    [
        (30, "the cheapest such force of 4 costs 40 PV", 40),
        (500, "the dearest such force of 4 costs 160 PV", 160),
        (57, "no such force of 4 comes to between 97 and 100% of it", 60),
    ],
)
def test_a_budget_that_cannot_be_met_says_why_and_offers_the_nearest(birds, budget, why, nearest):
    with pytest.raises(BudgetUnmet, match=f"{why}. The nearest budget that can be met is {nearest} PV") as refusal:
        generate(budget=budget, units=4, skill="regular")
    assert generate(budget=refusal.value.nearest, units=4, skill="regular").points == nearest


def test_a_faction_whose_units_are_not_in_the_catalogue_takes_only_unlisted_ones(birds):
    force = generate(faction="FC", year=3060, types=("vehicle",), units=None, budget=400)
    assert "Toad" not in names(force)
    assert "The tables give Federated Commonwealth none of the catalogue's vehicles" in force.notes[0]
    assert force.notes[1] == "Federated Commonwealth is not active in 3060."


def test_a_force_that_its_c3_network_takes_over_the_budget_is_drawn_again_or_noted():
    linked = mtf({"model": "C3"}, Right_Torso=["Heat Sink", "ISC3iUnit", "ISC3iUnit"])
    import_readings([Reading("herons", read_designs("a.mtf", text.encode())) for text in (linked, mtf())])
    budget = 2 * Catalog("classic").index.named("Heron C3").points
    tables_of({3050: year_file(chassis("Heron", "DC:5,FS:5", {"C3": "General:5", "HRN-1": "DC:5"}))})
    for seed in range(10):
        force = generate(seed, game="classic", budget=budget, units=2)
        assert ("Heron HRN-1" in names(force), force.notes) == (True, [])
    assert generate(game="classic", faction="FS", budget=budget, units=2).notes[0].startswith("C3 networks and TAG add")


def test_without_tables_the_command_goes_by_year_and_tech_base_and_says_how_to_get_them():
    for faction, year, tech in ("DC", 3025, "Inner Sphere"), ("CJF", 3052, "Clan"):
        output, errors = command("--faction", faction, "--year", year, "--bv", "12000", "--seed", "3", "--json")
        units = json.loads(output)["units"]
        assert 11_640 <= sum(unit["bv"] for unit in units) <= 12_000
        assert all(list(unit) == ["name", "bv", "pv", "gunnery", "piloting"] for unit in units)
        listings = [Catalog("classic").index.named(unit["name"]) for unit in units]
        assert all(listing.tech == tech and listing.year <= year for listing in listings)
        assert "`import_units`" in errors


def test_the_command_gives_both_values_after_skill():
    """The Atlas AS7-D is 1,897 BV and 52 PV. At 3/4 that is 1,897 x 1.32, and at Skill 3, 52 + 10."""
    wish = ("--faction", "DC", "--year", "2760", "--units", "1", "--skill", "veteran", "--weight", "assault", "--json")
    output, _ = command(*wish, "--bv", "2504")
    assert json.loads(output) == {"units": [{"name": "Atlas AS7-D", "bv": 2504, "pv": 62, "gunnery": 3, "piloting": 4}]}


def test_the_command_lists_a_force_for_people(birds):
    heading, *units, total = command("--faction", "Kurita", "--year", "3050", "--pv", "100")[0].splitlines()
    assert (heading, len(units), total) == ("Draconis Combine, 3050 (Clan Invasion)", 4, "100 of 100 PV")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--bv", "0"], "Budget must be 1 or more"),
        (["--bv", "5000", "--units", "0"], "Units must be 1 or more"),
        (["--bv", "5000", "--year", "52"], "Year must be 2005 or more"),
        (["--bv", "5000", "--faction", "Zog"], "No faction is called “Zog”"),
        (["--bv", "5000", "--pv", "100"], "not allowed with"),
        (["--bv", "50", "--units", "4"], "The nearest budget that can be met"),
    ],
)
def test_the_command_refuses_bad_input_in_words(options, complaint):
    with pytest.raises(CommandError, match=complaint):
        command("--faction", "DC", "--year", "3025", *options)


@pytest.mark.slow
def test_a_kurita_lance_meets_a_jade_falcon_star_from_the_published_files(public_data):
    with files_at(public_data / "mechs-2026.zip") as files:
        import_readings(file.read() for file in files)
    with files_at(public_data / "availability-2021.zip") as files:
        assert import_tables(files).summary == "Availability tables read: 38 years and 282 factions."
    for seed, (faction, size) in product(range(10), {"DC": 4, "CJF": 5}.items()):
        force = generate(seed, game="classic", faction=faction, year=3052, budget=6000)
        assert len(force.units) == size
        assert 5820 <= force.points <= 6000


@pytest.mark.slow
def test_infantry_cost_what_their_sheets_will(public_data):
    with files_at(public_data / "others-2026.zip") as files:
        import_readings(file.read() for file in files if "infantry" in file.name or "battlearmor" in file.name)
    types = ("infantry", "battle-armor")
    force = generate(game="classic", year=3067, types=types, units=30, budget=9000, skill="elite")
    for recruit in force.units:
        unit = new_unit(Catalog("classic").design(recruit.key), 1, 1)
        unit.pilot = recruit.pilot
        assert unit.points == recruit.points
