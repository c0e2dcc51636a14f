"""Hiring, moving, training and dismissing pilots."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign import trade
from rules.campaign.careers.book import careers_in_use, careers_of
from rules.campaign.careers.orders import begin_career
from rules.campaign.prices import (
    Amount,
    Price,
    Prices,
    check_quote,
    in_words,
    level_price,
    post,
    prices_of,
)
from rules.campaign.repairs import change_pilot, is_dead
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.order import ForceOrder, Order, UnitOrder
from rules.core.table import Table
from rules.core.unit import Name, Pilot, Skill

Seat = Annotated[str, Meta(pattern=r"^(bench|(unit|spare|hidden):[0-9]{1,9})$")]


class PilotHired(NoUnitEvent, tag="PilotHired"):
    wording = "{force} hires {name}{cost}"

    force: str
    name: str
    cost: str


class PilotDismissed(NoUnitEvent, tag="PilotDismissed"):
    wording = "{name} leaves {force}"

    force: str
    name: str


class PilotRevealed(NoUnitEvent, tag="PilotRevealed"):
    wording = "A pilot reports to {force}"

    force: str


class PilotSeated(UnitEvent, tag="PilotSeated"):
    wording = "{name} takes over {unit}"

    name: str


class PilotTrained(UnitEvent, tag="PilotTrained"):
    wording = "The pilot of {unit} trains to {skill} {level}{cost}"

    skill: str
    level: int
    cost: str


def _called(pilot: Pilot) -> str:
    return pilot.full_name or "an unnamed pilot"


def _take(spares: list[Pilot], place: int, name: str | None = None) -> Pilot:
    if not 0 <= place < len(spares) or name not in (None, spares[place].name):
        raise Refused("That pilot is no longer here.")
    return spares.pop(place)


class HirePilot(ForceOrder, kw_only=True, tag="hire_pilot"):
    name: Name = ""
    gunnery: Skill = 4
    piloting: Skill = 5
    price: Price | None = None  # in place of the list's
    shown: Prices | None = None  # those of hiring and training, as the sender was told them
    career: Price | None = None  # for one who is to have a career: its price, as the sender was told it

    def needs_gm(self, table: Table) -> bool:
        """Where pilots have careers, skill is earned."""
        regular = Pilot()
        is_skilled = self.gunnery < regular.gunnery or self.piloting < regular.piloting
        return self.price is not None or (is_skilled and careers_of(table, self.force) is not None)

    def resolve(self, table: Table) -> None:
        pilot = Pilot(name=self.name.strip(), gunnery=self.gunnery, piloting=self.piloting)
        career = None if self.career is None else careers_in_use(table, self.force).price
        price = self._price(table, prices_of(table, self.force), pilot, career)
        table.log(PilotHired(table.force(self.force).name, _called(pilot), in_words(table, price)))
        if career is not None:
            begin_career(table, self.force, pilot)
        trade.add_spare_pilot(table, self.force, pilot)
        post(table, self.force, -price, f"Hired {_called(pilot)}", unit=None)
        check_quote(table, -self._price(table, self.shown, pilot, self.career) if self.shown else None)

    def _price(self, table: Table, prices: Prices, pilot: Pilot, career: int | None) -> int:
        if self.price is not None:
            return self.price
        fee = prices.hire if career is None else career
        return fee + trade.price_of_skill(table, prices, pilot) if prices.charged else 0


class DismissPilot(ForceOrder, kw_only=True, tag="dismiss_pilot"):
    """`name` is the one that the sender saw at that place, so two taps on two screens dismiss one pilot."""

    spare: int
    name: Name = ""

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        pilot = _take(force.spare_pilots, self.spare, self.name)
        table.log(PilotDismissed(force.name, pilot.full_name or "An unnamed pilot"))


class RevealPilot(Order, kw_only=True, tag="reveal_pilot"):
    """One who came off a hidden unit joins the spare pilots that everybody sees."""

    force: int
    spare: int
    name: Name = ""

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        trade.add_spare_pilot(table, force.number, _take(force.hidden_pilots, self.spare, self.name))
        table.log(PilotRevealed(force.name))


class SeatPilot(UnitOrder, kw_only=True, tag="seat_pilot"):
    """Swap pilots with another of the force's units, take a spare pilot, or with "bench" leave a nameless regular."""

    seat: Seat

    def needs_gm(self, table: Table) -> bool:
        return self.seat.startswith("hidden")

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        trade.check_crew_can_change(unit)
        kind, _, number = self.seat.partition(":")
        if kind == "unit":
            other = trade.on_the_roster(table, int(number))
            if other.force != unit.force:
                raise Refused("Pilots move only within their own force.")
            trade.check_crew_can_change(other)
            leaving = unit.pilot
            change_pilot(unit, other.pilot)
            change_pilot(other, leaving)
        else:
            if kind == "bench" and not trade.is_somebody(unit.pilot):
                raise Refused("There is nobody to stand down. Hire a pilot instead.")
            force = table.force(unit.force)
            spares = force.hidden_pilots if kind == "hidden" else force.spare_pilots
            newcomer = Pilot() if kind == "bench" else _take(spares, int(number))
            trade.release_pilot(table, unit)
            unit.pilot = newcomer
        table.log(PilotSeated(unit.number, unit.pilot.full_name or "An unnamed pilot"))


class TrainPilot(UnitOrder, kw_only=True, tag="train_pilot"):
    skill: Literal["gunnery", "piloting"]
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        if careers_of(table, unit.force):
            raise Refused("In this campaign a pilot trains with what they have earned, on their own page.")
        prices = prices_of(table, unit.force)
        trade.check_crew_can_change(unit)
        level = getattr(unit.pilot, self.skill) - 1
        if is_dead(unit.pilot) or level < 0:
            raise Refused("That pilot can get no better.")
        price = level_price(prices, self.skill)
        setattr(unit.pilot, self.skill, level)
        skill = "skill" if table.game is ALPHA_STRIKE else self.skill
        table.log(PilotTrained(unit.number, skill, level, in_words(table, price)))
        post(table, unit.force, -price, f"Trained the pilot of {unit.name} to {skill} {level}", unit=unit)
        check_quote(table, self.quoted)
