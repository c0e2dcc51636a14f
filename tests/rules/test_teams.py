"""Allied forces share initiative and victory. Three or more sides work."""

import pytest

from rules.classic.game import CLASSIC
from rules.classic.orders.fire import FiredAt
from rules.core.dice import ScriptedDice
from rules.core.log import Damage, Modifier, Roll
from rules.core.orders.teams import SetTeam
from rules.core.orders.turn import EndPhase
from rules.core.phase import Phase
from rules.core.report import Report
from rules.core.ruleset import Ruleset
from rules.core.table import skirmish
from tabletop.catalog.starter import starter


def four_forces(teams=(1, 2, 1, 0), **battle):
    table = skirmish(CLASSIC, *[starter("Atlas AS7-D")] * 4, **battle)
    for force, team in enumerate(teams, 1):
        SetTeam(force=force, team=team).carry_out(table)
    return table


def roll_initiative(table, *faces):
    table.battle.phase, table.dice = Phase.INITIATIVE, ScriptedDice({"initiative": faces})
    EndPhase().carry_out(table)
    table.dice.check_all_thrown()
    return table.battle.initiative


def test_forces_are_enemies_unless_they_share_a_team():
    table = four_forces((1, 0, 1, 0))
    assert [other for other in table.forces if table.are_enemies(1, other)] == [2, 4]
    assert [other for other in table.forces if table.are_enemies(2, other)] == [1, 3, 4]


def test_a_team_rolls_initiative_once_and_only_the_sides_that_tie_roll_again():
    table = four_forces()
    assert roll_initiative(table, 4, 4, 1, 2, 3, 5, 6, 6, 1, 1) == [2, 4, 1, 3]
    assert table.dice.log[-2].sentence({}) == "Force 1 and Force 3 win the initiative; Force 2 acts first"


@pytest.mark.parametrize(
    ("edition", "order", "total"), [("total-warfare", [2, 4, 1, 3], 9), ("core-2026", [1, 3, 2, 4], 7)]
)
def test_initiative_modifiers_add_up_but_in_2026_only_the_highest_counts(monkeypatch, edition, order, total):
    bonuses = [Modifier("battle computer", 2), Modifier("command console", 2)]
    monkeypatch.setattr(CLASSIC, "initiative_modifiers", lambda table, side: bonuses if 1 in side else [])
    table = four_forces((1, 2, 1, 2), rules=Ruleset(classic=edition))
    assert roll_initiative(table, 2, 3, 4, 4) == order
    assert next(entry for entry in table.dice.log if isinstance(entry, Roll)).effect == f"{total} in all"


def test_destroying_an_ally_is_no_kill():
    table = four_forces()
    table.attacker = table.units[1]
    table.destroy(table.units[3], "friendly fire")
    table.destroy(table.units[2], "weapon fire")
    assert table.units[1].pilot.kills == 1


def test_the_report_credits_no_damage_to_an_ally():
    table = four_forces()
    report = Report(table)
    for target in 2, 3:
        report.add(1, 1, [FiredAt(1, target), Damage(target, 10 * target)], {1: "a", 2: "b", 3: "c"})
    assert (report.records[1].dealt, report.records[3].taken) == (20, 30)


@pytest.mark.parametrize(
    ("edition", "bonuses"), [("core-2026", [0, 1, 2, 3, 4, 5, 6, 6, 6, 0]), ("total-warfare", [0] * 10)]
)
def test_the_initiative_die_grows_to_6_with_each_loss_and_goes_with_a_win(edition, bonuses):
    table, had = four_forces((1, 2, 1, 2), rules=Ruleset(classic=edition, initiative_die=True)), []
    for faces in [(1, 1, 6, 6)] * 8 + [(6, 6, 1, 1)] * 2:
        roll_initiative(table, *faces)
        first_roll = next(entry for entry in table.dice.log if isinstance(entry, Roll))
        had.append(sum(modifier.value for modifier in first_roll.modifiers))
    assert had == bonuses
