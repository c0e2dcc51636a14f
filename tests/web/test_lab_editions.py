"""The lab and the `odds` command under each edition."""

import json
import re

import pytest
from django.core.management import call_command

from rules.classic.odds.editions import CRIPPLED, DESTROYED, Specimen
from rules.core.ruleset import Ruleset
from tabletop.catalog.starter import starter
from tests.rules.core_2026.support import both, built


def rows_of(page, section):
    table = page.split(f'id="{section}"')[1].split("</section>")[0]
    rows = (re.findall(r"<t[hd][^>]*>([^<]*)<", row) for row in table.split("<tr>")[1:])
    return {head: cells for head, *cells in rows}


def test_the_editions_are_set_side_by_side_for_a_design(client):
    """A Hunchback has 12 structure in its left torso, and runs 6, so its charge is 5 hexes and the target."""
    page = client.get("/lab/editions/", {"design": "Hunchback HBK-4G"}).text
    assert rows_of(page, "explosions") == {
        "Hit": ["Total Warfare", "Core Rulebook (2026)"],
        "AC/20 ammo, left torso": ["destroyed", "loses the left torso and left arm"],
    }
    strikes = rows_of(page, "strikes")
    assert strikes["Punch"] == ["5 damage on 5+", "5 damage on 4+"]
    assert strikes["Kick"] == ["10 damage on 3+", "10 damage on 4+"]
    assert strikes["Charge"] == ["25 damage on 7+", "30 damage on 7+"]
    assert rows_of(page, "volley")["1 × AC/20"] == ["11.7", "11.7"]


def test_a_weapons_own_modifiers_count_in_the_comparison():
    """An MRM 10's column sums to 227 over the 36 rolls, and to 204 one row lower."""
    design = built({"RT": ["MRM 10"] * 2 + ["IS MRM 10 Ammo"]})
    means = both(lambda edition: Specimen(design, Ruleset(classic=edition), needs=7).mean_damage()["1 × MRM 10"])
    assert means == (pytest.approx(21 / 36 * 204 / 36), pytest.approx(15 / 36 * 227 / 36))


def test_a_mech_with_a_full_bin_lasts_longer_under_the_core_rulebook():
    design = built({"LT": ["IS Ammo AC/20"], "RT": ["IS Ammo AC/20"]}, armor={"LT": 0, "RT": 0})

    def play(edition):
        return Specimen(design, Ruleset(classic=edition), needs=4).under_fire(starter("Marauder MAD-3R"), trials=60)

    core, older = both(play)
    assert core[DESTROYED][3].chance + 0.25 < older[DESTROYED][3].chance
    assert all(core[CRIPPLED][count].times >= core[DESTROYED][count].times for count in core[DESTROYED])


def test_the_estimates_are_loaded_after_the_page(client):
    part = client.get("/lab/editions/under-fire/", {"design": "Locust LCT-1V", "attacker": "Atlas", "needs": 2}).text
    assert "Total Warfare:</strong> half are destroyed by volley" in part
    assert "Core Rulebook (2026):</strong> half are destroyed by volley" in part


@pytest.mark.parametrize(
    ("query", "told"),
    [({"design": "SRM Carrier"}, "is not one"), ({"attacker": "Tea Urn"}, "No unit in"), ({"needs": "13"}, "12")],
)
def test_a_bad_setting_is_named(client, query, told):
    page = client.get("/lab/editions/", query).text
    assert told in page
    assert 'id="explosions"' not in page
    assert client.get("/lab/editions/under-fire/", query).status_code < 500


@pytest.mark.parametrize(("edition", "mean"), [("", "227/36"), ("core-2026", "17/3")])
def test_a_volley_is_worked_out_under_the_edition_asked_for(client, capsys, edition, mean):
    query = {"source": "weapons", "weapons.0.name": "MRM 10", "needs": 2, "rules[]": "standard"}
    assert f"<small>{mean}</small>" in client.get("/lab/", query | ({"edition": edition} if edition else {})).text
    call_command("odds", "MRM 10", "--target-number=2", "--json", *([f"--edition={edition}"] if edition else []))
    assert json.loads(capsys.readouterr().out)["mean"] == mean
