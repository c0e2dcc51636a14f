"""Hiring, moving, training and dismissing pilots."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign import trade
from rules.campaign.prices import Price, in_words, post, prices_of, training_price
from rules.campaign.repairs import is_dead
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.order import ForceOrder, UnitOrder
from rules.core.table import Force, Table
from rules.core.unit import Name, Pilot, Skill

Seat = Annotated[str, Meta(pattern=r"^(bench|(unit|spare):[0-9]{1,9})$")]


class PilotHired(NoUnitEvent, tag="PilotHired"):
    wording = "{force} hires {name}{cost}"

    force: str
    name: str
    cost: str


class PilotDismissed(NoUnitEvent, tag="PilotDismissed"):
    wording = "{name} leaves {force}"

    force: str
    name: str


class PilotSeated(UnitEvent, tag="PilotSeated"):
    wording = "{name} takes over {unit}"

    name: str


class PilotTrained(UnitEvent, tag="PilotTrained"):
    wording = "The pilot of {unit} trains to {skill} {level}{cost}"

    skill: str
    level: int
    cost: str


def _called(pilot: Pilot) -> str:
    return pilot.name or "an unnamed pilot"


def _take_spare(force: Force, place: int) -> Pilot:
    if not 0 <= place < len(force.spare_pilots):
        raise Refused("That pilot is no longer here.")
    return force.spare_pilots.pop(place)


class HirePilot(ForceOrder, kw_only=True, tag="hire_pilot"):
    name: Name = ""
    gunnery: Skill = 4
    piloting: Skill = 5
    price: Price | None = None  # in place of the list's

    def needs_gm(self, table: Table) -> bool:
        return self.price is not None

    def resolve(self, table: Table) -> None:
        prices, pilot = prices_of(table), Pilot(name=self.name.strip(), gunnery=self.gunnery, piloting=self.piloting)
        listed = prices.hire + training_price(prices, pilot) if prices.charged else 0
        price = listed if self.price is None else self.price
        table.log(PilotHired(table.force(self.force).name, _called(pilot), in_words(table, price)))
        trade.add_spare_pilot(table, self.force, pilot)
        post(table, self.force, -price, f"Hired {_called(pilot)}", unit=None)


class DismissPilot(ForceOrder, kw_only=True, tag="dismiss_pilot"):
    """`name` is the one that the sender saw at that place, so two taps on two screens dismiss one pilot."""

    spare: int
    name: Name = ""

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        pilot = _take_spare(force, self.spare)
        if pilot.name != self.name:
            raise Refused("That pilot is no longer here.")
        table.log(PilotDismissed(force.name, pilot.name or "An unnamed pilot"))


class SeatPilot(UnitOrder, kw_only=True, tag="seat_pilot"):
    """Swap pilots with another of the force's units, take a spare pilot, or with "bench" leave a nameless regular."""

    seat: Seat

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        kind, _, number = self.seat.partition(":")
        if kind == "unit":
            other = trade.on_the_roster(table, int(number))
            if other.force != unit.force:
                raise Refused("Pilots move only within their own force.")
            unit.pilot, other.pilot = other.pilot, unit.pilot
        else:
            if kind == "bench" and not trade.is_somebody(unit.pilot):
                raise Refused("There is nobody to stand down. Hire a pilot instead.")
            newcomer = _take_spare(table.force(unit.force), int(number)) if kind == "spare" else Pilot()
            trade.release_pilot(table, unit)
            unit.pilot = newcomer
        table.log(PilotSeated(unit.number, unit.pilot.name or "An unnamed pilot"))


class TrainPilot(UnitOrder, kw_only=True, tag="train_pilot"):
    skill: Literal["gunnery", "piloting"]

    def resolve(self, table: Table) -> None:
        unit, prices = trade.on_the_roster(table, self.unit), prices_of(table)
        level = getattr(unit.pilot, self.skill) - 1
        if is_dead(unit.pilot) or level < 0:
            raise Refused("That pilot can get no better.")
        price = getattr(prices, self.skill) if prices.charged else 0
        setattr(unit.pilot, self.skill, level)
        skill = "skill" if table.game is ALPHA_STRIKE else self.skill
        table.log(PilotTrained(unit.number, skill, level, in_words(table, price)))
        post(table, unit.force, -price, f"Trained the pilot of {unit.name} to {skill} {level}", unit=unit)
