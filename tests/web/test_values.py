"""Values and cards, from the import to the pages."""

import base64
import gzip
import json

import pytest

from rules.conversion import card_of
from tabletop.catalog.designs import Catalog, import_readings
from tabletop.catalog.force_lists import from_link, from_mul
from tabletop.catalog.formats.mtf import read_mtf
from tabletop.catalog.formats.units import Reading, read_designs
from tabletop.catalog.search import Query
from tabletop.models import CatalogEntry
from tabletop.play import access
from tests.factories import GameFactory, battle_path
from tests.units.files import ARM, cards, mtf
from tests.web.test_muster import page_of, units_of, upload

# Defence: (113 armour x 2.5 + 83 structure x 1.5 + 25 gyro - 15 ammunition) x 1.2 for its speed = 500.4.
# Offence: (2 x 46 + 90 + 4.5 for the rear laser + 11 ammunition + 50 tons) x 1.12 = 277.2.
HERON = 778
HERON_CARD = card_of(read_mtf(mtf()))
WITH_A_PPC = mtf(Right_Arm=[*ARM, "PPC", "PPC", "PPC"])
WITH_A_STRANGE_ITEM = mtf(Right_Arm=[*ARM, "Moon Ray"])


def record(**fields):
    """The Heron's own record, with a Battle Value that is a little off."""
    damage = {"BFDamageShort": 2, "BFDamageMedium": 2, "BFDamageLong": 1}
    own = {"BattleValue": 790, "BFPointValue": HERON_CARD.points, "BFAbilities": HERON_CARD.specials}
    return cards(**(damage | own | fields))


def bring_in(*files, campaign=None):
    for text in files:
        name = "search.json" if text.startswith("{") else "unit.mtf"
        imported = import_readings([Reading(name, read_designs(name, text.encode()))], campaign)
    return imported


def value_of(chassis="Heron", model="HRN-1", game="classic", campaign=None):
    design = Catalog(game, campaign).find(chassis, model)
    return design.points, design.points_source


def list_carrying(text):
    packed = base64.b64encode(gzip.compress(text.encode())).decode()
    design = f'<construction_data filename="heron.mtf">{packed}</construction_data>'
    return f'<unit><entity chassis="Heron" model="HRN-1">{design}</entity></unit>'.encode()


def as_release_0_1_stored_them():
    for entry in CatalogEntry.objects.all():
        listing, blueprint = json.loads(entry.listing)[:17], json.loads(entry.blueprint)
        if blueprint.pop("complete", False):
            listing[13:15] = None, None
        entry.delete()
        entry.listing, entry.blueprint = json.dumps(listing), json.dumps(blueprint)
        entry.save()


def test_one_import_stocks_both_games():
    bring_in(mtf())
    assert value_of() == (HERON, "computed")
    card = Catalog("alpha-strike").find("Heron", "HRN-1")
    assert (card.size, card.move, card.armor, card.structure, card.profile[:3]) == (2, '8"', 4, 4, (2, 2, 1))
    assert card.points_source == "computed"


@pytest.mark.parametrize("step", [1, -1], ids=["design first", "record first"])
def test_the_record_of_a_design_wins(step):
    bring_in(*[mtf(), record(Id=5)][::step])
    assert value_of() == (790, "published")
    (listing,) = Catalog("alpha-strike").index.search(Query(q="heron"))
    assert listing.points_source == "published"


def test_a_record_under_another_name_gives_its_card_to_the_design_of_that_id_and_value():
    bring_in(mtf(), record(Name="Another name", BattleValue=HERON, BFPointValue=99))
    assert value_of(game="alpha-strike") == (99, "published")


@pytest.mark.parametrize("model", ["HRN-1", "HRN-X"], ids=["stock name and id", "stock id"])
def test_a_home_made_variant_has_its_own_value_in_both_games(model):
    bring_in(record(), WITH_A_PPC.replace("HRN-1", model))
    points, source = value_of(model=model)
    assert (points > 900, source) == (True, "computed")  # a PPC is worth 130 more than a medium laser
    assert value_of(model=model, game="alpha-strike")[1] == "computed"
    assert Catalog("alpha-strike").find(mul_id=90001).points_source == "published"


