"""The command abilities that change how initiative is settled, beyond adding to its roll."""

from collections.abc import Iterable, Sequence

from rules.core.formations.state import Bank, Plan
from rules.core.formations.tactics import COMMAND_HEADING, FORMATION_HEADING
from rules.core.influences import Influence
from rules.core.log import NoUnitEvent
from rules.core.pilots.sources import HEADING as PILOT_HEADING
from rules.core.table import Table
from rules.core.teams import Side, name_of
from rules.core.wording import counted

BANKING = "banking_initiative"
TURNS_TO_A_WIN = 2
MOST_WINS = 2
UNADJUSTED_TURNS = 3
PLANS: tuple[Plan, ...] = ("yield", "roll", "win")  # in the order that their sides act


class InitiativeYielded(NoUnitEvent, tag="InitiativeYielded"):
    wording = "Banking Initiative: {side} yields, and has {turns} in the bank"

    side: str
    turns: str


class BankedWinSpent(NoUnitEvent, tag="BankedWinSpent"):
    wording = "Banking Initiative: {side} spends a win"

    side: str


class BonusesDenied(NoUnitEvent, tag="BonusesDenied"):
    wording = "Tactical Adjustments: {side} adds nothing to initiative for {denied}"

    side: str
    denied: str


class Overran(NoUnitEvent, tag="Overran"):
    tone = "good"
    wording = (
        "Overrun Combat: {side} wins by {margin}, and may move and attack with {overrunning} before any enemy acts"
    )

    side: str
    margin: int
    overrunning: str


def _force_with(table: Table, side: Iterable[int], key: str) -> int | None:
    return next((force for force in side if key in table.forces[force].command_abilities), None)


def ranks_before_rolling(table: Table, sides: Sequence[Side]) -> list[list[Side]]:
    """Those that yield, those that roll and those that spend a win. Sides of one rank roll among themselves."""
    plans = {side: _carry_out_plan(table, side) for side in sides}
    ranks = [[side for side in sides if plans[side] == plan] for plan in PLANS]
    return [rank for rank in ranks if rank]


def _carry_out_plan(table: Table, side: Side) -> Plan:
    force = _force_with(table, side, BANKING)
    if force is None or force not in table.battle.banks:
        return "roll"
    bank = table.battle.banks[force]
    yielded = bank.yielded
    if bank.plan == "yield":
        yielded = min(yielded + 1, TURNS_TO_A_WIN * MOST_WINS)
        table.log(InitiativeYielded(name_of(table, side), counted(yielded, "turn")))
    elif bank.plan == "win":
        yielded -= TURNS_TO_A_WIN
        table.log(BankedWinSpent(name_of(table, side)))
    table.battle.banks[force] = Bank(yielded)
    return bank.plan


def is_outguessed(table: Table, side: Side) -> bool:
    """An enemy's Tactical Adjustments deny it the bonuses of its command abilities, formations and pilots."""
    enemies = (force for force in table.forces if table.are_enemies(force, side[0]) and _is_fielded(table, force))
    return table.battle.turn > UNADJUSTED_TURNS and _force_with(table, enemies, "tactical_adjustments") is not None


def _is_fielded(table: Table, force: int) -> bool:
    has_abilities = bool(table.forces[force].command_abilities)
    return has_abilities and any(not (unit.is_destroyed or unit.hidden) for unit in table.fielded(force))


def is_deniable(influence: Influence) -> bool:
    gain = sum(clause.add for clause in influence.clauses if clause.on == "initiative")
    return gain > 0 and influence.kind in (COMMAND_HEADING, FORMATION_HEADING, PILOT_HEADING)


def overrun(table: Table, winner: Side, margin: int) -> None:
    if margin >= 2 and _force_with(table, winner, "overrun_combat") is not None:
        table.battle.overrun = margin // 2
        table.log(Overran(name_of(table, winner), margin, counted(table.battle.overrun, "unit")))
