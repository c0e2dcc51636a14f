"""Arranging a force in formations, through the pages."""

import re
from html import unescape
from urllib.parse import unquote

import pytest

from rules.campaign.orders.books import BeginCampaign, ChargePrices
from rules.campaign.orders.muster import EnlistAll
from rules.campaign.orders.roster import BeginBattle, HandOver, Pick
from rules.core.documents import document_of
from rules.core.formations.orders import SetCommandAbility
from rules.core.formations.tactics import COMMAND_ABILITIES
from rules.core.orders.ending import FinishBattle
from rules.core.orders.referee import SetHidden
from rules.core.pilots.abilities import held_by
from rules.core.pilots.uses import spend
from rules.core.ruleset import Ruleset
from tabletop.catalog.designs import Catalog
from tabletop.catalog.force_lists import from_link
from tabletop.catalog.formats.campaign import read_campaign, write_campaign
from tabletop.catalog.formats.mekbay import write_link
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.play.archive import restore_campaign, save_campaign
from tabletop.play.saved_forces import save_force
from tabletop.storage import store
from tests.factories import GameFactory, battle_path, link_path

pytestmark = pytest.mark.django_db

BLUE, GREEN = access.player(1), access.player(2)
FIVE = ("Archer ARC-2R", "Catapult CPLT-C1", "Marauder MAD-3R", "Warhammer WHM-6R", "Thunderbolt TDR-5S")


def new_game(game="classic", names=FIVE):
    return GameFactory(game=game, blue=[starter(name, game) for name in names], green=[starter("Atlas AS7-D", game)])


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def units(campaign, battle=1):
    campaign.refresh_from_db()
    return [unit for unit in store.load(campaign, battle).table.units.values() if unit.force == 1]


def places(campaign, battle=1):
    return [(unit.group, unit.formation) for unit in units(campaign, battle)]


@pytest.fixture
def post(client_for):
    def post(campaign, order, viewer=BLUE, page="formations/1/", **fields):
        return client_for(campaign, viewer).post(battle_path(campaign, page), {"order": order, **fields})

    return post


@pytest.fixture
def fire_lance(post):
    """The first four of `FIVE` are a Fire Lance, and the fifth is alone in Lance 2."""

    def fire_lance(game="classic"):
        campaign = new_game(game)
        post(campaign, "form_up", force=1, grouping="lance")
        post(campaign, "set_formation_type", force=1, group="Lance 1", type="fire-lance")
        return campaign

    return fire_lance


@pytest.mark.parametrize(
    ("grouping", "names"),
    [("lance", ["Lance 1"] * 4 + ["Lance 2"]), ("star", ["Star 1"] * 5), ("level-ii", ["Level II 1"] * 5)],
)
def test_a_force_forms_up_in_one_tap(post, grouping, names):
    campaign = new_game()
    post(campaign, "form_up", page="muster/", force=1, grouping=grouping)
    assert [unit.group for unit in units(campaign)] == names
    assert "in a formation already" in words(post(campaign, "form_up", force=1, grouping=grouping))


def test_a_star_takes_two_vehicles_to_a_point(post):
    campaign = new_game("alpha-strike", ["Atlas AS7-D"] * 4 + ["Vedette Medium Tank"] * 3)
    page = post(campaign, "form_up", force=1, grouping="star")
    assert [unit.group for unit in units(campaign)] == ["Star 1"] * 6 + ["Star 2"]
    assert "0.5 of 5 points" in words(page)


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_a_unit_that_is_moved_takes_the_type_and_the_pages_say_what_is_lacking(client_for, post, fire_lance, game):
    campaign = fire_lance(game)
    muster = client_for(campaign, GREEN).get(battle_path(campaign, "muster/"))
    assert "Lance 1 ✓ Fire Lance" in words(muster)
    muster = post(campaign, "set_group", page="muster/", unit=5, group="Lance 1")
    assert places(campaign) == [("Lance 1", "fire-lance")] * 5
    assert "not yet: Fire Lance It needs 1 more unit with the role Missile Boat or Sniper." in words(muster)
    assert "5 of 4 units" in words(muster)
    post(campaign, "set_group", unit=1)
    assert places(campaign)[0] == ("", "")


