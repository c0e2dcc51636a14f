"""Small pieces that many panels hold, for the macros of classic/sheet/parts.html."""

from markupsafe import Markup

from rules.classic.facts import asks_for_cause
from rules.classic.skill_rolls import SkillRoll
from rules.classic.unit import ClassicUnit
from rules.core.log import Modifier
from rules.core.unit import Mark
from tabletop.web.fragments import ViewModel
from tabletop.web.frame import Link
from tabletop.web.templating import order

CAUSES = ("", "Something else"), ("terrain", "Terrain"), ("damage", "Damage"), ("physical", "A physical attack")
MARK_CLASSES = {Mark.CLEAR: "", Mark.MARKED: "marked", Mark.IN_EFFECT: "out"}


class Readout(ViewModel):
    """A figure at the top of the sheet."""

    label: str
    value: str
    tone: str = ""


class Button(ViewModel):
    label: str
    order: Markup | None  # its `hx-vals`; with none, it is disabled
    style: str = ""
    is_pressed: bool | None = None  # of one that is on or off


class Switch(ViewModel):
    label: str
    order: Markup
    is_on: bool


class Stepper(ViewModel):
    """A number that is sent, with the rest of its order, each time that it changes."""

    name: str
    label: str
    value: int
    most: int
    order: Markup


class Checkbox(ViewModel):
    name: str
    label: str
    is_ticked: bool


class Banner(ViewModel):
    """Something that the unit has yet to settle, and the ways to settle it."""

    id: str
    text: str
    buttons: tuple[Button, ...] = ()
    link: Link | None = None
    lapses: bool = False  # if it is not settled in this phase


def roll_readout(label: str, roll: SkillRoll) -> Readout:
    return Readout(label, str(roll.needs), "warning" if roll.is_impaired else "")


def working_of(roll: SkillRoll) -> tuple[Modifier, ...]:
    """Nothing, if the number is only the skill."""
    return roll.working if roll.is_modified else ()


def causes_of(unit: ClassicUnit) -> tuple[tuple[str, str], ...]:
    """What a piloting roll may be for. Nothing, unless that could change its number."""
    return CAUSES if asks_for_cause(unit) else ()


def mark_switch(unit: ClassicUnit, field: str, label: str, is_on: bool) -> Switch:
    """A switch that marks one field of the sheet."""
    return Switch(label, order("mark", unit=unit.number, **{field: not is_on}), is_on)


def mark_stepper(unit: ClassicUnit, field: str, label: str, value: int, most: int) -> Stepper:
    return Stepper(field, label, value, most, order("mark", unit=unit.number))


def roll_or_skip(label: str, name: str, /, **fields: str | int) -> tuple[Button, Button]:
    """The buttons for an order that makes a roll, or waives it."""
    return Button(label, order(name, **fields), "quiet"), Button("Skip", order(name, **fields, waive=True), "quiet")


def stealth_button(unit: ClassicUnit) -> Button:
    is_off = unit.fire_state.stealth_off
    return Button("Stealth systems", order("switch_stealth", unit=unit.number, on=is_off), is_pressed=not is_off)


def why_crippled(unit: ClassicUnit) -> str:
    """A wreck is past being crippled."""
    return "" if unit.is_destroyed else unit.why_crippled()
