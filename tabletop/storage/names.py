"""No two units of a campaign share a name. Only the rows can tell, since a player's table lacks the hidden units."""

from rules.core.table import Table
from tabletop.models import Campaign, Unit
from tabletop.storage import store
from tabletop.storage.versions import EVERYTHING, Touched

ONLY_THE_GM = Touched([], is_secret=True)


def keep_names_apart(campaign: Campaign, saved: Table) -> None:
    """After an order, an undo or a redo. A hidden unit gives way to one in sight, and else the newcomer does.

    This is no part of any action, so a player's undo never depends on a unit that they cannot see.
    """
    stored = saved.units.stored
    newcomers = {
        number: unit.name
        for number, unit in saved.units.opened.items()
        if number not in stored or stored[number]["name"] != unit.name
    }
    if not newcomers:
        return
    names = set(newcomers.values())
    if Unit.objects.filter(campaign=campaign, name__in=names).count() == len(names):
        return
    loaded = store.load(campaign, with_roster=True)
    table = loaded.table
    in_sight = [table.units[number] for number in newcomers if not table.units[number].hidden]
    for unit in in_sight:
        table.name_apart(unit)
    names |= {unit.name for unit in in_sight}
    hidden = [unit for unit in table.units.values() if unit.hidden and unit.name in names]
    for unit in sorted(hidden, key=lambda unit: unit.number not in newcomers):
        table.name_apart(unit)
    is_seen = any(unit.name != newcomers[unit.number] for unit in in_sight)
    store.save(campaign, loaded, EVERYTHING if is_seen else ONLY_THE_GM)
