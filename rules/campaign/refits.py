"""Changing a unit to another design of its chassis. It keeps its number, its pilot and its damage."""

import re
from typing import Protocol

from msgspec import structs

from rules.alpha_strike.design import CardDesign
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.campaign import repairs, trade
from rules.campaign.prices import Amount, Price, Prices, check_quote, in_words, is_charged, post, prices_of, rounded_up
from rules.campaign.repair_classes import repair_class_of
from rules.classic.mech.unit import Mech
from rules.classic.unit import ClassicUnit
from rules.classic.vehicle.unit import Vehicle
from rules.core.errors import Refused
from rules.core.log import UnitEvent
from rules.core.order import UnitOrder
from rules.core.table import Table
from rules.core.unit import LONGEST_NAME, Design, Unit


class Refitted(UnitEvent, tag="Refitted"):
    wording = "{old} is {how} as {new}{cost}"

    old: str
    how: str
    new: str
    cost: str


class Variant(Protocol):
    """A design, or a catalogue's listing of one."""

    @property
    def chassis(self) -> str: ...
    @property
    def clan_name(self) -> str: ...
    @property
    def type_name(self) -> str: ...
    @property
    def tons(self) -> float: ...


def _chassis_names(variant: Variant) -> set[str]:
    """A card has both Clan names in its chassis: "Mad Cat (Timber Wolf)"."""
    chassis, _, bracketed = variant.chassis.casefold().partition(" (")
    return {chassis, bracketed.removesuffix(")"), variant.clan_name.casefold()} - {""}


def is_same_chassis(one: Variant, other: Variant) -> bool:
    """A card that was typed in may have no weight."""
    is_same_weight = one.tons == other.tons or not (one.tons and other.tons)
    return is_same_weight and one.type_name == other.type_name and bool(_chassis_names(one) & _chassis_names(other))


def is_omni(design: Design) -> bool:
    return design.has("OMNI") if isinstance(design, CardDesign) else getattr(design, "omni", False)


def is_reconfiguration(old: Design, new: Design) -> bool:
    return is_omni(old) and is_omni(new)


def refit_price(prices: Prices, unit: Unit, design: Design) -> int | None:
    """None where the list has no price, so that the GM must name one."""
    if not prices.charged:
        return 0
    old = unit.design
    bulk = old.size if prices.by_size and isinstance(old, CardDesign) else repairs.tons_of(unit)
    if not is_reconfiguration(old, design):
        return rounded_up(prices.refit, bulk) if prices.refit else None
    gained = (design.points or 0) - (old.points or 0)
    if prices.reconfigure_gain and gained > 0:
        return rounded_up(prices.reconfigure_gain, gained)
    return rounded_up(prices.reconfigure, bulk)


class Refit(UnitOrder, kw_only=True, tag="refit"):
    """A page cannot send this one, since it would be trusted for the design: its view builds it."""

    from_pages = False
    needs_roster = True  # for the names that are taken

    kind: str
    blueprint: str
    price: Price | None = None  # in place of the list's
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def needs_gm(self, table: Table) -> bool:
        return self.price is not None and is_charged(table)

    def resolve(self, table: Table) -> None:
        old, design = trade.on_the_roster(table, self.unit), table.game.read_design(self.kind, self.blueprint)
        trade.check_unclaimed(table, old)
        if old.is_destroyed or old.retired:
            raise Refused(f"{old.name} is {'retired' if old.retired else 'out of action. Repair it first'}.")
        if design.kind != old.kind or not is_same_chassis(old.design, design):
            raise Refused(f"{design.name} is not a variant of {old.name}.")
        if design.name == old.design.name:
            raise Refused(f"It is a {design.name} already.")
        price = refit_price(prices_of(table, old.force), old, design) if self.price is None else self.price
        if price is None:
            raise Refused("The GM sets the price of a refit.")
        new = refitted(table, old, design)
        new.points_bought = (old.points_bought or old.design.points) if self.price is None else None
        how = "reconfigured" if is_reconfiguration(old.design, design) else "refitted"
        table.log(Refitted(new.number, old.name, how, design.name, in_words(table, price)))
        post(table, new.force, -price, f"{how.capitalize()} {old.name} as {design.name}", unit=new)
        check_quote(table, self.quoted)


