"""A force's contracts, as they are stored. `rules.campaign.contracts` has their rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.unit import Name

MOST_STEPS = 17
MOST_MONTHS = 24

Step = Annotated[int, Meta(ge=1, le=MOST_STEPS)]
Scale = Annotated[int, Meta(ge=1, le=20)]
Share = Annotated[int, Meta(ge=0, le=100)]
Calendar = Annotated[list[Annotated[int, Meta(ge=0, le=9)]], Meta(min_length=1, max_length=MOST_MONTHS)]
Tier = Literal[0, 50, 100, 150]  # of combat pay: none, half, full, and the bonus for every objective
Ending = Literal["", "succeeded", "lost", "broken", "escaped"]


class Steps(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Where each term stands on the steps table."""

    pay: Step = 7
    support: Step = 7
    salvage: Step = 7
    transport: Step = 7
    command: Step = 7


class Offer(Struct, frozen=True, kw_only=True):
    number: int  # within the campaign. Two opposing offers share theirs
    employer: Name
    kind: Name  # "Raid", "Garrison"
    steps: Steps
    calendar: Calendar  # the tracks in each month
    rival: int | None = None  # the force that was offered the other side

    @property
    def title(self) -> str:
        return f"{self.kind} for {self.employer}"


class Terms(Struct, frozen=True, kw_only=True):
    """What the steps came to when they were signed, so that a later change to the table leaves them alone."""

    pay: Annotated[int, Meta(ge=0, le=1000)]
    support: Share  # of repairs, rearming and healing
    battle_loss: Share  # of a unit that is beyond repair
    salvage: Share
    exchange: bool  # the salvage is paid for, and no wreck may be kept
    transport: Share
    command: Name
    complications: Annotated[int, Meta(ge=0, le=9)]  # what the command rights add to that roll


class Track(Struct, kw_only=True):
    battle: int
    name: Name
    month: int  # of the contract, from 1
    scale: Scale
    complications: int = 0
    has_salvage: bool = True  # for the winner
    tier: Tier | None = None  # once it is known
    won: bool | None = None  # once the force has settled up for it


class Contract(Struct, kw_only=True):
    offer: Offer
    scale: Scale
    terms: Terms
    began: int  # the force's month
    months_served: int = 0
    tracks: list[Track] = []
    ending: Ending = ""  # blank while it runs
    reputation: int = 0  # what its ending added

    @property
    def title(self) -> str:
        return self.offer.title

    @property
    def month(self) -> int:
        return self.months_served + 1

    @property
    def tracks_due(self) -> int:
        """Those of this month that have yet to begin."""
        planned = sum(self.offer.calendar[self.months_served : self.month])
        return max(0, planned - sum(track.month == self.month for track in self.tracks))

    def track_in(self, battle: int | None) -> Track | None:
        return next((track for track in self.tracks if track.battle == battle), None)
