import msgspec

from rules.asl.game import ASL, FIRER
from rules.asl.shot import fire
from rules.asl.situation import Situation
from rules.core.order import Order, Who
from rules.core.table import Table


class AslShot(Situation, Order, kw_only=True, forbid_unknown_fields=True, tag="asl_shot"):
    game = ASL.key
    who = Who.OWNER

    def owner(self, table: Table) -> int | None:
        return FIRER if FIRER in table.forces else None

    def resolve(self, table: Table) -> None:
        fire(table.dice, msgspec.convert(msgspec.structs.asdict(self), Situation))
