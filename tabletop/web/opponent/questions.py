"""What the app asks about its next unit. Every answer is one tap."""

from typing import Any

from markupsafe import Markup

from rules.classic.unit import ClassicUnit
from rules.core.position import Sight
from rules.core.sightings import sight_between, woods_round
from rules.opponent.aims import Errand
from rules.opponent.classic import ClassicTactics
from rules.opponent.tactics import MoveOption, Shooting, Tactics
from rules.opponent.turn import automatic_units
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link
from tabletop.web.templating import order, vals
from tabletop.web.visit import Visit

MOST_TARGETS_OPEN = 4


class Key(ViewModel):
    label: str
    fields: Markup
    is_likely: bool = False


class KeyRow(ViewModel):
    label: str
    keys: tuple[Key, ...]


class MoveQuestion(Fragment):
    template = "opponent/move.html"

    unit: int
    force: int
    sheet: Link
    text: str
    why: str
    asks: str
    rows: tuple[KeyRow, ...]
    marks: tuple[Key, ...]  # for the scenario
    other_moves: tuple[KeyRow, ...]


class TargetQuestion(ViewModel):
    number: int
    force: int
    name: str
    why: str
    is_open: bool
    keys: tuple[Key, ...]
    sight: Sight
    target_woods: int


class AttackQuestion(Fragment):
    template = "opponent/attack.html"

    unit: int
    force: int
    sheet: Link
    has_hexes: bool
    targets: tuple[TargetQuestion, ...]
    no_shot: Markup
    form_url: str


class Striker(ViewModel):
    force: int
    row: KeyRow
    form_url: str


class ReachQuestion(Fragment):
    template = "opponent/reach.html"

    strikers: tuple[Striker, ...]


def move_question_of(visit: Visit, tactics: Tactics[Any]) -> MoveQuestion:
    unit, instruction = tactics.unit, tactics.instruction()

    def row(label: str, options: list[MoveOption], woods: int | None = None) -> KeyRow:
        shared = {"answer": "move", "actor": unit.number} | ({} if woods is None else {"ends_in": woods})
        is_the_only = len(options) == 1 and options == instruction.options
        keys = (Key(each.label, vals(**shared, mode=each.mode, hexes=each.hexes), is_the_only) for each in options)
        return KeyRow(label, tuple(keys))

    if len(instruction.options) == 1 or unit.is_airborne:
        rows = [row("", instruction.options)]
    else:
        rows = [row(f"Ends in {unit.woods_called(woods)}", instruction.options, woods) for woods in tactics.woods]
    return MoveQuestion(
        unit=unit.number,
        force=unit.force,
        sheet=Link(unit.name, visit.unit_url(unit)),
        text=instruction.text,
        why=instruction.why,
        asks="Move it, then tap how many hexes it went." if any(each.hexes for each in instruction.options) else "",
        rows=tuple(rows),
        marks=tuple(_marks(tactics, instruction.errand)) if instruction.errand else (),
        other_moves=tuple(row(label, options) for label, options in tactics.every_move().items()),
    )


def _marks(tactics: Tactics[Any], errand: Errand) -> list[Key]:
    unit, keys = tactics.unit, []
    if errand.way_out:
        keys.append(Key("It leaves the map", vals(answer="leave", actor=unit.number)))
    if errand.fetches:
        keys.append(Key("It picks up an item", order("set_load", unit=unit.number, items=1)))
    if errand.scans:
        keys.append(Key(f"It scans {errand.scans.name}", order("mark_scanned", unit=errand.scans.number)))
    return keys


def attack_question_of(visit: Visit, tactics: Tactics[Any]) -> AttackQuestion:
    unit = tactics.unit
    is_classic = isinstance(unit, ClassicUnit)
    targets = (_target(tactics, each, place < MOST_TARGETS_OPEN) for place, each in enumerate(tactics.shootings()))
    return AttackQuestion(
        unit=unit.number,
        force=unit.force,
        sheet=Link(unit.name, visit.unit_url(unit)),
        has_hexes=is_classic,
        targets=tuple(targets),
        no_shot=vals(answer="no_shot", actor=unit.number),
        form_url=visit.url("fire" if is_classic else "card_attack", unit.number),
    )


def _target(tactics: Tactics[Any], shooting: Shooting, is_open: bool) -> TargetQuestion:
    """What has been said of the two already is filled in, and its range stands out."""
    table, unit, target = tactics.table, tactics.unit, shooting.preference.target
    sight = sight_between(table, unit, target) or Sight()
    told = tactics.range_told(sight)
    keys = (
        Key(label, vals(answer="attack", actor=unit.number, target=target.number, range=key), key == told)
        for key, label in shooting.ranges.items()
    )
    return TargetQuestion(
        number=target.number,
        force=target.force,
        name=target.name,
        why=", ".join(filter(None, (shooting.preference.why, shooting.means))),
        is_open=is_open,
        keys=tuple(keys),
        sight=sight,
        target_woods=sight.target_woods or woods_round(table, target, automatic_units(table)),
    )


def reach_question_of(visit: Visit) -> ReachQuestion:
    strikers = []
    for unit in automatic_units(visit.table):
        strikes = ClassicTactics(visit.table, unit).strikes() if isinstance(unit, ClassicUnit) else []
        keys = tuple(
            Key(enemy.name, vals(answer="strike", actor=unit.number, target=enemy.number)) for enemy, _ in strikes
        )
        if keys:
            strikers.append(Striker(unit.force, KeyRow(unit.name, keys), visit.url("physical", unit.number)))
    return ReachQuestion(tuple(strikers))
