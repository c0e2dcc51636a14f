"""The buttons under a card: what the phase calls for. The macros of alpha_strike/turn_buttons.html lay them out."""

from rules.alpha_strike.game import is_due
from rules.alpha_strike.questions import modes_of
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from tabletop.web.alpha_strike.face import MODES_DONE
from tabletop.web.fragments import ViewModel
from tabletop.web.visit import Visit

MODE_NAMES: dict[Mode, str] = {"standstill": "Stand", "ground": "Move", "jump": "Jump", "sprint": "Sprint"}


class MoveButton(ViewModel):
    mode: Mode
    label: str
    inches: int | None
    is_chosen: bool


class MoveButtons(ViewModel):
    unit: int
    unit_name: str
    buttons: tuple[MoveButton, ...]


class AttackButtons(ViewModel):
    """For a unit that has yet to attack."""

    unit: int
    url: str
    moved: str = ""
    hold: str = ""  # the label of the button that passes; without phases there is none


class Acted(ViewModel):
    """For a unit that has had its turn to attack."""

    outcome: str
    url: str
    label: str


class TurnButtons(ViewModel):
    """At most one is set, but for `early_url`."""

    note: str = ""  # for a viewer who cannot give the unit orders
    move: MoveButtons | None = None
    attack: AttackButtons | None = None
    acted: Acted | None = None
    early_url: str = ""  # of the attack form, outside the Combat Phase


def turn_buttons_of(visit: Visit, unit: AlphaStrikeUnit) -> TurnButtons:
    battle, turn = visit.table.battle, unit.card.turn
    if not visit.may_play(unit):
        return TurnButtons(note=_note(unit))
    if not unit.can_act:
        return TurnButtons()
    url = visit.url("card_attack", unit.number)
    if not battle.phased:
        return TurnButtons(attack=AttackButtons(unit.number, url))
    if battle.phase is Phase.MOVEMENT:
        return TurnButtons(move=move_buttons_of(unit, battle.rules), early_url=url)
    if battle.phase is not Phase.COMBAT:
        return TurnButtons(early_url=url)
    if is_due(unit, Phase.COMBAT):
        moved = MODES_DONE[turn.mode] if turn.mode else ""
        return TurnButtons(attack=AttackButtons(unit.number, url, moved, "Done" if turn.attacks else "Hold"))
    label = "Attack again" if turn.attacks else "Attack anyway"
    return TurnButtons(acted=Acted(_outcome(unit), f"{url}?again=true", label))


def move_buttons_of(unit: AlphaStrikeUnit, rules: Ruleset) -> MoveButtons:
    stats = unit.stats(rules)
    inches = {} if unit.design.is_aerospace else {"ground": stats.move, "jump": stats.jump, "sprint": stats.sprint}
    buttons = tuple(
        MoveButton(mode, MODE_NAMES[mode], inches.get(mode), mode == unit.card.turn.mode)
        for mode in modes_of(rules, unit)
    )
    return MoveButtons(unit.number, unit.name, buttons)


def _note(unit: AlphaStrikeUnit) -> str:
    turn = unit.card.turn
    if turn.mode is None:
        return ""
    moved = MODES_DONE[turn.mode].capitalize()
    return f"{moved}, and has attacked" if turn.attacks else moved


def _outcome(unit: AlphaStrikeUnit) -> str:
    turn = unit.card.turn
    if turn.attacks:
        return "Attacked"
    if turn.done:
        return "Held fire"
    return "Sprinted" if turn.mode == "sprint" else "Carried"
