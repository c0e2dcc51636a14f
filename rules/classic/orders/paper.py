"""Physical attacks by an opponent who is not using the app."""

from typing import Annotated

from msgspec import Meta

from rules.classic import paper_blows, physical
from rules.classic.design import GAME
from rules.classic.hits import Chart, Side
from rules.classic.orders.turn import UnitActed
from rules.classic.paper_blows import BY_INFANTRY, HARMLESS, WITH_RUN_UP, PaperBlow
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.situation import Hexes
from rules.core.errors import Refused
from rules.core.influences import Told
from rules.core.order import UnitOrder
from rules.core.table import Table


class TakeBlow(UnitOrder, kw_only=True, tag="take_blow"):
    """A blow that has hit: "I was kicked by a 55-tonner, from the left"."""

    game = GAME

    kind: PaperBlow
    tons: Annotated[int, Meta(ge=1, le=200)] | None = None  # the attacker's
    moved: Hexes | None = None  # before a charge, not counting the target's hex
    damage: Annotated[int, Meta(ge=1, le=1000)] | None = None  # in place of the usual
    platoon: bool = False  # the infantry are not battle armour
    side: Side = "front"
    chart: Chart | None = None
    cover: bool = False
    told: Told = ()

    def resolve(self, table: Table) -> None:
        target = table.unit(self.unit, ClassicUnit)
        self._check_figures()
        attacker = paper_blows.attacker_for(table, self.kind, target, self.tons or 0, self.platoon)
        blow = paper_blows.blow_that_hit(attacker, self.kind, target, self.moved, self.damage)
        table.log(UnitActed(target.number, f"is attacked by a unit that is not in the app: {blow.name}"))
        melee = physical.Melee(side=self.side, chart=self.chart, cover=self.cover, told=self.told)
        physical.attack(table, attacker, [blow], target, melee)
        attacker.make_rolls_due(table)
        if self.kind in ("swarm", "swarm-damage"):
            target.fire_state.swarmed_off_sheet = True

    def _check_figures(self) -> None:
        if self.kind in HARMLESS:
            if self.damage:
                raise Refused(f"A {self.kind} does no damage.")
        elif self.kind == "swarm-damage" and not self.damage:
            raise Refused("Give the damage that the swarm does.")
        elif self.kind not in BY_INFANTRY and not self.damage:
            if not self.tons:
                raise Refused("Give the attacker’s tonnage, or the damage.")
            if self.kind in WITH_RUN_UP and not self.moved:
                raise Refused("Give the hexes that it moved to charge, or the damage.")


class LoseSwarm(UnitOrder, kw_only=True, tag="lose_swarm"):
    """Infantry who are not in the app let go, or are shaken off."""

    game = GAME

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, ClassicUnit)
        if not unit.fire_state.swarmed_off_sheet:
            raise Refused(f"{unit.name} is not swarmed by a unit that is not in the app.")
        table.log(UnitActed(unit.number, "is rid of the swarm"))
        unit.fire_state.swarmed_off_sheet = False
