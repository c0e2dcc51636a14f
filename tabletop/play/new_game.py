"""Starting a game."""

from collections.abc import Callable, Container, Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.core.errors import Refused
from rules.core.pace import Pace
from rules.core.table import Battle, Force
from rules.core.unit import Design, Unit
from rules.registry import new_unit
from tabletop.models import Campaign
from tabletop.storage import store
from tabletop.storage.database import writing

MOST_CAMPAIGNS_AN_HOUR = 30
HOUR = timedelta(hours=1)

LineUp = tuple[str, Iterable[Design]]  # a force's name and its units

EMPTY_FORCES: Sequence[LineUp] = (("Blue force", ()), ("Green force", ()))


def new_campaign(game: str, name: str, address: str | None = None) -> Campaign:
    """An empty campaign. `address` is the browser's, and counts towards its hourly limit."""
    with writing():
        if address:
            check_hourly_limit(address)
        return Campaign.objects.create(game=game, name=name, created_from=_source(address) if address else "")


def check_hourly_limit(address: str) -> None:
    source = _source(address)
    started = Campaign.objects.filter(created__gt=timezone.now() - HOUR, created_from=source).count()
    if started + cache.get(source, 0) >= MOST_CAMPAIGNS_AN_HOUR:
        raise Refused(f"At most {MOST_CAMPAIGNS_AN_HOUR} new games an hour can be started from one address.")


def count_failed_start(address: str) -> None:
    """A file that is refused leaves no campaign to count, though it took as long to read."""
    cache.add(_source(address), 0, timeout=HOUR.total_seconds())
    cache.incr(_source(address))


def _source(address: str) -> str:
    return salted_hmac("new campaign", address).hexdigest()


def start_game(
    game: str,
    name: str,
    forces: Sequence[LineUp] = EMPTY_FORCES,
    *,
    address: str | None = None,
    prepare: Callable[[Unit], None] | None = None,
    automatic: Container[int] = (),
    **battle: Any,
) -> Campaign:
    """A campaign with battle 1 ready to play, with any of its fields set. Forces and units are numbered from 1.

    The app runs the forces that are `automatic`.
    """
    with writing():
        campaign = new_campaign(game, name, address)
        loaded = store.load(campaign)
        table = loaded.table
        first = table.next_number(table.battles)
        usual: dict[str, Any] = {"phase": table.game.phases[0], "pace": Pace.APP}
        table.battles[first] = Battle(number=first, name=name, **(usual | battle))
        for force_name, designs in forces:
            force = table.next_number(table.forces)
            table.forces[force] = Force(number=force, name=force_name, automatic=force in automatic)
            for design in designs:
                number = table.next_number(table.units)
                table.units[number] = new_unit(design, number, force, first)
                if prepare:
                    prepare(table.units[number])
        store.save(campaign, loaded)
    return campaign
