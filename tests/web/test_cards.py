import re
from html import unescape

import pytest

from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading
from tabletop.play import access
from tabletop.storage import store
from tests.factories import GameFactory, battle_path
from tests.rules.alpha_strike.tables import STARTERS, card, dropship

TYPED = {"save": "add", "force": 1, "chassis": "Mule", "move": "10j", "damage": "3 2 0*", "armor": 4, "structure": 3}


def battle(blue=("Atlas AS7-D",), green=("Griffin GRF-1N",)):
    blue, green = ([STARTERS.get(design, design) for design in side] for side in (blue, green))
    return GameFactory(game="alpha-strike", blue=blue, green=green)


def units_of(campaign):
    campaign.refresh_from_db()
    return store.load(campaign, 1).table.units


def words(response):
    assert response.status_code == 200, response.content
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def fields_of(response):
    form = response.text.partition('id="declaration"')[2]
    return set(re.findall(r'name="(\w+)"', form))


def test_a_card_shows_current_values_beside_the_printed_ones(client_for):
    campaign = battle(["Griffin GRF-1N"])
    order = {"order": "mark", "unit": 1, "heat": 2, "criticals[]": "weapon"}
    page = words(client_for(campaign).post(battle_path(campaign, "cards/"), order))
    assert "Move 6&#34;/10&#34;j printed 10&#34;j TMM 1/3j printed 2/3j S +0 0* printed 1" in page


def test_an_ability_that_is_not_automated_says_so(client_for):
    campaign = battle([card("TAG,CASE")])
    page = words(client_for(campaign).get(battle_path(campaign, "cards/1/")))
    assert page.count("by hand") == 1
    assert "guided munitions. by hand" in page


@pytest.mark.parametrize("viewer", [access.GM, access.player(2), access.SPECTATOR])
def test_every_kind_of_card_opens_on_every_page(client_for, viewer):
    kinds = {design.type_name: design for design in (*STARTERS.values(), dropship(), card(unit_type="BD", move="0"))}
    campaign = battle(kinds.values())
    client = client_for(campaign, viewer)
    pages = ("", "attack/", "attack/?way=physical", "attack/?way=area", "attack/odds/?inches=3")
    assert all(
        design.chassis in words(client.get(battle_path(campaign, "cards/?force=1"))) for design in kinds.values()
    )
    for number in range(1, len(kinds) + 1):
        for page in pages if viewer.is_gm else pages[:2]:
            assert client.get(battle_path(campaign, f"cards/{number}/{page}")).status_code == 200


def test_a_player_cannot_attack_with_or_mark_the_other_sides_cards(client_for):
    campaign = battle()
    client, path = client_for(campaign, access.player(2)), battle_path(campaign, "cards/1/attack/")
    assert fields_of(client.get(path)) == set()
    assert client.post(path, {"order": "strike", "unit": 1, "target": 2, "range": "short"}).status_code == 403
    assert client.post(path, {"order": "mark_heat", "unit": 1, "level": 4}).status_code == 403
    assert client.post(battle_path(campaign, "cards/new/?copy=1"), TYPED | {"save": "replace"}).status_code == 403
    assert client.post(battle_path(campaign, "cards/new/"), TYPED).status_code == 403


@pytest.mark.parametrize(
    ("attacker", "target", "query", "asked", "not_asked"),
    [
        (
            "Marauder MAD-3R",
            "Griffin GRF-1N",
            "",
            {"overheat", "rear", "behind_building"},
            {"spotter", "weapon", "ecm"},
        ),
        ("Atlas AS7-D", "Foot Platoon (SRM)", "", {"weapon"}, {"overheat", "rear", "behind_building"}),
        ("Archer ARC-2R", "Griffin GRF-1N", "&weapon=IF&overheat=1", {"spotter"}, {"overheat"}),
        ("Manticore Heavy Tank", "Griffin GRF-1N", "&weapon=turret", {"woods"}, {"out_of_arc"}),
        (card("C3S"), "Stuka STU-K5", "", {"network_range", "ecm"}, {"woods", "target_mode"}),
    ],
)
def test_the_form_asks_only_what_matters(client_for, attacker, target, query, asked, not_asked):
    campaign = battle([attacker, "Locust LCT-1V"], [target])
    response = client_for(campaign).get(battle_path(campaign, f"cards/1/attack/?visible=part{query}"))
    assert fields_of(response) & (asked | not_asked) == asked
    assert " dmg" in words(response)


