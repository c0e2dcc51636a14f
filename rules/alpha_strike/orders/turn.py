"""What a unit does in a game of Alpha Strike. Marking a card by hand is in `alpha_strike_marks`."""

from rules.alpha_strike import transport
from rules.alpha_strike.area_attack import bombard
from rules.alpha_strike.combat import check_can_act
from rules.alpha_strike.declarations import AreaDeclaration, PhysicalDeclaration, WeaponDeclaration
from rules.alpha_strike.design import GAME
from rules.alpha_strike.game import cards_of, is_due
from rules.alpha_strike.physical_attack import strike_blow
from rules.alpha_strike.unit import CardUnit, Mode, Water
from rules.alpha_strike.weapon_attack import fire
from rules.core.errors import Refused
from rules.core.log import Advice, Event, UnitEvent
from rules.core.order import ForceOrder, UnitOrder
from rules.core.phase import Phase
from rules.core.table import Table

MOVED: dict[Mode, str] = {"standstill": "stands still", "ground": "moves", "jump": "jumps", "sprint": "sprints"}
IN_WATER: dict[Water, str] = {"dry": "is on dry land", "wading": "is in water", "submerged": "is submerged"}


class CardActed(UnitEvent):
    wording = "{unit} {deed}"

    deed: str


class RestMoved(Event):
    wording = "The rest of {force} moves on the ground"

    force: str


class Boarded(Event):
    wording = "{unit} {manner} {target}"

    unit: int
    target: int
    manner: str


class CardOrder(UnitOrder, kw_only=True):
    game = GAME


class Move(CardOrder, kw_only=True):
    mode: Mode

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, CardUnit)
        if self.mode != "standstill":
            check_can_act(unit)
            if unit.is_stranded:
                raise Refused(f"{unit.name} is immobile.")
        if self.mode == "jump" and not unit.stats(table.rules).jump:
            raise Refused(f"{unit.name} cannot jump.")
        table.log(CardActed(unit.number, MOVED[self.mode]))
        unit.card.turn.mode = self.mode


class MoveRest(ForceOrder, kw_only=True):
    """Most units simply move, so a player records the exceptions and then this."""

    game = GAME

    def resolve(self, table: Table) -> None:
        table.log(RestMoved(table.force(self.force).name))
        for unit in cards_of(table, self.force):
            if is_due(unit, Phase.MOVEMENT):
                unit.card.turn.mode = "ground"


class Strike(WeaponDeclaration, kw_only=True):
    def resolve(self, table: Table) -> None:
        fire(table, self)


class Physical(PhysicalDeclaration, kw_only=True):
    def resolve(self, table: Table) -> None:
        strike_blow(table, self)


class AreaAttack(AreaDeclaration, kw_only=True):
    def resolve(self, table: Table) -> None:
        bombard(table, self)


class HoldFire(CardOrder, kw_only=True):
    def resolve(self, table: Table) -> None:
        turn = table.unit(self.unit, CardUnit).card.turn
        table.log(CardActed(self.unit, "makes no more attacks" if turn.attacks else "holds its fire"))
        turn.done = True


class EnterWater(CardOrder, kw_only=True):
    water: Water

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, CardUnit)
        table.log(CardActed(unit.number, IN_WATER[self.water]))
        unit.card.water = self.water
        if unit.is_submerged and not unit.card.armor:
            table.log(Advice("A submerged unit with no armour floods. Any damage will destroy it."))


class Land(CardOrder, kw_only=True):
    grounded: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, CardUnit)
        if not unit.design.can_fly:
            raise Refused(f"{unit.name} cannot fly.")
        table.log(CardActed(unit.number, "lands" if self.grounded else "takes off"))
        unit.card.grounded = self.grounded


class Board(CardOrder, kw_only=True):
    """With no carrier, the unit gets off."""

    unit_fields = ("unit", "carrier")

    carrier: int | None = None

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, CardUnit)
        if self.carrier is None:
            table.log(CardActed(unit.number, "dismounts"))
            transport.dismount(table, unit)
            return
        carrier = table.unit(self.carrier, CardUnit)
        if carrier.force != unit.force or carrier.is_destroyed:
            raise Refused(f"{carrier.name} cannot carry {unit.name}.")
        transport.board(table, unit, carrier)
        outside = carrier.card.rider == unit.number
        table.log(Boarded(unit.number, carrier.number, "rides on" if outside else "boards"))
        if not outside and not transport.has_bays(carrier):
            table.log(Advice(f"{carrier.name} has no room to carry it."))
