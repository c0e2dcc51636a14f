"""Alpha Strike: a force as a grid of cards, and one card to mark by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.http import Http404, HttpResponse
from msgspec import Struct

from rules.alpha_strike.abilities import Ability
from rules.alpha_strike.criticals import effect_of, possible_criticals
from rules.alpha_strike.design import GAME, Family
from rules.alpha_strike.game import cards_of, is_due
from rules.alpha_strike.heat import heat_after_end_phase
from rules.alpha_strike.orders.muster import PROTOMECHS_IN_A_POINT, point_of
from rules.alpha_strike.questions import modes_of
from rules.alpha_strike.transport import can_ride_outside, has_bays, passengers_of
from rules.alpha_strike.unit import CardUnit
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit


class Shown(Struct):
    force: int | None = None


@game_page
def cards(visit: Visit) -> HttpResponse:
    """A player starts on their own force. Anyone else follows the force whose turn it is."""
    if visit.campaign.game != GAME:
        raise Http404
    table = visit.table
    waiting = Counter(unit.force for unit in table.game.yet_to_act(table)) if table.battle.phased else Counter()
    asked_for = read_fields(nested(visit.request.GET), Shown).force
    fielding = sorted({unit.force for unit in table.fielded()})
    candidates = (asked_for or 0, visit.viewer.force or 0, *waiting, *fielding, *table.forces)
    force = next((table.forces[number] for number in candidates if number in table.forces), None)
    units = cards_of(table, force.number) if force else []
    return show(
        visit,
        "alpha_strike/force.html",
        force=force,
        forces=[each for each in table.forces.values() if each.number in fielding or each is force],
        groups=_grouped(units),
        abilities=_abilities_of(units),
        waiting=waiting,
        story=visit.latest(),
    )


def _grouped(units: Iterable[CardUnit]) -> dict[str, list[CardUnit]]:
    """By lance or point, with wrecks last in each."""
    groups = defaultdict(list)
    for unit in units:
        groups[unit.group].append(unit)
    return {name: sorted(members, key=lambda unit: unit.is_out) for name, members in groups.items()}


def _abilities_of(units: Iterable[CardUnit]) -> list[Ability]:
    """One of each, for the explanations that their chips open."""
    return list({ability.name: ability for unit in units for ability in unit.design.printed_abilities}.values())


def unit_names(units: Iterable[CardUnit], blank: str = "") -> dict[int | str, str]:
    """The options of a list to pick a unit from."""
    options: dict[int | str, str] = {"": blank} if blank else {}
    return options | {unit.number: unit.name for unit in units}


@game_page
def card(visit: Visit, number: int) -> HttpResponse:
    table, unit = visit.table, visit.unit(number, CardUnit)
    friends = cards_of(table, unit.force) or [unit]
    place = friends.index(unit) if unit in friends else 0
    others = [other for other in friends if other is not unit and not other.is_destroyed]
    able = [other for other in others if can_ride_outside(unit, other) or has_bays(other)]
    carriers = unit_names(able, "On its own")
    carriers.setdefault(unit.card.carrier or "", "A unit that cannot carry it")
    is_protomech = unit.design.family is Family.PROTOMECH
    return show(
        visit,
        "alpha_strike/card.html",
        unit=unit,
        previous=friends[place - 1],
        following=friends[(place + 1) % len(friends)],
        criticals=possible_criticals(unit.design),
        carriers=carriers,
        passengers=passengers_of(table, unit),
        may_form_point=is_protomech and len(point_of(table, unit)) < PROTOMECHS_IN_A_POINT,
        story=visit.latest(number),
    )


template_globals = [effect_of, modes_of, is_due, heat_after_end_phase, unit_names]
