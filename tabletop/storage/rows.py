"""Writing many rows of state in one query."""

from collections.abc import Sequence
from typing import TypeVar

from tabletop.models import NumberedRow, StateRow
from tabletop.storage.numbers import RowIds

Row = TypeVar("Row", bound=StateRow)
Numbered = TypeVar("Numbered", bound=NumberedRow)


def put(model: type[Row], rows: Sequence[Row], key: Sequence[str]) -> None:
    """Add whole rows, and give each its id. One that has the `key` of a stored row takes its place and its id."""
    if rows:
        others = [field.name for field in model._meta.fields if not field.primary_key and field.name not in key]
        model._base_manager.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=others)


def put_numbered(model: type[Numbered], rows: Sequence[Numbered], removed: Sequence[int], ids: RowIds) -> None:
    """Store forces, battles or units, which brings back any that had been removed, and flag the `removed` numbers."""
    put(model, rows, key=["campaign", "number"])
    ids.learn(model, {row.number: row.pk for row in rows})
    if removed:
        model.objects.filter(campaign=ids.campaign, number__in=removed).update(removed=True)
