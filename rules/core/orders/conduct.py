"""A seat's word on when play may move on, and the GM's on who moves it."""

from typing import Annotated

from msgspec import Meta

from rules.core.conduct import key_of
from rules.core.log import Names, NoUnitEvent
from rules.core.order import ForceOrder, Order
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.seats import FIRST_SEAT, Place, name_of, place_in
from rules.core.table import Table
from rules.core.turn import check_still

PACES = {
    Pace.APP: "Phases end by themselves",
    Pace.GM: "The GM ends each phase in which something can happen",
    Pace.EVERY_PHASE: "The GM ends every phase",
}


class SaidDone(NoUnitEvent, tag="SaidDone"):
    player: str
    done: bool = True

    def sentence(self, names: Names) -> str:
        return f"{self.player} is done" if self.done else f"{self.player} is not done yet"


class AskedForTime(NoUnitEvent, tag="AskedForTime"):
    player: str
    waits: bool = True

    def sentence(self, names: Names) -> str:
        if self.waits:
            return f"Phases wait for {self.player} to say so"
        return f"Phases end once {self.player} has acted"


class PaceSet(NoUnitEvent, tag="PaceSet"):
    pace: Pace

    def sentence(self, names: Names) -> str:
        return PACES[self.pace]


class SeatsWord(ForceOrder, kw_only=True):
    """A teammate or the GM may give it for them."""

    seat: Annotated[int, Meta(ge=0, lt=2**31)] = FIRST_SEAT

    def place(self, table: Table) -> Place:
        return place_in(table.force(self.force), self.seat)


class SayDone(SeatsWord, kw_only=True, tag="done"):
    """The seat has finished the phase, whatever its units have left to do, or else holds it open.

    `turn` and `phase` say which phase is meant, so that a late tap does not give up the next.
    """

    done: bool = True
    turn: int | None = None
    phase: Phase | None = None

    def resolve(self, table: Table) -> None:
        place = self.place(table)
        check_still(table, self.turn, self.phase)
        table.log(SaidDone(name_of(table, place), self.done))
        table.battle.done[key_of(place)] = self.done


class AskForTime(SeatsWord, kw_only=True, tag="ask_for_time"):
    """No phase of moves or attacks ends by itself until this seat has said that it is done."""

    waits: bool = True

    def resolve(self, table: Table) -> None:
        place = self.place(table)
        table.log(AskedForTime(name_of(table, place), self.waits))
        if self.waits:
            table.battle.unhurried[key_of(place)] = True
        else:
            table.battle.unhurried.pop(key_of(place), None)
            table.battle.ambushers.pop(key_of(place), None)


class SetPace(Order, tag="set_pace"):
    pace: Pace

    def resolve(self, table: Table) -> None:
        table.log(PaceSet(self.pace))
        table.battle.pace = self.pace
