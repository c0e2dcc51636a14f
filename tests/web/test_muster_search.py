"""The budget, and choosing units by their figures. Those of the starter units are from their record sheets."""

import json
import re
from fractions import Fraction
from html import unescape

import pytest

from rules.alpha_strike import ranges as card_ranges
from rules.classic.odds.ranges import expected_at
from rules.core.ruleset import Ruleset
from tabletop.catalog.designs import Catalog, import_readings
from tabletop.catalog.formats.units import Reading, read_designs
from tabletop.catalog.formats.wording import read_level
from tabletop.catalog.search import Query
from tabletop.catalog.starter import starter
from tabletop.models import CatalogEntry
from tabletop.play import access
from tests.factories import GameFactory
from tests.generator.tables import card, chassis, tables_of, year_file
from tests.units.files import mtf
from tests.web.test_muster import ATLAS, page_of

pytestmark = pytest.mark.django_db


def offered(html):
    return [unescape(name) for name in re.findall(r'class="add"[^>]*aria-label="Add ([^"]+)"', html)]


def stock(*designs):
    import_readings([Reading("stock", list(designs))])


@pytest.fixture
def find(client_for):
    """Searches the cards whose model is "Zz", and gives their chassis in order."""
    game = GameFactory(game="alpha-strike")
    gm = client_for(game)

    def found(query):
        found.page = gm.get(page_of(game, f"q=zz&{query}")).text
        return [name.removesuffix(" Zz") for name in offered(found.page)]

    return found


def test_each_side_is_told_what_is_left_of_a_budget_that_only_the_gm_sets(client_for):
    game = GameFactory(blue=[starter("Atlas AS7-D")])
    gm, blue = client_for(game), client_for(game, access.player(1))
    assert blue.post(page_of(game), {"order": "set_budget", "budget": 9000}).status_code == 403
    gm.post(page_of(game), {"order": "set_budget", "budget": 2500})
    page = blue.get(page_of(game)).text
    assert "603 left" in page
    assert "2,500 left" in page
    assert "1,294 over the limit" in blue.post(page_of(game), ATLAS).text
    assert "the limit" not in gm.post(page_of(game), {"order": "set_budget", "budget": ""}).text


def test_what_fits_takes_no_account_of_a_hidden_unit_for_a_player(client_for):
    game = GameFactory()
    gm, blue = client_for(game), client_for(game, access.player(1))
    gm.post(page_of(game), {"order": "set_budget", "budget": 1897})
    gm.post(page_of(game, "hidden=true"), ATLAS)
    assert offered(blue.get(page_of(game, "q=as7-d&fits=true")).text) == ["Atlas AS7-D"]
    assert offered(gm.get(page_of(game, "fits=true")).text) == []


def test_a_row_gives_tons_movement_armour_and_main_weapons(client_for):
    game = GameFactory()
    page = client_for(game).get(page_of(game, "q=as7-d")).text
    assert "100 t · 3/5/0 · armour 304" in page
    assert "4 × Medium Laser, LRM 20, AC/20, …" in page  # 184, 181 and 178 BV


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("sort=-points", ["Crane", "Avocet", "Bittern"]),
        ("sort=speed", ["Crane", "Bittern", "Avocet"]),
        ("sort=-year", ["Bittern", "Avocet", "Crane"]),
        ("sort=year", ["Avocet", "Bittern", "Crane"]),
        ("sort=-long", ["Bittern", "Crane", "Avocet"]),
        ("speed_from=10", ["Avocet", "Bittern"]),
        ("armor_to=4&jumps=true", ["Avocet"]),
        ("carries=ecm", ["Avocet"]),
        ("carries=if,+ecm", []),
        ("carries=c3", ["Bittern"]),
        ("era=3020", ["Avocet"]),
        ("level=1", ["Avocet", "Crane"]),
    ],
)
def test_results_are_sorted_and_filtered_by_their_figures(find, query, expected):
    stock(
        card("Avocet", "Zz", points=30, move='12"j', damage="1/1/0", specials="ECM", year=3049, level=1),
        card("Bittern", "Zz", points=20, move='10"', damage="3/3/3", specials="C3S,IF1,LECM", year=3050, level=2),
        card("Crane", "Zz", points=40, move='6"j', armor=9),
    )
    assert find(query) == expected


def test_equipment_is_found_by_whole_words():
    def carrying(words):
        return [listing.name for listing in Catalog("classic").index.search(Query(q="as7-d", carries=words))]

    assert carrying("AC/20") == carrying("lrm, medium laser") == carrying("las") == ["Atlas AS7-D"]
    assert carrying("AC/2") == carrying("gauss") == []


