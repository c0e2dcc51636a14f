import pytest

from rules.asl import events
from rules.asl.aftermath import next_shots
from rules.asl.cases import drm_working
from rules.asl.examples import EXAMPLES
from rules.asl.fire_table import COLUMNS, MEANINGS, Attack, attack_of
from rules.asl.shot import fire, shots_in
from rules.asl.situation import Situation
from rules.core.dice import ScriptedDice
from rules.core.errors import Refused, Unreadable
from rules.core.log import Modifier, total_of
from rules.registry import read_order, skirmish


def played(situation, **faces):
    dice = ScriptedDice(faces, rest=6)
    fire(dice, situation)
    dice.check_all_thrown()
    return dice.log


def shot_of(situation, **faces):
    return shots_in(played(situation, **faces))[0]


def logged(log, kind):
    return [entry for entry in log if isinstance(entry, kind)]


def test_the_examples_come_out_as_in_the_article():
    shots = [shots_in(log)[0] for example in EXAMPLES.values() for log in example.played()]
    assert [(shot.hit.outcome, shot.firepower, shot.result, shot.after.residual) for shot in shots] == [
        ("critical", 24, "1KIA", 0),
        ("miss", None, None, 0),
        ("hit", 4, "PTC", 1),  # half of 4 FP, and a column less for firing buttoned up
        ("critical", 24, "3MC", 6),
        ("critical", 8, "1MC", 0),
    ]


def test_the_cruiser_fires_on_as_in_the_article():
    first = shots_in(EXAMPLES[2].played()[0])[0]
    again = next_shots(first.situation, first.after)[0].situation
    assert total_of(drm_working(again)) == 5

    second = shot_of(again, to_hit=[1, 2], effect=[2, 3])
    assert (second.hit.outcome, second.firepower, second.after.keeps_rate) == ("hit", 4, True)
    later = next_shots(again, second.after)[-1].situation
    assert total_of(drm_working(later)) == 2

    third = shot_of(later, to_hit=[4, 5])
    intensive = next_shots(later, third.after)[0]
    assert intensive.name == "Fire again with Intensive Fire"
    assert total_of(drm_working(intensive.situation)) == 3


def test_a_typed_total_carries_acquisition_and_intensive_fire_too():
    shot = shot_of(Situation(modified_to_hit=8, drm=4), to_hit=[5, 5])
    assert [following.situation.drm for following in next_shots(shot.situation, shot.after)] == [4 - 1 + 2, 4 - 1]


@pytest.mark.parametrize(
    ("situation", "critical", "firepower", "column", "drm"),
    [
        ({"caliber": 69, "tem": 3}, False, 8, 8, 0),
        ({"caliber": 70, "tem": 3}, True, 24, 24, -3),
        ({"caliber": 88}, True, 32, 30, 0),
        ({"caliber": 105}, True, 40, 36, 0),
        ({"caliber": 150, "target_type": "area", "tem": 2}, False, 15, 12, 2),
        ({"caliber": 81, "target_type": "area", "tem": -1}, True, 32, 30, -1),
        ({"caliber": 37, "ammo": "ap"}, False, 2, 2, 0),
        ({"caliber": 36, "ammo": "ap"}, False, 1, 1, 0),
        ({"caliber": 75, "ammo": "apcr"}, False, 1, 1, 0),
        ({"caliber": 75, "ammo": "heat"}, False, 8, 8, 0),
        ({"caliber": 19}, False, 0, 0, 0),
    ],
)
def test_firepower(situation, critical, firepower, column, drm):
    attack = attack_of(Situation(**situation), critical=critical)
    assert (attack.firepower, attack.column, attack.drm) == (firepower, column, drm)


def test_the_fire_table_never_improves_with_a_higher_roll_or_a_lower_column():
    severity = list(MEANINGS).index
    grid = [[severity(Attack(column).result(final)) for column in COLUMNS] for final in range(16)]
    assert all(row == sorted(row, reverse=True) for row in grid)
    assert all(list(column) == sorted(column) for column in zip(*grid, strict=True))
    assert [Attack(column).result(5 + position) for position, column in enumerate(COLUMNS)] == ["PTC"] * 11


def test_the_fire_table_holds_at_its_ends():
    assert Attack(36, (Modifier("TEM", -5),)).result(2) == "7KIA"
    assert Attack(36, (Modifier("TEM", 9),)).result(12) == "PTC"


def test_ties_share_the_critical_hit_and_the_rest_take_a_normal_hit_from_the_same_roll():
    log = played(Situation(targets=3, tem=1, drm=0), to_hit=[1, 2], effect=[4, 4], selection=[5, 2, 5])
    assert [(read.counters, read.firepower, read.final, read.result) for read in logged(log, events.FireTableRead)] == [
        ((1, 3), 24, 7, "3MC"),
        ((2,), 12, 8, "1MC"),
    ]


def test_the_dead_are_chosen_at_random():
    log = played(Situation(caliber=88, targets=3), to_hit=[3, 4], effect=[1, 1], selection=[1, 6, 3])
    assert logged(log, events.CasualtiesSelected) == [events.CasualtiesSelected("2KIA", (2, 3))]


