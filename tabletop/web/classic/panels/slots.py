"""A 'Mech's critical slots."""

from markupsafe import Markup

from rules.classic.design import Slot
from rules.classic.hits import place_name
from rules.classic.mech.unit import Mech
from tabletop.web.classic.panels.open_sheet import OpenSheet
from tabletop.web.classic.panels.parts import MARK_CLASSES
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.help.glossary import is_term
from tabletop.web.templating import order


class SlotBox(ViewModel):
    number: int
    name: str
    state: str
    is_hittable: bool
    is_hit: bool  # itself, and not only lost with its location
    order: Markup | None
    is_explained: bool  # it is the first of its name here, and has a question mark, since a tap on itself marks it


class Slots(Fragment):
    template = "classic/kinds/mech/slots.html"

    place: str
    slots: tuple[SlotBox, ...]


class SlotList(ViewModel):
    place: str
    slots: tuple[tuple[int, str, bool], ...]  # each one's number and name, and whether it is gone


class AllSlots(Fragment):
    template = "classic/kinds/mech/all_slots.html"

    locations: tuple[SlotList, ...]


def slots_of(sheet: OpenSheet[Mech]) -> Slots:
    slots = enumerate(sheet.unit.design.slots[sheet.at], 1)
    return Slots(place_name(sheet.at), tuple(_slot_box(sheet, number, slot) for number, slot in slots))


def _slot_box(sheet: OpenSheet[Mech], number: int, slot: Slot) -> SlotBox:
    """In a battle a tap is a critical hit, with all that follows. Otherwise it only marks the slot, or rubs it out."""
    mech, code = sheet.unit, sheet.at
    is_hit = number in mech.locations[code].slots
    if not sheet.is_mine:
        tap = None
    elif sheet.is_playing and not is_hit:
        tap = order("critical", unit=mech.number, location=code, slot=number)
    else:
        tap = order("mark", unit=mech.number, **{f"slots.{code}:{number}": not is_hit})
    state = MARK_CLASSES[mech.slot_mark(code, number)]
    name = slot_label(mech, code, number)
    is_first = name not in map(mech.design.slot_name, mech.design.slots[code][: number - 1])
    return SlotBox(number, name, state, slot.is_hittable, is_hit, tap, is_first and is_term(name))


def slot_label(mech: Mech, code: str, number: int) -> str:
    """The slot of a one-slot cannon stays open after its first hit."""
    name = mech.design.slot_name(mech.design.slots[code][number - 1])
    is_grazed = f"{code}:{number}" in mech.grazed and not mech.slot_mark(code, number)
    return f"{name} (hit once)" if is_grazed else name


def all_slots_of(mech: Mech) -> AllSlots:
    return AllSlots(tuple(_slot_list(mech, code) for code in mech.design.locations))


def _slot_list(mech: Mech, code: str) -> SlotList:
    design = mech.design
    slots = [
        (number, slot_label(mech, code, number), bool(mech.slot_mark(code, number)))
        for number, slot in enumerate(design.slots[code], 1)
        if slot.is_hittable
    ]
    return SlotList(place_name(code).capitalize(), tuple(slots))
