"""A pilot's insignia: a shape, a division and a charge, in colours that stand apart. One number picks them all."""

from random import Random
from zlib import crc32

from markupsafe import Markup

from rules.core.pilots.career import INSIGNIA
from rules.core.unit import Pilot

# All are drawn in a square of 64. Every shape holds the circle of radius 22 about its middle.
SHAPES = (
    "M7 4H57V34Q57 54 32 62Q7 54 7 34Z",
    "M32 3A29 29 0 1 0 32 61A29 29 0 1 0 32 3Z",
    "M32 2L58 17V47L32 62L6 47V17Z",
    "M8 4H56V48L32 62L8 48Z",
    "M19 4H45L60 19V45L45 60H19L4 45V19Z",
    "M32 2L57 10V36Q55 53 32 62Q9 53 7 36V10Z",
)
DIVISIONS = (
    "M32 10A22 22 0 0 1 32 54Z",
    "M10 32A22 22 0 0 0 54 32Z",
    "M32 10A22 22 0 0 1 54 32H10A22 22 0 0 0 32 54Z",
    "M16.4 47.6A22 22 0 0 0 47.6 16.4Z",
    "M32 10A22 22 0 1 0 32 54A22 22 0 1 0 32 10Z",
    "M16.4 16.4A22 22 0 0 1 47.6 16.4L16.4 47.6A22 22 0 0 0 47.6 47.6Z",
)
CHARGES = (
    "M32 14L36 27H50L39 35L43 48L32 40L21 48L25 35L14 27H28Z",  # a star
    "M37 13L21 35H30L27 51L43 28H34Z",  # lightning
    "M32 12L35 17V38H42V42H34V51H30V42H22V38H29V17Z",  # a sword
    "M32 16L46 27V33L32 23L18 33V27ZM32 29L46 40V46L32 36L18 46V40Z",  # chevrons
    "M39 17A16 16 0 1 0 46 39A13 13 0 0 1 39 17Z",  # a crescent
    "M18 42L16 22L25 31L32 18L39 31L48 22L46 42Z",  # a crown
    "M32 27L13 20L18 31L25 33L22 38L29 38L32 48L35 38L42 38L39 33L46 31L51 20Z",  # a hawk
    "M21 47V28H19V18H25V22H29V18H35V22H39V18H45V28H43V47H35V38H29V47Z",  # a tower
    "M32 13Q46 29 43 39Q40 49 32 49Q22 49 21 39Q20 32 26 25Q27 32 30 32Q34 25 32 13Z",  # a flame
    "M19 16L28 25H36L45 16L46 33L36 47H28L18 33ZM23 31L29 37V33ZM41 31L35 33V37Z",  # a wolf
    "M32 13L36 28L51 32L36 36L32 51L28 36L13 32L28 28Z",  # a compass
    "M20 33A13 13 0 1 1 44 33L39 39V47H25V39ZM24 27V33H30V29ZM40 27L34 29V33H40Z",  # a skull
)
FIELDS = ("#8c1d18", "#14407a", "#1d5c33", "#4b2a7b", "#20262b", "#0b5c63", "#8a4306", "#751f52")
METALS = ("#f2c14e", "#f4f1e8", "#a8dcef")
CHOICES = 8


def insignia_number(pilot: Pilot) -> int:
    """Until they choose one, it comes of their name."""
    return crc32(pilot.full_name.encode()) % INSIGNIA if pilot.insignia is None else pilot.insignia


def other_insignia(pilot: Pilot) -> list[int]:
    """Some to choose from. Taking one brings others."""
    return Random(insignia_number(pilot)).sample(range(INSIGNIA), CHOICES)


def insignia_of(pilot: Pilot) -> Markup:
    """Nothing for a pilot who has no name."""
    return draw_insignia(insignia_number(pilot)) if pilot.full_name else Markup()


def draw_insignia(number: int) -> Markup:
    picks = []
    for options in CHARGES, FIELDS, SHAPES, DIVISIONS, METALS:
        number, place = divmod(number, len(options))
        picks.append(options[place])
    charge, field, shape, division, metal = picks
    second = FIELDS[(FIELDS.index(field) + 1 + number % (len(FIELDS) - 1)) % len(FIELDS)]
    return Markup(
        '<svg class="insignia" viewBox="0 0 64 64" aria-hidden="true">'
        f'<path d="{shape}" fill="{field}" stroke="{metal}" stroke-width="2.5"/>'
        f'<path d="{division}" fill="{second}"/><path d="{charge}" fill="{metal}" fill-rule="evenodd"/></svg>'
    )