@pytest.mark.parametrize(
    ("text", "level"), [("2", 2), ("IS Level 1", 1), ("Mixed (IS Chassis) Advanced", 3), ("Unknown", 0), ("", 0)]
)
def test_a_rules_level_is_read_by_number_or_name(text, level):
    assert read_level(text) == level


def test_variants_open_under_their_chassis_and_every_page_can_be_reached(find):
    stock(*(card("Avocet", f"Zz{number}") for number in range(3)), *(card(f"B{n:02}", "Zz") for n in range(50)))
    assert find("") == [f"B{number:02}" for number in range(39)]
    assert "3 variants" in find.page
    [opened] = re.findall(r'"opened":"(\w+)"', find.page)
    assert find(f"opened={opened}")[:3] == ["Avocet Zz0", "Avocet Zz1", "Avocet Zz2"]
    assert find("page=2") == find("page=99") == [f"B{number}" for number in range(39, 50)]


def test_a_faction_has_what_it_fields_and_then_what_is_unknown(find):
    stock(*(card(name, "Zz", year=3000) for name in ("Avocet", "Bittern", "Crane", "Dunlin")))
    models = {"Zz": "General:8"}
    early = chassis("Bittern", "FS:5", models), chassis("Crane", "DC:5", models), chassis("Dunlin", "FS:5", models)
    tables_of({3028: year_file(*early), 3055: year_file(*early[:2], chassis("Dunlin", "DC:5", models))})
    assert find("faction=DC&year_to=3030") == find("faction=DC&era=3020") == ["Crane", "Avocet"]
    assert "unknown, not illegal" in find.page
    assert find("faction=DC&era=3050") == find("faction=DC") == ["Crane", "Dunlin", "Avocet"]


def test_without_tables_a_faction_goes_by_tech_base_and_the_page_says_how_to_get_them(find):
    stock(card("Avocet", "Zz"), card("Bittern", "Zz", tech="Clan"))
    assert find("faction=CJF") == ["Bittern"]
    assert "<code>import_units</code>" in find.page


def test_typing_a_factions_name_offers_what_it_fields(client_for):
    game = GameFactory()
    assert "Show what Clan Jade Falcon fields" in client_for(game).get(page_of(game, "q=jade+falcon")).text


def test_a_catalogue_stored_without_figures_gains_them_once():
    stock(*read_designs("heron.mtf", mtf().encode()))
    entry = CatalogEntry.objects.get()
    listing = json.loads(entry.listing)[:19]
    listing[18].pop()
    CatalogEntry.objects.update(listing=json.dumps(listing))
    assert Catalog("classic").index.named("Heron HRN-1").figures.move == "4/6/0"
    assert Catalog("alpha-strike").index.named("Heron HRN-1").figures.move == '8"'
    assert CatalogEntry.objects.get().listing == entry.listing


@pytest.mark.parametrize(
    ("hexes", "damage"),
    [
        (1, Fraction(26, 36) * (20 + 5 + 5 + 3)),  # an AC/20, two medium lasers and a small, at 6+
        (3, Fraction(26, 36) * 30 + Fraction(6, 36) * 3),  # the small laser is at long range, 10+
        (9, Fraction(6, 36) * 30),
        (10, 0),
    ],
)
def test_a_hunchbacks_expected_damage_falls_with_range(hexes, damage):
    assert expected_at(starter("Hunchback HBK-4G"), hexes, 2, Ruleset()).damage == damage


def test_a_cards_minimal_damage_counts_for_half_a_point():
    design = card("Avocet", "A", damage="3/0*/0")
    expected = [card_ranges.expected_at(design, bracket, 2, Ruleset()) for bracket in ("short", "medium", "long")]
    assert expected == [Fraction(26, 36) * 3, Fraction(15, 36) / 2, 0]


def test_three_designs_are_set_side_by_side_over_the_sheet_of_the_last(client_for):
    game = GameFactory()
    query = "compare=mech:atlas+as7d|mech:locust+lct1v|gone&look=mech:hunchback+hbk4g"
    page = client_for(game).get(page_of(game, query)).text
    panel = page[page.index('id="looking"') : page.index('id="catalog"')]
    assert re.findall(r'aria-label="Add ([^"]+)"', panel) == ["Atlas AS7-D", "Locust LCT-1V", "Hunchback HBK-4G"]
    assert "<p>23.8</p>" in panel  # the Hunchback at 1 hex
    assert "<h2>Hunchback HBK-4G</h2>" in panel


@pytest.mark.parametrize("played", ["classic", "alpha-strike"])
def test_every_type_of_unit_can_be_looked_at(client_for, played):
    game = GameFactory(game=played)
    gm = client_for(game)
    for listing in {listing.type_name: listing for listing in Catalog(played).index.listings}.values():
        assert 'id="paper-0"' in gm.get(page_of(game).rstrip("?"), {"look": listing.key}).text
