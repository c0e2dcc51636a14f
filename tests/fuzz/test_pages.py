"""Pages are found from the list of addresses, and their fields from the pages, so a new one is tested unasked."""

import pkgutil
import re
from html import unescape
from importlib import import_module
from urllib.parse import parse_qsl, urlencode
from xml.etree import ElementTree

import pytest
from msgspec import Struct
from msgspec.structs import replace

from rules.registry import GAMES
from tabletop import web
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading
from tabletop.play import access
from tabletop.web.fragments import ViewModel
from tests.benchmarks.browser import Controls, every_address
from tests.factories import GameFactory
from tests.fuzz.games import SLOW_PAGES, addresses_of, check_it_exports, designs_for, send, text_of, under_way
from tests.fuzz.values import as_form, made_up, spoiled
from tests.played import give

MARKUP = """=<xss a='1'>"&{{x}}{0}%s</xss>"""
ROUTES = list(every_address("/c/slug/"))


def _structs_in_views():
    """They say what a query string may hold."""
    modules = [import_module(module.name) for module in pkgutil.walk_packages(web.__path__, "tabletop.web.")]
    found = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    structs = [kind for kind in found if issubclass(kind, Struct) and not issubclass(kind, ViewModel)]
    return sorted((kind for kind in structs if kind.__module__.startswith("tabletop")), key=str)


VIEW_STRUCTS = _structs_in_views()


@pytest.mark.parametrize("route", ROUTES)
def test_a_page_answers_any_query_and_any_form(route, client_for, random, tries):
    for game in GAMES if route.startswith(("battle", "campaign")) else ["asl"]:
        campaign = under_way(game)
        path, gm = addresses_of(campaign)[route], client_for(campaign)
        page = send(gm, "GET", path, {})
        html = text_of(page) if page.status_code == 200 else ""
        controls = Controls(html)
        linked = [dict(parse_qsl(unescape(query))) for query in re.findall(r'="[^"?]*\?([^"#]+)', html)]
        posts = [*controls.forms, *(fields for _, fields in controls.posts())] or [{}]
        for _ in tries(1 if page.status_code >= 400 else 2 if path.endswith(SLOW_PAGES) else 10):
            query = random.choice([*controls.forms, *linked, {}])
            for kind in VIEW_STRUCTS:
                if query.keys() & kind.__struct_fields__ or random.random() < 0.1:
                    query = query | as_form(made_up(kind, random))
            send(gm, "GET", path, spoiled(query, random)).getvalue()
            if "delete" not in route:
                address = f"{path}?{urlencode(random.choice([*linked, {}]))}"
                send(gm, "POST", address, spoiled(random.choice(posts), random)).getvalue()
        if "delete" not in route:
            check_it_exports(campaign)


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_markup_in_any_name_stays_text_on_every_page(game, client_for):
    designs = [replace(design, chassis=MARKUP, model=MARKUP, role=MARKUP) for design in designs_for(game)]
    campaign = GameFactory(game=game, name=MARKUP, blue=designs[::2], green=designs[1::2])
    import_readings([Reading("file", designs)], campaign)
    give(campaign, "begin_campaign", name=MARKUP)
    give(campaign, "write_notes", notes=MARKUP)
    give(campaign, "adjust_balance", force=1, amount=5, reason=MARKUP)
    give(campaign, "set_contract", force=1, employer=MARKUP)
    for number in 1, 2:
        give(campaign, "rename_force", 1, force=number, name=MARKUP)
        give(campaign, "set_pilot", 1, unit=number, name=MARKUP)
    give(campaign, "add_note", 1, text=MARKUP)
    attack = {"weapons": [{"name": "AC/20"}]} if game == "classic" else {"range": "short"}
    give(campaign, "fire" if game == "classic" else "strike", 1, unit=1, target=2, target_number=2, **attack)
    last = campaign.counters["action"]

    def pages_that_show_it(numbers):
        for viewer, number in numbers:
            client = client_for(campaign, viewer)
            for route, path in addresses_of(campaign, number=number).items():
                if not path.endswith(SLOW_PAGES) and (number == 1 or "/N" in route):
                    response = client.get(path, {"q": "xss"}, headers={"HX-Request": ""})
                    check_markup_is_text(response, route)
                    yield "xss" in text_of(response) if not response.streaming else True

    assert (
        sum(pages_that_show_it([(access.GM, 1), (access.player(2), last), *((access.GM, n) for n in (4, 5, 6))])) > 30
    )
    give(campaign, "finish_battle", 1, winner=1)
    assert sum(pages_that_show_it([(access.GM, 1)])) > 15


def check_markup_is_text(response, route):
    kind = response["Content-Type"].partition(";")[0]
    assert "default-src 'none'" in response["Content-Security-Policy"], route
    assert not re.search("[<>=]xss|xss a", response.get("Content-Disposition", "")), route
    if kind == "text/html":
        assert not re.search("</?xss|a='1'|\"&{{", text_of(response)), route
    elif kind.endswith("xml"):
        assert ElementTree.fromstring(response.content).find(".//xss") is None, route
    elif kind == "text/csv":
        assert not re.search(r'(^|,)"?=', text_of(response), re.MULTILINE), route
