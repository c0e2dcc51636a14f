from fractions import Fraction
from itertools import product

import pytest

from rules.asl.cases import drm_working, excluded_by, problems
from rules.asl.examples import EXAMPLES
from rules.asl.hits import Path, roll_to_hit
from rules.asl.odds import shot_odds
from rules.asl.situation import Situation
from rules.asl.to_hit import to_hit_working
from rules.core.dice import ScriptedDice
from rules.core.log import total_of

D6 = range(1, 7)


def to_hit(colored, white, die=None, **situation):
    dice = ScriptedDice({"to_hit": [colored, white], "confirm": [die] if die else []})
    hit = roll_to_hit(dice, Situation(**situation))
    dice.check_all_thrown()
    return hit


def as_stated(target_type, number, drm, original, die):
    """C3.6 and C3.7, a sentence at a time."""
    final = original + drm
    if 2 + drm > number:
        return {1: "critical", 2: "hit", 3: "hit"}.get(die, "miss") if original == 2 else "miss"
    if final > number:
        return "miss"
    if target_type == "infantry":
        critical = final < number / 2 or (original == 2 and (die == 1 or die <= number / 2))
    else:
        critical = original == 2 and (3 + drm <= number or die == 1)
    return "critical" if critical else "hit"


@pytest.mark.parametrize("target_type", ["infantry", "vehicle", "area"])
def test_every_roll_for_every_number_and_modifier_follows_the_rule_as_stated(target_type):
    rolls = [(1, 1, die) for die in D6] + [(*faces, 1) for faces in product(D6, D6) if faces != (1, 1)]
    for number, drm in product(range(-15, 21), range(-20, 41)):
        shot = Situation(target_type=target_type, modified_to_hit=number, drm=drm)
        dice = ScriptedDice({"to_hit": [face for roll in rolls for face in roll[:2]], "confirm": D6})
        outcomes = [roll_to_hit(dice, shot).outcome for _ in rolls]
        stated = [as_stated(target_type, number, drm, colored + white, die) for colored, white, die in rolls]
        assert outcomes == stated, (number, drm)


@pytest.mark.parametrize(
    ("faces", "drm", "path", "outcome"),
    [
        ((1, 2), 0, Path.UNDER_HALF, "critical"),
        ((1, 2), 1, Path.NOT_UNDER_HALF, "hit"),
        ((1, 1), 1, Path.TWO_UNDER_HALF, "critical"),
        ((1, 1, 4), 2, Path.TWO_THEN_DIE, "critical"),
        ((1, 1, 5), 6, Path.TWO_THEN_DIE, "hit"),
        ((1, 1, 3), 7, Path.IMPROBABLE, "hit"),
    ],
)
def test_the_five_paths_are_named(faces, drm, path, outcome):
    hit = to_hit(*faces, modified_to_hit=8, drm=drm)
    assert (hit.path, hit.outcome) == (path, outcome)


def test_a_vehicle_is_struck_on_the_turret_when_the_colored_die_is_lower():
    assert to_hit(2, 3, target_type="vehicle").strikes_turret
    assert not to_hit(3, 3, target_type="vehicle").strikes_turret
    assert to_hit(1, 1, 2, target_type="vehicle", drm=9).strikes_turret
    assert not to_hit(1, 1, 3, target_type="vehicle", drm=9).strikes_turret


def test_a_firer_in_motion_counts_the_lower_die_twice_unless_stabilized():
    assert to_hit(5, 2, cases=("C4",)).final == 7 + 2 + 4
    assert to_hit(5, 2, cases=("C4",), stabilized=True).final == 7 + 2 + 1 + 1


def test_the_doubled_die_can_make_a_shot_improbable():
    assert to_hit(1, 1, 2, cases=("C4",), tem=2).path is Path.IMPROBABLE


@pytest.mark.parametrize(
    ("situation", "number"),
    [
        ({"range": 0}, 8),
        ({"range": 6}, 8),
        ({"range": 7}, 7),
        ({"range": 7, "numbers": "red"}, 6),
        ({"range": 12, "barrel": "long"}, 7),
        ({"range": 13, "barrel": "long"}, 7),
        ({"range": 13, "barrel": "short"}, 5),
        ({"range": 25, "barrel": "extra-long", "target_type": "vehicle"}, 8),
        ({"range": 25, "caliber": 57, "ammo": "apcr", "target_type": "vehicle"}, 2),
        ({"range": 13, "caliber": 40}, 4),
        ({"range": 54, "numbers": "red"}, -1),
        ({"range": 200, "target_type": "vehicle"}, 2),
        ({"range": 12, "ammo": "smoke", "target_type": "area", "numbers": "red"}, 9),
        ({"range": 13, "ammo": "smoke", "target_type": "area"}, 8),
    ],
)
def test_the_modified_to_hit_number(situation, number):
    assert total_of(to_hit_working(Situation(**situation))) == number


