"""When each seat last had a device connected. It is no part of the game, so it raises no version."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from rules.core.seats import Place
from tabletop.models import Campaign, Link, Presence

NOTED_EVERY_SECONDS = 5  # while a page is open


def note_present(present: Collection[tuple[int, Place]]) -> None:
    """Each is a campaign, by its id, and a seat in it."""
    links = Link.objects.filter(campaign__in={campaign for campaign, _ in present}, role=Link.Role.PLAYER)
    ids = {(campaign, force): id for id, campaign, force in links.values_list("id", "campaign", "force__number")}
    rows = [
        Presence(link_id=ids[campaign, place.force], seat=place.seat, seen=timezone.now())
        for campaign, place in sorted(present)
        if (campaign, place.force) in ids
    ]
    Presence.objects.bulk_create(rows, update_conflicts=True, unique_fields=["link", "seat"], update_fields=["seen"])


def last_seen(campaign: Campaign) -> dict[Place, datetime]:
    rows = Presence.objects.filter(link__campaign=campaign.id).values_list("link__force__number", "seat", "seen")
    return {Place(force, seat): seen for force, seat, seen in rows if force}
