"""Tending weapons between attacks: loading bins, charging capacitors, clearing jams, switching stealth."""

from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME
from rules.classic.equipment import Weapon, ammo_named
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Word
from rules.core.errors import Refused
from rules.core.log import Advice, Modifier, UnitEvent, total_of
from rules.core.order import UnitOrder
from rules.core.table import Table

MountIndex = Annotated[int, Meta(ge=0, le=1000)]

CLEARING_A_JAM = Modifier("clearing a jam", 3)


class BinLoaded(UnitEvent, tag="BinLoaded"):
    wording = "{unit} loads {shots} shots of {ammo}"

    ammo: str
    shots: int


class CapacitorCharged(UnitEvent, tag="CapacitorCharged"):
    wording = "{unit} charges the capacitor of its {weapon}"

    weapon: str


class CapacitorDrained(UnitEvent, tag="CapacitorDrained"):
    wording = "{unit} drains the capacitor of its {weapon}"

    weapon: str


class JamWorkedOn(UnitEvent, tag="JamWorkedOn"):
    wording = "{unit} tries to clear its {weapon}"

    weapon: str


class JamCleared(UnitEvent, tag="JamCleared"):
    tone = "good"
    wording = "{unit} clears the jam"


class JamHeld(UnitEvent, tag="JamHeld"):
    tone = "warning"
    wording = "The weapon of {unit} is still jammed"


class StealthSwitched(UnitEvent, tag="StealthSwitched"):
    wording = "{unit} switches its stealth systems {position}"

    position: str


class LoadAmmo(UnitOrder, kw_only=True, tag="load_ammo"):
    """Choose what a bin holds. One that is part empty stays as empty, so this is never a free reload."""

    game = GAME

    bin: MountIndex
    ammo: Word  # a key, a name, or a word such as "inferno"

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        usual = unit.design.bins.get(self.bin)
        if usual is None:
            raise Refused(f"{unit.name} has no such ammunition bin.")
        ammo = usual if self.ammo == usual.key else next(iter(ammo_named(self.ammo, usual.family)), None)
        if ammo is None:
            raise Refused(f"A bin for the {usual.weapon.name} cannot hold “{self.ammo}”.")
        left, capacity, state = unit.shots_left(self.bin), unit.capacity(self.bin), unit.change(self.bin)
        state.munition = "" if ammo is usual else ammo.key
        state.spent = unit.capacity(self.bin) - (unit.capacity(self.bin) * left // capacity if capacity else 0)
        table.log(BinLoaded(unit.number, ammo.name, unit.shots_left(self.bin)))
        if table.battle_number is not None and table.battle.turn > 1:
            table.log(Advice("Ammunition is chosen before the game.", about=(self.unit,)))


class ChargeCapacitor(UnitOrder, kw_only=True, tag="charge_capacitor"):
    """Charge a PPC's capacitor, or that of a Bombast laser, which takes the place of firing it this turn."""

    game = GAME

    mount: MountIndex
    charged: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        weapon = _working_weapon(unit, self.mount)
        if not can_be_charged(unit, self.mount):
            raise Refused(f"That {weapon.name} has no working capacitor.")
        table.log((CapacitorCharged if self.charged else CapacitorDrained)(unit.number, weapon.name))
        unit.change(self.mount).charged = self.charged
        unit.fire_state.busy = [mount for mount in unit.fire_state.busy if mount != self.mount]
        if self.charged:
            unit.fire_state.busy.append(self.mount)
            if unit.state_of(self.mount).fired and table.battle.phased:
                table.log(Advice(f"A {weapon.name} cannot fire and charge in the same turn.", about=(self.unit,)))


class ClearJam(UnitOrder, kw_only=True, tag="clear_jam"):
    game = GAME

    mount: MountIndex

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        weapon = _working_weapon(unit, self.mount)
        if not unit.state_of(self.mount).jammed:
            raise Refused(f"That {weapon.name} is not jammed.")
        if not weapon.jam_can_be_cleared:
            raise Refused(f"A jammed {weapon.name} stays jammed for the rest of the game.")
        table.log(JamWorkedOn(unit.number, weapon.name))
        may_fire = unit.edition.weapons.can_fire_while_clearing_a_jam
        if table.battle.phased and (unit.moved.gait in ("ran", "jumped") or (unit.fire_state.targets and not may_fire)):
            barred = "running or jumping" if may_fire else "firing, running or jumping"
            table.log(Advice(f"Clearing a jam takes a turn without {barred}.", about=(self.unit,)))
        working = Modifier("gunnery", unit.pilot.gunnery), CLEARING_A_JAM
        roll = table.dice.roll(
            "to_hit", f"clearing the {weapon.name}", target=total_of(working), modifiers=working, about=(self.unit,)
        )
        roll.effect = "cleared" if roll.succeeded else "still jammed"
        unit.change(self.mount).jammed = not roll.succeeded
        idle = [self.mount] if may_fire else list(unit.design.weapons)
        busy = unit.fire_state.busy  # it lists an anti-missile system once for each use
        unit.fire_state.busy = sorted(busy + [mount for mount in idle if mount not in busy])
        table.log((JamCleared if roll.succeeded else JamHeld)(unit.number))


class SwitchStealth(UnitOrder, kw_only=True, tag="switch_stealth"):
    """Stealth armour, a null signature system or a Chameleon shield. They are on until they are switched off."""

    game = GAME

    on: bool

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        table.log(StealthSwitched(unit.number, "on" if self.on else "off"))
        unit.fire_state.stealth_off = not self.on


def can_be_charged(unit: ClassicUnit, mount: int) -> bool:
    is_bombast = unit.design.weapons[mount].behavior == "bombast"
    return unit.linked_effect(mount) == "capacitor" or (is_bombast and unit.edition.weapons.bombast_takes_a_charge)


def _working_weapon(unit: ClassicUnit, mount: int) -> Weapon:
    weapon = unit.design.weapons.get(mount)
    if weapon is None:
        raise Refused(f"{unit.name} has no such weapon.")
    if not unit.works(mount):
        raise Refused(f"That {weapon.name} is destroyed.")
    return weapon
