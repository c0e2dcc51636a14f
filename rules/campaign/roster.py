"""A force's units as a roster lists them: their condition, and their lances or stars."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from rules.campaign.repairs import damage_class, is_beyond_repair, is_dead, needs_rearming
from rules.core.formations.groups import usual_grouping
from rules.core.formations.types import GROUPINGS
from rules.core.log import Tone
from rules.core.table import Table
from rules.core.unit import Unit
from rules.core.wording import counted


class Condition(NamedTuple):
    text: str
    tone: Tone


DAMAGE = {
    "armor": Condition("armour damage", "warning"),
    "structure": Condition("internal damage", "warning"),
    "crippled": Condition("crippled", "bad"),
    "destroyed": Condition("destroyed", "bad"),
}
BEYOND_REPAIR = Condition("beyond repair", "bad")


def condition_of(unit: Unit) -> list[Condition]:
    """Everything that stands between it and a clean sheet."""
    worst = damage_class(unit)
    found = [BEYOND_REPAIR if is_beyond_repair(unit) else DAMAGE[worst]] if worst else []
    if needs_rearming(unit) and worst != "destroyed":
        found.append(Condition("ammunition used", "warning"))
    if is_dead(unit.pilot):
        found.append(Condition("pilot killed", "bad"))
    elif unit.is_destroyed and worst != "destroyed":
        found.append(Condition("pilot ejected" if "ejected" in unit.conditions() else "out of action", "bad"))
    if unit.months_out:
        found.append(Condition("in the shop this month", "warning"))
    if unit.pilot.months_out:
        found.append(Condition(f"pilot out for {counted(unit.pilot.months_out, 'month')}", "warning"))
    if unit.battle is not None:
        found.append(Condition("in battle", ""))
    return found or [Condition("ready", "good")]


def roster(table: Table, force: int, most: int | None = None, most_wrecks: int | None = None) -> list[Unit]:
    """By lance, with wrecks last and the newest of those first. Only the units that are returned are read."""
    sheets = [sheet for sheet in table.units.stored.values() if sheet["force"] == force and not sheet["retired"]]
    standing = sorted(
        (not sheet["group"], sheet["group"], sheet["number"]) for sheet in sheets if not sheet["destruction"]
    )
    wrecks = sorted((sheet["number"] for sheet in sheets if sheet["destruction"]), reverse=True)
    return [table.units[number] for number in (*(place[-1] for place in standing[:most]), *wrecks[:most_wrecks])]


def intact(units: Iterable[Unit]) -> list[Unit]:
    """Those that a roster's total counts."""
    return [unit for unit in units if not unit.is_destroyed]


def propose_groups(units: Sequence[Unit]) -> tuple[dict[int, str], list[str]]:
    """Each unit's group, and the groups to offer. Units with none fill up lances of four, or Clan stars of five."""
    grouping = GROUPINGS[usual_grouping("", units)]
    word, size = grouping.name, grouping.size
    sizes = Counter(unit.group for unit in units if unit.group)
    groups = {}
    for unit in units:
        groups[unit.number] = unit.group or next(name for n in count(1) if sizes[name := f"{word} {n}"] < size)
        sizes[groups[unit.number]] += not unit.group
    another = next(name for n in count(1) if not sizes[name := f"{word} {n}"])
    return groups, [*sorted(+sizes), another]
