import html
import json
import re
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils.html import strip_tags

WEAPONS = "/lab/?source=weapons&weapons.0.name="


def text_of(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return html.unescape(response.text)


def odds(*arguments):
    call_command("odds", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_lab_opens_on_the_bane_3_with_a_table_for_every_chart(client):
    page = text_of(client, "/lab/")
    assert "8 × LRM 15, needing 7" in page
    assert "133/3" in page
    assert page.count('role="img"') == page.count("As a table") == 6


def test_every_ready_made_question_leads_to_its_answer(client):
    questions = text_of(client, "/lab/").partition('id="questions"')[2].partition("</details>")[0]
    links = re.findall(r'href="([^"#]+)#(\w+)"', questions)
    assert len(links) == 7
    for address, anchor in links:
        assert f'<figure id="{anchor}"' in text_of(client, address)


@pytest.mark.parametrize(
    ("address", "answer"),
    [
        # 15 points against a mean of 9.5 on the table
        (
            f"{WEAPONS}LRM 15&rules[]=standard&rules[]=big-red-die",
            "The Big Red Die: 58% more (8.75), and more at every",
        ),
        (f"{WEAPONS}LRM 15&rules[]=standard&rules[]=big-red-die", "From 8 up, an attack that lands does less"),
        (f"{WEAPONS}PPC", "The Big Red Die: the same."),
        (f"{WEAPONS}PPC", "No other rule saves any."),
        (f"{WEAPONS}Clan ATM 6", "needs 6 under this rule"),
        ("/lab/?design=Bane+3", "The Big Red Die saves the most"),
        ("/lab/criticals/", "Four groups hit more slots, but one blow takes off more arms."),
        ("/lab/criticals/?slots=2", "Four groups hit more slots. With"),
    ],
)
def test_the_answer_is_given_in_words(client, address, answer):
    assert answer in " ".join(strip_tags(text_of(client, address)).split())


def test_estimates_are_labelled_with_their_error(client):
    query = "?source=weapons&weapons.0.name=AC/20&target=locust&rules[]=standard&criticals=d20"
    assert "Against an undamaged Locust LCT-1V" in text_of(client, f"/lab/{query}")
    estimates = text_of(client, f"/lab/estimates/{query}")
    assert "From 500 volleys" in estimates
    assert re.search(r"\d% ± \d", estimates)


def test_a_load_left_over_from_another_weapon_is_dropped(client):
    assert "1 × SRM 6, needing" in text_of(client, f"{WEAPONS}is-srm-6&weapons.0.ammo=is-lrm-15-ammo&weapons.0.mode=2")


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/lab/?needs=13", "Enter a whole number from 2 to 12."),
        ("/lab/?design=<nothing>", "No unit in the catalogue is called “<nothing>”."),
        ("/lab/?range=40", "has no weapon that can damage"),
        ("/lab/?rules[]=these", "Pick a cluster rule"),
        ("/lab/?criticals=d4", "no criticals rule called"),
        ("/lab/?source=weapons", "Pick a weapon."),
        (f"{WEAPONS}Peashooter", "no weapon called “Peashooter”"),
        (f"{WEAPONS}TAG", "does no damage"),
        (f"{WEAPONS}PPC&weapons.0.count=0", "Count must be 1 or more."),
        (f"{WEAPONS}PPC&weapons.0.count=41", "40 weapons at most"),
        (f"{WEAPONS}MRM 40&weapons.0.count=40", "600 points at most"),
        ("/lab/criticals/?slots=13", "Enter a whole number from 1 to 12."),
    ],
)
def test_a_bad_setting_is_explained_on_the_page(client, address, message):
    assert message in text_of(client, address)


def test_every_rule_has_a_table(client):
    page = text_of(client, "/lab/tables/")
    assert page.count("<caption>") == 6
    fairer = text_of(client, "/lab/tables/?rules[]=fairer")
    assert '<th scope="row">20</th>' + "".join(f"<td>{hits}</td>" for hits in (*range(2, 21, 2), 20)) in fairer


def test_the_command_gives_exact_fractions():
    result = json.loads(odds("LRM 15", "--target-number", "7", "--count", "8", "--json"))
    assert (result["mean"], result["damage"]["0"]) == ("133/3", "390625/429981696")
    assert sum(map(Fraction, result["damage"].values())) == 1


def test_the_command_reads_well_without_json():
    assert "Mean damage            8.75 (35/4)" in odds("lrm15", "--target-number", "7", "--cluster", "big-red-die")


def test_the_commands_number_is_final_unless_it_is_to_be_converted_as_in_the_lab():
    atm = "Clan ATM 9", "--ammo", "HE", "--target-number", "8", "--cluster", "big-red-die", "--json"
    means = [Fraction(json.loads(odds(*atm, *more))["mean"]) for more in ([], ["--convert"])]
    assert means == [27 * Fraction(15, 36), 27 * Fraction(21, 36)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Peashooter"], "no weapon called"),
        (["PPC", "--cluster", "best"], "Choose from standard"),
        (["PPC", "--count", "0"], "1 or more"),
        (["PPC", "--target-number", "13"], "more than 12"),
        (["PPC", "--shared-pilot-die"], "needs --cluster pilot-die"),
        (["LRM 5", "--cluster", "big-red-die", "--flat-lrm-range"], "needs --convert"),
    ],
)
def test_the_command_refuses_bad_input(arguments, message):
    with pytest.raises(CommandError, match=message):
        odds("--target-number", "7", *arguments)


def test_a_count_that_is_no_whole_number_loses_none_of_the_weapons(client):
    page = text_of(client, WEAPONS + "LRM 20&weapons.0.count=2.5&weapons.1.name=SRM 6&weapons.1.count=3")
    assert re.findall(r'name="weapons.\d.count" value="(.*?)"', page) == ["2.5", "3"]
    assert "Enter a whole number of weapons." in page
