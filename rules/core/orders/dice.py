from collections.abc import Iterable

from rules.core.log import Names, NoUnitEvent, Roll, SeveralUnitsEvent
from rules.core.order import ForceOrder, Order
from rules.core.seats import name_of, place_in
from rules.core.table import RealRolls, Seat, Table

REAL_ROLLS: dict[RealRolls, str] = {
    "all": "every roll",
    "skill": "to-hit, initiative and pilot rolls",
    "to_hit": "to-hit rolls only",
}


class RealDiceChosen(NoUnitEvent, tag="RealDiceChosen"):
    force: str
    rolls: RealRolls = "all"

    def sentence(self, names: Names) -> str:
        which = "" if self.rolls == "all" else f" for {REAL_ROLLS[self.rolls]}"
        return f"{self.force} now throws real dice{which}"


class AppDiceChosen(NoUnitEvent, tag="AppDiceChosen"):
    wording = "The app now rolls for {force}"

    force: str


class CalledOff(SeveralUnitsEvent, tag="CalledOff"):
    tone = "warning"

    title: str
    reason: str
    entered: str

    def sentence(self, names: Names) -> str:
        entered = f"Dice entered: {self.entered}." if self.entered else ""
        return " ".join(filter(None, (f"Called off: {self.title}.", self.reason, entered)))


class CallOff(Order, kw_only=True, tag="call_off"):
    """An order that waited for real dice was cancelled, or became impossible. The log keeps the dice that were in."""

    from_pages = False
    outlasts_battle = True

    title: str
    reason: str = ""
    entered: str = ""
    about: tuple[int, ...] = ()

    def resolve(self, table: Table) -> None:
        about = tuple(unit for unit in self.about if unit in table.units)
        table.log(CalledOff(self.title, self.reason, self.entered, about=about))


def entered_in_words(rolls: Iterable[Roll]) -> str:
    return "; ".join(f"{roll.purpose} [{roll.as_thrown}]" for roll in rolls)


class ChooseDice(ForceOrder, kw_only=True, tag="choose_dice"):
    """For one seat, or with none, for the whole force. Without `rolls`, which of them are real stays as it was."""

    real: bool = False
    rolls: RealRolls | None = None
    seat: int | None = None

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        if self.seat is None:
            name, rolls = force.name, self.rolls or force.real_rolls
            force.real_dice, force.real_rolls = self.real, rolls
            for seat in force.seats.values():
                seat.real_dice = None
        else:
            place = place_in(force, self.seat)
            name, seat = name_of(table, place), force.seats.setdefault(place.seat, Seat())
            rolls = self.rolls or (force if seat.real_dice is None else seat).real_rolls
            seat.real_dice, seat.real_rolls = self.real, rolls
        table.log(RealDiceChosen(name, rolls) if self.real else AppDiceChosen(name))