def test_a_light_gun_that_hits_on_doubles_keeps_the_lower_of_two_rolls():
    assert shot_of(Situation(caliber=40), to_hit=[3, 3], effect=[6, 6, 1, 2]).result == "2MC"
    with pytest.raises(Refused, match="left over"):
        played(Situation(caliber=41), to_hit=[3, 3], effect=[6, 6, 1, 2])


def test_a_hit_on_a_vehicle_leaves_the_kill_to_the_players():
    log = played(Situation(target_type="vehicle", ammo="ap"), to_hit=[1, 1])
    assert "To Kill roll is left to you: double" in logged(log, events.VehicleStruck)[0].sentence({})
    assert shots_in(log)[0].result is None


@pytest.mark.parametrize(
    ("situation", "colored", "kept"),
    [
        ({}, 2, True),
        ({}, 3, False),
        ({"mount": "carriage", "hexspines": 1}, 2, False),
        ({"mount": "no-turret", "hexspines": 1}, 2, True),
        ({"cases": ("H",)}, 1, True),
        ({"cases": ("H", "H-crew")}, 1, False),
        ({"cases": ("B",)}, 1, False),
        ({"cases": ("C",)}, 1, True),
        ({"cases": ("D",)}, 1, False),
        ({"cases": ("F",)}, 1, False),
        ({"target_type": "area"}, 1, False),
        ({"target_type": "area", "mount": "mortar"}, 1, True),
        ({"breakdown": 7}, 1, False),
    ],
)
def test_rate_of_fire_reads_the_colored_die(situation, colored, kept):
    assert shot_of(Situation(rate_of_fire=2, **situation), to_hit=[colored, 6]).after.keeps_rate is kept


@pytest.mark.parametrize(
    ("situation", "faces", "condition"),
    [
        ({}, [5, 6], "working"),
        ({}, [6, 6], "malfunctioned"),
        ({"breakdown": 11}, [6, 6], "malfunctioned"),
        ({"cases": ("F",)}, [4, 5], "working"),
        ({"cases": ("F",)}, [5, 5], "malfunctioned"),
        ({"cases": ("F",)}, [6, 6], "disabled"),
        ({"cases": ("F", "H")}, [4, 4], "malfunctioned"),
    ],
)
def test_breakdown(situation, faces, condition):
    assert shot_of(Situation(**situation), to_hit=faces).after.condition == condition


def test_a_gun_that_breaks_still_resolves_its_shot_and_fires_no_more():
    shot = shot_of(Situation(breakdown=11, drm=-4, cases=("N2",), first_fire=True), to_hit=[5, 6], effect=[3, 4])
    assert (shot.result, shot.after.acquisition, shot.after.residual) == ("1MC", 0, 0)
    assert next_shots(shot.situation, shot.after) == []


@pytest.mark.parametrize(
    ("situation", "acquisition"),
    [
        ({}, -1),
        ({"cases": ("N1",)}, -2),
        ({"cases": ("N2",)}, -2),
        ({"cases": ("K",)}, 0),
        ({"cases": ("K",), "target_type": "area"}, -1),
        ({"ammo": "smoke", "target_type": "area"}, 0),
        ({"cases": ("C4",)}, 0),
    ],
)
def test_a_miss_acquires(situation, acquisition):
    assert shot_of(Situation(**situation), to_hit=[5, 6]).after.acquisition == acquisition


def test_a_hit_without_effect_leaves_the_target_concealed():
    after = shot_of(Situation(cases=("K",)), to_hit=[2, 3], effect=[6, 6]).after
    assert (after.concealed, after.acquisition) == (True, 0)


@pytest.mark.parametrize(
    ("situation", "residual"),
    [
        ({"first_fire": False}, 0),
        ({"first_fire": False, "cases": ("J3",)}, 6),
        ({"tem": 1}, 6),
        ({"hindrance": 2}, 2),
        ({"caliber": 105}, 8),
        ({"caliber": 200}, 12),
        ({"target_type": "area"}, 2),
        ({"cases": ("F",)}, 0),
        ({"ammo": "ap"}, 0),
        ({"drm": 9}, 0),
    ],
)
def test_residual_firepower(situation, residual):
    assert shot_of(Situation(**{"first_fire": True, **situation}), to_hit=[3, 2]).after.residual == residual


def test_a_script_reports_each_shot():
    table = skirmish("asl")
    table.dice = ScriptedDice({"to_hit": [3, 2], "effect": [3, 4]})
    read_order({"order": "asl_shot", "modified_to_hit": 7, "drm": -2, "caliber": 77}, "asl").carry_out(table)
    assert table.game.report(table) == {"shots": [{"outcome": "critical", "firepower": 24, "result": "3MC"}]}


@pytest.mark.parametrize(("fields", "named"), [({"range": -1}, "Range"), ({"calibre": 75}, "calibre")])
def test_a_bad_order_is_unreadable(fields, named):
    with pytest.raises(Unreadable, match=named):
        read_order({"order": "asl_shot", **fields}, "asl")
