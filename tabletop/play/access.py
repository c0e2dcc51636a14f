"""A link is the permission. Opening one stores its key in the session, and every request checks it again."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from rules.core.order import Order, Who
from rules.core.seats import FIRST_SEAT
from rules.core.table import Table
from rules.core.unit import Unit
from rules.opponent.orders import is_anyones_to_give
from tabletop.models import Campaign, Force, Link
from tabletop.models.actions import GivenOrder
from tabletop.models.base import with_numbers
from tabletop.storage.numbers import RowIds

Role = Link.Role

MOST_KEYS = 20  # remembered by one browser for one campaign


@dataclass(frozen=True)
class Viewer:
    role: str
    force: int | None = None
    seat: int = FIRST_SEAT

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    def commands(self, force: int | None) -> bool:
        return self.is_gm or (force is not None and force == self.force)

    def answers_for(self, given: GivenOrder) -> bool:
        """Whether it is theirs to take back: a teammate's is not, and the GM may take back any."""
        return self.is_gm or (self.commands(given.giver) and given.seat == self.seat)

    def owns(self, unit: Unit) -> bool:
        return self.commands(unit.force)

    def sees(self, unit: Unit, table: Table) -> bool:
        """For a table that was laid with its hidden units."""
        if self.is_gm or not unit.hidden:
            return True
        return unit.known_to_team and self.force is not None and not table.are_enemies(self.force, unit.force)

    def may_give(self, order: Order, table: Table) -> bool:
        if order.who is Who.OWNER:
            if self.commands(order.owner(table)):
                return self.is_gm or not order.needs_gm(table)
            return self.plays and is_anyones_to_give(order, table)
        return self.plays if order.who is Who.ANY_PLAYER else self.is_gm


GM = Viewer(Role.GM)
SPECTATOR = Viewer(Role.SPECTATOR)


def player(force: int, seat: int = FIRST_SEAT) -> Viewer:
    return Viewer(Role.PLAYER, force, seat)


def link_for(campaign: Campaign, viewer: Viewer) -> Link:
    """Links are made when they are first asked for."""
    force_id = RowIds(campaign).of_any(Force, viewer.force)
    return _links().get_or_create(campaign=campaign, role=viewer.role, force_id=force_id)[0]


def _links() -> QuerySet[Link]:
    return with_numbers(Link.objects.select_related("campaign"), force_number="force")


def viewer_of(link: Link) -> Viewer:
    return Viewer(link.role, link.force_number)


def path_of(link: Link) -> str:
    return reverse("join", args=(link.key,))


def grant(request: HttpRequest, link: Link) -> None:
    """The link goes into a new session, so whoever may have planted the old one gains nothing.

    The old one is left as it was, since the browser still sends it until the answer comes, or if that is lost.
    """
    grants = request.session.setdefault("grants", {})
    earlier = [key for key in grants.pop(link.campaign.slug, []) if key != link.key]
    grants[link.campaign.slug] = [*earlier, link.key][-MOST_KEYS:]
    request.session.create()


def replace(request: HttpRequest, link: Link) -> None:
    """Put a new key in a link's place, for a locked campaign. This browser, if it held the old one, holds the new."""
    link.delete()
    new = link_for(link.campaign, viewer_of(link))
    keys = request.session["grants"][link.campaign.slug]
    if link.key in keys:
        keys[keys.index(link.key)] = new.key
        request.session.save()  # with the link, so that no crash or lost reply can lock the GM out


def admit(request: HttpRequest, slug: str) -> Link | None:
    """This browser's best link to a campaign: the GM's, else the latest player's."""
    keys = request.session.get("grants", {}).get(slug, [])
    links = list(_links().filter(key__in=keys))
    if not links:
        return None
    best = _best(links, keys)
    if request.session.get("seen") != (today := date.today().isoformat()):
        request.session["seen"] = today  # saving the session starts its year again
    return best


def held_link(request: HttpRequest, slug: str, force: int) -> Link | None:
    """This browser's working link to one force."""
    return _links().filter(key__in=request.session.get("grants", {}).get(slug, []), force__number=force).first()


def _best(links: Iterable[Link], keys: list[str]) -> Link:
    return max(links, key=lambda link: (link.role == Role.GM, link.role == Role.PLAYER, keys.index(link.key)))


def opened_links(request: HttpRequest) -> list[Link]:
    """This browser's best link to each campaign that it still holds one to, the newest campaign first."""
    grants = request.session.get("grants", {})
    links = _links().filter(key__in=[key for keys in grants.values() for key in keys]).order_by("-campaign")
    return [_best(held, grants[slug]) for slug, held in groupby(links, lambda link: link.campaign.slug)]


def forget(request: HttpRequest, slug: str) -> None:
    """The links still work, and opening one again brings the campaign back."""
    if request.session.get("grants", {}).pop(slug, None):
        request.session.get("places", {}).pop(slug, None)
        request.session.modified = True
