"""The tables that have been imported. They are held in memory, since they change only on an import."""

from collections.abc import Iterable

import msgspec

from tabletop.catalog.availability.factions import WELL_KNOWN, Faction, Factions
from tabletop.catalog.availability.years import YearTable
from tabletop.models import AvailabilityTable
from tabletop.storage.caches import Recent

HOW_TO_IMPORT = (
    "For each faction's own units, give `import_units` MegaMek's `data` folder, "
    "which holds `forcegenerator` and `universe`."
)


def stored_factions() -> list[Faction]:
    content = AvailabilityTable.objects.filter(year=None).values_list("content", flat=True).first()
    return msgspec.json.decode(content or "[]", type=list[Faction])


class Tables:
    def __init__(self, years: Iterable[int], factions: list[Faction]) -> None:
        self.years = sorted(years) if factions else []  # a year's codes mean nothing without the factions' parents
        self.factions = Factions(factions or WELL_KNOWN)
        self._loaded: Recent[int, YearTable] = Recent(6)

    def around(self, year: int) -> tuple[YearTable, YearTable | None]:
        """The last table at or before a year, and the next. Outside their range, the nearest alone."""
        earlier = [known for known in self.years if known <= year]
        later = [known for known in self.years if known > year]
        if not earlier:
            return self._table(later[0]), None
        return self._table(earlier[-1]), self._table(later[0]) if later and earlier[-1] < year else None

    def _table(self, year: int) -> YearTable:
        table = self._loaded.get(year)
        if table is None:
            content = AvailabilityTable.objects.values_list("content", flat=True).get(year=year)
            table = self._loaded[year] = msgspec.json.decode(content, type=YearTable)
        return table


_tables: Recent[object, Tables] = Recent(1)


def current_tables() -> Tables:
    """Before any import, it has no years and only the well-known factions."""
    state = AvailabilityTable.objects.order_by("-id").values_list("id", "imported").first()
    tables = _tables.get(state)
    if tables is None:
        years = AvailabilityTable.objects.values_list("year", flat=True)
        tables = _tables[state] = Tables((year for year in years if year is not None), stored_factions())
    return tables