def test_a_variant_with_the_stock_card_is_told_from_the_stock_design():
    game = GameFactory()
    bring_in(record(BattleValue=HERON), mtf())
    bring_in(mtf({"CT armor": "22"}), campaign=game)
    assert value_of(campaign=game) == (784, "computed")  # 2 points x 2.5 x 1.2 more


@pytest.mark.parametrize("hidden", ["false", "true"])
@pytest.mark.parametrize(
    ("armor", "expected"), [("22", (784, "computed")), ("20", (HERON, "published"))], ids=["variant", "stock"]
)
def test_an_upload_must_work_out_to_the_very_value_of_its_record(client_for, hidden, armor, expected):
    game = GameFactory()
    bring_in(record(BattleValue=HERON))
    client_for(game).post(page_of(game, f"hidden={hidden}"), upload(heron_mtf=mtf({"CT armor": armor})))
    assert [(unit.points, unit.design.points_source) for unit in units_of(game)] == [expected]


def test_a_variant_with_the_stock_value_keeps_its_own_card():
    game = GameFactory(game="alpha-strike")
    bring_in(record(BattleValue=HERON), mtf())
    bring_in(mtf({"model": "HRN-X"}, Right_Arm=[*ARM, "Medium Laser", "ISC3SlaveUnit"]), campaign=game)
    assert value_of(model="HRN-X", campaign=game) == (HERON, "computed")  # a C3 computer has no value of its own
    assert Catalog("alpha-strike", game).find("Heron", "HRN-X").has("C3S")


@pytest.mark.parametrize(("fewest", "is_missing"), [(2, True), (1, False)])
def test_a_few_imported_files_do_not_hide_how_to_get_the_catalogue(client_for, monkeypatch, fewest, is_missing):
    monkeypatch.setattr("tabletop.catalog.stock.FEWEST_IN_A_CATALOG", fewest)
    game = GameFactory()
    bring_in(mtf())
    assert ("manage.py import_units" in client_for(game).get(page_of(game)).text) == is_missing


def test_a_locusts_id_lends_nothing_and_still_finds_the_locust():
    bring_in(mtf({"mul id": "1901"}))
    assert value_of() == (HERON, "computed")
    assert Catalog("classic").find(mul_id=1901).name == "Locust LCT-1V"


def test_a_stored_design_keeps_its_borrowed_value_until_it_is_imported_again():
    bring_in(mtf({"mul id": "1901", "model": "2"}), mtf(), record())
    as_release_0_1_stored_them()
    assert (value_of(model="2"), value_of()) == ((432, ""), (790, ""))
    assert bring_in(mtf({"mul id": "1901", "model": "2"}), mtf()).counts["updated"] == 1
    assert (value_of(model="2"), value_of()) == ((HERON, "computed"), (790, "published"))


def test_a_design_that_cannot_be_valued_plays_and_names_the_item(client_for):
    game = GameFactory()
    gm = client_for(game)
    page = gm.post(page_of(game), upload(heron_mtf=WITH_A_STRANGE_ITEM)).text
    assert "The Battle Value of Moon Ray is not known." in page
    assert "and 1 with no BV" in page
    assert "1 unit · 0 BV · 1 with no BV" in page
    assert "Moon Ray" in gm.get(battle_path(game, "values/1/")).text
    filtered = gm.get(page_of(game, "q=heron&points_to=100")).text
    assert "1 with no BV to filter by" in filtered
    assert "mech:heron hrn1" in filtered


@pytest.mark.parametrize("hidden", ["false", "true"])
@pytest.mark.parametrize(("played", "points"), [("classic", HERON), ("alpha-strike", HERON_CARD.points)])
def test_an_upload_joins_either_game_with_its_value(client_for, hidden, played, points):
    game = GameFactory(game=played)
    client_for(game).post(page_of(game, f"hidden={hidden}"), upload(heron_mtf=mtf()))
    assert [(unit.design.game, unit.points) for unit in units_of(game)] == [(played, points)]


