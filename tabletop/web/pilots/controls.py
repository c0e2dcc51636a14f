"""What a player can do from a sheet or a card about its pilot's abilities and Edge."""

from collections.abc import Iterator

from rules.core.pilots.abilities import abilities_of, has_abilities, held_by
from rules.core.pilots.sources import quarry_of
from rules.core.pilots.uses import counted, name_of, uses_left
from rules.core.unit import Unit
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class Counter(ViewModel):
    account: str
    name: str
    left: int
    has_spent: bool


class Call(ViewModel):
    """An ability that is called on for a turn."""

    key: str
    name: str
    times: int  # so far this turn
    may_call: bool


class Quarry(ViewModel):
    chosen: int | None
    enemies: tuple[tuple[int | str, str], ...]


class PilotControls(Fragment):
    template = "pilots/controls.html"

    unit: int
    calls: tuple[Call, ...]
    quarry: Quarry | None
    counters: tuple[Counter, ...]
    picker_url: str


def pilot_controls_of(visit: Visit, unit: Unit) -> PilotControls | None:
    has_any = has_abilities(unit) or unit.pilot.edge or unit.pilot.edge_tokens
    if not has_any or visit.battle is None or unit.battle != visit.battle or not visit.may_change(unit):
        return None
    table = visit.table
    return PilotControls(
        unit=unit.number,
        calls=tuple(_calls(visit, unit)),
        quarry=_quarry(visit, unit) if held_by(unit, "blood_stalker") else None,
        counters=tuple(
            Counter(held.account, name_of(held), uses_left(table, unit, held), held.account in unit.uses.spent)
            for held in counted(table, unit)
        ),
        picker_url=visit.url("pilot", unit.number),
    )


def _calls(visit: Visit, unit: Unit) -> Iterator[Call]:
    for held in {held.key: held for held in abilities_of(unit)}.values():
        play = held.ability.play_in(visit.game.key)
        if play and play.declared:
            times = unit.uses.declared.get(held.key, 0)
            can_pay = not held.ability.tokens or uses_left(visit.table, unit, held) > 0
            yield Call(held.key, held.name, times, can_pay and times < play.declared)


def _quarry(visit: Visit, unit: Unit) -> Quarry:
    table = visit.table
    enemies = (other for other in table.fielded() if table.are_enemies(unit.force, other.force))
    options = ((other.number, other.name) for other in enemies if not (other.hidden or other.is_out))
    return Quarry(next((other.number for other in quarry_of(table, unit)), None), (("", "Nobody"), *options))
