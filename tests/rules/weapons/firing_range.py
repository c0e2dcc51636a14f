"""Unit 1 fires at unit 2. Both are Atlases, stripped and refitted with whatever a test needs."""

from msgspec.structs import replace

from rules.classic.design import Mount, Slot
from rules.classic.equipment import Ammo, item
from rules.classic.hits import LocationDamage
from rules.classic.weapons.form import plan_attack
from rules.core.dice import ScriptedDice
from rules.core.log import Roll
from rules.core.ruleset import Ruleset
from rules.registry import read_order, skirmish
from tabletop.catalog.starter import starter

HIT, MISS = [6, 6], [1, 2]


def fitted(*mounts, **figures):
    """Each mount is a `Mount`, or the key of an item for the right torso. They take no critical slots."""
    atlas = starter("Atlas AS7-D")
    slots = {code: tuple(Slot() if slot.mounts else slot for slot in slots) for code, slots in atlas.slots.items()}
    mounts = [Mount(mount, "RT") if isinstance(mount, str) else mount for mount in mounts]
    filled = [
        replace(mount, shots=mount.item.shots) if isinstance(item(mount.key), Ammo) else mount for mount in mounts
    ]
    assert all(mount.key != mount.item.name for mount in mounts), "no such item"
    return replace(atlas, slots=slots, mounts=tuple(filled), **figures)


def duel(*mounts, target=None, phased=True, **rules):
    return skirmish("classic", fitted(*mounts), target or fitted(), rules=Ruleset(**rules), phased=phased)


def give(table, order, dice=None, rest=3, **fields):
    """Unless `dice` says otherwise every die is a 3, so hits land on the right torso. Returns the log."""
    table.dice = ScriptedDice(dice, rest)
    read_order({"order": order, **fields}, "classic").carry_out(table)
    table.dice.check_all_thrown()
    return table.dice.log


def fire(table, *weapons, dice=None, to_hit=HIT, target=2, **situation):
    """Each weapon is a mount, or the fields of a `Choice`."""
    choices = [{"mount": weapon} if isinstance(weapon, int) else weapon for weapon in weapons or [0]]
    dice = {"to_hit": to_hit, **(dice or {})}
    return give(table, "fire", dice, unit=1, target=target, weapons=choices, situation=situation)


def plan(table, *choices, **situation):
    order = read_order({"order": "fire", "unit": 1, "target": 2, "weapons": choices, "situation": situation}, "classic")
    return plan_attack(order.attack(table), order.weapons or None)


def shot(table, choice=None, **situation):
    """That of the first weapon."""
    return plan(table, *[{"mount": 0, **choice}] if choice else [], **situation).offers[0].shot


def groups(log):
    return [entry.points for entry in log if isinstance(entry, LocationDamage)]


def rolls(log, kind):
    return [entry for entry in log if isinstance(entry, Roll) and entry.kind == kind]


def heat(table, unit=1):
    return table.units[unit].heat_forecast().gained


def told(log):
    return [entry.sentence({1: "Atlas", 2: "Target"}) for entry in log if not isinstance(entry, Roll)]
