"""TEMPORARY: import these from their own modules."""

from rules.alpha_strike.protomechs import PROTOMECHS_IN_A_POINT, point_of
from rules.campaign.orders.cards import EnlistCard, ReviseCard

__all__ = ["PROTOMECHS_IN_A_POINT", "EnlistCard", "ReviseCard", "point_of"]
