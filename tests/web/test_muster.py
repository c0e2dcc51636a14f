import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tabletop.catalog.starter import starter
from tabletop.models import Campaign, CatalogEntry, LedgerLine
from tabletop.play import access
from tabletop.storage import store
from tabletop.web.muster import recruiting
from tests.factories import GameFactory, battle_path
from tests.units.files import cards, mtf, zipped

ATLAS = {"add": "mech:atlas as7d"}


@pytest.fixture
def game():
    return GameFactory()


def page_of(game, query=""):
    return battle_path(game, f"muster/?{query}")


def units_of(game, battle=1):
    game.refresh_from_db()
    return list(store.load(game, battle).table.units.values())


def upload(**files):
    named = {name.replace("_", "."): content for name, content in files.items()}
    return {"files": [SimpleUploadedFile(name, d if isinstance(d, bytes) else d.encode()) for name, d in named.items()]}


def test_a_unit_joins_the_chosen_force_and_its_twin_is_numbered(game, client_for):
    gm = client_for(game)
    gm.post(page_of(game, "force=2"), ATLAS)
    assert "3,794 BV" in gm.post(page_of(game, "force=2"), ATLAS).text
    assert [(unit.name, unit.force) for unit in units_of(game)] == [("Atlas AS7-D", 2), ("Atlas AS7-D #2", 2)]


def test_a_player_adds_only_to_their_own_force_and_hides_only_from_the_enemy(game, client_for):
    client_for(game, access.player(1)).post(page_of(game, "force=2&hidden=true"), ATLAS)
    assert [(unit.force, unit.hidden, unit.known_to_team) for unit in units_of(game)] == [(1, True, True)]


def test_a_spectator_changes_nothing(game, client_for):
    spectator = client_for(game, access.SPECTATOR)
    assert "Upload" not in spectator.get(page_of(game)).text
    assert spectator.post(page_of(game), ATLAS).status_code == 403
    assert spectator.post(page_of(game), upload(heron_mtf=mtf())).status_code == 403
    assert not CatalogEntry.objects.exists()


def test_hidden_reinforcements_leave_no_trace_on_a_players_page(game, client_for):
    gm = client_for(game)
    gm.post(page_of(game, "force=2&hidden=true"), ATLAS)
    seen = client_for(game, access.player(1)).get(page_of(game, "q=locust")).text
    assert "Atlas" not in seen
    assert "1,897" not in seen
    gm.post(page_of(game, "force=2"), ATLAS)
    assert units_of(game)[1].name == "Atlas AS7-D"


def test_a_file_uploaded_hidden_is_not_in_the_players_search(game, client_for):
    client_for(game).post(page_of(game, "force=2&hidden=true"), upload(heron_mtf=mtf()))
    assert [(unit.name, unit.hidden) for unit in units_of(game)] == [("Heron HRN-1", True)]
    assert "HRN-1" not in client_for(game, access.player(1)).get(page_of(game, "q=heron")).text


def test_an_upload_joins_the_force_and_stays_in_its_own_campaign(game, client_for):
    page = client_for(game).post(page_of(game), upload(heron_mtf=mtf({"chassis": "<b>Heron"}), bad_mtf="?")).text
    assert "bad.mtf, line 1" in page
    assert "<b>Heron" not in page
    assert [unit.name for unit in units_of(game)] == ["<b>Heron HRN-1"]
    other = GameFactory()
    assert "HRN-1" not in client_for(other).get(page_of(other, "q=heron")).text


def test_a_big_zip_only_stocks_the_library(game, client_for):
    archive = zipped({f"{count}.mtf": mtf({"model": f"HRN-{count}"}) for count in range(13)})
    assert "13 added" in client_for(game).post(page_of(game), upload(units_zip=archive)).text
    assert units_of(game) == []


def test_a_newer_file_does_not_change_a_unit_in_play(game, client_for):
    gm = client_for(game)
    gm.post(page_of(game), upload(heron_mtf=mtf()))
    gm.post(page_of(game), upload(heron_mtf=mtf({"walk mp": "6"})))
    assert [unit.design.walk for unit in units_of(game)] == [4, 6]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"heron_mtf": mtf({"mass": "0"})}, "heron.mtf, line 8"),
        ({"photo_png": "x"}, "not a unit file"),
        ({"empty_zip": zipped({"a.txt": ""})}, "no units"),
        ({"heron_mtf": mtf() + "#" * 5000}, "An upload may be at most"),
    ],
)
def test_a_refused_upload_changes_nothing(game, client_for, monkeypatch, files, message):
    monkeypatch.setattr(recruiting, "LARGEST_UPLOAD", 4000)
    response = client_for(game).post(page_of(game), upload(**files))
    assert (response.status_code, message in response.text) == (422, True)
    assert (units_of(game), CatalogEntry.objects.count()) == ([], 0)


def test_an_empty_search_gives_the_command_for_a_full_catalogue(game, client_for):
    assert "<code>uv run manage.py import_units</code>" in client_for(game).get(page_of(game, "q=zzz")).text


def test_cards_are_mustered_by_point_value(client_for):
    game = GameFactory(game="alpha-strike")
    assert "24 PV" in client_for(game).post(page_of(game), upload(search_json=cards())).text


def test_with_no_battle_a_unit_joins_the_roster(game, client_for):
    client_for(game).post(f"/c/{game.slug}/muster/", ATLAS)
    assert [unit.battle for unit in units_of(game, None)] == [None]


def test_a_campaigns_unit_leaves_a_battle_for_the_roster(client_for):
    game = GameFactory(blue=[starter("Atlas AS7-D")])
    Campaign.objects.update(ongoing=True)
    gm, dismiss = client_for(game), {"order": "dismiss", "unit": 1}
    assert "is in a battle" in gm.post(f"/c/{game.slug}/muster/", dismiss).text
    gm.post(page_of(game), dismiss)
    assert [unit.battle for unit in units_of(game, None)] == [None]


@pytest.mark.parametrize("query", ["tons_from=nan", "tons_to=inf", "year_from=x", "force=9", "q=%00", "q.a=1"])
def test_an_odd_address_is_no_server_error(game, client_for, query):
    assert client_for(game).get(page_of(game, query)).status_code in (200, 422)


@pytest.mark.parametrize(("viewer", "paid"), [(access.player(1), [-1897]), (access.GM, [])])
def test_a_campaign_buys_its_units_unless_the_gm_waives_the_price(game, client_for, viewer, paid):
    Campaign.objects.update(ongoing=True)
    client_for(game, viewer).post(f"/c/{game.slug}/muster/?free=true", ATLAS)
    assert list(LedgerLine.objects.values_list("amount", flat=True)) == paid
