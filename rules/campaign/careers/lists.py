"""The orders and events of careers, for `rules.campaign.lists`."""

from rules.campaign.careers.earnings import PilotEarned, SpareEarned
from rules.campaign.careers.orders import (
    BeginCareer,
    CareersSet,
    CareerTold,
    SetCareerRules,
    SetFate,
    SetInsignia,
    SpendEarnings,
    UseCareers,
)
from rules.core.log import Event
from rules.core.order import Order

ORDERS: list[type[Order]] = [BeginCareer, SetCareerRules, SetFate, SetInsignia, SpendEarnings, UseCareers]

EVENTS: list[type[Event]] = [CareersSet, CareerTold, PilotEarned, SpareEarned]
