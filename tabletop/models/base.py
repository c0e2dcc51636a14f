"""What the rows that hold the state of play have in common."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

from rules.core.documents import Document
from rules.core.unit import LONGEST_NAME

Row = TypeVar("Row", bound=models.Model)


class StateRow(models.Model):
    """A row that holds a piece of state from `rules`, under the same field names."""

    columns: ClassVar[tuple[str, ...]]  # the state's fields that have a column each
    relations: ClassVar[tuple[str, ...]] = ()  # those that are other rows

    details = models.JSONField(default=dict)  # all the rest

    class Meta:
        abstract = True

    @classmethod
    def values_for(cls, document: Document) -> dict[str, Any]:
        """The columns and the details. The caller sees to the relations."""
        values = {name: document[name] for name in cls.columns if name in document}
        details = {name: value for name, value in document.items() if name not in values and name not in cls.relations}
        return {**values, "details": details}

    @classmethod
    def document_from(cls, values: Mapping[str, Any]) -> Document:
        return {**values["details"], **{name: values[name] for name in cls.columns}}


class WithoutRemoved(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(removed=False)


class NumberedRow(StateRow):
    """A force, a battle or a unit. Addresses, orders and exports know it by its number within its campaign.

    When it is undone, sold or struck off, its row stays and is flagged as removed: the log, the ledger and the links
    still refer to it, and an undo or a redo can bring it back. `objects` and relations such as `force.units` leave
    those rows out.
    """

    campaign = models.ForeignKey("tabletop.Campaign", models.CASCADE, related_name="%(class)ss", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)
    removed = models.BooleanField(default=False)

    objects: ClassVar[WithoutRemoved[Self]] = WithoutRemoved()
    with_removed: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_%(class)s_to_a_number")]

    def __str__(self) -> str:
        return self.name or f"{self._meta.verbose_name} {self.number}"


def number_of(row: NumberedRow | None) -> int | None:
    return None if row is None else row.number


def with_numbers(rows: models.QuerySet[Row], **relations: str) -> models.QuerySet[Row]:
    """Fill in cached properties such as `giver` from the rows' own query, where each would cost a query to a row."""
    annotated: models.QuerySet[Row] = rows.annotate(
        **{name: models.F(f"{relation}__number") for name, relation in relations.items()}
    )
    return annotated
