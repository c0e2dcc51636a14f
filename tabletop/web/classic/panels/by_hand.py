"""Correcting the sheet, with no rolls."""

from rules.classic.hits import place_name
from tabletop.web.classic.panels.open_sheet import AnySheet
from tabletop.web.classic.panels.parts import Button, Stepper, Switch, mark_stepper, mark_switch
from tabletop.web.fragments import Fragment
from tabletop.web.frame import Link
from tabletop.web.table.modifiers import modifiers_url
from tabletop.web.templating import order


class Points(Fragment):
    """The armour, rear armour or structure that is left in the picked location."""

    template = "classic/sheet/points.html"

    stepper: Stepper


class LocationMarks(Fragment):
    template = "classic/sheet/location_marks.html"

    code: str
    name: str
    points: tuple[Points, ...]
    buttons: tuple[Button, ...]


class ByHand(Fragment):
    template = "classic/sheet/by_hand.html"

    location: LocationMarks
    marks: Fragment | None
    switches: tuple[Switch, ...]
    modifiers: Link


def by_hand_of(sheet: AnySheet) -> ByHand:
    unit, switches = sheet.unit, []
    for mount in unit.design.weapons:
        weapon = unit.weapon_in(mount)
        if (
            unit.edition.weapons.can_jam(weapon)
            or unit.state_of(mount).jammed
            or mount in unit.mounts_with_quirk("ammo_feed_problems")
        ):
            label = f"{weapon.name} ({unit.design.mounts[mount].location}) jammed"
            switches.append(mark_switch(unit, f"jammed.{mount}", label, unit.state_of(mount).jammed))
    switches.append(mark_switch(unit, "destroyed", "Destroyed", unit.is_destroyed))
    label = "Standing modifiers and quirks" if sheet.visit.viewer.is_gm else "Standing modifiers"
    return ByHand(_location_marks(sheet), sheet.marks(), tuple(switches), Link(label, modifiers_url(sheet.visit, unit)))


def _location_marks(sheet: AnySheet) -> LocationMarks:
    unit, code = sheet.unit, sheet.at
    now, new = unit.locations[code], unit.fresh_location(code)
    steppers = (
        mark_stepper(unit, f"armor.{code}", "Armour", now.armor, new.armor),
        mark_stepper(unit, f"armor.{code}R", "Rear armour", now.rear, new.rear),
        mark_stepper(unit, f"structure.{code}", sheet.structure_name, now.structure, new.structure),
    )
    repair = Button("Make it as new", order("mark", unit=unit.number, **{"repair[]": code}))
    return LocationMarks(
        code=code,
        name=place_name(code).capitalize(),
        points=tuple(Points(stepper) for stepper in steppers if stepper.most),
        buttons=(repair, *sheet.location_marks()),
    )