def test_each_range_shows_its_number_chance_and_damage_before_the_roll(client_for):
    campaign = battle(green=["Locust LCT-1V"])
    client = client_for(campaign)
    page = words(client.get(battle_path(campaign, "cards/1/attack/?rear=true")))
    assert "Short to 6″ 7+ 58% · 6 dmg Medium to 24″ 9+ 28% · 6 dmg Long to 42″ 11+ 8% · 3 dmg" in page
    assert words(client.get(battle_path(campaign, "cards/1/attack/odds/"))).startswith("kill ≈58%")


def test_an_impossible_attack_says_why_and_offers_no_roll(client_for):
    campaign = battle()
    response = client_for(campaign).get(battle_path(campaign, "cards/1/attack/?woods_inches=6"))
    assert "no line of sight through 6 inches" in words(response)
    assert 'id="roll-1"' not in response.text


@pytest.mark.parametrize("query", ["inches=nan", "inches=-1", "target=x", "overheat=99", "way=sideways"])
def test_nonsense_in_the_address_is_refused(client_for, query):
    campaign = battle(["Marauder MAD-3R"])
    assert client_for(campaign).get(battle_path(campaign, f"cards/1/attack/?{query}")).status_code == 422


def test_an_attack_can_be_undone(client_for):
    campaign = battle()
    client, path = client_for(campaign), battle_path(campaign, "cards/1/attack/")
    client.post(path, {"order": "strike", "unit": 1, "target": 2, "range": "long", "target_number": 2})
    assert units_of(campaign)[2].card.armor <= 3
    response = client.post(path, {"action": 1, "undone": "true"})
    assert (units_of(campaign)[2].card.armor, "target" in fields_of(response)) == (5, True)


def test_a_typed_card_joins_its_force_priced_by_skill(client_for):
    campaign = battle()
    typed = TYPED | {"points": 52, "skill": 3, "arcs.left.CAP": "4/4/2/1"}
    client_for(campaign, access.player(1)).post(battle_path(campaign, "cards/new/"), typed)
    unit = units_of(campaign)[3]
    assert (unit.force, unit.points, unit.design.move, unit.design.damage) == (1, 62, '10"j', "3/2/0*")
    assert [battery.name for battery in unit.design.batteries] == ["left arc CAP"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"move": "quick"}, "is not a Move"),
        ({"damage": "3/x"}, "is not a row of damage values"),
        ({"arcs.rear.STD": "lots"}, "is not a row of damage values"),
        ({"armor": 1_000_000}, "from 0 to 999"),
        *(({figure: ""}, "Copy this from the card") for figure in ("move", "damage", "armor", "structure")),
        ({"chassis": " "}, "Give the unit a name"),
    ],
)
def test_a_slip_in_a_typed_card_is_shown_at_its_field_and_loses_nothing(client_for, fault, message):
    campaign = battle()
    response = client_for(campaign).post(battle_path(campaign, "cards/new/"), TYPED | {"role": "<b>Hauler"} | fault)
    assert message in words(response)
    assert 'value="&lt;b&gt;Hauler"' in response.text
    assert len(units_of(campaign)) == 2


def test_changing_a_card_keeps_its_damage_and_copying_leaves_it_alone(client_for):
    campaign = battle()
    client, path = client_for(campaign), battle_path(campaign, "cards/new/?copy=1")
    assert 'value="AC2/2/-,IF1,LRM1/1/1,REAR1/1/-"' in client.get(path).text
    client.post(path, {"order": "mark", "unit": 1, "armor": 7, "criticals[]": ["mp", "weapon"]})
    client.post(path, TYPED)
    assert [unit.name for unit in units_of(campaign).values()] == ["Atlas AS7-D", "Griffin GRF-1N", "Mule"]
    client.post(path, TYPED | {"save": "replace", "unit_type": "CV"})
    changed = units_of(campaign)[1]
    assert (changed.card.armor, changed.card.criticals, changed.card.settled_criticals) == (1, ["weapon"], 1)


