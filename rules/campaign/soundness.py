"""Checks that state which came from outside is state that play could have reached.

Types say what each value is. These checks say that the values fit each other: a unit has the locations of its design,
a bin is a bin, a force exists.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from rules.campaign.careers.book import careers_of
from rules.campaign.contracts.book import book_in_use
from rules.campaign.figures import LARGEST_FIGURE, LARGEST_NUMBER, check_figures, require
from rules.campaign.kind_checks import KIND_CHECKS
from rules.campaign.orders.muster import MOST_FORCES
from rules.campaign.prices import prices_of
from rules.core.contracts import MOST_STEPS
from rules.core.documents import document_of
from rules.core.errors import Refused, Unreadable
from rules.core.table import Battle, Table
from rules.core.unit import Design, Unit
from rules.scenario.checking import check_scenario

# What reading or questioning a struct raises when its values do not fit together.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, msgspec.MsgspecError)


def check_design(design: Design) -> None:
    check_figures(document_of(design))
    KIND_CHECKS[type(design)].check_design(design)


def check_unit(unit: Unit) -> None:
    check_design(unit.design)
    check_figures(document_of(unit), least=-LARGEST_FIGURE)
    require(unit.number > 0 and unit.force > 0 and (unit.battle or 0) >= 0, "its numbers must be positive")
    require(not unit.retired or unit.battle is None, "it would be both retired and in a battle")
    require(unit.pilot.kills >= 0, "its pilot has fewer than no kills")
    KIND_CHECKS[type(unit.design)].check_unit(unit)
    require(0 <= unit.health <= 1, "it has more armour than its design, or less than none")
    _ = unit.conditions(), unit.report(), unit.points


def check_battle(battle: Battle, table: Table) -> None:
    document = document_of(battle)
    checked_apart = dict.fromkeys(("rules", "conditions", "final_units", "modifiers", "mission"))
    check_figures(document | checked_apart, LARGEST_NUMBER)
    check_figures(document["modifiers"], LARGEST_NUMBER, -LARGEST_FIGURE)
    if battle.mission:
        check_figures(document["mission"], LARGEST_NUMBER, -LARGEST_FIGURE)
        check_scenario(battle.mission.scenario)
    require(battle.phase in table.game.phases, f"there is no phase called “{battle.phase[:30]}”")
    require(battle.number > 0 and battle.turn > 0, "its number and its turn must be positive")
    units = [table.game.read_unit(document) for document in battle.final_units]
    for unit, document in zip(units, battle.final_units, strict=True):
        check_unit(unit)
        require(unit.force in table.forces and unit.battle == battle.number, f"{unit.name} was not in it")
        require("hidden" in document, f"the sheet of {unit.name} is incomplete")
    require(all(force in table.forces for force in battle.winners), "its winner is not one of the forces")


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Any fault inside becomes an `Unreadable` that says where it is."""
    try:
        yield
    except (Unreadable, Refused, msgspec.MsgspecError) as error:
        raise Unreadable(f"{place}: {error}") from error
    except FAULTS as error:
        raise Unreadable(f"{place}: its parts do not fit together") from error


def check_table(table: Table) -> None:
    """Check everything that has been opened or changed. Raises `Unreadable`."""
    with naming("the campaign"):
        require(list(table.campaigns) == [0], "there must be one")
        check_figures(document_of(table.campaign), largest=2**40, least=-MOST_STEPS)
        prices_of(table)
        book_in_use(table)
        careers_of(table)
    for number, force in table.forces.opened.items():
        with naming(f"force {number}"):
            require(force.number == number > 0, "it has the wrong number")
            check_figures(document_of(force), LARGEST_NUMBER, -LARGEST_NUMBER)
            require(not force.contract or table.campaign.contract_rules, "it has a contract, and no rules for one")
    for number, battle in table.battles.opened.items():
        with naming(f"battle {number}"):
            require(battle.number == number, "it has the wrong number")
            check_battle(battle, table)
    for number, unit in list(table.units.opened.items()):  # checking one may open others
        with naming(f"unit {number}"):
            require(unit.number == number, "it has the wrong number")
            require(table.game.has_kind(unit.kind), f"{unit.design.name} is a unit of another game")
            check_unit(unit)


@contextmanager
def soundly(table: Table) -> Iterator[None]:
    """Refuse changes that leave the table unsound. Those of an imported log were not made by our own rules."""
    try:
        with naming("the action"):
            yield
        check_table(table)
    except Unreadable as error:
        raise Refused(f"That would damage the game ({error}).") from error
    if not table.campaign.contract_rules and any(table.forces.peek(number).contract for number in table.forces):
        raise Refused("A force is under contract. Undo that first.")
    _check_no_paid_battle_reopens(table)
    _check_no_unit_is_left_in_a_finished_battle(table)
    if len(table.forces) > MOST_FORCES:
        raise Refused(f"A game has at most {MOST_FORCES} forces.")


def _check_no_unit_is_left_in_a_finished_battle(table: Table) -> None:
    finished = {number for number, battle in table.battles.opened.items() if battle.over}
    if finished and any(table.units.peek(number).battle in finished for number in table.units):
        raise Refused("Other units have joined that battle since. End it again from its Table page.")


def _check_no_paid_battle_reopens(table: Table) -> None:
    was_over = {number for number, battle in table.battles.stored.items() if battle["over"]}
    reopened = {number for number, battle in table.battles.opened.items() if number in was_over and not battle.over}
    for unit in table.units.opened.values():
        force = table.forces.get(unit.force)
        if force and unit.battle in reopened and force.paid_for >= unit.battle:
            raise Refused(f"{force.name} has settled up since that battle. Undo that first.")
