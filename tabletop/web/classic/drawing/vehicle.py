"""The shapes of a vehicle seen from above, with its front at the top."""

from functools import cache

from rules.classic.vehicle.design import Motive, VehicleDesign
from tabletop.web.classic.drawing.shapes import Figure, Shape

HEIGHT = 310


def _blocks(x: int, y: int, width: int, height: int, radius: int, count: int = 1, step: int = 0) -> str:
    """Rounded rectangles, one below another."""
    across, down, arc = width - 2 * radius, height - 2 * radius, f"a{radius} {radius} 0 0 1"
    outline = (
        f"h{across}{arc} {radius} {radius}v{down}{arc} -{radius} {radius}"
        f"h-{across}{arc} -{radius} -{radius}v-{down}{arc} {radius} -{radius}z"
    )
    return "".join(f"M{x + radius} {y + index * step}{outline}" for index in range(count))


def _both_sides(x: int, y: int, width: int, height: int, radius: int, count: int = 1, step: int = 0) -> str:
    return "".join(_blocks(left, y, width, height, radius, count, step) for left in (x, 360 - x - width))


FRONT = Shape("FR", "50,56 84,30 276,30 310,56 310,66 258,106 102,106 50,66", (102, 34, 156, 69), label="front")
LEFT = Shape("LS", "50,70 101,110 122,110 122,232 101,232 50,272", (55, 114, 63, 116), label="left")
REAR = Shape("RR", "50,276 102,236 258,236 310,276 310,294 296,308 64,308 50,294", (102, 239, 156, 66), label="rear")
HULL = FRONT, LEFT, LEFT.mirrored("RS")._replace(label="right"), REAR

TURRET = Shape(
    "TU", "126,134 150,110 210,110 234,134 234,212 214,232 146,232 126,212", (140, 122, 80, 100), label="turret"
)
FRONT_TURRET = Shape("FT", "126,120 136,110 224,110 234,120 234,169 126,169", (132, 112, 96, 55), label="front turret")
REAR_TURRET = Shape("TU", "126,173 234,173 234,222 224,232 136,232 126,222", (132, 175, 96, 55), label="rear turret")
TURRETS = (), (TURRET,), (FRONT_TURRET, REAR_TURRET)

BARREL = _blocks(174, 6, 12, 28, 1) + _blocks(170, 0, 20, 10, 2)
DECK = _blocks(132, 118, 96, 10, 4, count=7, step=16)
RUNNING_GEAR: dict[Motive, str] = {
    "tracked": _both_sides(12, 40, 34, 12, 3, count=17, step=15),
    "wheeled": _both_sides(14, 54, 32, 68, 11, count=3, step=84),
    "hover": "M120 14h120q102 0 102 84v150q0 62-62 62h-200q-62 0-62-62v-150q0-84 102-84z",
    "wige": "M46 90L2 190v46l44-16zM314 90l44 100v46l-44-16zM46 250l-24 44v12l24-10zM314 250l24 44v12l-24-10z",
}

NOSE = Shape("FR", "132,108 132,62 144,34 166,18 194,18 216,34 228,62 228,108", (146, 38, 68, 67), label="front")
CHIN = Shape("TU", "236,26 246,16 306,16 316,26 316,66 306,76 246,76 236,66", (242, 19, 68, 55), label="turret")
WING = Shape("LS", "34,132 60,112 128,112 128,200 60,200 34,188", (56, 117, 67, 79), label="left")
ROTOR = Shape(
    "RO", "132,134 154,112 206,112 228,134 228,178 206,200 154,200 132,178", (148, 124, 64, 64), label="rotor"
)
TAIL = Shape("RR", "132,204 228,204 214,262 192,278 188,308 172,308 168,278 146,262", (148, 207, 64, 58), label="rear")
AIRFRAME = NOSE, WING, WING.mirrored("RS")._replace(label="right"), ROTOR, TAIL
BLADES = "M52 38l12-12 244 248-12 12zM308 38l-12-12-244 248 12 12z"
TAILPLANE = _blocks(128, 288, 104, 12, 4) + _both_sides(18, 122, 13, 74, 6)


@cache
def _figure(motive: Motive, turrets: int) -> Figure:
    if motive == "vtol":
        return Figure(HEIGHT, AIRFRAME + (CHIN,) * turrets, BLADES + TAILPLANE)
    return Figure(HEIGHT, HULL + TURRETS[turrets], RUNNING_GEAR[motive] + (BARREL if turrets else DECK))


def vehicle_figure(design: VehicleDesign) -> Figure:
    return _figure(design.motive, len(design.turrets))