def refitted(table: Table, old: Unit, design: Design) -> Unit:
    """Put the new sheet in the old one's place. Damage that has no box on it is still owed for, at the same class."""
    kept = {field.name: getattr(old, field.name) for field in structs.fields(Unit) if field.name != "blueprint"}
    new = structs.replace(table.game.new_unit(design, old.number, old.force), **kept)
    worst = repairs.damage_class(old)
    table.units[new.number] = new
    if re.sub(r" #[0-9]+$", "", old.name) == old.design.name:
        new.name = design.name[:LONGEST_NAME]
        table.name_apart(new)
    if isinstance(old, AlphaStrikeUnit) and isinstance(new, AlphaStrikeUnit):
        _carry_card(old, new)
    elif isinstance(old, ClassicUnit) and isinstance(new, ClassicUnit):
        _carry_sheet(old, new)
    new.stand_down()
    if isinstance(new, ClassicUnit) and new.cause_of_destruction():
        raise Refused(f"{old.name} would not survive that with the damage that it has. Repair it first.")
    if worst and repairs.damage_class(new) != worst:
        new.paper_damage = worst
    return new


def _left(whole: int, lost: int, least: int = 0) -> int:
    return min(whole, max(least, whole - lost))


def _carry_card(old: AlphaStrikeUnit, new: AlphaStrikeUnit) -> None:
    card = new.card
    card.armor = _left(card.armor, old.design.armor - old.card.armor)
    card.structure = _left(card.structure, old.design.structure - old.card.structure, least=1)
    card.criticals, card.armored_components_spent = old.card.criticals, old.card.armored_components_spent
    card.battery_hits = old.card.battery_hits


def _carry_sheet(old: ClassicUnit, new: ClassicUnit) -> None:
    new.quirk_state.added = [quirk for quirk in old.quirk_state.added if quirk.mount is None]
    new.quirk_state.removed = [quirk for quirk in old.quirk_state.removed if quirk in new.design.quirks]
    for code in old.locations.keys() & new.locations.keys():
        was, whole, location = old.locations[code], old.fresh_location(code), new.locations[code]
        location.armor = _left(location.armor, whole.armor - was.armor)
        location.rear = _left(location.rear, whole.rear - was.rear)
        location.structure = _left(location.structure, whole.structure - was.structure, least=1)
        if was.lost:
            location.destroy()
            location.blown_off = was.blown_off
    same = _same_mounts(old, new)
    for mount, state in old.mounts.items():
        if mount in same:
            new.mounts[same[mount]] = state
    if isinstance(old, Mech) and isinstance(new, Mech):
        _carry_slots(old, new)
    elif isinstance(old, Vehicle) and isinstance(new, Vehicle):
        for hit in old.hits:
            if (hit.mount is None or hit.mount in same) and hit.location in ("", *new.locations):
                new.hits.append(structs.replace(hit, mount=None if hit.mount is None else same[hit.mount]))
    if repairs.needs_rearming(old) and not repairs.needs_rearming(new):
        repair_class_of(new).open_every_bin(new)


def _same_mounts(old: ClassicUnit, new: ClassicUnit) -> dict[int, int]:
    """Each item that stays where it was, by its old number and its new."""
    same: dict[int, int] = {}
    for number, mount in enumerate(old.design.mounts):
        for place, other in enumerate(new.design.mounts):
            is_alike = (other.item, other.location, other.shots) == (mount.item, mount.location, mount.shots)
            if is_alike and place not in same.values():
                same[number] = place
                break
    return same


def _carry_slots(old: Mech, new: Mech) -> None:
    """A hit goes to a slot of the same name in the same location, and to the same line if it can."""
    for code in old.locations.keys() & new.locations.keys():
        free = {number: new.design.slot_name(slot) for number, slot in enumerate(new.design.slots[code], 1)}
        for number, hit in sorted(old.locations[code].slots.items()):
            name = old.design.slot_name(old.design.slots[code][number - 1])
            places = [place for place, other in free.items() if other == name]
            if places:
                place = number if number in places else places[0]
                new.locations[code].slots[place] = hit
                del free[place]
