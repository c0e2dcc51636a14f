"""Stores actions with their rolls and the units that they involve, and reads the rolls back."""

from collections.abc import Collection, Sequence
from datetime import datetime

import msgspec

from rules.core import log
from tabletop.models import Action, Force, Roll, RollSubject, Unit
from tabletop.storage.caches import Recent
from tabletop.storage.numbers import RowIds

BATCH = 500

_rolls_by_action: Recent[tuple[int, str, datetime], list[log.Roll]] = Recent(200)


def add_actions(actions: Sequence[tuple[Action, Sequence[log.Roll]]], ids: RowIds) -> None:
    """Store new actions, each with its rolls. An action involves the units in its `names`."""
    Action.objects.bulk_create(action for action, _ in actions)
    Involvement = Action.units.through
    Involvement.objects.bulk_create(
        Involvement(action_id=action.id, unit_id=ids.of(Unit, int(number)))
        for action, _ in actions
        for number in action.names
    )
    thrown = [(action, roll) for action, rolls in actions for roll in rolls]
    for start in range(0, len(thrown), BATCH):
        _add_rolls(thrown[start : start + BATCH], ids)


def add_action(action: Action, rolls: list[log.Roll], ids: RowIds) -> None:
    """One that has just been played. Its page is about to tell of it, so its rolls are kept at hand."""
    add_actions([(action, rolls)], ids)
    _rolls_by_action[_identity(action)] = rolls


def _add_rolls(thrown: Sequence[tuple[Action, log.Roll]], ids: RowIds) -> None:
    rows = Roll.objects.bulk_create(
        Roll(
            action_id=action.id,
            unit_id=ids.of_any(Unit, roll.unit),
            force_id=ids.of_any(Force, roll.force),
            **{name: getattr(roll, name) for name in Roll.columns},
        )
        for action, roll in thrown
    )
    RollSubject.objects.bulk_create(
        RollSubject(roll_id=row.id, unit_id=ids.of(Unit, number))
        for row, (_, roll) in zip(rows, thrown, strict=True)
        for number in roll.about
    )


def rolls_of(actions: Collection[Action]) -> dict[int, list[log.Roll]]:
    """Each action's rolls, by its id. They never change, so the latest are kept and shared: do not edit them."""
    rolls, missing = {}, []
    for action in actions:
        kept = _rolls_by_action.get(_identity(action)) if action.has_rolls else []
        if kept is None:
            missing.append(action)
        else:
            rolls[action.id] = kept
    if missing:
        rolls |= _read_rolls([action.id for action in missing])
        for action in missing:
            _rolls_by_action[_identity(action)] = rolls[action.id]
    return rolls


def _identity(action: Action) -> tuple[int, str, datetime]:
    """An id alone is used again after a rollback or a restore."""
    return action.id, action.key, action.time


def _read_rolls(action_ids: Collection[int]) -> dict[int, list[log.Roll]]:
    """The query gives a roll once for each unit that it is about."""
    rows = Roll.objects.filter(action__in=action_ids).order_by("id", "subjects__id")
    related = ("unit__number", "force__number", "subjects__unit__number")
    by_action: dict[int, list[log.Roll]] = {id: [] for id in action_ids}
    by_id: dict[int, log.Roll] = {}
    for id, action, unit, force, subject, *values in rows.values_list("id", "action", *related, *Roll.columns):
        if id not in by_id:
            fields = dict(zip(Roll.columns, values, strict=True), unit=unit, force=force)
            by_id[id] = msgspec.convert(fields, log.Roll)
            by_action[action].append(by_id[id])
        if subject is not None:
            by_id[id].about += (subject,)
    return by_action
