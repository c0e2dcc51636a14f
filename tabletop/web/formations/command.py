"""A force's special command abilities."""

from collections.abc import Sequence

from rules.core.formations.allotments import command_allotments
from rules.core.formations.command import BANKING, TURNS_TO_A_WIN
from rules.core.formations.sources import command_influences
from rules.core.formations.state import Bank
from rules.core.formations.tactics import COMMAND_ABILITIES, Tactic, command_abilities_of, setting_of
from rules.core.table import Force
from rules.core.unit import Unit
from tabletop.web.formations.bonuses import ShareControls, share_controls_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.visit import Visit


class Banked(ViewModel):
    turns: int
    plan: str
    plans: tuple[tuple[str, str], ...]  # that it could make


class CommandAbility(ViewModel):
    key: str
    name: str
    text: str
    by_hand: bool
    detail: str  # how it stands
    settings: tuple[str, ...]  # that its player may pick from
    shares: tuple[ShareControls, ...]
    bank: Banked | None


class CommandPanel(Fragment):
    template = "formations/command.html"

    force: int
    may_change: bool
    abilities: tuple[CommandAbility, ...]
    others: tuple[tuple[str, str], ...]  # that it could take


def command_panel_of(visit: Visit, force: Force, units: Sequence[Unit]) -> CommandPanel | None:
    may_change = visit.is_open and visit.viewer.commands(force.number)
    if not (may_change or force.command_abilities):
        return None
    others = [(key, tactic.name) for key, tactic in COMMAND_ABILITIES.items() if key not in force.command_abilities]
    return CommandPanel(
        force=force.number,
        may_change=may_change,
        abilities=tuple(_ability(visit, force, units, tactic, may_change) for tactic in command_abilities_of(force)),
        others=tuple(sorted(others, key=lambda other: other[1])),
    )


def _ability(visit: Visit, force: Force, units: Sequence[Unit], tactic: Tactic, may_change: bool) -> CommandAbility:
    details = {influence.key: influence.detail for influence in command_influences(visit.table, force.number)}
    allotments = command_allotments(visit.game, force, units) if visit.battle is not None and tactic.shares else []
    return CommandAbility(
        key=tactic.key,
        name=tactic.name,
        text=tactic.text,
        by_hand=tactic.by_hand,
        detail=details.get(tactic.key, "") if tactic.measured or not tactic.settings else setting_of(force, tactic),
        settings=tuple(tactic.settings) if may_change and not tactic.measured else (),
        shares=tuple(share_controls_of(visit, each, may_change) for each in allotments if each.source == tactic.name),
        bank=_bank(visit, force) if tactic.key == BANKING and visit.battle is not None else None,
    )


def _bank(visit: Visit, force: Force) -> Banked:
    bank = visit.table.battle.banks.get(force.number, Bank())
    plans = [("roll", "Roll"), ("yield", "Yield")]
    if bank.yielded >= TURNS_TO_A_WIN:
        plans.append(("win", "Spend a win"))
    return Banked(bank.yielded, bank.plan, tuple(plans))
