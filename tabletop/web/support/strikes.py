"""The strikes page: each side's hand, which only that side and the GM see, and the campaign's list to buy from."""

from django.http import HttpResponse

from rules.classic.game import CLASSIC
from rules.classic.support.orders import StrikeCalled, StrikeLanded, hand_of, points_left
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.strikes import HeldStrike, StrikeCard
from tabletop.play.story import Story
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.stories import ShortStory, short_story_of
from tabletop.web.visit import Visit

ON_PAPER = OFF_SHEET, "A unit that is not in the app"


class Listed(ViewModel):
    name: str
    figures: str


class Offer(Listed):
    is_affordable: bool


class Held(Fragment):
    template = "support/held.html"

    number: int
    force: int
    name: str
    figures: str
    is_played: bool
    has_scattered: bool
    may_play: bool
    distances: tuple[tuple[str, str], ...]  # that a unit can be caught at; none unless it does damage round its hex
    is_area: bool
    targets: tuple[tuple[int, str], ...]


class Hand(Fragment):
    template = "support/hand.html"

    force: int
    name: str
    points_left: float
    held: tuple[Held, ...]
    offers: tuple[Offer, ...]


class LastStrike(Fragment):
    template = "support/last_strike.html"

    story: ShortStory | None


class StrikeList(Fragment):
    """For the GM."""

    template = "support/list.html"

    support_points: int
    listed: tuple[Listed, ...]


class StrikesPage(Page):
    template = "support/strikes.html"

    last_strike: LastStrike
    is_set_up: bool
    hands: list[Hand]
    strike_list: StrikeList | None


@game_page
def strikes(visit: Visit) -> HttpResponse:
    visit.require(CLASSIC)
    table, story = visit.table, visit.latest(where=_is_a_strike)
    cards = sorted(table.campaign.strikes.values(), key=lambda card: (card.cost, card.name))
    commanded = [force for force in table.forces if visit.viewer.commands(force)]
    one_to_a_side = {table.side_of(force): force for force in reversed(commanded)}
    is_set_up = bool(table.battle.strikes or (cards and table.battle.support_points))
    listed = tuple(Listed(card.name, _figures(card)) for card in cards)
    page = StrikesPage(
        title="Strikes",
        last_strike=LastStrike(short_story_of(visit, story) if story else None),
        is_set_up=is_set_up,
        hands=[_hand(visit, force, cards) for force in sorted(one_to_a_side.values()) if is_set_up],
        strike_list=StrikeList(table.battle.support_points, listed) if visit.is_open and visit.viewer.is_gm else None,
    )
    return show(visit, page)


def _is_a_strike(story: Story) -> bool:
    return isinstance(story.entries[0], StrikeCalled | StrikeLanded)


def _figures(card: StrikeCard) -> str:
    damage = "/".join(map(str, (card.damage, *card.splash)))
    shape = "to a hex" if card.area else "damage"
    return f"{card.cost:g} points · {card.target_number}+ · {damage} {shape}, in {card.group}s"


def _hand(visit: Visit, force: int, cards: list[StrikeCard]) -> Hand:
    table, left = visit.table, points_left(visit.table, force)
    offers = (Offer(card.name, _figures(card), card.cost <= left) for card in cards)
    return Hand(
        force=force,
        name=" and ".join(table.forces[ally].name for ally in table.side_of(force)),
        points_left=left,
        held=tuple(_held(visit, force, number, held) for number, held in hand_of(table, force).items()),
        offers=tuple(offers) if visit.is_open else (),
    )


def _held(visit: Visit, force: int, number: int, held: HeldStrike) -> Held:
    card, may_play = held.card, visit.is_open and held.state != "played"
    round_it = ((str(hexes), f"{hexes} away") for hexes in range(1, len(card.splash) + 1))
    return Held(
        number=number,
        force=force,
        name=card.name,
        figures=_figures(card),
        is_played=held.state == "played",
        has_scattered=held.state == "scattered",
        may_play=may_play,
        distances=(("", "Clear"), ("0", "In the hex"), *round_it) if card.splash else (),
        is_area=card.area,
        targets=_targets(visit, force, with_friends=card.area) if may_play else (),
    )


def _targets(visit: Visit, force: int, with_friends: bool) -> tuple[tuple[int, str], ...]:
    """Enemies come first."""
    table = visit.table
    standing = [unit for unit in table.fielded() if not unit.is_out]
    enemies = [(unit.number, unit.name) for unit in standing if table.are_enemies(force, unit.force)]
    friends = [(unit.number, unit.name) for unit in standing if not table.are_enemies(force, unit.force)]
    return *enemies, ON_PAPER, *(friends if with_friends else ())
