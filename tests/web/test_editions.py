"""The choice of Classic's edition, and the pages that follow it."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules.campaign.repair_classes import repair_class_of
from rules.registry import new_unit
from tabletop.catalog.formats.mul import lost_on_megamek, mark_damage, read_mul, write_mul
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.storage import store
from tests.campaign.forms import Form, confirm, page
from tests.factories import GameFactory, battle_path
from tests.played import after_a_battle, give, table_of
from tests.rules.core_2026.support import CORE, TOTAL_WARFARE, both, built, scene


def edition_of(campaign, battle=1):
    campaign.refresh_from_db()
    return store.load(campaign, battle, with_hidden=True).table.edition.key


@pytest.mark.parametrize(("button", "edition"), [("core-2026", "core-2026"), ("classic", "total-warfare")])
def test_the_tap_that_starts_a_classic_game_picks_its_edition(button, edition):
    Client().post("/start/", {"start": button})
    assert edition_of(Campaign.objects.get()) == edition


def test_the_2026_edition_is_offered_first():
    home = Client().get("/").text
    assert home.index('value="core-2026"') < home.index('value="classic"')


def played_under(edition, design="Hunchback HBK-4G"):
    game = GameFactory(blue=[starter(design) if isinstance(design, str) else design], green=[starter("Atlas AS7-D")])
    give(game, "set_rules", 1, rules={"classic": edition})
    return game


def page_of(client, game, route):
    return client.get(battle_path(game, route)).text


@pytest.mark.parametrize(
    ("edition", "name", "other"), [(CORE, "Ranged Attack", "Weapon Attack"), (TOTAL_WARFARE, "Weapon Attack", "Ranged")]
)
def test_the_phase_has_the_name_that_its_edition_gives_it(client_for, edition, name, other):
    game = played_under(edition)
    gm = client_for(game)
    assert f'id="phase">{name}' in page_of(gm, game, "sheets/1/")
    assert f">{other}" not in page_of(gm, game, "")
    give(game, "end_phase", 1)
    log = page_of(gm, game, "log/")
    assert f"The {name} Phase ends" in log
    assert f"Turn 1 · {name}" in log
    assert table_of(game, 1).battle.phase == "Physical Attack"


def test_the_sheet_tells_of_a_cannons_first_hit(client_for):
    game = played_under(CORE)
    give(game, "critical", 1, unit=1, location="RT", slot=1)
    assert "hit once, still fires" in page_of(client_for(game), game, "sheets/1/")
    give(game, "critical", 1, unit=1, location="RT", slot=2)
    assert "hit once, still fires" not in page_of(client_for(game), game, "sheets/1/?at=LT").partition("<table")[2]


def test_the_only_slot_of_a_cannon_can_be_tapped_twice(client_for):
    game = played_under(CORE, built({"RT": ["Autocannon/2"]}))
    give(game, "critical", 1, unit=1, location="RT", slot=1)
    tap = re.search(r"<button[^>]*>AC/2 \(hit once\)", page_of(client_for(game), game, "sheets/1/?at=RT"))[0]
    assert '"critical"' in tap


@pytest.mark.parametrize(
    ("words", "route", "expected"),
    [
        ("Start half full", "sheets/1/", (True, False)),
        ("Roll to fight on (5+)", "sheets/1/", (True, False)),
        ("pavement", "sheets/1/", (False, True)),
        ("on 1 to 6: RA RT CT LT LA HD", "print/", (True, False)),
        ("Core Rulebook (2026)", "print/", (True, False)),
    ],
)
def test_what_a_page_has_under_one_edition_only(client_for, words, route, expected):
    def is_shown(edition):
        game = played_under(edition)
        give(game, "mark", 1, unit=1, structure={"RT": 0})
        return words in page_of(client_for(game), game, route)

    assert both(is_shown) == expected


def test_the_attack_form_forgets_a_setting_that_the_edition_lacks(client_for):
    game = played_under(TOTAL_WARFARE, built({"RT": ["Bombast Laser"] * 3}))
    give(game, "fire", 1, unit=1, target=2, weapons=[{"mount": 0, "mode": 9}])
    give(game, "set_rules", 1, rules={"classic": CORE})
    assert "16 damage" in page_of(client_for(game), game, "fire/1/?target=2")


def test_a_campaign_changes_edition_between_battles(client_for):
    campaign = after_a_battle()
    gm, address = client_for(campaign), page(campaign, "new-battle/")
    assert Form(gm.get(address).text).fields["edition"] == [TOTAL_WARFARE]
    confirm(gm, address, edition=CORE)
    assert [edition_of(campaign, battle) for battle in (1, 2)] == [TOTAL_WARFARE, CORE]
    assert Form(gm.get(address).text).fields["edition"] == [CORE]


def test_a_new_battle_refuses_the_edition_of_another_game(client_for):
    campaign = after_a_battle()
    confirm(client_for(campaign), page(campaign, "new-battle/"), edition="first-edition")
    assert campaign.battles.count() == 1


def test_the_sides_of_a_new_battle_are_priced_under_the_edition_that_is_picked(client_for):
    """A TAG costs the value of the semi-guided ton under Total Warfare alone."""
    campaign = GameFactory(blue=[built({"RT": ["TAG", "IS Ammo LRM-20 Semi-guided"]}, points=1000)])
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign", name="The Long Road")
    pages = both(lambda key: client_for(campaign).get(page(campaign, "new-battle/"), {"edition": key}).text)
    assert ["1,023" in each for each in pages] == [False, True]


def test_a_shield_and_a_risky_system_are_worked_from_the_sheet(client_for):
    game = played_under(CORE, built({"LA": ["ISMediumShield"] * 5, "RT": ["Decoy Viral Jammer"]}))
    gm = client_for(game)
    sheet = page_of(gm, game, "sheets/1/")
    assert "Use the viral jammer (3+)" in sheet
    assert "Hits on the LA shield (absorbs 5, 18 left)" in sheet
    tap = re.search(r"hx-vals='([^']*)'[^>]*>LA shield raised", sheet)[1]
    assert 'aria-pressed="true">LA shield raised' in gm.post(battle_path(game, "sheets/1/"), json.loads(tap)).text


def sent_out_and_brought_in(client, game):
    listed = SimpleUploadedFile("lance.mul", client.get(battle_path(game, "lists/1.mul")).content)
    client.post(battle_path(game, "lists/"), {"bring": "true", "force": 2, "file": listed})
    return table_of(game, 1).fielded(2)[-1]


def test_a_force_list_keeps_the_shots_in_a_2026_bin(client_for):
    game = played_under(CORE, "Centurion CN9-A")
    bin = next(bin for bin, ammo in starter("Centurion CN9-A").bins.items() if "ac-10" in ammo.key)
    give(game, "load_ammo", 1, unit=1, bin=bin, ammo="AP")
    give(game, "mark", 1, unit=1, shots={str(bin): 4})
    assert sent_out_and_brought_in(client_for(game), game).shots_left(bin) == 4


def test_a_force_list_keeps_an_autocannons_first_hit_and_a_shields_wear():
    mech = scene(CORE, built({"RT": ["Autocannon/2"], "LA": ["ISSmallShield"] * 3})).critical("RT", 1).mech
    mech.shield_hits = dict.fromkeys(mech.design.mounts_with("shield"), 3)
    (entity,), copy = read_mul(write_mul("Blue", [mech])), new_unit(mech.design, 0, 0)
    mark_damage(copy, entity.element, entity.from_mekbay)
    assert (copy.grazed, list(copy.shield_hits.values())) == ({"RT:1"}, [3])
    assert "the wear on its shields" in lost_on_megamek(mech)


@pytest.mark.parametrize("edition", [CORE, TOTAL_WARFARE])
def test_a_bin_of_armour_piercing_rounds_is_bought_as_one_ton(edition):
    played = scene(edition, built({"RT": ["IS Ammo AC/10"]})).give("load_ammo", bin=0, ammo="AP")
    played.mark(shots={"RT:1": 1})
    assert repair_class_of(played.mech).ammo_tons(played.mech) == (0, 1)
