"""What the Alpha Strike attack form asks: the target, and whatever else bears on this attack."""

from rules.alpha_strike.area_attack import on_area
from rules.alpha_strike.declarations import Declaration
from rules.alpha_strike.design import Family
from rules.alpha_strike.heat import heat_after_firing
from rules.alpha_strike.orders.turn import AreaAttack, PhysicalAttack, WeaponAttack
from rules.alpha_strike.physical_attack import RAMMING
from rules.alpha_strike.questions import can_give_cover, modes_of
from rules.alpha_strike.to_hit import own_movement, target_modifiers, terrain
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.core.log import total_of
from tabletop.web.alpha_strike.attack_flow import AlphaStrikeFlow
from tabletop.web.alpha_strike.face import HEAT_MARKS, MODES_DONE, Track, tracks_of
from tabletop.web.attack.parts import Chip, Options, TargetChoice, asked_chips, target_choice_of, unit_options
from tabletop.web.fragments import Fragment, ViewModel


class TargetCard(Fragment):
    template = "alpha_strike/attack/target.html"

    choice: TargetChoice
    tracks: tuple[Track, Track]


class Blast(Fragment):
    template = "alpha_strike/attack/blast.html"

    damage: int
    radius: float
    range: str
    landed: bool
    chips: tuple[Chip, ...]


class NearbyUnit(ViewModel):
    choice: TargetChoice
    distance: float | None = None
    height: float | None = None


class Nearby(Fragment):
    template = "alpha_strike/attack/nearby.html"

    units: tuple[NearbyUnit, ...]


class WeaponAnswers(ViewModel):
    """What only an attack with weapons is asked."""

    weapons: Options = ()  # empty if there is nothing to pick
    weapon: str = ""
    weapon_hint: str = ""
    strafe: bool = False
    ecm: bool = False
    behind_building: bool = False
    covers: Options = ()
    cover_unit: int | None = None
    overheat_levels: Options = ()
    overheat: int = 0
    heat_risk: str = ""
    spotters: Options = ()
    spotter: int | None = None
    spotter_attacks: bool = False
    network_range: str = ""


class OwnMove(ViewModel):
    unit: int
    unit_name: str
    modes: Options
    mode: Mode


class Offs(ViewModel):
    """What each chip sends when it is not ticked. It is blank unless an earlier attack has left the chip ticked."""

    rear: str
    woods: str
    visible: str


class Questions(Fragment):
    template = "alpha_strike/attack/questions.html"

    asked: frozenset[str]  # fields of the order
    target: int
    offs: Offs
    rear: bool
    woods: bool
    woods_label: str
    can_take_cover: bool
    in_cover: bool
    chips: tuple[Chip, ...]
    fire: WeaponAnswers
    target_modes: Options
    target_mode: Mode
    own_move: OwnMove | None
    can_ram: bool
    moved: float | None


class FinerPoints(Fragment):
    template = "alpha_strike/attack/finer_points.html"

    asked: frozenset[str]
    heading: str
    modifier: int
    target_number: int | None
    own_side: tuple[TargetCard, ...] = ()
    out_of_arc: bool = False
    barely_visible: bool = False
    inches: float | None = None
    woods_inches: float = 0
    adjacent: bool = False
    base_contact: bool = False
    spotting: bool = False


def target_cards_of(flow: AlphaStrikeFlow, units: list[AlphaStrikeUnit]) -> tuple[TargetCard, ...]:
    return tuple(TargetCard(_choice_of(flow, unit), tracks_of(unit)) for unit in units)


def _choice_of(flow: AlphaStrikeFlow, unit: AlphaStrikeUnit) -> TargetChoice:
    rules, unsaid = flow.table.rules, Declaration(unit=flow.attacker.number, target=unit.number)
    modifiers = (
        *target_modifiers(rules, unsaid, unit),
        *terrain(rules, unsaid, unit, unit.is_in_woods, underwater=False),
    )
    return target_choice_of(flow, unit, total_of(modifiers), "woods" if unit.is_in_woods else "")


def blast_of(flow: AlphaStrikeFlow, draft: AreaAttack) -> Blast:
    chips = asked_chips("told", [on_area(flow.table, draft)], draft.told)
    return Blast(draft.damage, draft.radius, draft.range, draft.landed, tuple(chips))


def nearby_of(flow: AlphaStrikeFlow, draft: AreaAttack) -> Nearby:
    told = {each.unit: (each.distance, each.height or None) for each in draft.nearby}
    units = (*flow.enemies, *flow.friends, flow.attacker)
    return Nearby(tuple(NearbyUnit(target_choice_of(flow, unit), *told.get(unit.number, ())) for unit in units))


