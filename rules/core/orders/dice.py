from collections.abc import Iterable

from rules.core.log import Names, NoUnitEvent, Roll, SeveralUnitsEvent
from rules.core.order import ForceOrder, Order
from rules.core.table import Table


class RealDiceChosen(NoUnitEvent, tag="RealDiceChosen"):
    wording = "{force} now throws real dice"

    force: str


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
    return "; ".join(f"{roll.purpose} [{' '.join(map(str, roll.faces or [roll.total]))}]" for roll in rolls)


class ChooseDice(ForceOrder, kw_only=True, tag="choose_dice"):
    real: bool = False

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        force.real_dice = self.real
        table.log(RealDiceChosen(force.name) if self.real else AppDiceChosen(force.name))
