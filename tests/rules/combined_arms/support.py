"""Starter units of every kind, and a scene in which the first fires at the second."""

from msgspec.structs import replace

from rules.classic.design import Mount
from rules.classic.equipment import Ammo, item
from rules.classic.weapons.form import plan_attack
from rules.registry import read_order
from tabletop.catalog.starter import starter
from tests.rules.mech.support import Scene
from tests.rules.weapons.firing_range import HIT

MANTICORE = "Manticore Heavy Tank"
SRM_CARRIER = "SRM Carrier"
PEGASUS = "Pegasus Scout Hover Tank"
STRIKER = "Striker Light Tank"
WARRIOR = "Warrior Attack Helicopter H-7"
ELEMENTALS = "Elemental Battle Armor [Laser](Sqd5)"
SQUAD = "IS Standard Battle Armor [Laser](Sqd4)"
RIFLES = "Foot Platoon (Rifle)"
JUMP_PLATOON = "Jump Platoon (Laser)"


def altered(name, **figures):
    return replace(starter(name), **figures)


def carrying(name, *keys, location="FR", **figures):
    """A starter with only these items."""
    mounts = [Mount(key, location, shots=item(key).shots if isinstance(item(key), Ammo) else 0) for key in keys]
    assert all(mount.key != mount.item.name for mount in mounts), "no such item"
    return altered(name, mounts=tuple(mounts), **figures)


def faces(*totals):
    """Two faces for each total."""
    return [face for total in totals for face in (total // 2, total - total // 2)]


class Encounter(Scene):
    @property
    def unit(self):
        return self.mech

    def fire(self, *weapons, dice=None, rest=3, **situation):
        """Every to-hit roll is a 12 unless `dice` says otherwise. A weapon is a mount, or the fields of a choice."""
        choices = [{"mount": weapon} if isinstance(weapon, int) else weapon for weapon in weapons or [0]]
        dice = {"to_hit": HIT * len(choices), **(dice or {})}
        return self.give("fire", dice, rest, target=2, weapons=choices, situation=situation)

    def offers(self, **situation):
        order = read_order({"order": "fire", "unit": 1, "target": 2, "situation": situation}, "classic")
        return plan_attack(order.attack(self.table)).offers

    def shot(self, mount=0, **situation):
        return next(offer.shot for offer in self.offers(**situation) if offer.mount == mount)

    def strike(self, kind, dice=None, **fields):
        return self.give("physical", dice, target=2, kind=kind, **fields)

    def suffer(self, *results, **box):
        """Hits from an earlier phase."""
        for result in results:
            self.give("mark_vehicle", result=result, **box)
        self.unit.take_effect()
        return self
