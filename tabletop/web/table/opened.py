"""The games and saved forces that a browser holds links to, as the home page lists them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from rules.registry import GAMES
from tabletop.models import Action, Campaign, Force, Link
from tabletop.web.fragments import Fragment

MOST_FORCES_NAMED = 4


class OpenedGame(Fragment):
    template = "table/opened.html"

    slug: str
    name: str
    url: str
    about: str  # the game, and who fights in it
    last_played: str
    is_saved_force: bool
    is_own: bool  # this browser holds its GM link


def opened_games_of(links: Sequence[Link]) -> list[OpenedGame]:
    """The one that was played last comes first."""
    campaigns = [link.campaign_id for link in links]
    played, forces = _last_played(campaigns), _force_names(campaigns)
    return [
        OpenedGame(
            slug=link.campaign.slug,
            name=link.campaign.name,
            url=reverse("enter", args=(link.campaign.slug,)),
            about=_about(link.campaign, forces[link.campaign_id]),
            last_played=_in_words(played[link.campaign_id]),
            is_saved_force=link.campaign.is_saved_force,
            is_own=link.role == Link.Role.GM,
        )
        for link in sorted(links, key=lambda link: played[link.campaign_id], reverse=True)
    ]


def _last_played(campaigns: Sequence[int]) -> dict[int, datetime]:
    """What the GM does in secret does not count, since players see this too."""
    open_actions = Action.objects.filter(campaign=OuterRef("id"), secret=False, hidden=[])
    latest = Subquery(open_actions.order_by("-number").values("time")[:1])
    rows = Campaign.objects.filter(id__in=campaigns).values_list("id", "created", latest)
    return {id: played or created for id, created, played in rows}


def _force_names(campaigns: Sequence[int]) -> dict[int, list[str]]:
    names = defaultdict(list)
    forces = Force.objects.filter(campaign__in=campaigns).order_by("number")
    for campaign, name in forces.values_list("campaign", "name"):
        names[campaign].append(name)
    return names


def _about(campaign: Campaign, forces: list[str]) -> str:
    game = GAMES[campaign.game].name
    if len(forces) < 2:
        return game
    if len(forces) == 2:
        return f"{game} · {forces[0]} against {forces[1]}"
    others = len(forces) - MOST_FORCES_NAMED
    return f"{game} · {', '.join(forces[:MOST_FORCES_NAMED])}" + (f" and {others} more" if others > 0 else "")


def _in_words(time: datetime) -> str:
    age = timezone.now() - time
    if age < timedelta(minutes=1):
        return "just now"
    return f"{timesince(time, depth=1)} ago" if age < timedelta(weeks=1) else f"{time.day} {time:%b %Y}"
