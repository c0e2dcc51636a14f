"""What a weapon can be loaded with, and taking it from the bins."""

from typing import NamedTuple

from rules.classic.equipment import Ammo, Weapon, ammo_named
from rules.classic.sheet import RecordSheet

STANDARD = "standard"


class Load(NamedTuple):
    """One kind of ammunition, in every bin that holds it. A weapon that needs none has a load without any."""

    weapon: Weapon  # its figures when it fires this
    ammo: Ammo | None = None
    bins: tuple[int, ...] = ()
    rounds: int = 0

    @property
    def key(self) -> str:
        return self.ammo.key if self.ammo else ""

    @property
    def munition(self) -> str:
        return self.ammo.munition if self.ammo else STANDARD

    @property
    def name(self) -> str:
        """Enough to tell it from the weapon's other loads: "cluster", "HE", "SRM inferno"."""
        return label_of(self.ammo) if self.ammo else STANDARD

    def is_called(self, spelling: str) -> bool:
        return self.ammo is None or spelling == self.key or self.ammo in ammo_named(spelling, self.ammo.family)


def label_of(ammo: Ammo) -> str:
    return ammo.name.removeprefix(ammo.weapon.name).removesuffix("ammo").strip() or STANDARD


def loads_for(unit: RecordSheet, weapon: Weapon) -> list[Load]:
    """In sheet order, leaving out bins that are empty or destroyed."""
    if not weapon.ammo or "one-shot" in weapon.traits:
        return [Load(unit.edition.weapons.figures(weapon))]
    loads: dict[str, Load] = {}
    for bin in unit.design.bins_for(weapon):
        left = unit.shots_left(bin)
        if left > 0 and unit.works(bin):
            ammo = unit.ammo_in(bin)
            is_borrowed = ammo.family != weapon.key and ammo.munition == STANDARD  # as a prototype's ammunition is
            figures = unit.edition.weapons.figures(weapon if is_borrowed else ammo.weapon, ammo)
            load = loads.get(ammo.key) or Load(figures, ammo)
            loads[ammo.key] = load._replace(bins=(*load.bins, bin), rounds=load.rounds + left)
    return list(loads.values())


def spend(unit: RecordSheet, load: Load, rounds: int) -> None:
    for bin in load.bins:
        if taken := min(rounds, unit.shots_left(bin)):
            unit.change(bin).spent += taken
            rounds -= taken
