"""A balance is nothing but the sum of a force's lines."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet, Sum

from rules.core.table import Payment
from tabletop.models import Action, Campaign, Force, LedgerLine
from tabletop.models.base import with_numbers
from tabletop.storage.numbers import RowIds


def post(action: Action, payments: Iterable[Payment], ids: RowIds) -> None:
    LedgerLine.objects.bulk_create(
        LedgerLine(
            campaign_id=action.campaign_id,
            action=action,
            force_id=ids.of(Force, payment.force),
            amount=payment.amount,
            reason=payment.reason,
        )
        for payment in payments
    )


def balances(campaign: Campaign, before: int | None = None) -> Counter[int]:
    """By force: as they stand, or as they stood before the line with that id."""
    lines = campaign.ledger.all() if before is None else campaign.ledger.filter(id__lt=before)
    totals = lines.values_list("force__number").annotate(Sum("amount"))
    return Counter({force: int(total) for force, total in totals})


def lines_of(campaign: Campaign, force: int | None = None) -> QuerySet[LedgerLine]:
    """Every force's or one's, newest first."""
    lines = with_numbers(campaign.ledger.order_by("-id"), force_number="force")
    return lines.filter(force__number=force) if force else lines
