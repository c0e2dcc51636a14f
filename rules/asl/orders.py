import msgspec

from rules.asl.game import FIRER, SquadLeader
from rules.asl.shot import fire
from rules.asl.situation import Situation
from rules.core.order import Order, Who
from rules.core.table import Table


class AslShot(Situation, Order, kw_only=True, forbid_unknown_fields=True):
    game = SquadLeader.key
    who = Who.OWNER

    def owner(self, table: Table) -> int | None:
        return FIRER if FIRER in table.forces else None

    def resolve(self, table: Table) -> None:
        fire(table.dice, msgspec.convert(msgspec.structs.asdict(self), Situation))
