"""Keeping a list of strikes, buying a hand of them, and playing one. Also marking an asset's card by hand."""

from typing import Annotated

from msgspec import Meta, structs

from rules.classic.design import GAME
from rules.classic.hits import Hit, Side, in_groups
from rules.classic.orders.sheet import SheetMarked
from rules.classic.support.asset import Asset
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.stand_in import OFF_SHEET, target_off_sheet
from rules.core.errors import Refused
from rules.core.log import Modifier, NoUnitEvent, UnitEvent, Weight, units_among
from rules.core.order import ForceOrder, Order, UnitOrder
from rules.core.strikes import HeldStrike, StrikeCard
from rules.core.table import Table

MOST_CARDS = 100  # in a campaign's list
MOST_IN_A_HAND = 50
MOST_CAUGHT = 30

Caught = Annotated[dict[int, Annotated[int, Meta(ge=0, le=5)]], Meta(max_length=MOST_CAUGHT)]


class StrikeListed(NoUnitEvent, tag="StrikeListed"):
    wording = "{name} is {verb} the list of strikes"

    name: str
    verb: str


class SupportPointsSet(NoUnitEvent, tag="SupportPointsSet"):
    wording = "Each side has {points} support points for strikes"

    points: int


class HandChanged(NoUnitEvent, tag="HandChanged"):
    """It does not name the card, which the enemy learns of only when it is played."""

    wording = "{force} {verb} a strike"

    force: str
    verb: str


class StrikeCalled(NoUnitEvent, tag="StrikeCalled"):
    wording = "{force} calls in {name}"

    force: str
    name: str


class StrikeScattered(NoUnitEvent, tag="StrikeScattered"):
    wording = "It scatters. Find where on the map, and then say who is caught there"


class StrikeLanded(NoUnitEvent, tag="StrikeLanded"):
    wording = "{name} lands off its mark"

    name: str


class StrikeAimed(UnitEvent, tag="StrikeAimed"):
    weight = Weight.HEADING
    wording = "{unit} is {outcome}"

    outcome: str

    @property
    def units(self) -> tuple[int, ...]:
        return units_among(self.unit)


class MarkAsset(UnitOrder, kw_only=True, tag="mark_asset"):
    game = GAME

    damage: Annotated[int, Meta(ge=0, le=1000)]  # this turn

    def resolve(self, table: Table) -> None:
        table.unit(self.unit, Asset).damage_this_turn = self.damage
        table.log(SheetMarked(self.unit, f"{self.damage} damage this turn"))


class ListStrike(Order, kw_only=True, tag="list_strike"):
    """It takes the place of any card of the same name."""

    game = GAME

    card: StrikeCard

    def resolve(self, table: Table) -> None:
        card, listed = structs.replace(self.card, name=self.card.name.strip()), table.campaign.strikes
        if not card.name:
            raise Refused("Give the strike a name.")
        if card.splash and not card.area:
            raise Refused("Only a strike on a hex does damage to the hexes round it.")
        listed[card.name] = card
        if len(listed) > MOST_CARDS:
            raise Refused(f"The list holds at most {MOST_CARDS} strikes.")
        table.log(StrikeListed(card.name, "put on"))


class UnlistStrike(Order, kw_only=True, tag="unlist_strike"):
    game = GAME

    name: Annotated[str, Meta(max_length=100)]

    def resolve(self, table: Table) -> None:
        del table.campaign.strikes[_listed(table, self.name).name]
        table.log(StrikeListed(self.name, "taken off"))


class SetSupportPoints(Order, kw_only=True, tag="set_support_points"):
    game = GAME

    points: Annotated[int, Meta(ge=0, le=999)] = 0

    def resolve(self, table: Table) -> None:
        table.battle.support_points = self.points
        table.log(SupportPointsSet(self.points))


class BuyStrike(ForceOrder, kw_only=True, tag="buy_strike"):
    game = GAME

    name: Annotated[str, Meta(max_length=100)]

    def resolve(self, table: Table) -> None:
        card, left = _listed(table, self.name), points_left(table, self.force)
        if card.cost > left:
            raise Refused(f"That strike costs {card.cost:g} support points, and the side has {max(left, 0):g} left.")
        if len(hand_of(table, self.force)) >= MOST_IN_A_HAND:
            raise Refused(f"A side holds at most {MOST_IN_A_HAND} strikes.")
        number = table.counters["strike"] = max([table.counters.get("strike", 0), *table.battle.strikes]) + 1
        table.battle.strikes[number] = HeldStrike(force=self.force, card=card)
        table.log(HandChanged(table.force(self.force).name, "buys"))