def test_every_type_is_listed_on_asking_with_the_units_in_its_way(client_for, fire_lance):
    campaign = fire_lance("alpha-strike")
    page = words(client_for(campaign, BLUE).get(battle_path(campaign, "formations/1/?all_for=Lance+1")))
    assert "Anvil (Marik)" in page
    assert "Light Fire" in page
    assert "It takes no unit of Size 3 or more." in page
    assert "takes only units of one chassis (see Catapult CPLT-C1, Marauder MAD-3R and Warhammer WHM-6R)" in page


def test_the_cards_are_shown_by_formation(client_for, fire_lance):
    campaign = fire_lance("alpha-strike")
    page = words(client_for(campaign, BLUE).get(battle_path(campaign, "cards/")))
    assert page.index("Lance 1 ✓ Fire Lance") < page.rindex("Warhammer") < page.index("Lance 2")


def test_a_renamed_star_is_still_a_star_and_no_two_formations_share_a_name(post, fire_lance):
    campaign = fire_lance()
    post(campaign, "set_grouping", force=1, group="Lance 1", grouping="star")
    page = post(campaign, "rename_formation", force=1, group="Lance 1", name="<b>Alpha")
    assert "✓ Fire Star" in words(page)
    assert "<b>Alpha" not in page.text
    assert "already" in words(post(campaign, "rename_formation", force=1, group="Lance 2", name="<b>Alpha"))
    post(campaign, "disband", force=1, group="<b>Alpha")
    assert places(campaign) == [("", "")] * 4 + [("Lance 2", "")]