def test_a_protomech_point_is_five_cards_shown_together(client_for):
    campaign = battle(["Roc", "Atlas AS7-D"])
    client, path = client_for(campaign), battle_path(campaign, "cards/")
    point, rest = client.post(path, {"order": "form_point", "unit": 1}).text.split('class="card-group"')[1:]
    assert (point.count("<article"), rest.count("<article")) == (5, 1)
    assert client.post(path, {"order": "form_point", "unit": 1}).status_code == 422


def test_a_passenger_hidden_from_the_attacker_is_lost_with_its_carrier(client_for):
    campaign = battle([card(damage="9")], ["Maxim Heavy Hover Transport", "Foot Platoon (SRM)"])
    gm, path = client_for(campaign), battle_path(campaign, "cards/")
    gm.post(path, {"order": "board", "unit": 3, "carrier": 2})
    gm.post(path, {"order": "set_hidden", "unit": 3, "hidden": "true"})
    attack = {"order": "strike", "unit": 1, "target": 2, "range": "short", "target_number": 2}
    assert "Foot" not in client_for(campaign, access.player(1)).post(f"{path}1/attack/", attack).text
    gm.post(path, {"order": "end_turn"})
    assert units_of(campaign)[3].is_out


def test_a_mech_and_a_fighter_of_one_name_are_both_imported():
    namesakes = [card(chassis="Tomahawk"), card(chassis="Tomahawk", unit_type="AF", move="8a")]
    assert import_readings([Reading("search.json", namesakes)]).counts["added"] == 2


def test_a_jump_said_of_the_last_target_is_not_held_against_one_that_cannot_jump(client_for):
    campaign = battle(green=["Griffin GRF-1N", "Awesome AWS-8Q"])
    client, path = client_for(campaign), battle_path(campaign, "cards/1/attack/?target_mode=jump&target=")
    assert "Short to 6″ 7+" in words(client.get(f"{path}2"))
    assert "Short to 6″ 5+" in words(client.get(f"{path}3"))


@pytest.mark.parametrize(("heat", "risk"), [(0, "it ends the turn at heat 1"), (3, "it shuts down")])
def test_overheating_says_what_it_will_cost(client_for, heat, risk):
    campaign = battle(["Marauder MAD-3R"])
    path = battle_path(campaign, "cards/1/attack/?overheat=1")
    assert risk in words(client_for(campaign).post(path, {"order": "mark", "unit": 1, "heat": heat}))


def test_each_side_is_told_what_play_is_waiting_for(client_for):
    campaign = battle()
    campaign.battles.update(details={"initiative": [2, 1]})
    path = battle_path(campaign, "cards/")
    blue, green, gm = (client_for(campaign, viewer) for viewer in (access.player(1), access.player(2), access.GM))
    assert "Green force lost the initiative, and attacks first." in words(blue.get(path))
    assert "You lost the initiative, and attack first." in words(green.get(path))
    assert "Waiting for Blue force to attack." in words(green.post(path, {"order": "hold_fire", "unit": 2}))
    assert "Your turn to attack." in words(blue.get(path))
    assert "Waiting for the GM to end the phase." in words(blue.post(path, {"order": "hold_fire", "unit": 1}))
    assert "Only Blue force is left standing." in words(gm.post(path, {"order": "mark", "unit": 2, "structure": 0}))


def test_the_result_of_an_attack_stays_up_while_the_enemy_shoots_back(client_for):
    campaign = battle()
    client, path = client_for(campaign), battle_path(campaign, "cards/1/attack/")
    client.post(path, {"order": "strike", "unit": 1, "target": 2, "range": "long"})
    page = words(client.post(path, {"order": "strike", "unit": 2, "target": 1, "range": "short"}))
    assert "Atlas AS7-D attacks Griffin GRF-1N at long range" in page


