import pytest
from msgspec import structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.design import Quirk
from rules.classic.game import CLASSIC
from rules.core.formations.types import FORMATION_TYPES, GROUPINGS, check_formation
from tabletop.catalog.starter import starter
from tests.rules.alpha_strike.tables import STARTERS, card, tank

# As their cards are printed
STALKER = card(chassis="Stalker", model="STK-3F", size=4, move='6"', damage="3/4/2", armor=7, role="Juggernaut")
TREBUCHET = card(chassis="Trebuchet", model="TBT-5N", move='10"', damage="2/3/2", armor=4, role="Missile Boat")
FIRE_LANCE = ("Archer ARC-2R", "Catapult CPLT-C1", "Marauder MAD-3R", "Warhammer WHM-6R")


def cards_lack(key, *cards, **skill):
    designs = [STARTERS[each] if isinstance(each, str) else each for each in cards]
    return [found.text for found in check_formation(ALPHA_STRIKE, designs, key, **skill)]


def sheets_lack(key, *names):
    return [found.text for found in check_formation(CLASSIC, [starter(name) for name in names], key)]


def test_an_assault_lance_takes_no_unit_with_thin_armour():
    three = [STARTERS["Atlas AS7-D"], STARTERS["Awesome AWS-8Q"], STALKER]
    assert cards_lack("assault-lance", *three, "Warhammer WHM-6R") == []
    [found] = check_formation(ALPHA_STRIKE, [*three, TREBUCHET], "assault-lance")
    assert found == ("takes only units with 5 armour or more", 1, (3,))


def test_the_ideal_role_waives_everything_but_the_size():
    assert cards_lack("assault-lance", "Atlas AS7-D", STALKER, "Hunchback HBK-4G") == []
    assert cards_lack("assault-lance", "Atlas AS7-D", STALKER) == ["needs 1 more unit"]


@pytest.mark.parametrize("lack", [cards_lack, sheets_lack])
def test_a_required_share_rounds_up(lack):
    assert lack("fire-lance", *FIRE_LANCE) == []
    five = (*FIRE_LANCE, "Thunderbolt TDR-5S")
    assert lack("fire-lance", *five) == ["needs 1 more unit with the role Missile Boat or Sniper"]
    assert lack("battle-lance", *five) == []


def test_an_assault_lance_needs_a_juggernaut_or_two_snipers():
    brawler, sniper = (card(size=3, role=role) for role in ("Brawler", "Sniper"))
    assert cards_lack("assault-lance", brawler, sniper, sniper) == []
    assert cards_lack("assault-lance", brawler, brawler, sniper) == [
        "needs 1 more unit with the role Juggernaut, or 1 more unit with the role Sniper"
    ]


def test_a_battle_lance_of_vehicles_comes_in_matched_pairs():
    one, other, third = (tank(model=model, size=3, role="Sniper") for model in "ABC")
    assert cards_lack("battle-lance", one, one, other, other) == []
    assert cards_lack("battle-lance", one, one, other, third) == ["needs 1 more matched pair of Size 3 or more"]
    assert cards_lack("battle-lance", one, other, third, card()) == []


def test_a_variant_has_its_parents_requirements_without_its_ideal_role():
    assert cards_lack("fast-assault-lance", *[card(size=3, move='6"j', role="Juggernaut")] * 3) == []
    assert cards_lack("fast-assault-lance", *[card(size=2, role="Juggernaut")] * 3) == [
        "needs 3 more units of Size 3 or more",
        'takes only units with Move 10" or more or with a jump',
    ]


def test_an_order_lance_is_of_one_chassis():
    assert sheets_lack("order-lance", "Locust LCT-1V", "Locust LCT-3M", "Locust LCT-1V") == []
    assert sheets_lack("order-lance", "Locust LCT-1V", "Locust LCT-3M", "Wasp WSP-1A") == [
        "takes only units of one chassis"
    ]


