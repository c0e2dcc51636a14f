"""What the Classic attack form asks of the map. The seldom needed is asked only when it matters, or is folded away."""

from msgspec.structs import replace

from rules.classic.hits import Side, place_name
from rules.classic.salvo import Bracket
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.form import BLOCKING_WOODS
from rules.classic.weapons.situation import Situation
from rules.core.wording import signed
from tabletop.web.attack.parts import Chip, Options, asked_chips, unit_options
from tabletop.web.classic.attack import OtherTargets, TargetMovement, other_targets_of, target_movement_of
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.fragments import Fragment, ViewModel

FEWEST_RANGES = 8

# The yes-or-no fields of `Situation` that are a chip, while they are among the plan's `questions`
CHIPS = {
    "cover": "Partial cover",
    "indirect": "Indirect fire",
    "tagged": "Marked by TAG",
    "in_the_open": "In the open",
}


class RangeKey(ViewModel):
    hexes: int
    brackets: str  # the initials of those that some weapon is in
    is_shaded: bool


class Ranges(Fragment):
    template = "classic/fire/ranges.html"

    target: int
    keys: tuple[RangeKey, ...]
    picked: int | None


class SideHit(Fragment):
    template = "classic/fire/side.html"

    target: int
    side: Side


class Chips(Fragment):
    template = "classic/fire/chips.html"

    target: int
    woods: int
    has_said_woods: bool
    most_woods: int
    chips: tuple[Chip, ...]


class Questions(Fragment):
    template = "classic/fire/questions.html"

    asked: frozenset[str]  # fields of the situation
    told: Situation
    gaits: Options
    own_hexes: int | None
    ecm_question: str
    target_movement: TargetMovement | None
    spotters: Options
    spotter_gaits: Options


class Terrain(Fragment):
    template = "classic/fire/terrain.html"

    target: int
    asked: frozenset[str]
    told: Situation
    asks_target_woods: bool
    unusual: tuple[str, ...]  # what is folded away here and changes the attack
    aims: Options
    other_targets: OtherTargets


def ranges_of(flow: FireFlow) -> Ranges:
    """Range 0 comes last, so that the others stay where the thumb expects them."""
    order, _, plan = flow.draft
    picked, target = order.situation.range, flow.target
    keys, is_shaded, before = [], True, None
    for hexes in range(1, max(plan.reach, picked or 0, FEWEST_RANGES) + 1):
        brackets = [reach.bracket(hexes) for reach in plan.reaches]
        if brackets != before:
            is_shaded, before = not is_shaded, brackets
        keys.append(RangeKey(hexes, "".join(each.name[0] for each in Bracket if each in brackets), is_shaded))
    if picked == 0 or flow.attacker.is_infantry or (target and target.is_infantry):
        keys.append(RangeKey(0, "", not is_shaded))
    return Ranges(flow.target_field, tuple(keys), picked)


def chips_of(flow: FireFlow) -> Chips:
    order, _, plan = flow.draft
    chips = []
    for field, label in CHIPS.items():
        if field in plan.questions:
            off = "false" if getattr(flow.usual, field) else ""
            chips.append(Chip(f"situation.{field}", label, getattr(order.situation, field), off=off))
    chips += asked_chips("situation.told", (offer.shot.influenced for offer in plan.offers), order.situation.told)
    return Chips(flow.target_field, order.situation.woods, "woods" in flow.answered, BLOCKING_WOODS, tuple(chips))


def questions_of(flow: FireFlow) -> Questions:
    unit, asked, told = flow.attacker, frozenset(flow.draft.plan.questions), _told(flow)
    as_recorded = f"{unit.gait_words[unit.moved.gait].past.capitalize()} again" if unit.movement else "Not recorded"
    target_movement = target_movement_of(flow, told.target_hexes, told.target_jumped)
    return Questions(
        asked=asked,
        told=told,
        gaits=(("", as_recorded), *_gaits(unit)),
        own_hexes=flow.own_hexes,
        ecm_question=unit.edition.to_hit.ecm_question,
        target_movement=target_movement if "target_hexes" in asked else None,
        spotters=(("", "Not in the app"), *unit_options(flow.friends)) if told.indirect else (),
        spotter_gaits=(("", "As recorded"), *_gaits(unit)),
    )


def terrain_of(flow: FireFlow) -> Terrain:
    asked, told = frozenset(flow.draft.plan.questions), _told(flow)
    return Terrain(
        target=flow.target_field,
        asked=asked,
        told=told,
        asks_target_woods=flow.asks_target_woods,
        unusual=_unusual(told, flow.asks_target_woods),
        aims=_aims(flow.target) if flow.target and "aim" in asked else (),
        other_targets=other_targets_of(flow),
    )


def _told(flow: FireFlow) -> Situation:
    """Less the answers that change often, and have fragments of their own."""
    return replace(flow.draft.order.situation, range=None, side="front", woods=0, cover=False, told=())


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


def _unusual(told: Situation, asks_target_woods: bool) -> tuple[str, ...]:
    applying = {
        "woods": asks_target_woods and told.target_woods,
        signed(told.other): told.other,
        "secondary": told.secondary,
        f"{told.arc} arc": told.arc not in (None, "front"),
        "twisted": told.twisted,
        "no AMS": told.no_ams,
        "aimed": told.aim,
    }
    return tuple(name for name, applies in applying.items() if applies)