def test_the_report_credits_an_area_attack_to_its_unit(client_for):
    campaign = battle()
    blast = {"order": "area_attack", "unit": 1, "damage": 3, "radius": 2, "landed": True}
    blast |= {"nearby.0.unit": 2, "nearby.0.distance": 1}
    assert "Atlas AS7-D 3 0 0" in words(client_for(campaign).post(battle_path(campaign, "report/"), blast))


@pytest.mark.parametrize("page", ["cards/", "cards/new/", "cards/1/", "cards/1/attack/"])
def test_a_classic_game_has_no_cards(client_for, page):
    campaign = GameFactory()
    assert client_for(campaign).get(battle_path(campaign, page)).status_code == 404


def test_an_ability_that_only_a_turret_has_is_worn_by_a_weapon_hit(client_for):
    campaign = battle([card("TUR(3/3/3,IF2)", unit_type="CV", move="8t")])
    page = client_for(campaign).post(
        battle_path(campaign, "cards/1/"), {"order": "mark", "unit": 1, "criticals[]": ["weapon"]}
    )
    assert "<s>TUR(3/3/3,IF2)</s> <b>2/2/2,IF1</b>" in page.text
    assert "<s>IF2</s> <b>1</b>" in page.text


def test_a_blasts_distances_outlast_a_reload_and_a_miss(client_for):
    campaign = battle()
    client, path = client_for(campaign), battle_path(campaign, "cards/1/attack/")
    blast = {"way": "area", "nearby.2.unit": 2, "nearby.2.distance": 1.5, "target_number": 13}
    assert "would hit nobody" in client.get(path, {"way": "area"}).text
    assert 'value="1.5"' in client.get(path, blast).text
    missed = client.post(path, blast | {"go": "true"}, query_params=blast)
    again = unescape(re.search(r'href="([^"]*)">Attack again', missed.text)[1])
    assert 'value="1.5"' in client.get(path + again).text


def test_the_form_charges_for_a_spotter_that_attacks_unless_it_is_said_to_hold_its_fire(client_for):
    campaign = battle(["Archer ARC-2R", "Locust LCT-1V"])
    client, path = client_for(campaign), battle_path(campaign, "cards/1/attack/?weapon=IF")
    assert "spotter also attacked +1" in words(client.get(path))
    assert "spotter also attacked" not in words(client.get(path + "&spotter_attacks=false"))
    assert "attacker is spotting +1" in words(client.get(battle_path(campaign, "cards/2/attack/?spotting=true")))


def test_a_typed_card_starts_in_the_force_that_the_muster_had_picked_and_as_hidden(client_for):
    campaign = battle()
    client = client_for(campaign)
    muster = client.get(battle_path(campaign, "muster/?force=2&hidden=true")).text
    path = unescape(re.search(r'href="([^"]*)">Type in a card', muster)[1])
    assert '<option value="2" selected>Green force' in client.get(path).text
    client.post(path, TYPED | {"force": 2})
    assert units_of(campaign)[3].hidden


def test_a_changed_card_joins_the_force_that_the_gm_picked(client_for):
    campaign = battle()
    path, changed = battle_path(campaign, "cards/new/?copy=1"), TYPED | {"save": "replace", "force": 2}
    assert client_for(campaign, access.player(1)).post(path, changed).status_code == 403
    client_for(campaign).post(path, changed)
    assert units_of(campaign)[1].force == 2


def test_a_rider_does_not_betray_a_hidden_carrier(client_for):
    campaign = battle([card("OMNI"), card("MEC", unit_type="BA")])
    gm, path = client_for(campaign), battle_path(campaign, "cards/2/")
    gm.post(path, {"order": "board", "unit": 2, "carrier": 1})
    gm.post(path, {"order": "set_hidden", "unit": 1, "hidden": "true"})
    assert "Carried by" in gm.get(path).text
    page = client_for(campaign, access.player(1)).get(path).text
    assert ("Carried by" in page, ">carried<" in page) == (False, False)
