import pytest

from rules.core.errors import Refused
from rules.core.pilots.abilities import ABILITIES, allowance_of, doubts_about
from rules.core.pilots.state import Grant
from rules.core.unit import Pilot
from tests.rules.alpha_strike import tables as cards
from tests.rules.mech.support import ATLAS, Scene
from tests.rules.pilots.support import able, shown


@pytest.mark.parametrize(
    ("skill", "abilities", "is_over"),
    [
        (3, ["sniper", "lucky 1"], False),
        (3, ["sniper", "jumping_jack"], True),
        (3, ["hopper", "iron_will", "lucky 1"], True),
        (4, ["sniper"], True),
        (4, ["jumping_jack", "edge_patient"], False),
        (5, ["hopper"], True),
        (1, ["sniper", "hopper", "lucky 2"], False),
    ],
)
def test_the_limits_follow_skill(skill, abilities, is_over):
    assert allowance_of(Pilot(gunnery=skill, abilities=abilities), "alpha-strike").is_exceeded is is_over


def test_a_pilot_past_the_limit_is_advised_and_not_refused_and_no_value_changes():
    scene = Scene(ATLAS)
    value = scene.mech.points
    scene.give("set_pilot", abilities=["Sniper", "range_master long", "weapon_specialist ISMediumLaser"])
    assert scene.mech.pilot.abilities == ["sniper", "range_master Long", "weapon_specialist Medium Laser"]
    assert "skill 4 usually has at most 1 ability and 2 points" in scene.story
    assert scene.mech.points == value
    table = cards.game("Atlas AS7-D", cards.card())
    points = table.units[1].points
    assert able(table, "sniper", edge=2, tokens=2).units[1].points == points


def test_naming_a_pilot_leaves_the_abilities_and_an_empty_list_takes_them_away():
    scene = able(Scene(ATLAS), "sniper", "from_another_book")
    assert scene.give("set_pilot", name="Ann").mech.pilot.abilities == ["sniper", "from_another_book"]
    assert scene.give("add_ability", ability="lucky").mech.pilot.abilities[1:] == ["from_another_book", "lucky 1"]
    assert scene.give("add_ability", ability="lucky 3").mech.pilot.abilities[1:] == ["from_another_book", "lucky 3"]
    assert scene.give("set_pilot", abilities=[]).mech.pilot.abilities == []


@pytest.mark.parametrize("ability", ["snipper", "lucky 5", "range_master", "sandblaster", "float_like_a_butterfly", ""])
def test_what_is_not_on_the_list_is_refused(ability):
    with pytest.raises(Refused):
        Scene(ATLAS).give("add_ability", ability=ability)


def test_costs_and_clashes_are_those_of_the_game():
    pilot = Pilot(gunnery=0, abilities=["urban_guerrilla"])
    assert [allowance_of(pilot, game).points for game in ("classic", "alpha-strike")] == [1, 3]
    pilot.abilities = ["cluster_hitter", "sandblaster LRM 20"]
    assert doubts_about(pilot, "classic") == ["Cluster Hitter is not taken with Sandblaster."]
    assert doubts_about(pilot, "alpha-strike") == []


@pytest.mark.parametrize("key", ABILITIES)
def test_every_ability_is_shown_in_both_games_and_spoils_no_attack(key):
    scene, table = Scene(ATLAS), cards.game(cards.card(), cards.card())
    for unit in (1, 2):
        able(scene, key, unit=unit, tokens=1)
        able(table, key, unit=unit, tokens=1)
    scene.give("fire", rest=4, target=2, weapons=[{"name": "LRM 20"}]).give("physical", rest=4, target=2, kind="kick")
    cards.strike(table)
    assert ABILITIES[key].name in shown(scene.mech).keys() & shown(table.units[1]).keys()


def test_uses_are_marked_by_hand_and_come_back_after_the_battle():
    scene = able(Scene(ATLAS), "lucky 3", edge=2).give("mark_uses", ability="lucky", left=1)
    scene.give("mark_uses", ability="edge", left=0).give("mark_uses", ability="edge", left=9)
    assert shown(scene.mech).items() >= {"Lucky": "1 of 3 left", "Edge": "2 of 2 left"}.items()
    scene.mech.granted = [Grant("sniper", "Fire Lance")]
    assert "Sniper (Fire Lance)" in shown(scene.mech)
    scene.mech.stand_down()
    assert shown(scene.mech)["Lucky"] == "3 of 3 left"
    assert "Sniper (Fire Lance)" not in shown(scene.mech)
