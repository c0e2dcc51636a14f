"""What the Classic attack form asks of the map. The seldom needed is asked only when it matters, or is folded away."""

from msgspec.structs import replace

from rules.classic.hits import Side, place_name
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Situation
from rules.core.wording import signed
from tabletop.web.attack.parts import Options, unit_options
from tabletop.web.classic.attack import TargetMovement, target_movement_of
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.fragments import Fragment

FEWEST_RANGES = 8


class Ranges(Fragment):
    template = "classic/fire/ranges.html"

    hexes: tuple[int, ...]
    picked: int | None


class SideHit(Fragment):
    template = "classic/fire/side.html"

    side: Side


class Questions(Fragment):
    template = "classic/fire/questions.html"

    asked: frozenset[str]  # fields of the situation
    told: Situation
    gaits: Options
    own_hexes: int | None
    target_movement: TargetMovement | None


class Terrain(Fragment):
    template = "classic/fire/terrain.html"

    asked: frozenset[str]
    told: Situation
    unusual: tuple[str, ...]  # what is folded away here and changes the attack
    aims: Options
    spotters: Options
    spotter_gaits: Options


def ranges_of(flow: FireFlow) -> Ranges:
    """Range 0 comes last, so that the others stay where the thumb expects them."""
    picked, target = flow.draft.order.situation.range, flow.target
    hexes = list(range(1, max(flow.draft.plan.reach, picked or 0, FEWEST_RANGES) + 1))
    if picked == 0 or flow.attacker.is_infantry or (target and target.is_infantry):
        hexes.append(0)
    return Ranges(tuple(hexes), picked)


def questions_of(flow: FireFlow) -> Questions:
    unit, asked, told = flow.attacker, frozenset(flow.draft.plan.questions), _told(flow)
    as_recorded = f"{unit.gait_words[unit.moved.gait].past.capitalize()} again" if unit.movement else "Not recorded"
    target_movement = target_movement_of(flow, told.target_hexes, told.target_jumped)
    return Questions(
        asked=asked,
        told=told,
        gaits=(("", as_recorded), *_gaits(unit)),
        own_hexes=flow.own_hexes,
        target_movement=target_movement if "target_hexes" in asked else None,
    )


def terrain_of(flow: FireFlow) -> Terrain:
    asked, told = frozenset(flow.draft.plan.questions), _told(flow)
    return Terrain(
        asked=asked,
        told=told,
        unusual=_unusual(told),
        aims=_aims(flow.target) if flow.target and "aim" in asked else (),
        spotters=(("", "Not in the app"), *unit_options(flow.friends)) if told.indirect else (),
        spotter_gaits=(("", "As recorded"), *_gaits(flow.attacker)),
    )


def _told(flow: FireFlow) -> Situation:
    """Less the range and the side, which change often and have fragments of their own."""
    return replace(flow.draft.order.situation, range=None, side="front")


def _aims(target: ClassicUnit) -> Options:
    return ("", "Not aimed"), *((code, place_name(code).capitalize()) for code in target.design.locations)


def _gaits(unit: ClassicUnit) -> Options:
    words = unit.gait_words
    return (
        ("stationary", "Stood still"),
        ("walked", words["walked"].past.capitalize()),
        ("ran", words["ran"].past.capitalize()),
        ("jumped", "Jumped"),
    )


def _unusual(told: Situation) -> tuple[str, ...]:
    applying = {
        "woods": told.woods or told.target_woods,
        "cover": told.cover,
        signed(told.other): told.other,
        "secondary": told.secondary,
        f"{told.arc} arc": told.arc not in (None, "front"),
        "indirect": told.indirect,
        "aimed": told.aim,
    }
    return tuple(name for name, applies in applying.items() if applies)
