import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading, read_designs
from tabletop.models import Link
from tabletop.play import access
from tabletop.server import network
from tests.factories import GameFactory, battle_path, link_path
from tests.units.files import mtf

BLUE, GREEN = access.player(1), access.player(2)
SEATS = (access.GM, BLUE, GREEN, access.SPECTATOR)


@pytest.fixture
def game():
    return GameFactory(name="Raid on <Helm>")


def seats_shown(game, response):
    return [seat for seat in SEATS if link_path(game, seat) in response.text]


@pytest.mark.parametrize(
    ("viewer", "shown"),
    [(access.GM, list(SEATS)), (GREEN, [GREEN, access.SPECTATOR]), (access.SPECTATOR, [access.SPECTATOR])],
)
def test_the_share_page_shows_no_link_stronger_than_the_viewers(game, client_for, viewer, shown):
    for page in battle_path(game, "share/"), f"/c/{game.slug}/share/":
        response = client_for(game, viewer).get(page)
        assert seats_shown(game, response) == shown
        assert response.text.count('class="qr"') == len(shown)


def test_opening_a_link_leaves_its_key_in_no_address(game):
    response = Client().get(link_path(game, access.SPECTATOR), follow=True)
    assert response.redirect_chain[-1][0] == battle_path(game, "table/")
    assert access.link_for(game, access.SPECTATOR).key not in str(response.redirect_chain)


@pytest.mark.parametrize(
    ("page", "lands_on"), [("b/1/report/", "report/"), ("//127.0.0.1:9/", "table/"), ("../../", "table/")]
)
def test_a_link_can_name_the_report_but_lead_nowhere_else(game, page, lands_on):
    response = Client().get(link_path(game, access.SPECTATOR), {"page": page}, follow=True)
    assert response.redirect_chain[-1][0] == battle_path(game, lands_on)


def test_replacing_a_link_shuts_out_only_those_who_used_it(game, client_for):
    blue, green, old = client_for(game, BLUE), client_for(game, GREEN), link_path(game, BLUE)
    client_for(game).post(battle_path(game, "share/"), {"replace": access.link_for(game, BLUE).key})
    assert blue.get(battle_path(game, "log/")).status_code == 403
    assert Client().get(old).status_code == 404
    assert green.get(battle_path(game, "log/")).status_code == 200
    assert client_for(game, BLUE).get(battle_path(game, "log/")).status_code == 200


def test_a_gm_who_replaces_their_own_link_stays_in_and_a_retry_changes_nothing(game, client_for):
    gm, thief, fields = client_for(game), client_for(game), {"replace": access.link_for(game, access.GM).key}
    first = gm.post(battle_path(game, "share/"), fields)
    again = gm.post(battle_path(game, "share/"), fields)
    assert link_path(game) in first.text
    assert link_path(game) in again.text
    assert thief.get(battle_path(game, "share/")).status_code == 403


def test_a_player_cannot_replace_a_link_nor_a_gm_another_games(game, client_for):
    key, other = access.link_for(game, BLUE).key, GameFactory()
    assert client_for(game, BLUE).post(battle_path(game, "share/"), {"replace": key}).status_code == 403
    client_for(other).post(battle_path(other, "share/"), {"replace": key})
    assert Link.objects.filter(key=key).exists()


def test_a_chat_app_with_no_cookies_gets_a_preview_and_nothing_more(game):
    invitation = Client().get(link_path(game, BLUE)).url
    preview = Client().get(invitation)
    assert preview.status_code == 200
    assert '<meta property="og:title" content="Raid on &lt;Helm&gt;">' in preview.text
    assert "Classic: Blue force against Green force. Open this link" in preview.text
    assert seats_shown(game, preview) == []
    assert Client().get(invitation.replace("invitation=", "invitation=9")).status_code == 403
    assert Client().get(invitation.replace(game.slug, GameFactory().slug)).status_code == 403


def test_the_share_page_warns_of_an_address_that_works_only_here(game, client_for, monkeypatch):
    gm, page = client_for(game), battle_path(game, "share/")
    assert "only on this computer" in gm.get(page, headers={"Host": "127.0.0.1:8000"}).text
    monkeypatch.setenv(network.LAN_ORIGIN, "http://192.168.1.20:8000")
    shared = gm.get(page, headers={"Host": "127.0.0.1:8000"}).text
    assert "only on this computer" not in shared
    assert f"http://192.168.1.20:8000{link_path(game, BLUE)}" in shared


@pytest.mark.parametrize(
    ("host", "only_local"),
    [("localhost:8000", True), ("[::1]:80", True), ("0.0.0.0", True), ("10.0.0.4:8000", False), ("a.example", False)],
)
def test_which_addresses_mean_this_computer(host, only_local):
    assert network.is_only_local(f"http://{host}") is only_local


@pytest.fixture
def serve_on(monkeypatch, settings):
    """`serve --lan` on made-up adapters. It binds 127.0.0.1, and stops short of serving."""

    def serve(**addresses):
        adapters = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
            for name, ip in addresses.items()
        ]
        settings.ALLOWED_HOSTS = ["127.0.0.1"]
        for name in "TABLETOP_HOSTS", network.LAN_ORIGIN:
            monkeypatch.setenv(name, "")
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("tabletop.management.commands.serve.EVERY_NETWORK", "127.0.0.1")
        monkeypatch.setattr("tabletop.management.commands.serve._run", lambda *_: None)
        monkeypatch.setattr("django.db.connections.close_all", lambda: None)
        call_command("serve", "--lan", "--port", "0", stdout=(output := StringIO()))
        return output.getvalue()

    return serve


def test_serving_the_room_prints_the_wifi_address_and_its_code(serve_on, settings):
    output = serve_on(lo="127.0.0.1", docker0="172.17.0.1", eth1="169.254.3.3", wlan0="10.0.0.4")
    assert re.search(r"can open http://10\.0\.0\.4:\d+/", output)
    assert "█" in output
    assert "10.0.0.4" in settings.ALLOWED_HOSTS


def test_serving_the_room_with_no_network_says_so(serve_on):
    with pytest.raises(CommandError, match="on no network"):
        serve_on(lo="127.0.0.1")


def test_the_campaigns_command_recovers_a_gm_link(game):
    call_command("campaigns", stdout=(output := StringIO()))
    assert f"http://127.0.0.1:8000{link_path(game)}  Raid on <Helm>" in output.getvalue()


@pytest.mark.parametrize(("fewest", "is_missing"), [(2, True), (1, False)])
def test_serve_says_how_to_get_the_catalogue_only_while_it_is_missing(serve_on, monkeypatch, fewest, is_missing):
    monkeypatch.setattr("tabletop.catalog.stock.FEWEST_IN_A_CATALOG", fewest)
    monkeypatch.setattr("tabletop.management.commands.serve.disconnect", lambda: None)
    import_readings([Reading("heron.mtf", read_designs("heron.mtf", mtf().encode()))])
    assert ("uv run manage.py import_units" in serve_on(wlan0="10.0.0.4")) == is_missing
