"""One request to a game's page: who is looking, and the table as they may see it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from rules.core.automatic import is_automatic
from rules.core.game import Game
from rules.core.log import Roll
from rules.core.order import Order
from rules.core.seats import Place, place_in, place_of, thrower_of
from rules.core.table import Table
from rules.core.unit import Unit
from rules.opponent.orders import is_open_to_all
from rules.registry import GAMES
from tabletop.models import Action, Campaign, PendingOrder
from tabletop.play import door
from tabletop.play.access import Viewer
from tabletop.play.offers import Offers
from tabletop.play.story import Sight, Story, stories_of
from tabletop.storage import ledger, store
from tabletop.storage.history import actions_in, involving, pending_orders
from tabletop.storage.versions import once_a_version
from tabletop.web.games import GAME_PAGES, GamePages

AnyUnit = TypeVar("AnyUnit", bound=Unit)

SEEN_HEADER = "Tabletop-Seen"  # sent with a tap: where play stood on its page
LOOKS_BACK = 20  # actions, for the latest of a kind
PAST_SECRETS = 100  # actions read at once, once some have proved to be hidden from the viewer


@dataclass
class Visit:
    request: HttpRequest
    campaign: Campaign
    viewer: Viewer
    battle: int | None
    outcome: Action | PendingOrder | None = None  # of the order that this request gave

    @property
    def game(self) -> Game:
        return GAMES[self.campaign.game]

    @property
    def pages(self) -> GamePages:
        pages = GAME_PAGES[self.game]
        return pages.for_a_saved_force() if self.campaign.is_saved_force else pages

    @property
    def has_players(self) -> bool:
        """Whether anyone has a seat or takes a turn here. Nobody does in a saved force, or a game without units."""
        return self.pages.has_units and not self.campaign.is_saved_force

    def require(self, game: Game) -> None:
        """For a page that only one game has."""
        if self.game is not game:
            raise Http404

    @cached_property
    def loaded(self) -> store.Loaded:
        viewer = self.viewer
        loaded = store.load_to_show(self.campaign, self.battle, with_hidden=viewer.is_gm, seen_by=viewer.force)
        if self.battle is not None and self.battle not in loaded.table.battles:
            raise Http404
        return loaded

    @property
    def table(self) -> Table:
        return self.loaded.table

    def unit(self, number: int, kind: type[AnyUnit]) -> AnyUnit:
        unit = self.table.units.get(number)
        if not isinstance(unit, kind):
            raise Http404
        return unit

    @property
    def is_open(self) -> bool:
        """Whether orders can still be given here."""
        return self.viewer.plays and (self.battle is None or not self.table.battle.over)

    def may_change(self, unit: Unit) -> bool:
        return self.is_open and self.viewer.owns(unit)

    def may_play(self, unit: Unit) -> bool:
        """Whether the viewer may move it, attack with it and mark its sheet, as anyone may for one of the app's."""
        return self.may_change(unit) or (self.is_open and is_open_to_all(self.table, unit))

    @property
    def place(self) -> Place | None:
        """A player's force and seat. The GM and spectators have none."""
        force = self.table.forces.get(self.viewer.force or 0)
        return place_in(force, self.viewer.seat) if force else None

    def is_own(self, unit: Unit) -> bool:
        """Whether the viewer runs it: the GM runs all but the app's. A player may change a teammate's as well."""
        if is_automatic(self.table, unit):
            return False
        return self.viewer.is_gm or (unit.force == self.viewer.force and place_of(self.table, unit) == self.place)

    def own_units(self) -> list[Unit]:
        """The viewer's units in this battle, destroyed ones too: all of the force's while it has no seats."""
        return [unit for unit in self.table.fielded(self.viewer.force) if self.is_own(unit)]

    def balances(self, before: int | None = None) -> Counter[int]:
        """By force, less what was paid for any unit that the viewer cannot see."""
        return ledger.balances(self.campaign, with_hidden=self.viewer.is_gm, seen_by=self.viewer.force, before=before)

    def give(self, order: Order, key_suffix: str = "") -> None:
        """Send an order through the door as this viewer. A request that gives several tells them apart by suffix."""
        key = self.request.POST.get("key", "")[:40]
        key = key and key + key_suffix
        seen = self.request.headers.get(SEEN_HEADER, "")
        self.outcome = door.give(self.campaign, self.battle, order, self.viewer, key, seen)
        vars(self).pop("loaded", None)
        vars(self).pop("offers", None)

    def url(self, name: str, *numbers: Any) -> str:
        """The address of a page of this battle, or with no battle, of this campaign."""
        battle = () if self.battle is None else (self.battle,)
        return _address(name, self.campaign.slug, *battle, *numbers)

    def campaign_url(self, name: str, *numbers: Any) -> str:
        return _address(name, self.campaign.slug, *numbers)

    def unit_url(self, unit: Unit) -> str:
        assert self.pages.unit_page, "a game with units has a page for them"
        return self.url(self.pages.unit_page, unit.number)

    @property
    def actions(self) -> QuerySet[Action]:
        """This battle's actions, or the campaign's own, newest first. Show them only through `stories`."""
        return actions_in(self.campaign, self.battle)

    def actions_involving(self, unit: int) -> QuerySet[Action]:
        """The search starts from the unit's own last action, and so skips all that has happened while it stood idle."""
        involvements = Action.units.through.objects.filter(unit__campaign=self.campaign.id, unit__number=unit)
        last = involvements.order_by("-id").values("action__number")[:1]  # they are stored in the order of play
        return involving(self.actions.filter(number__lte=last), unit)

    @property
    def sight(self) -> Sight:
        return Sight(self.viewer.is_gm, self.table.units.keys() | self.loaded.gone, self.loaded.unseen.keys())

    def stories(self, actions: Iterable[Action], with_rolls: bool = True) -> list[Story]:
        return list(stories_of(actions, self.sight, with_rolls))

    def newest(self, actions: QuerySet[Action], most: int, with_rolls: bool = False) -> list[Story]:
        """The first stories among some of `actions`. Those that the viewer may not know of take up no place."""
        stories: list[Story] = []
        untold, size = actions, most
        while len(stories) < most:
            batch = list(untold[:size])
            stories += self.stories(batch, with_rolls=False)
            if len(batch) < size:
                break
            untold, size = actions.filter(number__lt=batch[-1].number), max(size, PAST_SECRETS)
        return self.stories([story.action for story in stories[:most]]) if with_rolls else stories[:most]

    def lately(self) -> Iterator[Story]:
        """All that the viewer may know of, newest first. The pages that follow a change share its first batch."""
        batch = once_a_version(self.campaign, ("lately", self.battle), lambda: list(self.actions[:LOOKS_BACK]))
        sight, size = self.sight, LOOKS_BACK
        yield from stories_of(batch, sight, with_rolls=False)
        while len(batch) == size:
            size = PAST_SECRETS
            batch = list(self.actions.filter(number__lt=batch[-1].number)[:size])
            yield from stories_of(batch, sight, with_rolls=False)

    def latest(self, unit: int | None = None, where: Callable[[Story], bool] = bool) -> Story | None:
        """The newest action that the viewer may see, or the newest to involve one unit, or a recent one that passes."""
        recent = islice(self.lately(), LOOKS_BACK)
        if unit is None:
            story = next(filter(where, recent), None)
        else:
            story = next((story for story in recent if str(unit) in story.action.names), None)
            story = story or next(iter(self.newest(self.actions_involving(unit), 1)), None)
        return self.stories([story.action])[0] if story else None

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.campaign, self.viewer, self.table, self.sight)

    @property
    def pending(self) -> list[PendingOrder]:
        """The orders that wait for dice, but for any that wait on a hidden unit of another force."""
        campaign, battle = self.campaign, self.battle
        waiting = once_a_version(campaign, ("pending", battle), lambda: pending_orders(campaign, battle))
        if not (waiting and self.loaded.unseen):
            return waiting
        return [pending for pending in waiting if self._may_know_of(pending.question)]

    def _may_know_of(self, question: Roll) -> bool:
        return question.force == self.viewer.force or question.unit not in self.loaded.unseen

    @property
    def asked(self) -> PendingOrder | None:
        """The order to show the keypad for: it waits on this viewer's dice, or the GM gave it."""
        for pending in self.pending if self.viewer.plays else ():
            if self.viewer.is_gm and pending.giver is None:
                return pending
            if self.place and self.thrower_of(pending) == self.place:
                return pending
        return None

    def thrower_of(self, pending: PendingOrder) -> Place | None:
        return thrower_of(self.table, pending.question, pending.stand_ins)


@lru_cache(maxsize=10_000)
def _address(name: str, *parts: Any) -> str:
    return reverse(name, args=parts)
