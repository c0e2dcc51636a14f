"""A balance is nothing but the sum of a force's lines."""

from collections import Counter

from django.db.models import QuerySet, Sum

from tabletop.models import Campaign, LedgerLine


def balances(campaign: Campaign, before: int | None = None) -> Counter[int]:
    """By force: as they stand, or as they stood before the line with that id."""
    lines = campaign.ledger.all() if before is None else campaign.ledger.filter(id__lt=before)
    return Counter({force: int(total) for force, total in lines.values_list("force").annotate(Sum("amount"))})


def lines_of(campaign: Campaign, force: int | None = None) -> QuerySet[LedgerLine]:
    """Every force's or one's, newest first."""
    lines = campaign.ledger.order_by("-id")
    return lines.filter(force=force) if force else lines