def test_a_horde_is_five_to_ten_lightly_armed_units():
    assert sheets_lack("horde", *["Locust LCT-1V"] * 5) == []
    assert sheets_lack("horde", *["Locust LCT-1V"] * 4) == ["needs 1 more unit"]
    assert sheets_lack("horde", *["Locust LCT-1V"] * 11) == ["takes at most 10 units"]
    assert sheets_lack("horde", *["Locust LCT-1V"] * 4, "Jenner JR7-D") == [
        "takes only units doing at most 10 damage at 9 hexes"
    ]


def test_a_squadron_is_six_aerospace_units_and_over_half_of_them_have_its_role():
    interceptor, attacker = STARTERS["Sparrowhawk SPR-H5"], STARTERS["Stuka STU-K5"]
    assert cards_lack("interceptor-squadron", *[interceptor] * 4, attacker, attacker) == []
    assert cards_lack("interceptor-squadron", *[interceptor] * 3, *[attacker] * 3) == [
        "needs 1 more unit with the role Interceptor"
    ]
    assert cards_lack("interceptor-squadron", *[interceptor] * 5, card()) == ["takes only units of the type aerospace"]
    assert cards_lack("strike-squadron", *[structs.replace(attacker, role="Attack Fighter")] * 6) == []
    assert cards_lack("fire-support-squadron", *[structs.replace(attacker, role="Fire-Support")] * 6) == []


def test_a_strategic_command_star_is_of_veterans():
    star = ("Stuka STU-K5", "Stuka STU-K5", "Mad Cat Prime", "Masakari C")
    assert cards_lack("strategic-command-star", *star, gunnery=3) == []
    assert cards_lack("strategic-command-star", *star) == ["takes only units with Skill 3 or better"]


def test_a_phalanx_mixes_types_of_unit():
    assert cards_lack("phalanx-star", card(), card(), tank()) == []
    assert cards_lack("phalanx-star", card(), card(), card()) == ["needs 2 types of unit"]


@pytest.mark.parametrize(
    ("name", "hexes", "damage"),
    [
        ("Atlas AS7-D", 7, 20 + 20 + 12 + 4 * 5),  # AC/20, LRM 20, SRM 6 and four medium lasers
        ("Atlas AS7-D", 18, 20),
        ("Locust LCT-1V", 3, 5 + 2 * 2),
        ("Locust LCT-1V", 9, 5),
        ("Awesome AWS-8Q", 18, 30),
    ],
)
def test_damage_at_a_range_is_the_most_of_all_weapons_that_reach(name, hexes, damage):
    assert CLASSIC.as_member(starter(name), 4).damage[hexes - 1] == damage


def test_classic_weapons_count_for_the_types_that_ask_for_them():
    assert sheets_lack("fire-support-lance", "Archer ARC-2R", "Catapult CPLT-C1", "Atlas AS7-D") == []
    assert sheets_lack("rifle-lance", "Rifleman RFL-3N", "Marauder MAD-3R", "Warhammer WHM-6R") == []
    assert sheets_lack("rifle-lance", "Rifleman RFL-3N", "Archer ARC-2R", "Warhammer WHM-6R") == [
        "needs 1 more unit with an autocannon"
    ]


def test_two_vehicles_make_one_point_of_a_star():
    members = [ALPHA_STRIKE.as_member(design, 4) for design in (card(), tank(), tank())]
    assert (GROUPINGS["star"].strength(members), GROUPINGS["lance"].strength(members)) == (2, 3)


@pytest.mark.parametrize("game", [CLASSIC, ALPHA_STRIKE])
def test_every_type_can_be_checked_and_none_is_met_by_one_unit(game):
    assert len(FORMATION_TYPES) == 45
    for key in FORMATION_TYPES:
        assert check_formation(game, [starter("Atlas AS7-D", game.key)], key)
        assert check_formation(game, [], key)


def test_anti_aircraft_targeting_counts_as_an_anti_air_weapon():
    archer = starter("Archer ARC-2R")
    assert [found.by for found in check_formation(CLASSIC, [archer] * 3, "anti-air-lance")] == [2]
    sighted = structs.replace(archer, quirks=(Quirk("anti_air"),))
    assert check_formation(CLASSIC, [archer, sighted, sighted], "anti-air-lance") == []