def questions_of(flow: AlphaStrikeFlow, draft: WeaponAttack | PhysicalAttack, target: AlphaStrikeUnit) -> Questions:
    is_physical = isinstance(draft, PhysicalAttack)
    return Questions(
        asked=flow.asked,
        target=target.number,
        offs=Offs(
            rear="false" if "rear" in flow.usual else "",
            woods="false" if "woods" in flow.usual else "",
            visible="most" if "visible" in flow.usual else "",
        ),
        rear=draft.rear,
        woods=draft.woods,
        woods_label="Woods between" if target.is_in_woods else "Woods",
        can_take_cover="visible" in flow.asked and target.design.family is Family.MECH,
        chips=tuple(asked_chips("told", (each.attack.influenced for each in flow.options if each.attack), draft.told)),
        in_cover=draft.visible == "part",
        fire=_weapon_answers(flow, draft) if isinstance(draft, WeaponAttack) else WeaponAnswers(),
        target_modes=tuple((mode, MODES_DONE[mode]) for mode in _modes(flow, target)),
        target_mode=draft.target_mode or "ground",
        own_move=_own_move(flow),
        can_ram=is_physical and any(kind in RAMMING for kind in flow.blows),
        moved=draft.moved if isinstance(draft, PhysicalAttack) else None,
    )


def finer_points_of(flow: AlphaStrikeFlow) -> FinerPoints:
    draft = flow.draft
    if isinstance(draft, AreaAttack):
        return FinerPoints(flow.asked, "Other modifiers", draft.modifier, draft.target_number)
    own_side = target_cards_of(flow, flow.friends)
    if isinstance(draft, PhysicalAttack):
        return FinerPoints(
            flow.asked, "Other modifiers", draft.modifier, draft.target_number, own_side, draft.out_of_arc
        )
    return FinerPoints(
        asked=flow.asked,
        heading="Range in inches, sight and arc",
        modifier=draft.modifier,
        target_number=draft.target_number,
        own_side=own_side,
        out_of_arc=draft.out_of_arc,
        barely_visible=draft.visible == "little",
        inches=draft.inches,
        woods_inches=draft.woods_inches,
        adjacent=draft.adjacent,
        base_contact=draft.base_contact,
        spotting=draft.spotting,
    )


def _weapon_answers(flow: AlphaStrikeFlow, draft: WeaponAttack) -> WeaponAnswers:
    unit = flow.attacker
    ability = unit.design.abilities.get(flow.weapon.key)
    covers = unit_options(other for other in flow.others if can_give_cover(other)) if draft.behind_building else ()
    return WeaponAnswers(
        weapons=tuple((weapon.key, weapon.label) for weapon in flow.weapons) if len(flow.weapons) > 1 else (),
        weapon=flow.weapon.key,
        weapon_hint=ability.meaning.text if ability else "",
        strafe=draft.strafe,
        ecm=draft.ecm,
        behind_building=draft.behind_building,
        covers=(("", "Something with no card"), *covers) if covers else (),
        cover_unit=draft.cover_unit,
        overheat_levels=tuple((level, f"+{level}" if level else "None") for level in range(unit.overheat_left + 1)),
        overheat=draft.overheat,
        heat_risk=_heat_risk(unit, draft.overheat),
        spotters=flow.spotter_options if "spotter" in flow.asked else (),
        spotter=draft.spotter,
        spotter_attacks=draft.spotter_attacks,
        network_range=draft.network_range or "",
    )


def _heat_risk(unit: AlphaStrikeUnit, overheat: int) -> str:
    heat = heat_after_firing(unit, overheat)
    if heat <= unit.card.heat:
        return ""
    return "it shuts down, and loses its next turn" if HEAT_MARKS[heat] == "S" else f"it ends the turn at heat {heat}"


def _modes(flow: AlphaStrikeFlow, unit: AlphaStrikeUnit) -> list[Mode]:
    """Sprinting is left out: it bars an attack, and makes a target no harder to hit."""
    return [mode for mode in modes_of(flow.table.rules, unit) if mode != "sprint"]


def _own_move(flow: AlphaStrikeFlow) -> OwnMove | None:
    """The ways in which the attacker may have moved, if they bear on its aim."""
    unit, modes = flow.attacker, _modes(flow, flow.attacker)
    if not any(modifier.value for mode in modes for modifier in own_movement(flow.table.rules, unit, mode)):
        return None
    options = tuple((mode, MODES_DONE[mode].capitalize()) for mode in modes)
    return OwnMove(unit.number, unit.name, options, unit.card.turn.mode or "ground")
