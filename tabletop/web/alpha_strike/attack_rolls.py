"""The buttons that roll an Alpha Strike attack, and the working behind their numbers."""

from rules.alpha_strike.area_attack import area_modifiers, on_area
from rules.alpha_strike.odds import chance_to_hit
from rules.alpha_strike.orders.turn import AreaAttack, PhysicalAttack, WeaponAttack
from rules.alpha_strike.physical_attack import Blow
from rules.alpha_strike.transport import everyone_aboard
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.log import Modifier, total_of
from rules.core.odds.exact import chance_to_roll
from rules.core.pilots.attack_rolls import AttackRolls
from tabletop.web.alpha_strike.attack_flow import AlphaStrikeFlow, Option, Way
from tabletop.web.attack.parts import Advice, LazyOdds, lazy_odds_of
from tabletop.web.fragments import Fragment, ViewModel


class WorkingLine(ViewModel):
    label: str
    refusal: str
    modifiers: tuple[Modifier, ...] = ()
    own_damage: tuple[int, int] | None = None  # on a hit, and on a miss


class Working(Fragment):
    template = "alpha_strike/attack/working.html"

    lines: tuple[WorkingLine, ...]
    second_chances: str


class Prospect(ViewModel):
    needs: int
    chance: float
    damage: str


class RollButton(ViewModel):
    label: str
    reach: str
    range: str | None
    kind: str | None
    prospect: Prospect | None  # None if the attack cannot be made
    is_unlikely: bool  # the two were last at another range, and neither has moved


class Rolls(Fragment):
    template = "alpha_strike/attack/rolls.html"

    turn: int
    way: Way
    buttons: tuple[RollButton, ...] = ()
    odds: LazyOdds | None = None
    refusal: str = ""  # the one reason that rules out every button


class BlastRoll(Fragment):
    template = "alpha_strike/attack/blast_roll.html"

    turn: int
    landed: bool
    modifiers: tuple[Modifier, ...]
    needs: int
    chance: float


def advice_of(flow: AlphaStrikeFlow) -> Advice:
    if isinstance(flow.draft, AreaAttack):
        reminders = on_area(flow.table, flow.draft).reminders
        if all(each.distance is None for each in flow.draft.nearby):
            return Advice(("No distance is given, so the blast would hit nobody.", *reminders))
        return Advice(reminders)
    possible = [option.attack for option in flow.options if option.attack]
    return Advice(tuple(possible[0].doubts) if possible else ())


def working_of(flow: AlphaStrikeFlow) -> Working:
    note = AttackRolls(flow.table, flow.attacker, flow.target).beside_the_odds()
    return Working(tuple(_working_line(option) for option in flow.options), note)


def rolls_of(flow: AlphaStrikeFlow) -> Rolls | BlastRoll:
    draft, options, turn = flow.draft, flow.options, flow.table.battle.turn
    if isinstance(draft, AreaAttack):
        modifiers = tuple(area_modifiers(flow.table, draft))
        needs = total_of(modifiers)
        return BlastRoll(turn, draft.landed, modifiers, needs, float(chance_to_roll(needs)))
    if not options:
        return Rolls(turn, flow.way)
    if options[0].refusal and all(option.refusal == options[0].refusal for option in options):
        return Rolls(turn, flow.way, refusal=options[0].refusal)
    odds = lazy_odds_of(flow, "card_odds", _involved(flow, draft))
    return Rolls(turn, flow.way, tuple(_button(option, flow.kept.bracket) for option in options), odds)


def _involved(flow: AlphaStrikeFlow, draft: WeaponAttack | PhysicalAttack) -> list[AlphaStrikeUnit]:
    """The units that the order names, and their passengers."""
    numbers = [draft.spotter, draft.cover_unit] if isinstance(draft, WeaponAttack) else []
    named = [unit for unit in (flow.attacker, flow.target, *map(flow.other, numbers)) if unit]
    return named + [passenger for unit in named for passenger in everyone_aboard(flow.table, unit)]


def _working_line(option: Option) -> WorkingLine:
    attack, own_damage = option.attack, None
    if attack is None:
        return WorkingLine(option.label, option.refusal)
    if isinstance(attack, Blow) and (attack.own_damage(True) or attack.own_damage(False)):
        own_damage = attack.own_damage(True), attack.own_damage(False)
    return WorkingLine(option.label, "", tuple(attack.modifiers), own_damage)


def _button(option: Option, kept_range: str) -> RollButton:
    order, attack, prospect = option.order, option.attack, None
    if attack:
        damage = attack.damage_text if attack.damage_text == "pod" else f"{attack.damage_text} dmg"
        prospect = Prospect(total_of(attack.modifiers), float(chance_to_hit(attack)), damage)
    return RollButton(
        label=option.label,
        reach=option.reach,
        range=order.range if isinstance(order, WeaponAttack) else None,
        kind=order.kind if isinstance(order, PhysicalAttack) else None,
        prospect=prospect,
        is_unlikely=isinstance(order, WeaponAttack) and order.range is not None and kept_range not in ("", order.range),
    )
