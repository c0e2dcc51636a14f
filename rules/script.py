"""A script is a list of orders with given dice: the way to pin down, or report, what a rule does."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rules.core.dice import ScriptedDice
from rules.core.errors import Refused, Unreadable
from rules.core.log import Entry
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.unit import Design
from rules.registry import order_named, read_order, skirmish


class Script(Struct):
    orders: list[dict[str, Any]]
    units: dict[str, str] = {}
    rules: Ruleset = Ruleset()


class _Throws(Struct):
    dice: dict[str, list[int]] = {}
    rest: int | None = None


def run_script(script: Script, designs: Mapping[str, Design]) -> dict[str, Any]:
    """The sheets and the log after the last order, or the first order's error."""
    games = {design.game for design in designs.values()} or {"asl"}
    if len(games) > 1:
        raise Unreadable("A script cannot mix Classic units with Alpha Strike cards.")
    table = skirmish(games.pop(), *designs.values(), rules=script.rules)
    numbers = {name: number for number, name in enumerate(designs, 1)}
    names = {number: unit.name for number, unit in table.units.items()}
    log: list[Entry] = []
    for count, fields in enumerate(script.orders, 1):
        try:
            log += _play(table, fields, numbers)
        except (Refused, Unreadable, msgspec.ValidationError) as error:
            return {"error": str(error), "order": count}
    table.dice.log = log
    units = {name: table.units.get(number) for name, number in numbers.items()}
    return {
        "units": {name: table.game.report_unit(table, unit) for name, unit in units.items() if unit},
        "shots": [],
        "log": [entry.sentence(names) for entry in log],
        **table.game.report(table),
    }


def _play(table: Table, fields: dict[str, Any], numbers: Mapping[str, int]) -> list[Entry]:
    throws = msgspec.convert(fields, _Throws)
    fields = {name: value for name, value in fields.items() if name not in _Throws.__struct_fields__}
    kind = order_named(fields.get("order"), table.game.key)
    if not kind.from_pages:
        raise Refused("A script cannot give that order.")
    for name in fields.keys() & kind.unit_fields:
        fields[name] = _numbered(fields[name], numbers)
    dice = table.dice = ScriptedDice(throws.dice, throws.rest)
    read_order(fields, table.game.key).carry_out(table)
    dice.check_all_thrown()
    return dice.log


def _numbered(name: Any, numbers: Mapping[str, int]) -> Any:
    if isinstance(name, list):
        return [_numbered(each, numbers) for each in name]
    if name is not None and str(name) not in numbers:
        raise Unreadable(f"The script has no unit called “{name}”.")
    return numbers.get(str(name))
