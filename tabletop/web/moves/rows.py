"""A unit's row on the Move screen, in any game."""

from collections.abc import Mapping

from markupsafe import Markup

from rules.core.phase import Phase
from rules.core.table import Table
from rules.core.unit import Unit
from tabletop.web.attack.parts import Options
from tabletop.web.classic.panels.parts import Switch
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.templating import order


class Key(ViewModel):
    """A button that posts these `fields`."""

    label: str
    caption: str
    fields: Markup
    is_chosen: bool
    style: str = ""
    is_order: bool = True  # otherwise the view makes an order of them, and of the row's own


class Row(Fragment):
    template = "moves/row.html"

    unit: int
    force: int
    turn: int
    name: str  # in short
    sheet: Link
    summary: str
    is_due: bool
    woods: tuple[Key, ...]
    keys: tuple[Key, ...]  # each records a move
    gaits: Options = ()  # for a move that is not at the easiest gait that covers its hexes
    gait: str = ""
    further: Fragment | None = None  # fields that go with the move
    reminders: tuple[str, ...] = ()
    switches: tuple[Switch, ...] = ()
    ways_off: tuple[Key, ...] = ()  # the map, in a scenario


def woods_keys(table: Table, unit: Unit, labels: Mapping[int, tuple[str, str]], has_moved: bool) -> tuple[Key, ...]:
    """Last turn's woods are not shown as chosen while a move is due, since it would leave them."""
    position, battle = unit.position, table.battle
    is_leaving = battle.phased and battle.phase is Phase.MOVEMENT and unit.can_move and not has_moved
    chosen = 0 if is_leaving and position.woods_turn != battle.turn else position.woods
    keys = []
    for woods, (label, caption) in labels.items():
        entering = order("enter_woods", unit=unit.number, woods=0 if woods == chosen else woods)
        keys.append(Key(label, caption, entering, is_chosen=woods == chosen))
    return tuple(keys)


def summary_of(unit: Unit, *facts: str) -> str:
    woods = unit.woods_called(unit.position.woods) if unit.position.woods else ""
    return ", ".join(fact for fact in (*facts, woods) if fact)