@pytest.mark.parametrize(
    ("situation", "drm"),
    [
        ({"hexspines": 1}, 1),
        ({"hexspines": 2, "mount": "slow-turret"}, 3),
        ({"hexspines": 3, "mount": "carriage", "in_cover": True}, 10),
        ({"cases": ("B",), "in_cover": True}, 3),
        ({"cases": ("C",), "mount": "no-turret"}, 5),
        ({"cases": ("B", "C"), "stabilized": True}, 3),
        ({"cases": ("C2",)}, 6),
        ({"cases": ("H", "H-crew", "D", "CX"), "leadership": -1}, 6),
        ({"range": 0}, 2),
        ({"range": 0, "in_cover": True}, 4),
        ({"range": 1}, -2),
        ({"range": 2}, -1),
        ({"range": 1, "target_type": "area", "tem": 3, "hindrance": 1}, 1),
        ({"range": 1, "cases": ("C4",)}, 4),
        ({"range": 1, "target_type": "vehicle", "cases": ("J",), "size": -1}, 1),
        ({"range": 1, "cases": ("J",)}, 0),
    ],
)
def test_the_cases_add_up(situation, drm):
    assert total_of(drm_working(Situation(**situation))) == drm


def test_cases_exclude_each_other():
    assert excluded_by("O") == ["J", "J1", "J2", "J3", "J4"]
    assert excluded_by("N1") == ["M", "N2"]
    assert "J4" not in excluded_by("J3")


@pytest.mark.parametrize(
    ("situation", "field"),
    [
        ({"cases": ("M", "N2")}, "cases"),
        ({"cases": ("Z",)}, "cases"),
        ({"mount": "mortar"}, "target_type"),
        ({"ammo": "smoke"}, "target_type"),
        ({"target_type": "area", "range": 0}, "range"),
    ],
)
def test_an_impossible_shot_names_the_field_to_mend(situation, field):
    assert [name for name, _ in problems(Situation(**situation))] == [field]


def test_the_examples_have_the_numbers_of_the_article():
    shots = [example.situation for example in EXAMPLES.values()]
    numbers = [(total_of(to_hit_working(shot)), total_of(drm_working(shot))) for shot in shots]
    assert numbers == [(8, 5), (8, 10), (7, -2), (8, 6)]


def test_the_comet_scores_a_critical_hit_ten_times_in_thirty_six():
    odds = shot_odds(EXAMPLES[3].situation)
    assert odds.outcomes == {"critical": Fraction(10, 36), "hit": Fraction(20, 36), "miss": Fraction(6, 36)}
    assert [list(square.outcomes) for square in odds.strip] == [["critical"]] * 4 + [["hit"]] * 4 + [["miss"]] * 3
    assert odds.results["3KIA"] == Fraction(10, 36) * Fraction(1, 36)
    assert sum(odds.results.values()) == Fraction(30, 36)
    assert (odds.keeps_rate, odds.breaks_down) == (Fraction(1, 6), Fraction(1, 36))


def test_the_strip_splits_a_roll_that_needs_another_die():
    two, three, *_ = shot_odds(EXAMPLES[2].situation).strip
    assert two.outcomes == {"critical": Fraction(1, 6), "hit": Fraction(2, 6), "miss": Fraction(3, 6)}
    assert three.outcomes == {"miss": 1}
    assert shot_odds(EXAMPLES[1].situation).subsequent_die == {"critical": [1, 2, 3, 4], "hit": [5, 6]}


@pytest.mark.parametrize(
    ("is_improbable", "die", "outcome"), [(False, None, "hit"), (True, 1, "hit"), (True, 4, "miss")]
)
def test_smoke_has_no_critical_hit(is_improbable, die, outcome):
    shot = {"ammo": "smoke", "target_type": "area"}
    out_of_reach = total_of(to_hit_working(Situation(**shot))) if is_improbable else 0
    assert to_hit(1, 1, die, **shot, hindrance=out_of_reach).outcome == outcome