@pytest.mark.parametrize(
    ("order", "fields", "refusal"),
    [
        ("form_up", {"grouping": "legion"}, "no grouping called “legion”"),
        ("set_formation_type", {"group": "Lance 1", "type": "x"}, "no type of formation called “x”"),
        ("disband", {"group": "Lance 9"}, "no formation called “Lance 9”"),
        ("rename_formation", {"group": "Lance 1", "name": " "}, "needs a name"),
        ("set_skills", {"group": "Lance 9", "gunnery": 3}, "has no units"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(post, fire_lance, order, fields, refusal):
    assert refusal in words(post(fire_lance(), order, force=1, **fields))


def test_only_its_own_player_arranges_a_force(post, fire_lance):
    assert post(fire_lance(), "disband", GREEN, force=1, group="Lance 1").status_code == 403


def test_skills_are_set_for_a_formation_or_a_force_and_undone_at_once(client_for, post, fire_lance):
    campaign = fire_lance()

    def skills():
        return [(unit.pilot.gunnery, unit.pilot.piloting) for unit in units(campaign)]

    post(campaign, "set_skills", force=1, group="Lance 1", gunnery=3, piloting=4)
    assert skills() == [(3, 4)] * 4 + [(4, 5)]
    assert "Every pilot of Blue force has skill 2/3" in words(
        post(campaign, "set_skills", force=1, gunnery=2, piloting=3)
    )
    assert skills() == [(2, 3)] * 5
    latest = campaign.actions.latest("number").number
    client_for(campaign, BLUE).post(battle_path(campaign, "muster/"), {"action": latest, "undone": True})
    assert skills() == [(3, 4)] * 4 + [(4, 5)]


def test_where_skill_has_a_price_only_the_gm_sets_it(post, fire_lance):
    campaign = fire_lance()
    door.give(campaign, None, BeginCampaign())
    door.give(campaign, None, ChargePrices(charged=True))
    assert post(campaign, "set_skills", force=1, gunnery=0).status_code == 403
    assert post(campaign, "set_skills", access.GM, force=1, gunnery=0).status_code == 200


def test_hidden_units_form_up_apart_and_leave_no_gap(client_for, post):
    campaign = new_game()
    door.give(campaign, 1, SetHidden(unit=1, hidden=True))
    post(campaign, "form_up", access.GM, force=1, grouping="lance")
    assert [unit.group for unit in units(campaign)] == ["Ambush Lance 1"] + ["Lance 1"] * 4
    for page in "formations/1/", "muster/", "log/":
        assert "Ambush L" not in words(client_for(campaign, GREEN).get(battle_path(campaign, page)))


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_the_type_is_printed(client_for, fire_lance, game):
    campaign = fire_lance(game)
    assert "Blue force · Lance 1: Fire Lance" in words(client_for(campaign, BLUE).get(battle_path(campaign, "print/")))


def test_formations_go_from_battle_to_battle_and_stay_with_their_force(fire_lance):
    campaign = fire_lance()
    door.give(campaign, 1, FinishBattle())
    door.give(campaign, None, BeginCampaign())
    door.give(campaign, None, HandOver(unit=2, force=2))
    picks = [Pick(unit=1, group="Lance 2"), Pick(unit=3, group="Lance 1"), Pick(unit=5, group="Lance 1")]
    door.give(campaign, None, BeginBattle(picks=picks))
    assert places(campaign, 2) == [("Lance 2", ""), ("Lance 1", "fire-lance"), ("Lance 1", "fire-lance")]
    handed_over = store.load(campaign, None).table.units[2]
    assert (handed_over.group, handed_over.formation) == ("", "")


def test_a_mekbay_link_carries_types_both_ways(post, fire_lance):
    campaign = fire_lance()
    post(campaign, "set_group", unit=2, group="Lance 2")
    link = write_link("Blue", units(campaign), is_classic=True)
    assert unquote(link).count("Lance+1;fire-lance~") == 1
    brought = from_link(link, Catalog("classic", campaign)).units
    assert [(unit.group, unit.formation) for unit in brought] == [("Lance 1", "fire-lance")] * 3 + [("Lance 2", "")] * 2


def test_groups_that_a_link_knows_only_by_type_stay_apart():
    link = "?units=;battle-lance~BMAtlas_AS7D|;battle-lance~BMAtlas_AS7D|Odd;new-lance~BMAtlas_AS7D"
    brought = from_link(link, Catalog("classic", None)).units
    assert [(unit.group, unit.formation) for unit in brought] == [
        ("Battle 1", "battle-lance"),
        ("Battle 2", "battle-lance"),
        ("Odd", ""),
    ]


def test_a_list_joins_a_formation_of_its_name_unless_their_types_differ(fire_lance):
    campaign = fire_lance()
    for heading in "Lance 1", "Lance 1;battle-lance":
        brought = from_link(f"?units={heading}~BMAtlas_AS7D", Catalog("classic", None)).units
        door.give(campaign, 1, EnlistAll(force=1, sheets=[document_of(unit) for unit in brought]))
    assert places(campaign)[5:] == [("Lance 1", "fire-lance"), ("Battle Lance 1", "battle-lance")]


@pytest.mark.parametrize(("game", "sheet"), [("classic", "sheets/1/"), ("alpha-strike", "cards/1/")])
def test_a_bonus_is_switched_on_assigned_and_shown_on_sheets_and_paper(client_for, post, fire_lance, game, sheet):
    campaign = fire_lance(game)

    def seen(page, viewer=GREEN):
        return words(client_for(campaign, viewer).get(battle_path(campaign, page)))

    assert "played without formation bonuses" in seen("formations/1/")
    assert "Fire Lance bonus" not in seen(sheet)
    assert "2 to assign" in words(post(campaign, "set_rules", access.GM, **{"rules.formation_bonuses": True}))
    assert "Formation bonuses" in seen("rules/")
    page = post(campaign, "assign_bonus", page=sheet, unit=1, slot="fire-lance/0", ability="sniper")
    assert "Fire Lance bonus 1 to assign Sniper for Archer ARC-2R" in words(page)
    assert "assign_bonus" not in client_for(campaign, GREEN).get(battle_path(campaign, sheet)).text
    assert "Sniper (Fire Lance)" in seen(sheet)
    assert "Sniper (Fire Lance)" in seen("print/", BLUE)
    assert "Lance 1: Fire Lance. Each turn," in seen("print/", BLUE)


def test_a_bonus_and_a_command_ability_are_there_as_the_next_battle_begins(client_for, post, fire_lance):
    campaign = fire_lance()
    post(campaign, "set_rules", access.GM, **{"rules.formation_bonuses": True})
    post(campaign, "assign_bonus", unit=1, slot="fire-lance/0", ability="sniper")
    post(campaign, "set_command_ability", force=1, ability="strategic_planning")
    door.give(campaign, 1, FinishBattle())
    door.give(campaign, None, BeginCampaign())
    assert [unit.granted for unit in units(campaign, None)] == [[]] * 5
    picks = [Pick(unit=number, group="Lance 1") for number in (1, 2, 3)]
    door.give(campaign, None, BeginBattle(picks=picks, rules=Ruleset(formation_bonuses=True)))
    page = words(client_for(campaign, BLUE).get(battle_path(campaign, "sheets/1/", battle=2)))
    assert "Sniper (Fire Lance)" in page
    assert "Strategic Planning" in page


@pytest.mark.parametrize("game", ["classic", "alpha-strike"])
def test_every_command_ability_can_be_shown_in_a_battle_and_between_battles(client_for, post, fire_lance, game):
    campaign = fire_lance(game)
    for key in COMMAND_ABILITIES:
        door.give(campaign, 1, SetCommandAbility(force=1, ability=key))
    gm = client_for(campaign, access.GM)
    pages = [words(gm.get(battle_path(campaign, page))) for page in ("formations/1/", "print/")]
    door.give(campaign, 1, FinishBattle())
    door.give(campaign, None, BeginCampaign())
    pages += [words(gm.get(f"/c/{campaign.slug}/{page}")) for page in ("formations/1/", "print/")]
    assert all(tactic.name in page for page in pages for tactic in COMMAND_ABILITIES.values())


def with_a_battle_lance(post, game="alpha-strike", names=FIVE):
    campaign = new_game(game, names)
    post(campaign, "form_up", force=1, grouping="star")
    post(campaign, "set_formation_type", force=1, group="Star 1", type="battle-lance")
    post(campaign, "set_command_ability", force=1, ability="small_unit_actions")
    post(campaign, "set_rules", access.GM, **{"rules.formation_bonuses": True})
    return campaign


def test_a_saved_force_brings_its_formations_and_command_abilities_and_nothing_of_its_last_battle(client_for, post):
    campaign = with_a_battle_lance(post)
    campaign.refresh_from_db()
    table = store.load(campaign, 1).table
    spend(table.units[1], held_by(table.units[1], "lucky"))
    saved = save_force(table, 1, table.fielded(1))
    assert "Lucky, 7 of 7 left" in words(client_for(saved, access.GM).get(battle_path(saved, "formations/1/")))
    game = GameFactory(game="alpha-strike")
    fields = {"bring": "true", "force": 1, "link": link_path(saved, access.SPECTATOR)}
    client_for(game, BLUE).post(battle_path(game, "lists/"), fields)
    assert [(unit.group, unit.formation, unit.granted) for unit in units(game)] == [("Star 1", "battle-lance", [])] * 5
    assert list(store.load(game, 1).table.forces[1].command_abilities) == ["small_unit_actions"]


def test_an_export_keeps_formations_bonuses_and_command_abilities(client_for, post):
    campaign = with_a_battle_lance(post)
    campaign.refresh_from_db()
    copy = restore_campaign(read_campaign(b"".join(write_campaign(save_campaign(campaign)))))
    page = words(client_for(copy, access.GM).get(battle_path(copy, "formations/1/")))
    assert "Battle Star bonus Lucky, 7 of 7 left" in page
    assert "Small Unit Actions under 12" in page


@pytest.mark.parametrize("page", ["formations/1/", "muster/", "cards/?force=1", "cards/1/", "print/?force=1"])
def test_no_bonus_tells_of_a_hidden_comrade(client_for, post, page):
    four = FIVE[1:]
    with_lurker, without = (
        with_a_battle_lance(post, names=(*four, "Locust LCT-1V")),
        with_a_battle_lance(post, names=four),
    )
    door.give(with_lurker, 1, SetHidden(unit=5, hidden=True))
    first, second = (
        words(client_for(game, GREEN).get(battle_path(game, page))).replace(game.name, "")
        for game in (with_lurker, without)
    )
    assert first == second


def test_in_a_very_large_force_a_units_formation_is_typed(client_for, post):
    campaign = new_game("alpha-strike", ["Locust LCT-1V"] * 4 * 28)
    page = post(campaign, "form_up", page="muster/", force=1, grouping="lance")
    assert '<input name="group" value="Lance 28"' in page.text
    assert '<option value="Lance 28"' not in page.text
