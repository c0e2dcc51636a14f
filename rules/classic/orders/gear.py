"""A 'Mech's shields, and the systems that it uses at a growing risk."""

from typing import Annotated

from msgspec import Meta

from rules.classic.design import GAME
from rules.classic.editions.total_warfare.strain import Risky
from rules.classic.hits import place_name
from rules.classic.mech import shields, strain
from rules.classic.mech.unit import Mech
from rules.classic.orders.turn import UnitActed
from rules.classic.orders.weapons import MountIndex
from rules.classic.weapons.situation import Word
from rules.core.errors import Refused
from rules.core.order import UnitOrder
from rules.core.table import Table


class SetShield(UnitOrder, kw_only=True, tag="set_shield"):
    """Change how a shield is held, or mark by hand how many hits it has taken."""

    game = GAME

    mount: MountIndex
    stance: Word = ""
    hits: Annotated[int, Meta(ge=0, le=100)] | None = None

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        shield = next((each for each in shields.shields_of(mech) if each.mount == self.mount), None)
        if shield is None:
            raise Refused(f"{mech.name} has no such shield.")
        which, stances = f"the shield on its {place_name(shield.arm)}", mech.edition.shields.stances
        if self.hits is not None:
            table.log(UnitActed(mech.number, f"is marked by hand: {which} has taken {self.hits}"))
            mech.shield_hits = {at: hits for at, hits in (mech.shield_hits | {self.mount: self.hits}).items() if hits}
        elif self.stance in stances:
            table.log(UnitActed(mech.number, f"holds {which} {self.stance}"))
            mech.change(self.mount).mode = self.stance
        else:
            raise Refused(f"A shield is {' or '.join(stances)}.")


class UseRiskySystem(UnitOrder, kw_only=True, tag="use_risky_system"):
    """Count a turn's use, and roll against failure. What the system does is played by hand."""

    game = GAME

    system: Risky

    def resolve(self, table: Table) -> None:
        mech, name = table.unit(self.unit, Mech), strain.NAMES[self.system]
        if not mech.has(self.system):
            raise Refused(f"{mech.name} has no working {name}.")
        if self.system in mech.risked:
            raise Refused(f"{mech.name} has used its {name} this turn.")
        table.log(UnitActed(mech.number, f"uses its {name}"))
        mech.risked.append(self.system)
        if not strain.holds(table, mech, self.system, "critical"):
            mech.wreck(mech.working(self.system)[0])
