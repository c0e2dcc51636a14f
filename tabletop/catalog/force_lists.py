"""Turns a force list, or a saved force, into units for a game, with designs from its catalogue."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from msgspec import structs

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.classic.game import CLASSIC
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.abilities import with_weapon_named
from rules.core.errors import Unreadable
from rules.core.game import Game
from rules.core.pilots.abilities import own_abilities
from rules.core.ruleset import Ruleset
from rules.core.unit import Design, Mark, Pilot, Unit
from rules.registry import new_unit, valuation
from tabletop.catalog.designs import Catalog
from tabletop.catalog.formats import mekbay
from tabletop.catalog.formats.mul import SECTIONS, Entity, mark_damage, read_mul
from tabletop.catalog.search import Index

OWN_SECTIONS = SECTIONS[:2]


@dataclass
class Brought:
    """The units have no number and no force yet."""

    units: list[Unit] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # not in the catalogue
    notes: list[str] = field(default_factory=list)
    command_abilities: dict[str, str] = field(default_factory=dict)

    def add(self, design: Design, pilot: Pilot, group: str, formation: str = "") -> Unit:
        unit = new_unit(design, 0, 0)
        unit.pilot, unit.group, unit.formation = pilot, group, formation
        self.units.append(unit)
        return unit


def from_mul(
    data: bytes, catalog: Catalog, sections: Collection[str] = OWN_SECTIONS, rules: Ruleset | None = None
) -> Brought:
    """A list gives the shots that are left, so the `rules` are needed to tell how many a bin has spent."""
    brought, passed_over = Brought(), Counter[str]()
    for entity in read_mul(data):
        if entity.section and entity.section not in sections:
            passed_over[entity.section] += 1
        elif design := _design_of(entity, catalog):
            unit = brought.add(design, entity.pilot, entity.group)
            unit.play_under(rules or Ruleset())
            unit.external_id, unit.hidden = entity.external_id, entity.hidden
            brought.notes += [f"{unit.name}: {note}." for note in _mark(unit, entity)]
        else:
            brought.missing.append(entity.name)
            if entity.custom and (obstacle := valuation(entity.custom).obstacle):
                brought.notes.append(f"{entity.name} has no card. {obstacle}")
    brought.notes += [f"{count} under “{section}” left out, as asked." for section, count in passed_over.items()]
    return brought


def _design_of(entity: Entity, catalog: Catalog) -> Design | None:
    if entity.custom:
        return catalog.playable(entity.custom)
    # Some catalogues know a Clan design by only one of its names: "Mad Cat (Timber Wolf)".
    first, _, second = entity.chassis.partition(" (")
    names = (entity.chassis, first, second) if second else (entity.chassis,)
    return next(filter(None, (catalog.find(name, entity.model) for name in names)), None)


def _mark(unit: Unit, entity: Entity) -> list[str]:
    if entity.section == "devastated":
        unit.destruction = Mark.IN_EFFECT
    if not isinstance(unit, ClassicUnit):
        unit.pilot.hits = 0
        damaged = any(place.get("isDestroyed") or place.findall("armor") for place in entity.element.iter("location"))
        return ["its damage does not carry over to a card"] if damaged else []
    unit.pilot.abilities = [with_weapon_named(held, unit).text for held in own_abilities(unit.pilot)]
    if isinstance(unit, Mech):
        unit.ejected, unit.auto_eject = entity.ejected, entity.auto_eject
    try:
        return mark_damage(unit, entity.element, entity.from_mekbay)
    except Unreadable as error:
        raise Unreadable(f"{entity.name}: {error}") from error


def may_be_custom(design: Design, index: Index) -> bool:
    """Whether it came inside a list, or was uploaded with no Master Unit List number of its own.

    A home-made variant often keeps the number of the design that it was made from.
    """
    listing = index.named(design.name)
    if listing is None:
        return True
    return listing.source == "library" and index.numbered(design.mul_id or 0) != listing


def from_link(link: str, catalog: Catalog) -> Brought:
    brought, listed = Brought(), mekbay.read_link(link)
    keys = mekbay.Keys(catalog.index.listings)
    for shared in listed:
        listing = keys.find(shared.key) if shared.mul_id is None else catalog.index.numbered(shared.mul_id)
        if listing:
            brought.add(catalog.design(listing.key), shared.pilot, shared.group, shared.formation)
        else:
            brought.missing.append(shared.name)
    return brought


def can_bring(saved_for: Game, into: Game) -> bool:
    return saved_for is into or (saved_for, into) == (CLASSIC, ALPHA_STRIKE)


def from_saved_force(units: Iterable[Unit], game: Game, catalog: Catalog, typed_values: bool = True) -> Brought:
    """Units of the other game come as cards. Without `typed_values`, each is valued from its design."""
    brought = Brought()
    for unit in units:
        if unit.design.game == game.key:
            brought.units.append(unit if typed_values else _without_typed_value(unit))
        elif card := catalog.playable(unit.design):
            brought.add(card, unit.pilot, unit.group, unit.formation).grouping = unit.grouping
        else:
            brought.notes.append(f"{unit.name} has no card, and is left out. {valuation(unit.design).obstacle}".strip())
    return brought


def _without_typed_value(unit: Unit) -> Unit:
    if unit.design.points_source != "typed":
        return unit
    design = structs.replace(unit.design, points=valuation(unit.design).points, points_source="computed")
    return structs.replace(unit, blueprint=design.blueprint)
