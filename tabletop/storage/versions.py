"""Every change raises its campaign's version, and notes what it touched for the pages that are open."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import msgspec
from django.dispatch import Signal
from msgspec import Struct

from tabletop.models import Campaign
from tabletop.storage.caches import Recent

Read = TypeVar("Read")

MOST_REMEMBERED = 10  # versions; a page that is further behind is fetched whatever they touched

changed = Signal()  # sent with `campaign` when its version rises, inside the transaction

_readings: Recent[Hashable, Any] = Recent(200)


class Touched(Struct, frozen=True, array_like=True):
    """What one version changed."""

    topics: list[str] | None = None  # that any link can see; None for everything
    is_secret: bool = False  # it also changed something that only the GM can see


EVERYTHING = Touched()


def touch(campaign: Campaign, touched: Touched = EVERYTHING, **values: Any) -> None:
    """Raise the version of a locked campaign, which tells its open pages. Any `values` are saved too."""
    campaign.version += 1
    campaign.recent_changes = [*campaign.recent_changes, msgspec.to_builtins(touched)][-MOST_REMEMBERED:]
    for name, value in values.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=["version", "recent_changes", *values])
    changed.send(Campaign, campaign=campaign)


def touched_lately(version: int, recent_changes: list[Any]) -> dict[int, Touched]:
    """A campaign's two columns, as what each of its latest versions touched."""
    first = version - len(recent_changes) + 1
    return dict(enumerate(msgspec.convert(recent_changes, list[Touched]), first))


def once_a_version(campaign: Campaign, name: Hashable, read: Callable[[], Read]) -> Read:
    """What `read` gives, kept until the campaign changes. It is shared between requests, so it must not be edited."""
    key = campaign.slug, campaign.version, name
    reading: Read | None = _readings.get(key)
    if reading is None:
        reading = _readings[key] = read()
    return reading
