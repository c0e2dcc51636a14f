"""Dice as they would lie on the table."""

from functools import cache
from itertools import groupby
from operator import itemgetter

from markupsafe import Markup, escape

from rules.core.log import Roll

NAMED_COLORS = {"red": "The red die", "white": "A white die", "spare": "The blue die"}
COMPONENT_COLORS = 6


@cache
def _die(face: int, sides: int, color: str, counted: bool | None) -> str:
    shape = f"d6 f{face}" if sides == 6 else "poly"
    emphasis = {None: "", True: " counted", False: " idle"}[counted]
    return f'<span class="die {shape} {color}{emphasis}">{face} </span>'


def _colors(roll: Roll) -> list[tuple[str, str]]:
    """For each die, the class that draws it and the component that it stands for, if any."""
    if not roll.colors:
        return [("", "")] * roll.count
    components = [color for color in dict.fromkeys(roll.colors) if color not in NAMED_COLORS]
    return [
        (color, "") if color in NAMED_COLORS else (f"c{components.index(color) % COMPONENT_COLORS}", color)
        for color in roll.colors
    ]


def draw_dice(roll: Roll) -> Markup:
    """Those that counted stand out. A component's dice lie together, over its name."""
    if not roll.faces:
        return Markup(f'<span class="dice"><span class="die total">{roll.as_thrown}</span></span>')
    dice = [
        (component, _die(face, roll.sides, color, place in roll.picked if roll.picked and color != "red" else None))
        for place, (face, (color, component)) in enumerate(zip(roll.faces, _colors(roll), strict=True))
    ]
    heaps = []
    for component, its_dice in groupby(dice, itemgetter(0)):
        heap = "".join([die for _, die in its_dice])
        heaps.append(f'<span class="component">{heap}<small>{escape(component)} </small></span>' if component else heap)
    return Markup(f'<span class="dice">{"".join(heaps)}</span>')


def dice_to_throw(roll: Roll) -> list[tuple[str, str]]:
    """Each die's colour class, and what to call it when asking for its face."""
    return [(color, component or NAMED_COLORS.get(color, "Tap each die")) for color, component in _colors(roll)]