class HandOrder(ForceOrder, kw_only=True):
    game = GAME

    strike: int

    def held(self, table: Table, *states: str) -> HeldStrike:
        held = hand_of(table, self.force).get(self.strike)
        if held is None:
            raise Refused("That strike is not in this side’s hand.")
        if held.state not in states:
            raise Refused(f"{held.card.name} has {'not scattered' if held.state == 'in hand' else 'been played'}.")
        return held


class ReturnStrike(HandOrder, kw_only=True, tag="return_strike"):
    def resolve(self, table: Table) -> None:
        self.held(table, "in hand")
        del table.battle.strikes[self.strike]
        table.log(HandChanged(table.force(self.force).name, "gives back"))


class PlayStrike(HandOrder, kw_only=True, tag="play_strike"):
    """A strike on a hex is rolled once. Any other is rolled for each unit, as a strafing run is."""

    caught: Caught = {}  # by unit, its distance from the hex; unit 0 is one that is not in the app
    side: Side = "front"

    def resolve(self, table: Table) -> None:
        held = self.held(table, "in hand")
        card, held.state = held.card, "played"
        table.log(StrikeCalled(table.force(self.force).name, card.name))
        if not card.area:
            self._strike_each(table, card)
        elif _hits(table, card, about=()):
            _land(table, card, self.caught, self.side)
        else:
            held.state = "scattered"
            table.log(StrikeScattered())

    def _strike_each(self, table: Table, card: StrikeCard) -> None:
        if not self.caught:
            raise Refused("Pick the unit that it is aimed at.")
        for number in self.caught:
            target, heading = _target(table, number), StrikeAimed(number, "missed")
            table.log(heading)
            if _hits(table, card, about=units_among(number)):
                heading.outcome = f"hit for {card.damage}"
                _deal(table, card, target, card.damage, self.side)


class LandStrike(HandOrder, kw_only=True, tag="land_strike"):
    """For one that has scattered, once the players have found where."""

    caught: Caught = {}
    side: Side = "front"

    def resolve(self, table: Table) -> None:
        held = self.held(table, "scattered")
        held.state = "played"
        table.log(StrikeLanded(held.card.name))
        _land(table, held.card, self.caught, self.side)


def hand_of(table: Table, force: int) -> dict[int, HeldStrike]:
    """Allies share one, as they share their support points."""
    side = table.side_of(force)
    return {number: held for number, held in sorted(table.battle.strikes.items()) if held.force in side}


def points_left(table: Table, force: int) -> float:
    return round(table.battle.support_points - sum(held.card.cost for held in hand_of(table, force).values()), 2)


def _listed(table: Table, name: str) -> StrikeCard:
    if name not in table.campaign.strikes:
        raise Refused(f"There is no strike called “{name}” on the list.")
    return table.campaign.strikes[name]


def _target(table: Table, number: int) -> ClassicUnit:
    if number == OFF_SHEET:
        on_paper = target_off_sheet()
        on_paper.play_under(table.rules)
        return on_paper
    target = table.unit(number, ClassicUnit)
    if target.marks.away:
        raise Refused(f"{target.name} {target.why_out}.")
    return target


def _hits(table: Table, card: StrikeCard, about: tuple[int, ...]) -> bool:
    working = [Modifier("its card", card.target_number)]
    purpose = f"{card.name} to hit"
    roll = table.dice.roll("to_hit", purpose, target=card.target_number, modifiers=working, about=about, verdict=True)
    roll.effect = "hit" if roll.succeeded else "miss"
    return roll.succeeded


def _land(table: Table, card: StrikeCard, caught: dict[int, int], side: Side) -> None:
    for number, hexes in caught.items():
        if points := card.damage_at(hexes):
            target = _target(table, number)
            table.log(StrikeAimed(number, f"caught for {points}"))
            _deal(table, card, target, points, side)


def _deal(table: Table, card: StrikeCard, target: ClassicUnit, points: int, side: Side) -> None:
    with table.dice.between(target.number):
        if card.area and target.is_infantry:
            target.take_area_damage(table, points)
        else:
            for group in in_groups(points, card.group):
                target.take_hit(table, Hit(group, side=side, damage_type="area" if card.area else ""))
    if target.number == OFF_SHEET:
        target.make_rolls_due(table)
