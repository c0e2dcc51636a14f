"""What a unit does in a game of Alpha Strike. Marking a card by hand is in `marks`."""

from rules.alpha_strike import transport
from rules.alpha_strike.area_attack import bombard
from rules.alpha_strike.combat import check_can_act
from rules.alpha_strike.declarations import AreaDeclaration, PhysicalDeclaration, WeaponDeclaration
from rules.alpha_strike.design import GAME
from rules.alpha_strike.game import is_due, units_of
from rules.alpha_strike.physical_attack import make_blow
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode, Water
from rules.alpha_strike.weapon_attack import fire
from rules.core.automatic import is_automatic
from rules.core.errors import Refused
from rules.core.log import Advice, NoUnitEvent, UnitAndTargetEvent, UnitEvent
from rules.core.order import ForceOrder, UnitOrder
from rules.core.phase import Phase
from rules.core.seats import name_of, place_in, seat_of
from rules.core.sightings import note_move
from rules.core.table import Table

MOVED: dict[Mode, str] = {"standstill": "stands still", "ground": "moves", "jump": "jumps", "sprint": "sprints"}
IN_WATER: dict[Water, str] = {"dry": "is on dry land", "wading": "is in water", "submerged": "is submerged"}


class Acted(UnitEvent, tag="CardActed"):
    wording = "{unit} {deed}"

    deed: str


class RestMoved(NoUnitEvent, tag="RestMoved"):
    wording = "The rest of {force} moves on the ground"

    force: str


class Boarded(UnitAndTargetEvent, tag="Boarded"):
    wording = "{unit} {manner} {target}"

    manner: str


class AlphaStrikeOrder(UnitOrder, kw_only=True):
    game = GAME


def _record_move(table: Table, unit: AlphaStrikeUnit, mode: Mode) -> None:
    unit.card.turn.mode = mode
    note_move(table, unit, stood_still=mode == "standstill", stayed_put=mode == "standstill")


class Move(AlphaStrikeOrder, kw_only=True, tag="move"):
    mode: Mode

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        if self.mode != "standstill":
            check_can_act(unit)
            if unit.is_stranded:
                raise Refused(f"{unit.name} is immobile.")
        if self.mode == "jump" and not unit.stats(table.rules).jump:
            raise Refused(f"{unit.name} cannot jump.")
        table.log(Acted(unit.number, MOVED[self.mode]))
        _record_move(table, unit, self.mode)


class MoveRest(ForceOrder, kw_only=True, tag="move_rest"):
    """Most units simply move, so a player records the exceptions and then this."""

    game = GAME

    seat: int | None = None  # whose units; with none, the whole force's

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        whose = force.name if self.seat is None else f"{name_of(table, place_in(force, self.seat))}’s command"
        table.log(RestMoved(whose))
        for unit in units_of(table, self.force):
            is_theirs = self.seat in (None, seat_of(table, unit)) and not is_automatic(table, unit)
            if is_theirs and is_due(unit, Phase.MOVEMENT):
                _record_move(table, unit, "ground")


class WeaponAttack(WeaponDeclaration, kw_only=True, tag="strike"):
    def resolve(self, table: Table) -> None:
        fire(table, self)


class PhysicalAttack(PhysicalDeclaration, kw_only=True, tag="physical"):
    def resolve(self, table: Table) -> None:
        make_blow(table, self)


class AreaAttack(AreaDeclaration, kw_only=True, tag="area_attack"):
    def resolve(self, table: Table) -> None:
        bombard(table, self)


class HoldFire(AlphaStrikeOrder, kw_only=True, tag="hold_fire"):
    def resolve(self, table: Table) -> None:
        turn = table.unit(self.unit, AlphaStrikeUnit).card.turn
        table.log(Acted(self.unit, "makes no more attacks" if turn.attacks else "holds its fire"))
        turn.done = True


class EnterWater(AlphaStrikeOrder, kw_only=True, tag="enter_water"):
    water: Water

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        table.log(Acted(unit.number, IN_WATER[self.water]))
        unit.card.water = self.water
        if unit.is_submerged and not unit.card.armor:
            table.log(Advice("A submerged unit with no armour floods. Any damage will destroy it.", about=(self.unit,)))


class Land(AlphaStrikeOrder, kw_only=True, tag="land"):
    grounded: bool = True

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        if not unit.design.can_fly:
            raise Refused(f"{unit.name} cannot fly.")
        table.log(Acted(unit.number, "lands" if self.grounded else "takes off"))
        unit.card.grounded = self.grounded


class Board(AlphaStrikeOrder, kw_only=True, tag="board"):
    """With no carrier, the unit gets off."""

    unit_fields = ("unit", "carrier")

    carrier: int | None = None

    def resolve(self, table: Table) -> None:
        unit = table.unit(self.unit, AlphaStrikeUnit)
        if self.carrier is None:
            table.log(Acted(unit.number, "dismounts"))
            transport.dismount(table, unit)
            return
        carrier = table.unit(self.carrier, AlphaStrikeUnit)
        if table.are_enemies(carrier.force, unit.force) or carrier.is_destroyed:
            raise Refused(f"{carrier.name} cannot carry {unit.name}.")
        transport.board(table, unit, carrier)
        outside = carrier.card.rider == unit.number
        table.log(Boarded(unit.number, carrier.number, "rides on" if outside else "boards"))
        if not outside and not transport.has_bays(carrier):
            table.log(Advice(f"{carrier.name} has no room to carry it.", about=(unit.number, carrier.number)))
