"""What a force's last battle has left it to settle, what is proposed, and the bill for a plan."""

from typing import NamedTuple

from msgspec import structs

from rules.campaign.roster import roster
from rules.campaign.settlement import Settlement, is_salvage, propose_jobs, settle
from rules.core.table import Force, Payment, Table
from rules.core.unit import Unit
from tabletop.storage import store
from tabletop.storage.history import Fought, last_fought
from tabletop.web.visit import Visit


class Aftermath(NamedTuple):
    force: Force
    last: Fought | None
    fallen: list[Unit]  # in that battle, of any force
    wrecks: list[Unit]  # those of them that the viewer may salvage for the force
    trial: Table  # to settle on and throw away

    @property
    def due(self) -> Fought | None:
        """The battle that the force has yet to be paid for."""
        return self.last if self.last and self.force.paid_for < self.last.number else None


def aftermath_of(visit: Visit, force: Force) -> Aftermath:
    last = last_fought(visit.campaign, [force.number]).get(force.number)
    battles = [last.number] if last else []
    trial = store.load(visit.campaign, with_hidden=visit.viewer.is_gm, with_roster=True, other_battles=battles).table
    if last is None:
        return Aftermath(force, None, [], [], trial)
    fallen = _fallen(trial, last)
    may_salvage = visit.viewer.is_gm or last.winner == force.number
    wrecks = [unit for unit in fallen if is_salvage(unit, force.number)] if may_salvage else []
    return Aftermath(force, last, fallen, wrecks, trial)


def _fallen(table: Table, battle: Fought) -> list[Unit]:
    """Copies of the units that were destroyed in it, and have not changed hands since."""
    fallen = []
    for sheet in table.battles[battle.number].final_units:
        unit = table.units.get(sheet["number"]) if sheet["destruction"] else None
        if unit and unit.force == sheet["force"]:
            fallen.append(unit.copy())
    return fallen


def proposal(table: Table, aftermath: Aftermath) -> Settlement:
    force, due = aftermath.force.number, aftermath.due
    winner = due.winner if due else None
    won, lost = winner == force, winner not in (None, force)
    at_home = [unit for unit in roster(table, force) if unit.battle is None]
    plan = Settlement(
        jobs=propose_jobs(at_home, left_behind=[unit.number for unit in aftermath.fallen] if lost else []),
        salvage=[wreck.number for wreck in aftermath.wrecks] if won else [],
        heal_spares=True,
    )
    if due:
        plan.tier = 100 if won else 50
        plan.end_month = True
    return plan


def still_possible(plan: Settlement, proposed: Settlement, aftermath: Aftermath) -> Settlement:
    """The roster may have changed since the plan was made."""
    chosen = {job.unit: job for job in plan.jobs}
    return structs.replace(
        plan,
        jobs=[chosen.get(job.unit, job) for job in proposed.jobs],
        salvage=[wreck.number for wreck in aftermath.wrecks if wreck.number in plan.salvage],
    )


def bill_for(plan: Settlement, aftermath: Aftermath) -> list[Payment]:
    """It is drawn up by the function that settles, which uses up the trial table."""
    trial = aftermath.trial
    settle(trial, trial.forces[aftermath.force.number], plan)
    return trial.payments
