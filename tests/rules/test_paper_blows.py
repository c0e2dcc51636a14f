"""Physical attacks by, and on, an opponent who keeps a paper sheet."""

from typing import get_args

import pytest

from rules.classic.paper_blows import BY_INFANTRY, PaperBlow
from rules.core.errors import Refused
from rules.core.log import Damage
from tests.rules.combined_arms.support import ELEMENTALS, MANTICORE, RIFLES, Encounter
from tests.rules.declared_units import check_units_declared, give_call_signs
from tests.rules.mech.support import ATLAS, GRIFFIN, Scene

RULED_OUT = {
    ATLAS: (),
    MANTICORE: ("leg-attack",),
    ELEMENTALS: (*BY_INFANTRY, "charge", "ram", "push"),
    RIFLES: (*BY_INFANTRY, "charge", "ram", "push"),
}


def struck(kind, unit=ATLAS, dice=None, **fields):
    return Encounter(unit).give("take_blow", dice, rest=3, kind=kind, **fields)


def groups(scene):
    return [entry.points for entry in scene.table.dice.log if isinstance(entry, Damage)]


@pytest.mark.parametrize(
    ("kind", "fields", "damage", "owed"),
    [
        ("punch", {"tons": 55}, [6], []),
        ("kick", {"tons": 55}, [11], ["kicked"]),
        ("kick", {"damage": 20}, [20], ["20 or more damage", "kicked"]),
        ("club", {"tons": 55}, [11], []),
        ("hatchet", {"tons": 45}, [9], []),
        ("sword", {"tons": 55}, [7], []),
        ("push", {}, [], ["pushed"]),
        ("charge", {"tons": 40, "moved": 3}, [5, 5, 2], ["charged"]),
        ("death-from-above", {"tons": 55}, [5, 5, 5, 2], ["hit by death from above"]),
        ("swarm-damage", {"damage": 5, "platoon": True}, [2, 2, 1], []),
    ],
)
def test_their_blow_does_its_damage_and_calls_for_its_rolls(kind, fields, damage, owed):
    scene = struck(kind, **fields)
    assert groups(scene) == damage
    assert [due.reason for due in scene.unit.piloting_due] == owed
    assert not scene.rolls("to_hit")


def test_they_are_told_what_their_charge_costs_them():
    story = struck("charge", tons=40, moved=3).story
    assert "To mark: 10 damage in all" in story
    assert "To mark: a piloting roll (made a charge) at +2" in story


def test_their_ram_strikes_the_legs_and_costs_them_what_it_costs_a_vehicle():
    scene = struck("ram", dice={"location": [1, 1, 1]}, tons=40, moved=3)
    assert scene.sheet["armor"]["RL"] == 41 - 12
    told = [line for line in scene.story.split(" | ") if line.startswith("To mark")]
    assert told == ["To mark: 5 from the front, on the vehicle’s own hit location table"] * 2 + [
        "To mark: a roll for motive damage"
    ]


def test_their_leg_attack_makes_a_critical_check():
    scene = struck("leg-attack", dice={"location": [1], "critical": [3, 4]})
    assert scene.sheet["armor"]["RL"] == 41 - 4


def test_their_swarm_stays_until_it_is_shaken_off():
    scene = struck("swarm").end_turn()
    assert scene.unit.fire_state.swarmed_off_sheet
    assert len(scene.give("take_blow", rest=3, kind="swarm-damage", damage=12).rolls("critical")) == 1
    assert not scene.give("lose_swarm").unit.fire_state.swarmed_off_sheet


def test_their_kick_kills_as_many_troopers_as_ours():
    assert struck("kick", RIFLES, tons=100).unit.survivors == 28 - 2


@pytest.mark.parametrize(
    ("unit", "kind", "fields", "message"),
    [
        (ATLAS, "kick", {}, "tonnage"),
        (ATLAS, "charge", {"tons": 50}, "hexes"),
        (ATLAS, "swarm-damage", {}, "Give the damage"),
        (ATLAS, "push", {"damage": 5}, "no damage"),
        (MANTICORE, "leg-attack", {}, "no legs"),
    ],
)
def test_a_blow_that_cannot_be_worked_out_is_refused(unit, kind, fields, message):
    with pytest.raises(Refused, match=message):
        struck(kind, unit, **fields)


@pytest.mark.parametrize("kind", get_args(PaperBlow))
@pytest.mark.parametrize("unit", RULED_OUT)
def test_any_blow_on_any_unit_lands_or_is_refused_in_words(unit, kind):
    scene = Encounter(unit)
    give_call_signs(scene.table)
    figures = {"damage": 6} if kind == "swarm-damage" else {"tons": 50, "moved": 4}
    if kind in RULED_OUT[unit]:
        with pytest.raises(Refused, match="cannot be attacked that way"):
            scene.give("take_blow", kind=kind, **figures)
    else:
        assert " hits" in scene.give("take_blow", rest=3, kind=kind, **figures).story
        check_units_declared(scene.table)


def test_our_leg_attack_tells_them_of_its_critical_check():
    scene = Scene(ELEMENTALS).give("physical", {"to_hit": [6, 6], "location": [1]}, kind="leg-attack")
    assert "To mark: 4 to the right leg, with a critical check" in scene.story


def test_our_kick_for_20_tells_them_of_both_rolls():
    story = Scene(ATLAS).give("physical", {"to_hit": [6, 6]}, kind="kick").story
    assert "a piloting roll (20 or more damage) at +1" in story
    assert "a piloting roll (kicked) at +1" in story


def test_our_death_from_above_tells_them_the_total():
    scene = Scene(GRIFFIN).give("move", mode="jumped", hexes=3)
    assert "17 damage in all" in scene.give("physical", {"to_hit": [6, 6]}, rest=3, kind="death-from-above").story


def test_our_fire_tells_them_of_the_roll_for_20_damage():
    scene = Scene(ATLAS).give("fire", {"to_hit": [6, 6]}, rest=3, weapons=[{"name": "AC/20"}])
    assert "a piloting roll (20 or more damage) at +1" in scene.story
