"""Lays a table from rows, and writes back the rows that changed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q

from rules.campaign.orders.muster import MOST_UNITS
from rules.core.documents import Document
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.registry import lay_table
from tabletop.models import Battle, Campaign, Force, Unit
from tabletop.storage.history import removed_in_sight, rules_in_force
from tabletop.storage.numbers import RowIds
from tabletop.storage.rows import put_numbered
from tabletop.storage.sheets import read_units, write_units
from tabletop.storage.versions import EVERYTHING, Touched, once_a_version, touch


@dataclass
class Loaded:
    table: Table
    unseen: dict[int, int]  # the force of each hidden unit that was left off the table
    stamps: dict[int, str]  # a unit's stamp changes whenever it does; a finished battle's sheets have none
    ids: RowIds
    gone: set[int]  # the units that were in plain sight when they left the battle, or the roster


class _Rows(NamedTuple):
    battles: dict[int, Document]
    forces: dict[int, Document]
    units: dict[int, Document]
    stamps: dict[int, str]
    ids: RowIds
    latest_rules: Ruleset | None  # between battles


def load(
    campaign: Campaign,
    battle: int | None = None,
    *,
    with_hidden: bool = True,
    seen_by: int | None = None,
    with_roster: bool = False,
    other_battles: Collection[int] = (),
    known: Collection[int] = (),
) -> Loaded:
    """A battle with its units, or with no battle, the roster. This is where hidden units are filtered out.

    Retired units come only `with_roster`, which loads every unit that the campaign has. Those that are `known`
    come though they are hidden, and so do those that are hidden only from the enemies of the force `seen_by`.
    """
    return _lay(campaign, battle, _read(campaign, battle, with_roster, other_battles), with_hidden, seen_by, known)


def load_to_show(campaign: Campaign, battle: int | None, *, with_hidden: bool, seen_by: int | None = None) -> Loaded:
    """As `load`, for a table that will not be saved. All the pages that follow a change share one reading of it."""
    rows = once_a_version(campaign, ("table", battle), lambda: _read(campaign, battle, False, ()))
    loaded = _lay(campaign, battle, rows, with_hidden, seen_by)
    if battle is not None and not with_hidden and len(rows.units) < campaign.counters.get("unit", 0):
        loaded.gone = once_a_version(campaign, ("gone", battle), lambda: removed_in_sight(campaign, battle))
    if loaded.unseen:
        for unit in loaded.table.units.values():
            unit.lose_sight_of(loaded.unseen)
    return loaded


def _read(campaign: Campaign, battle: int | None, with_roster: bool, other_battles: Collection[int]) -> _Rows:
    ids = RowIds(campaign)
    battles = _read_battles(ids, other_battles if battle is None else {battle, *other_battles})
    if with_roster:
        units, stamps = _read_units(ids, campaign=campaign.id)
    elif battle is None:
        units, stamps = _read_units(ids, campaign=campaign.id, retired__in=[False])  # `in` lets SQLite use the index
    elif battle not in battles:
        units, stamps = {}, {}
    elif battles[battle]["over"]:
        units, stamps = {unit["number"]: unit for unit in battles[battle]["final_units"]}, {}
    else:
        units, stamps = _read_units(ids, battle=ids.of(Battle, battle))
    forces = _read_forces(ids)  # after the units, so that one enlisted meanwhile has its force
    return _Rows(battles, forces, units, stamps, ids, rules_in_force(campaign)[0] if battle is None else None)


def _lay(
    campaign: Campaign,
    battle: int | None,
    rows: _Rows,
    with_hidden: bool,
    seen_by: int | None,
    known: Collection[int] = (),
) -> Loaded:
    battles, forces, units, stamps, ids, latest_rules = rows
    unseen = {} if with_hidden else _hidden_from(seen_by, units, forces)
    gone: set[int] = set()
    if battle is None and not with_hidden:
        hidden_and_gone, gone = _gone(campaign)
        unseen |= hidden_and_gone
    own_values = {name: getattr(campaign, name) for name in ("details", *Campaign.columns)}
    documents = {
        "campaign": {0: Campaign.document_from(own_values)},
        "battle": battles,
        "force": forces,
        "unit": {number: unit for number, unit in units.items() if number not in unseen or number in known},
    }
    table = lay_table(campaign.game, documents, battle, campaign.counters)
    table.latest_rules = latest_rules
    return Loaded(table, unseen, stamps, ids, gone)


def _hidden_from(force: int | None, units: Mapping[int, Document], forces: Mapping[int, Document]) -> dict[int, int]:
    """The force of each unit that a player of `force` must not see, or with none, a spectator."""

    def is_friend(other: int) -> bool:
        team = forces.get(force or 0, {}).get("team")
        return other == force or bool(team and team == forces[other].get("team"))

    return {
        number: unit["force"]
        for number, unit in units.items()
        if unit["hidden"] and not (unit.get("known_to_team") and is_friend(unit["force"]))
    }


def _gone(campaign: Campaign) -> tuple[dict[int, int], set[int]]:
    """Retired and sold units: the force of each that left hidden, and the others. An import may know no force: 0."""
    gone = Unit.with_removed.filter(Q(retired=True) | Q(removed=True), campaign=campaign.id)
    rows = gone.values_list("number", "force__number", "hidden")
    hidden = {number: force or 0 for number, force, is_hidden in rows if is_hidden}
    return hidden, {number for number, _, is_hidden in rows if not is_hidden}


def _read_forces(ids: RowIds) -> dict[int, Document]:
    rows = Force.objects.filter(campaign=ids.campaign.id).values("id", "details", *Force.columns)
    ids.learn(Force, {row["number"]: row["id"] for row in rows})
    return {row["number"]: Force.document_from(row) for row in rows}


def _read_battles(ids: RowIds, numbers: Collection[int]) -> dict[int, Document]:
    if not numbers:
        return {}
    battles = Battle.objects.filter(campaign=ids.campaign.id, number__in=numbers)
    rows = battles.values("id", "winner__number", "details", *Battle.columns)
    ids.learn(Battle, {row["number"]: row["id"] for row in rows})
    return {row["number"]: {**Battle.document_from(row), "winner": row["winner__number"]} for row in rows}


def _read_units(ids: RowIds, **lookups: Any) -> tuple[dict[int, Document], dict[int, str]]:
    """Their documents and their stamps, by number."""
    rows = Unit.objects.filter(**lookups).values_list("id", "number", "stamp")
    ids.learn(Unit, {number: id for id, number, _ in rows})
    return read_units({id: stamp for id, _, stamp in rows}), {number: stamp for _, number, stamp in rows}


def save(campaign: Campaign, loaded: Loaded, touched: Touched = EVERYTHING) -> None:
    """Write what changed on the table, in one query to each kind of row, and raise the campaign's version."""
    table, ids = loaded.table, loaded.ids
    _write_forces(table.forces.edits(), ids)
    _write_battles(table.battles.edits(), ids)
    units = table.units.edits()
    write_units(table.units.stored, units, ids)
    _check_battles_have_room(table.units.stored, units, ids)

    values: dict[str, Any] = {}
    if edited := table.campaigns.edits().get(0):
        values = Campaign.values_for(edited)
    if table.counters != campaign.counters:
        values["counters"] = table.counters
    touch(campaign, touched, **values)


def _check_battles_have_room(stored: Mapping[int, Document], edits: Mapping[int, Document | None], ids: RowIds) -> None:
    """Only the rows can tell: a player's table lacks the hidden units, and an undo asks no rule."""
    arrivals = (
        unit for number, unit in edits.items() if unit and unit["battle"] != stored.get(number, {}).get("battle")
    )
    for battle in {unit["battle"] for unit in arrivals} - {None}:
        if Unit.objects.filter(battle=ids.of(Battle, battle)).count() > MOST_UNITS:
            raise Refused(f"A battle holds at most {MOST_UNITS} units.")


def _write_forces(edits: Mapping[int, Document | None], ids: RowIds) -> None:
    rows = [Force(campaign_id=ids.campaign.id, **Force.values_for(force)) for force in edits.values() if force]
    put_numbered(Force, rows, [number for number, force in edits.items() if force is None], ids)


def _write_battles(edits: Mapping[int, Document | None], ids: RowIds) -> None:
    rows = [
        Battle(campaign_id=ids.campaign.id, winner_id=ids.of_any(Force, battle["winner"]), **Battle.values_for(battle))
        for battle in edits.values()
        if battle
    ]
    put_numbered(Battle, rows, [number for number, battle in edits.items() if battle is None], ids)
