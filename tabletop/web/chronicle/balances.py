"""Each force's balance over time, drawn from the lines of the ledger that a spectator sees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from django.db.models import Max, Sum
from markupsafe import Markup, escape

from rules.core.table import Force
from tabletop.models import Campaign
from tabletop.storage.history import of_order
from tabletop.storage.ledger import lines_of
from tabletop.web.campaign.money import figure
from tabletop.web.names import force_class

WIDTH, HEIGHT = 320, 140
LEFT, RIGHT, TOP, BOTTOM = 46, 312, 8, 120
MOST_LABELS = 8


class Moment(NamedTuple):
    action: int
    balances: Counter[int]  # by force, once it was carried out


def balances_over_time(campaign: Campaign) -> list[Moment]:
    """One to each action that moved money. One that was undone comes to nothing, and is left out."""
    sums = lines_of(campaign, with_hidden=False).order_by().values_list("action__number", "force__number")
    moments: list[Moment] = []
    running: Counter[int] = Counter()
    for action, force, amount in sorted((row[0] or 0, *row[1:]) for row in sums.annotate(Sum("amount")) if row[2]):
        running[force] += int(amount)
        if moments and moments[-1].action == action:
            moments.pop()
        moments.append(Moment(action, running.copy()))
    return moments


def battle_endings(campaign: Campaign) -> dict[int, int]:
    """The action that ended each battle, by the battle's number."""
    actions = campaign.actions.filter(undone=False)
    endings = of_order(actions, "finish_battle") | of_order(actions, "enter_paper_battle")
    return dict(endings.order_by().values_list("battle__number").annotate(Max("number")))


def draw_balances(moments: Sequence[Moment], forces: Sequence[Force], endings: dict[int, int]) -> Markup:
    amounts = [moment.balances[force.number] for moment in moments for force in forces]
    least, most = min(0, *amounts), max(1, *amounts)

    def x_of(place: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * place / len(moments), 1)

    def y_of(amount: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (amount - least) / (most - least), 1)

    parts = []
    for amount in sorted({least, 0, most}):
        parts.append(f'<path class="grid" d="M{LEFT} {y_of(amount)}H{RIGHT}"/>')
        if amount == 0 or abs(y_of(amount) - y_of(0)) > TOP:
            parts.append(f'<text x="{LEFT - 4}" y="{y_of(amount) + 3}" text-anchor="end">{_short(amount)}</text>')
    for battle, place in _battle_places(moments, endings):
        parts.append(f'<path class="grid" d="M{x_of(place)} {TOP}V{BOTTOM}"/>')
        parts.append(f'<text x="{x_of(place)}" y="{HEIGHT - 5}" text-anchor="middle">{battle}</text>')
    words = []
    for force in forces:
        own = [moment.balances[force.number] for moment in moments]
        steps = (f"{x_of(place)},{y_of(each)} {x_of(place + 1)},{y_of(each)}" for place, each in enumerate(own))
        parts.append(f'<g class="trace {force_class(force.number)}"><polyline points="{" ".join(steps)}"/></g>')
        words.append(f"{force.name}: from {own[0]:,} to {own[-1]:,}, at least {min(own):,} and at most {max(own):,}")
    label = escape(f"Balances over time. {'. '.join(words)}")
    frame = f'class="battle-chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}"'
    return Markup(f"<svg {frame}>{''.join(parts)}</svg>")


def _battle_places(moments: Sequence[Moment], endings: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Some of the battles, each with how many of the moments came before its end. No two share a place."""
    battles = {sum(moment.action < ending for moment in moments): battle for battle, ending in sorted(endings.items())}
    for place in sorted(battles)[:: max(1, ceil(len(battles) / MOST_LABELS))]:
        yield battles[place], place


def _short(amount: int) -> str:
    for size, suffix in (10**9, "bn"), (10**6, "m"), (10**3, "k"):
        if abs(amount) >= 10 * size:
            return figure(round(amount / size)) + suffix
    return figure(amount)
