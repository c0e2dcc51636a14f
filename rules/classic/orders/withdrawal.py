"""The roll by which a 'Mech fights on without a side torso, where forced withdrawal is played."""

from rules.classic.design import GAME
from rules.classic.mech import destruction, piloting
from rules.classic.mech.unit import Mech
from rules.classic.orders.turn import UnitActed
from rules.core.errors import Refused
from rules.core.order import UnitOrder
from rules.core.table import Table
from rules.core.unit import Mark


class FightOn(UnitOrder, kw_only=True, tag="fight_on"):
    """One piloting roll. Failure leaves it crippled, but is no fall."""

    game = GAME

    def resolve(self, table: Table) -> None:
        mech = table.unit(self.unit, Mech)
        if not destruction.may_roll_to_fight_on(mech):
            raise Refused(f"{mech.name} has no roll to make for a lost side torso.")
        table.log(UnitActed(mech.number, "tries to fight on without a side torso"))
        passed = piloting.passes(table, mech, "fight on", piloting.piloting_modifiers(mech, Mark.MARKED))
        mech.torso_roll = "passed" if passed else "failed"