@pytest.mark.parametrize(("played", "points"), [("classic", HERON), ("alpha-strike", HERON_CARD.points)])
def test_a_list_or_a_link_brings_a_force_into_either_game(played, points):
    assert [unit.points for unit in from_mul(list_carrying(mtf()), Catalog(played)).units] == [points]
    bring_in(mtf())
    for link in "?units=BMHeron_HRN1", "?mul_ids=90001":
        assert [unit.points for unit in from_link(link, Catalog(played)).units] == [points]


def test_a_listed_design_with_no_card_names_the_item_and_is_not_taken_for_its_namesake():
    bring_in(mtf())
    brought = from_mul(list_carrying(WITH_A_STRANGE_ITEM), Catalog("alpha-strike"))
    assert (brought.units, brought.missing) == ([], ["Heron HRN-1"])
    assert "Moon Ray" in brought.notes[0]


def test_the_working_is_fetched_apart_and_says_where_the_value_is_from(client_for):
    game = GameFactory()
    gm = client_for(game)
    bring_in(mtf())
    gm.post(page_of(game), upload(heron_mtf=mtf(), search_json=record()))
    sheet = gm.get(battle_path(game, "sheets/1/")).text
    assert "790, published" in sheet
    assert "277.2" not in sheet
    working = gm.get(battle_path(game, "values/1/")).text
    assert "The published Master Unit List record gives 790 BV. Its figures come to 778 BV." in working
    assert all(figure in working for figure in ("500.4", "277.2", "× 1.12"))
    assert "<small>typed</small>" in gm.post(page_of(game), {"order": "set_points", "unit": 1, "points": 800}).text
    assert "Typed in as 800 BV." in gm.get(battle_path(game, "values/1/")).text


def test_a_network_counts_in_every_total_and_betrays_no_hidden_member(client_for):
    game = GameFactory()
    gm, player = client_for(game), client_for(game, access.player(2))
    linked = mtf(Right_Arm=[*ARM, "Medium Laser", "ISC3iUnit", "ISC3iUnit"])
    gm.post(page_of(game), upload(heron_mtf=linked))
    gm.post(page_of(game, "hidden=true"), upload(heron_mtf=linked))
    assert "1,712 BV" in gm.get(page_of(game)).text  # each gains 5% of 2 x 778
    for page in "muster/", "table/", "report/", "print/?roster=true", "values/1/":
        seen = player.get(battle_path(game, page)).text
        assert "with C3" not in seen
        assert "C3 network" not in seen
        assert "856" not in seen
    assert player.get(battle_path(game, "values/2/")).status_code == 404

    gm.post(battle_path(game, "table/"), {"order": "set_hidden", "unit": 2, "hidden": "false"})
    for page in "muster/", "table/", "report/":
        seen = player.get(battle_path(game, page)).text
        assert "1,712" in seen
        assert "with C3" in seen
    assert "C3 network" in player.get(battle_path(game, "values/1/")).text
    assert "with skill and C3" in gm.post(page_of(game), {"order": "set_pilot", "unit": 1, "gunnery": 3}).text


@pytest.mark.parametrize(("typed", "points", "source"), [("", 52, "computed"), ("60", 60, "typed")])
def test_a_typed_card_is_offered_its_point_value(client_for, typed, points, source):
    game = GameFactory(game="alpha-strike")
    gm = client_for(game)
    figures = {"size": 4, "move": "6", "damage": "5/5/2", "armor": 10, "structure": 8, "points": typed}
    atlas = {**figures, "specials": "AC2/2/-,IF1,LRM1/1/1,REAR1/1/-"}
    assert "52 PV" in gm.get(battle_path(game, "cards/new/points/"), atlas).text
    assert "come to" not in gm.get(battle_path(game, "cards/new/points/"), {**atlas, "move": "fast"}).text
    gm.post(battle_path(game, "cards/new/"), {**atlas, "chassis": "Atlas", "force": 1, "save": "add"})
    assert [(unit.points, unit.design.points_source) for unit in units_of(game)] == [(points, source)]
