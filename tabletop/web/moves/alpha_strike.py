"""An Alpha Strike card's row on the Move screen."""

from rules.alpha_strike.unit import AlphaStrikeUnit
from tabletop.web.alpha_strike.face import MODES_DONE
from tabletop.web.alpha_strike.turn_buttons import move_buttons_of
from tabletop.web.frame import Link
from tabletop.web.moves.rows import Key, Row, summary_of, woods_keys
from tabletop.web.templating import order
from tabletop.web.visit import Visit


def card_row_of(visit: Visit, unit: AlphaStrikeUnit, name: str) -> Row:
    table, mode = visit.table, unit.card.turn.mode
    keys = tuple(
        Key(
            label=button.label,
            caption="" if button.inches is None else f"{button.inches}″",
            fields=order("move", unit=unit.number, mode=button.mode),
            is_chosen=button.is_chosen,
        )
        for button in move_buttons_of(unit, table.rules).buttons
    )
    is_carried = unit.card.carrier is not None
    moved = MODES_DONE[mode] if mode else "carried" if is_carried else "yet to move" if keys else "immobile"
    return Row(
        unit=unit.number,
        force=unit.force,
        turn=table.battle.turn,
        name=name,
        sheet=Link(unit.name, visit.unit_url(unit)),
        summary=summary_of(unit, moved),
        is_due=bool(keys) and mode is None and not is_carried,
        woods=() if unit.is_airborne else woods_keys(table, unit, {1: ("Woods", "")}, has_moved=mode is not None),
        keys=keys,
    )
