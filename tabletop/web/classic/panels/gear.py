"""The controls for a 'Mech's shields and risky systems. A 'Mech that has none is shown none."""

from typing import get_args

from rules.classic.editions.total_warfare.strain import Risky
from rules.classic.mech import shields, strain
from rules.classic.mech.unit import Mech
from tabletop.web.classic.panels.parts import Button, Stepper
from tabletop.web.templating import order


def shield_buttons(mech: Mech) -> list[Button]:
    return [
        Button(
            f"{shield.arm} shield {stance}",
            order("set_shield", unit=mech.number, mount=shield.mount, stance=stance),
            is_pressed=stance == shield.stance_name,
        )
        for shield in shields.working_shields(mech)
        for stance in mech.edition.shields.stances
    ]


def shield_steppers(mech: Mech) -> list[Stepper]:
    return [
        Stepper(
            "hits",
            f"Hits on the {shield.arm} shield (absorbs {shield.absorbs}, {shield.capacity} left)",
            mech.shield_hits.get(shield.mount, 0),
            shield.size.capacity,
            order("set_shield", unit=mech.number, mount=shield.mount),
        )
        for shield in shields.shields_of(mech)
    ]


def risky_buttons(mech: Mech) -> list[Button]:
    buttons = []
    for system in filter(mech.has, get_args(Risky)):
        needs, is_used = strain.roll_needed(mech, system), system in mech.risked
        use = None if is_used else order("use_risky_system", unit=mech.number, system=system)
        buttons.append(Button(f"Use the {strain.NAMES[system]}{f' ({needs}+)' if needs else ''}", use))
    return buttons
