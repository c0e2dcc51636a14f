import re

import pytest

from tabletop.catalog.starter import starter
from tabletop.web.help.glossary import TERMS, term
from tests.factories import GameFactory, battle_path


@pytest.mark.parametrize("page", ["sheets/1/", "table/", "display/", "log/", "muster/", "fire/1/", "report/"])
def test_every_page_of_a_game_leads_to_help(client_for, page):
    game = GameFactory(blue=[starter("Atlas AS7-D")], green=[starter("Locust LCT-1V")])
    assert 'href="/help/"' in client_for(game).get(battle_path(game, page)).text


@pytest.mark.parametrize("page", ["/", "/lab/", "/asl/", "/import/", "/no-such-page/"])
def test_so_does_every_other(client, db, page):
    assert 'href="/help/"' in client.get(page).text


def test_a_sheet_marks_its_terms_and_carries_none_of_their_meanings(client_for):
    game = GameFactory(blue=[starter("Atlas AS7-D")])
    gm = client_for(game)
    sheet = gm.get(battle_path(game, "sheets/1/")).text
    marked = set(re.findall(r'data-term="([^"]+)"', sheet))
    assert {"gyro", "heat", "piloting", "actuator"} <= marked
    for key in marked:
        assert TERMS[key].text not in sheet
        assert TERMS[key].text in gm.get(f"/help/{key}/").text
    assert gm.get("/help/flux-capacitor/").status_code == 404


def test_words_that_are_no_term_stay_text():
    assert term("<b>") == "&lt;b&gt;"
