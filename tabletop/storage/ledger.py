"""A balance is nothing but the sum of a force's lines."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Q, QuerySet, Sum

from rules.core.table import Payment
from tabletop.models import Action, Campaign, Force, LedgerLine, Unit
from tabletop.models.base import with_numbers
from tabletop.storage.numbers import RowIds


def post(action: Action, payments: Iterable[Payment], ids: RowIds) -> None:
    LedgerLine.objects.bulk_create(
        LedgerLine(
            campaign_id=action.campaign_id,
            action=action,
            force_id=ids.of(Force, payment.force),
            unit_id=ids.of_any(Unit, payment.unit),
            amount=payment.amount,
            reason=payment.reason,
        )
        for payment in payments
    )


def balances(
    campaign: Campaign, *, with_hidden: bool, seen_by: int | None = None, before: int | None = None
) -> Counter[int]:
    """By force: as they stand, or as they stood before the line with that id."""
    lines = _lines(campaign, with_hidden, seen_by)
    if before is not None:
        lines = lines.filter(id__lt=before)
    totals = lines.values_list("force__number").annotate(Sum("amount"))
    return Counter({force: int(total) for force, total in totals})


def lines_of(
    campaign: Campaign, force: int | None = None, *, with_hidden: bool, seen_by: int | None = None
) -> QuerySet[LedgerLine]:
    """Every force's or one's, newest first."""
    lines = with_numbers(_lines(campaign, with_hidden, seen_by).order_by("-id"), force_number="force")
    return lines.filter(force__number=force) if force else lines


def _lines(campaign: Campaign, with_hidden: bool, seen_by: int | None) -> QuerySet[LedgerLine]:
    """This is where hidden units' lines are filtered out. A removed unit's row is still as hidden as when it left."""
    if with_hidden:
        return campaign.ledger.all()
    own = Q(unit__force__number=seen_by or 0, unit__details__known_to_team=True)
    return campaign.ledger.filter(Q(unit=None) | Q(unit__hidden=False) | own)
