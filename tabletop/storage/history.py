"""What the next step of a campaign needs to know of its battles, without reading their sheets."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from rules.core.pace import Pace
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop import models
from tabletop.models import Action, Battle, Campaign, PendingOrder, Unit
from tabletop.models.base import with_numbers

LOOKS_BACK = 10  # battles, for a force that sat the latest one out


class Fought(NamedTuple):
    """A battle that is over."""

    number: int
    name: str
    winner: int | None
    winners_allies: list[int] | None = None

    @property
    def winners(self) -> list[int]:
        return [] if self.winner is None else sorted([self.winner, *(self.winners_allies or ())])


def battles_to_settle(campaign: Campaign, forces: Collection[Force]) -> dict[int, Fought]:
    """By force: the oldest battle that it is owed for, or else the last that it fought."""
    numbers = {force.number: min(force.unsettled, default=max(force.fought)) for force in forces if force.fought}
    battles = finished_battles(campaign, numbers.values())
    found = {force: battles[number] for force, number in numbers.items() if number in battles}
    others = [force.number for force in forces if not force.fought]
    return _last_in_the_standings(campaign, others) | found if others else found


def finished_battles(campaign: Campaign, numbers: Collection[int]) -> dict[int, Fought]:
    over = Battle.objects.filter(campaign=campaign, over=True, number__in=numbers)
    rows = over.values_list("number", "name", "winner__number", "details__winners_allies")
    return {row[0]: Fought(*row) for row in rows}


def _last_in_the_standings(campaign: Campaign, forces: Collection[int]) -> dict[int, Fought]:
    """Each force's own latest battle, for those of the first release, which kept no list of them."""
    over = Battle.objects.filter(campaign=campaign, over=True).order_by("-number")
    rows = over.values_list("number", "name", "winner__number", "details__standings")
    found: dict[int, Fought] = {}
    for batch in rows[:1], rows[1:LOOKS_BACK]:
        for number, name, winner, standings in batch:
            found = {int(force): Fought(number, name, winner) for turn in standings for force in turn} | found
        if found.keys() >= set(forces):
            break
    return found


def unsettled(campaign: Campaign, forces: Collection[Force]) -> dict[int, Fought]:
    """The forces that have still to settle up, and the battle that each is owed for."""
    last = battles_to_settle(campaign, forces)
    fought = ((force, last[force.number]) for force in forces if force.number in last)
    return {force.number: battle for force, battle in fought if not force.has_settled(battle.number)}


def fighting_in(campaign: Campaign, force: int) -> int | None:
    """The newest battle under way in which the force's player can see a unit of their own."""
    seen = Q(hidden=False) | Q(details__known_to_team=True)
    fielded = Unit.objects.filter(seen, campaign=campaign, force__number=force, battle__isnull=False)
    return fielded.order_by("-battle__number").values_list("battle__number", flat=True).first()


def rules_in_force(campaign: Campaign, battle: int | None = None) -> tuple[Ruleset, bool]:
    """The battle's rules and whether it has phases. Between battles, those of the latest."""
    battles = Battle.objects.filter(campaign=campaign).order_by("-number")
    battles = battles if battle is None else battles.filter(number=battle)
    for rules, phased in battles.values_list("details__rules", "details__phased")[:1]:
        return msgspec.convert(rules or {}, Ruleset), bool(phased)
    return Ruleset(), True


def latest_turn_options(campaign: Campaign) -> tuple[Pace, bool]:
    """The latest battle's pace, and whether its fire was declared. One that was stored with no pace has the slowest."""
    battles = Battle.objects.filter(campaign=campaign).order_by("-number")
    pace, declared_fire = battles.values_list("details__pace", "details__declared_fire").first() or (None, None)
    return Pace(pace or Pace.EVERY_PHASE), bool(declared_fire)


def actions_in(campaign: Campaign, battle: int | None) -> QuerySet[Action]:
    """A battle's actions, or with none, those between battles. The newest is first."""
    actions = with_numbers(Action.objects.filter(_in_battle(campaign, battle)), giver="given_by")
    return actions.defer("changes_json").order_by("-number")


def _in_battle(campaign: Campaign, battle: int | None) -> Q:
    if battle is None:
        return Q(campaign=campaign.id, battle=None)
    return Q(campaign=campaign.id, battle__campaign=campaign.id, battle__number=battle)


def involving(actions: QuerySet[Action], unit: int) -> QuerySet[Action]:
    return actions.filter(units__number=unit)


def of_order(actions: QuerySet[Action], name: str) -> QuerySet[Action]:
    return actions.filter(order_json__startswith=f'{{"order":"{name}"')


def removed_in_sight(campaign: Campaign, battle: int) -> set[int]:
    """The units that were not hidden when they were last taken out of the battle."""
    removals = of_order(Action.objects.filter(_in_battle(campaign, battle), undone=False), "dismiss")
    was_hidden = {
        int(number): int(number) in hidden
        for names, hidden in removals.order_by("number").values_list("names", "hidden")
        for number in names
    }
    return {number for number, hidden in was_hidden.items() if not hidden}


def pending_orders(campaign: Campaign, battle: int | None) -> list[PendingOrder]:
    waiting = with_numbers(PendingOrder.objects.filter(_in_battle(campaign, battle)), giver="given_by")
    return list(waiting.order_by("id"))


def battles_of(campaign: Campaign) -> QuerySet[Battle]:
    return with_numbers(campaign.battles.all(), winner_number="winner")


def forces_of(campaign: Campaign) -> QuerySet[models.Force]:
    return models.Force.objects.filter(campaign=campaign).order_by("number")


def retired_units(campaign: Campaign, force: int) -> QuerySet[Unit]:
    return Unit.objects.filter(campaign=campaign, force__number=force, retired=True)
