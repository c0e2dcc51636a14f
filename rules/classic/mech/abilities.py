"""The physical attacks that pilot abilities give a 'Mech, and what follows them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.classic.blow import Blow
from rules.classic.footing import RollDue
from rules.classic.mech import balance, criticals, mobility
from rules.classic.mech.sheet import MechSheet
from rules.core.log import Modifier, total_of
from rules.core.pilots.abilities import held_by
from rules.core.table import Table

THRUST = Modifier("thrust", 2)
AIMED_BLOW = Modifier("aimed blow", 3)  # as for an aimed shot
TONS_TO_A_POINT = 10  # of a two-handed blow's extra damage
MISSED_WITH_BOTH_HANDS = RollDue("missed a two-handed blow")


def special_blows(mech: MechSheet, usual: Sequence[Blow]) -> list[Blow]:
    """Other ways to strike with its melee weapons, a fist or a club."""
    swung = [blow for blow in usual if blow.mount is not None and blow.kind != "claw"]
    special = []
    if swordsman := held_by(mech, "swordsman"):
        special += [blow.in_style("aimed", swordsman.ability.name, AIMED_BLOW) for blow in swung]
        special += [blow.in_style("thrusting", swordsman.ability.name, THRUST) for blow in swung]
    if zweihander := held_by(mech, "zweihander"):
        extra = int(mech.design.tons // TONS_TO_A_POINT) * (2 if mobility.tsm_is_active(mech) else 1)
        punches = sorted((blow for blow in usual if blow.kind == "punch"), key=lambda blow: total_of(blow.modifiers))
        for blow in (*swung, *punches[:1], *(blow for blow in usual if blow.kind == "club")):
            both = blow.in_style("two-handed", zweihander.ability.name)
            why_not = blow.impossible or ("" if _has_both_hands(mech) else "it needs two working hands")
            special.append(replace(both, damage=blow.damage + extra, impossible=why_not))
    return special


def _has_both_hands(mech: MechSheet) -> bool:
    is_whole = not any(balance.is_lost(mech, arm) or "hand" in mech.systems_hit(arm) for arm in mech.design.arms)
    return is_whole and len(mech.design.places_of("hand")) == 2


def has_blow_to_spare(mech: MechSheet) -> bool:
    """A Melee Master makes two physical attacks, and a punch with each arm is one."""
    fists = {limb for kind, limb in mech.blows_struck if kind in ("punch", "claw")}
    made = len(mech.blows_struck) - (1 if len(fists) > 1 else 0)
    return made < 2 and held_by(mech, "melee_master") is not None


def follow_two_handed_blow(table: Table, mech: MechSheet, blow: Blow, landed: bool) -> None:
    if not landed:
        mech.owe(MISSED_WITH_BOTH_HANDS)
        return
    for arm in mech.design.arms:
        criticals.call_for_check(table, mech, arm, blow.damage)
