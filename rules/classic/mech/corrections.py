"""Marks that are taken back, and the consequences that go with them."""

from collections import Counter
from collections.abc import Iterator

from rules.classic.footing import RollDue
from rules.classic.mech import balance, destruction
from rules.classic.mech.hit_location import HANGS_FROM
from rules.classic.mech.sheet import Aftermath, Loss, MechSheet
from rules.classic.sheet import Location
from rules.core.unit import Mark


def aftermath_of(before: MechSheet, after: MechSheet) -> Aftermath:
    """What came of a critical hit, from the sheet on either side of it."""
    losses = {code: _loss(before.locations[code], location) for code, location in after.locations.items()}
    exploded = (bin for bin in after.design.bins if after.state_of(bin) != before.state_of(bin))
    hits = after.pilot.hits if after.hits_before_death is None else after.hits_before_death
    return Aftermath(
        losses={code: loss for code, loss in losses.items() if loss != Loss()},
        bins={bin: before.state_of(bin).spent for bin in exploded},
        wounds=max(0, hits - before.pilot.hits),
        heat=after.heat_built - before.heat_built,
        ejected=after.ejected and not before.ejected,
        fell=after.prone and not before.prone,
        knocked_out=after.is_unconscious and not before.is_unconscious,
        settled=tuple(check for check in before.checks_offered if check not in after.checks_offered),
    )


def _loss(before: Location, after: Location) -> Loss:
    return Loss(
        armor=before.armor - after.armor,
        rear=before.rear - after.rear,
        structure=before.structure - after.structure,
        slots=tuple(sorted(after.slots.keys() - before.slots.keys())),
    )


def take_back(mech: MechSheet, key: str) -> None:
    """Reverse what came of the critical hit that was entered at `key`. Later damage stays."""
    aftermath = mech.entered_criticals.pop(key, None)
    if aftermath is None:
        return
    is_recent = any(hit.hit is Mark.MARKED for at in mech.locations.values() for hit in at.slots.values())
    for code in mech.design.locations:
        if loss := aftermath.losses.get(code):
            _make_good(mech, code, loss)
    for bin in aftermath.bins.keys() & mech.design.bins.keys():
        state = mech.change(bin)
        state.exploded, state.spent = False, aftermath.bins[bin]
    revive_pilot(mech)
    if mech.hits_before_death is None:
        mech.pilot.hits = max(0, mech.pilot.hits - aftermath.wounds)
    else:
        mech.hits_before_death = max(0, mech.hits_before_death - aftermath.wounds)
    mech.wounds_due = max(0, mech.wounds_due - aftermath.wounds)
    mech.heat_built = max(0, mech.heat_built - aftermath.heat)
    mech.ejected = mech.ejected and not aftermath.ejected
    mech.prone = mech.prone and not aftermath.fell
    if aftermath.knocked_out or (aftermath.wounds and not mech.pilot.hits):
        mech.unconscious_since = None
    if is_recent:
        mech.checks_offered += aftermath.settled


def _make_good(mech: MechSheet, code: str, loss: Loss) -> None:
    location, new = mech.locations[code], mech.fresh_location(code)
    for number in loss.slots:
        location.slots.pop(number, None)
    torso = HANGS_FROM.get(code)
    if loss.structure and not (torso and mech.locations[torso].lost):
        location.lose_structure(-min(loss.structure, new.structure - location.structure))
        location.lost, location.blown_off = Mark.CLEAR, False
    if not location.lost:
        location.lose_armor(-min(loss.armor, new.armor - location.armor))
        location.lose_armor(-min(loss.rear, new.rear - location.rear), rear=True)


def revive_pilot(mech: MechSheet) -> None:
    """A pilot who was killed outright lives, once the sheet shows nothing that would have done it."""
    if mech.hits_before_death is not None and not destruction.fatal_to_pilot(mech):
        mech.pilot.hits, mech.hits_before_death = mech.hits_before_death, None


def withdraw_rolls(before: MechSheet, mech: MechSheet, phased: bool) -> None:
    """Forget the piloting rolls and critical checks that were called for by what has been rubbed out."""
    if balance.legs_lost(mech, Mark.MARKED) <= balance.legs_lost(before, Mark.MARKED):
        still_owed = _rolls_for_new_actuator_hits(mech)
        for due in (Counter(_rolls_for_hits(before)) - Counter(_rolls_for_hits(mech))).elements():
            if mech.piloting_due.count(due) > still_owed.count(due):
                mech.piloting_due.remove(due)
    was, now = _recent_losses(before, phased), _recent_losses(mech, phased)
    put_back = _points(was) - _points(now)
    if put_back > 0:
        mech.damage_this_phase = max(0, mech.damage_this_phase - put_back)
        if mech.damage_this_phase < balance.HEAVY_DAMAGE:
            mech.piloting_due = [due for due in mech.piloting_due if due.reason != balance.HEAVY_DAMAGE_TAKEN.reason]
    mended = [code for code in now if was[code].structure and not now[code].structure]
    mech.checks_offered = [check for check in mech.checks_offered if check.location not in mended]


def _rolls_for_hits(mech: MechSheet) -> Iterator[RollDue]:
    """Those that the hits on its gyro and legs called for, as each was taken."""
    rules, footing = mech.edition.legs, balance.footing(mech, Mark.MARKED)
    rolls = [
        *(rules.roll_for_gyro_hit(footing._replace(gyro_hits=hits + 1)) for hits in range(footing.gyro_hits)),
        *(rules.roll_for_lost_leg(footing._replace(legs_lost=lost + 1)) for lost in range(footing.legs_lost)),
        *(rules.roll_for_actuator_hit(footing, hit, ()) for hit in footing.hits),
    ]
    return filter(None, rolls)


def _rolls_for_new_actuator_hits(mech: MechSheet) -> list[RollDue]:
    """Those for the hits of this phase, of which several may share a roll."""
    footing, old = balance.footing(mech, Mark.MARKED), balance.footing(mech).hits
    rolls: list[RollDue] = []
    for hit in footing.hits:
        due = None if hit in old else mech.edition.legs.roll_for_actuator_hit(footing, hit, rolls)
        if due:
            rolls.append(due)
    return rolls


def _recent_losses(mech: MechSheet, phased: bool) -> dict[str, Loss]:
    """The points lost in this phase. Without phases, the sheet does not tell old damage from new."""
    locations = mech.locations.items()
    if phased:
        return {code: Loss(at.armor_marked, at.rear_marked, at.structure_marked) for code, at in locations}
    return {code: _loss(mech.fresh_location(code), at) for code, at in locations}


def _points(losses: dict[str, Loss]) -> int:
    return sum(loss.armor + loss.rear + loss.structure for loss in losses.values())
