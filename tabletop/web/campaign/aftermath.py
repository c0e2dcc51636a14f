"""What a battle has left a force to settle, what is proposed, and the bill for a plan."""

from typing import NamedTuple

from msgspec import structs

from rules.campaign.careers.book import careers_of
from rules.campaign.careers.earnings import best_pilot, fought_in
from rules.campaign.contracts import tracks
from rules.campaign.repairs import is_beyond_repair
from rules.campaign.roster import roster
from rules.campaign.settlement import Job, Settlement, propose_jobs, settle
from rules.campaign.trade import awaits_its_wrecks, claimant_of, is_prize, may_keep_wrecks, salvage_terms
from rules.core.contracts import Tier, Track
from rules.core.table import Battle, Force, Payment, Table
from rules.core.unit import Unit
from tabletop.storage import store
from tabletop.storage.history import Fought, battles_to_settle, finished_battles
from tabletop.web.campaign.edits import Edits
from tabletop.web.visit import Visit


class Aftermath(NamedTuple):
    force: Force
    last: Fought | None  # the oldest battle that it is owed for, or else the last that it fought
    fallen: list[Unit]  # in that battle, of any force
    wrecks: list[Unit]  # those of them that the viewer may salvage for the force
    trial: Table  # to settle on and throw away

    @property
    def due(self) -> Fought | None:
        """The battle that the force has yet to be paid for."""
        return self.last if self.last and not self.force.has_settled(self.last.number) else None

    @property
    def battle(self) -> Battle | None:
        return self.trial.battles.peek(self.due.number) if self.due else None

    @property
    def track(self) -> Track | None:
        """If that battle was one."""
        return self.force.contract.track_in(self.due.number) if self.due and self.force.contract else None


def aftermath_of(visit: Visit, force: Force, battle: int | None = None) -> Aftermath:
    """Of `battle`, if the force fought in it."""
    if battle is not None and battle in force.fought:
        last = finished_battles(visit.campaign, [battle]).get(battle)
    else:
        last = battles_to_settle(visit.campaign, [force]).get(force.number)
    battles = [last.number] if last else []
    trial = store.load(visit.campaign, with_hidden=visit.viewer.is_gm, with_roster=True, other_battles=battles).table
    if last is None:
        return Aftermath(force, None, [], [], trial)
    fallen = _fallen(trial, last)
    may_salvage = visit.viewer.is_gm or (force.number in last.winners and not force.has_settled(last.number))
    allies = last.winners if force.number in last.winners else []
    wrecks = [
        unit for unit in fallen if may_salvage and is_prize(unit, force, last.number) and unit.force not in allies
    ]
    if salvage_terms(trial, force) or (last.number in force.fought and not visit.viewer.is_gm):
        won = force.fought[last.number] if last.number in force.unsettled and may_keep_wrecks(trial, force) else []
        wrecks = [unit for unit in wrecks if unit.number in won]
    return Aftermath(force, last, fallen, wrecks, trial)


def _fallen(table: Table, battle: Fought) -> list[Unit]:
    """Copies of the units that were destroyed or left crippled in it, and have not changed hands since."""
    fallen = []
    left = {number for force in table.forces.values() for number in force.fought.get(battle.number, ())}
    for sheet in table.battles[battle.number].final_units:
        unit = table.units.get(sheet["number"]) if sheet["destruction"] or sheet["number"] in left else None
        if unit and unit.force == sheet["force"]:
            fallen.append(unit.copy())
    return fallen


def proposal(table: Table, aftermath: Aftermath) -> Settlement:
    force, due = aftermath.force.number, aftermath.due
    winners = due.winners if due else []
    won, lost = force in winners, bool(winners) and force not in winners
    at_home = [unit for unit in roster(table, force) if unit.battle is None]
    # Under contract the winner must pay for a wreck, and often leaves it, so none is written off on that account.
    left_behind = [unit.number for unit in aftermath.fallen] if lost and not aftermath.force.contract else []
    claimed = [unit.number for unit in at_home if claimant_of(table, unit)]
    takes_wrecks = won and not salvage_terms(table, aftermath.force)
    plan = Settlement(
        jobs=propose_jobs(at_home, left_behind, claimed),
        salvage=_share_of_the_wrecks(table, aftermath, due) if due and takes_wrecks else [],
        heal_spares=True,
    )
    if due:
        plan.tier = tier_earned(aftermath)
        plan.end_month = ends_the_month(aftermath) and not awaits_its_wrecks(table, aftermath.force)
        plan.best_pilot = best_pilot(table, force, due.number) if careers_of(table, force) else None
    return plan


def tier_earned(aftermath: Aftermath) -> Tier:
    battle = aftermath.battle
    return tracks.tier_earned(aftermath.trial, aftermath.force, battle) if battle else 0


def ends_the_month(aftermath: Aftermath) -> bool:
    """Under contract, only the month's last track does."""
    force, contract = aftermath.force, aftermath.force.contract
    if contract is None:
        return True
    open_tracks = [track for track in contract.tracks if track.won is None]
    return open_tracks == [aftermath.track] and len(force.unsettled) == 1 and not contract.tracks_due


def _share_of_the_wrecks(table: Table, aftermath: Aftermath, battle: Fought) -> list[int]:
    """Allies who have yet to settle up are dealt them in turn. Any of the others can still be ticked."""
    sharing = [force for force in battle.winners if not table.forces[force].has_settled(battle.number)]
    wrecks = [wreck.number for wreck in aftermath.wrecks]
    return wrecks[sharing.index(aftermath.force.number) :: len(sharing)]


def as_edited(table: Table, aftermath: Aftermath, edits: Edits) -> Settlement:
    """The proposal with whatever was changed, as far as that is possible: the roster may have changed since."""
    plan = edits.applied_to(proposal(table, aftermath), "plan.", "heal_spares", "tier", "extra", "travel", "end_month")
    plan = edits.applied_to(plan, "plan.", "pilots_share", "best_pilot")
    if not aftermath.due or plan.best_pilot not in fought_in(table, aftermath.force.number, aftermath.due.number):
        plan.best_pilot = None
    jobs = (edits.applied_to(job, f"plan.jobs.{job.unit}.", "repair", "rearm", "heal") for job in plan.jobs)
    wrecks = (wreck.number for wreck in aftermath.wrecks)
    return structs.replace(
        plan,
        end_month=plan.end_month and (not aftermath.force.contract or ends_the_month(aftermath)),
        jobs=[_as_far_as_possible(table, job) for job in jobs],
        salvage=[wreck for wreck in wrecks if edits.is_ticked(f"plan.salvage.{wreck}", wreck in plan.salvage)],
    )


def may_be_worked_on(table: Table, unit: Unit) -> bool:
    return not is_beyond_repair(unit) and claimant_of(table, unit) is None


def _as_far_as_possible(table: Table, job: Job) -> Job:
    if job.repair == "scrap" or may_be_worked_on(table, table.units[job.unit]):
        return job
    return Job(unit=job.unit, heal=job.heal)


class Quote(NamedTuple):
    payments: list[Payment]
    wounded_spares: int  # with those whose units the plan writes off


def quote_for(plan: Settlement, aftermath: Aftermath, balance: int) -> Quote:
    """It is drawn up by the function that settles, which uses up the trial table."""
    trial = aftermath.trial
    wounded = settle(trial, trial.forces[aftermath.force.number], plan, aftermath.battle, balance)
    return Quote(trial.payments, len(wounded))
