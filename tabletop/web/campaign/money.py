"""Sums of money, as pages write them."""

from rules.campaign.prices import Prices
from tabletop.web.fragments import ViewModel


class Balance(ViewModel):
    """For the macro `balance` of campaign/lines.html."""

    amount: str
    is_debt: bool


def figure(amount: int) -> str:
    return f"{amount:,}".replace("-", "−")


def change(amount: int) -> str:
    return f"+{figure(amount)}" if amount > 0 else figure(amount)


def money(amount: int, prices: Prices) -> str:
    return f"{figure(amount)}\N{NO-BREAK SPACE}{prices.currency}"


def with_cost(label: str, amount: int, prices: Prices) -> str:
    """The label alone when the thing is free."""
    return f"{label} · {money(amount, prices)}" if amount and prices.charged else label


def balance_of(amount: int, prices: Prices) -> Balance:
    return Balance(money(amount, prices), amount < 0)


def balance_worth_showing(amount: int, prices: Prices) -> Balance | None:
    """A campaign without prices shows none until money has changed hands."""
    return balance_of(amount, prices) if prices.charged or amount else None
