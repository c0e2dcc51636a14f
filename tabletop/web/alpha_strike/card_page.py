"""One card's page: the card, the way to its neighbours, and the panels beside it."""

from rules.alpha_strike.abilities import Meaning
from rules.alpha_strike.criticals import effect_of, possible_criticals
from rules.alpha_strike.design import Family
from rules.alpha_strike.game import units_of
from rules.alpha_strike.protomechs import PROTOMECHS_IN_A_POINT, point_of
from rules.alpha_strike.transport import can_ride_outside, has_bays, passengers_of
from rules.alpha_strike.unit import AlphaStrikeUnit, Water
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from tabletop.web.alpha_strike import face
from tabletop.web.alpha_strike.card_form import offers_card_form
from tabletop.web.alpha_strike.own_card import OwnCard, own_card_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.influences import Influences, influences_of
from tabletop.web.pages import Page
from tabletop.web.scenario.marks import UnitMarks, sheet_marks_of
from tabletop.web.seats.hiding import Hiding, hiding_of
from tabletop.web.stories import ShortStory, short_story_of
from tabletop.web.table.modifiers import modifiers_url
from tabletop.web.valuing import ValueLine, value_line_of
from tabletop.web.visit import Visit


class Neighbours(Fragment):
    template = "alpha_strike/card/neighbours.html"

    force: Link
    previous: Link | None = None
    following: Link | None = None


class TakeHit(Fragment):
    template = "alpha_strike/card/take_hit.html"

    unit: int
    is_offered: bool
    rolls_criticals: bool
    rolls_motive_damage: bool


class Latest(Fragment):
    template = "alpha_strike/card/latest.html"

    story: ShortStory | None


class GlossaryEntry(ViewModel):
    text: face.AbilityText
    meaning: Meaning
    in_turret: bool = False


class Glossary(Fragment):
    template = "alpha_strike/card/glossary.html"

    entries: tuple[GlossaryEntry, ...]


class CriticalEffect(ViewModel):
    label: str
    effect: str
    is_suffered: bool


class CriticalEffects(Fragment):
    template = "alpha_strike/card/critical_effects.html"

    effects: tuple[CriticalEffect, ...]


class Passenger(Link):
    rides_outside: bool


class Whereabouts(Fragment):
    template = "alpha_strike/card/whereabouts.html"

    unit: int
    water: Water
    carriers: tuple[tuple[int | str, str], ...]  # the options of a list; none if nothing can carry it
    carrier: int | str
    passengers: tuple[Passenger, ...]
    can_fly: bool
    grounded: bool
    beacon: bool
    hiding: Hiding | None  # while it is hidden from the enemy


class CardPage(Page):
    template = "alpha_strike/card/page.html"

    unit: int
    neighbours: Neighbours
    card: OwnCard
    take_hit: TakeHit
    latest: Latest
    influences: Influences | None
    marks: UnitMarks | None
    glossary: Glossary | None
    critical_effects: CriticalEffects | None
    whereabouts: Whereabouts | None
    copy: Link | None
    may_form_point: bool
    modifiers_url: str
    value: ValueLine


def card_page_of(visit: Visit, unit: AlphaStrikeUnit) -> CardPage:
    table, may_change = visit.table, visit.may_play(unit)
    story = visit.latest(unit.number)
    return CardPage(
        title=unit.name,
        unit=unit.number,
        neighbours=_neighbours(visit, unit),
        card=own_card_of(visit, unit),
        take_hit=_take_hit(visit, unit),
        latest=Latest(short_story_of(visit, story) if story else None),
        influences=influences_of(visit, unit),
        marks=sheet_marks_of(visit, unit),
        glossary=_glossary(unit, table.rules),
        critical_effects=_critical_effects(unit),
        whereabouts=_whereabouts(visit, unit) if may_change else None,
        copy=_copy_link(visit, unit) if offers_card_form(visit) else None,
        may_form_point=may_change and _is_short_of_a_point(table, unit),
        modifiers_url=modifiers_url(visit, unit) if may_change else "",
        value=value_line_of(visit, unit),
    )


def _neighbours(visit: Visit, unit: AlphaStrikeUnit) -> Neighbours:
    force = Link(visit.table.forces[unit.force].name, f"{visit.url('cards')}?force={unit.force}#card-{unit.number}")
    friends = units_of(visit.table, unit.force)
    if all(friend is unit for friend in friends):
        return Neighbours(force)
    place = friends.index(unit) if unit in friends else 0
    previous, following = friends[place - 1], friends[(place + 1) % len(friends)]
    return Neighbours(
        force, Link(previous.name, visit.unit_url(previous)), Link(following.name, visit.unit_url(following))
    )


def _take_hit(visit: Visit, unit: AlphaStrikeUnit) -> TakeHit:
    criticals = possible_criticals(unit.design)
    return TakeHit(
        unit=unit.number,
        is_offered=visit.may_play(unit) and not unit.is_destroyed,
        rolls_criticals=bool(criticals),
        rolls_motive_damage=any(critical.is_motive for critical in criticals),
    )


def _glossary(unit: AlphaStrikeUnit, rules: Ruleset) -> Glossary | None:
    stats, entries = unit.stats(rules), []
    for ability in unit.design.printed_abilities:
        entries.append(GlossaryEntry(face.ability_text_of(ability, stats), ability.meaning))
        for inner in ability.inside:
            if unit.design.abilities.get(inner.name) is inner:  # the card gives no total of its own for it
                entries.append(GlossaryEntry(face.ability_text_of(inner, stats), inner.meaning, in_turret=True))
    return Glossary(tuple(entries)) if entries else None


def _critical_effects(unit: AlphaStrikeUnit) -> CriticalEffects | None:
    effects = tuple(
        CriticalEffect(critical.label, effect_of(unit.design, critical), critical in unit.card.criticals)
        for critical in possible_criticals(unit.design)
    )
    return CriticalEffects(effects) if effects else None


def _whereabouts(visit: Visit, unit: AlphaStrikeUnit) -> Whereabouts:
    card = unit.card
    return Whereabouts(
        unit=unit.number,
        water=card.water,
        carriers=_carriers(visit.table, unit),
        carrier=card.carrier or "",
        passengers=tuple(
            Passenger(passenger.name, visit.unit_url(passenger), passenger.number == card.rider)
            for passenger in passengers_of(visit.table, unit)
        ),
        can_fly=unit.design.can_fly,
        grounded=card.grounded,
        beacon=card.beacon,
        hiding=hiding_of(visit, unit) if unit.known_to_team else None,
    )


def _carriers(table: Table, unit: AlphaStrikeUnit) -> tuple[tuple[int | str, str], ...]:
    others = [other for other in units_of(table, unit.force) if other is not unit and not other.is_destroyed]
    names = {other.number: other.name for other in others if can_ride_outside(unit, other) or has_bays(other)}
    if unit.card.carrier is not None:
        names.setdefault(unit.card.carrier, "A unit that cannot carry it")
    return (("", "On its own"), *names.items()) if names else ()


def _copy_link(visit: Visit, unit: AlphaStrikeUnit) -> Link:
    label = "Change or copy this card" if visit.may_change(unit) else "Copy this card"
    return Link(label, f"{visit.url('card_form')}?copy={unit.number}")


def _is_short_of_a_point(table: Table, unit: AlphaStrikeUnit) -> bool:
    return unit.design.family is Family.PROTOMECH and len(point_of(table, unit)) < PROTOMECHS_IN_A_POINT
