"""Orders given between battles: settling up, trading units, and sending them to the next battle."""

from copy import copy
from typing import Annotated

from msgspec import Meta, Struct, field

from rules.campaign import trade
from rules.campaign.gms_forces import clear_up_after
from rules.campaign.orders.muster import MOST_POINTS, MOST_UNITS, is_ambush
from rules.campaign.prices import Amount, Price, check_quote, in_words, post
from rules.campaign.repairs import why_unfit
from rules.campaign.settlement import Settlement, settle
from rules.core.errors import Refused
from rules.core.formations.groups import join
from rules.core.formations.settling import settle_bonuses
from rules.core.log import NoUnitEvent, UnitEvent, Weight
from rules.core.order import ForceOrder, Order, UnitOrder
from rules.core.pace import Pace
from rules.core.ruleset import Ruleset
from rules.core.table import Battle, Table
from rules.core.unit import Name, Unit


class SettledUp(NoUnitEvent, tag="SettledUp"):
    wording = "{force} settles up"

    force: str


class Sold(UnitEvent, tag="Sold"):
    wording = "{unit} is sold{cost}"

    cost: str


class Retired(UnitEvent, tag="Retired"):
    wording = "{unit} is retired"


class Recalled(UnitEvent, tag="Recalled"):
    wording = "{unit} is back on the roster"


class HandedOver(UnitEvent, tag="HandedOver"):
    wording = "{unit} goes over to {force}"

    force: str


class BattleBegun(NoUnitEvent, tag="BattleBegun"):
    wording = "A new battle: {name}"

    name: str


class Reinforced(NoUnitEvent, tag="Reinforced"):
    wording = "{force} sends units from its roster"

    force: str


class Deployed(UnitEvent, tag="Deployed"):
    weight = Weight.DETAIL
    wording = "{unit} takes the field"


class SettleUp(ForceOrder, kw_only=True, tag="settle_up"):
    """Its view builds it, since only the view knows which wrecks a player may claim."""

    from_pages = False
    needs_roster = True  # a wreck can be salvaged after its owner has written it off

    settlement: Settlement = field(default_factory=Settlement)
    after: int | None = None  # the battle that it is paid for
    quoted: Amount | None = None  # what the sender was told that it would add to the balance
    balance: int = 0  # before it

    @property
    def other_battles(self) -> tuple[int, ...]:
        return () if self.after is None else (self.after,)

    def needs_gm(self, table: Table) -> bool:
        """A player draws pay once for each battle, names no sums, and is let off no track."""
        plan, contract = self.settlement, table.force(self.force).contract
        skips_a_track = plan.end_month and contract and contract.tracks_due
        return bool(plan.extra or skips_a_track or (self.after is None and (plan.tier or plan.end_month)))

    def resolve(self, table: Table) -> None:
        force = table.force(self.force)
        table.log(SettledUp(force.name))
        if self.after is not None and force.has_settled(self.after):
            raise Refused(f"{force.name} has settled up for that battle already.")
        if self.after is not None and self.after not in table.battles:
            raise Refused("That battle is no longer here.")
        battle = None if self.after is None else table.battles.peek(self.after)
        settle(table, force, self.settlement, battle, self.balance)
        check_quote(table, self.quoted)
        if battle:
            clear_up_after(table, battle.number)


class SellUnit(UnitOrder, kw_only=True, tag="sell_unit"):
    price: Price | None = None  # in place of the list's
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def needs_gm(self, table: Table) -> bool:
        return self.price is not None

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        trade.check_unclaimed(table, unit)
        price = trade.selling_price(table, unit) if self.price is None else self.price
        table.log(Sold(unit.number, in_words(table, price)))
        post(table, unit.force, price, f"Sold {unit.name}", unit=unit)
        check_quote(table, self.quoted)
        trade.release_pilot(table, unit)
        del table.units[unit.number]


class RetireUnit(UnitOrder, kw_only=True, tag="retire_unit"):
    def resolve(self, table: Table) -> None:
        table.log(Retired(self.unit))
        trade.retire(table, trade.on_the_roster(table, self.unit))


class RecallUnit(UnitOrder, kw_only=True, tag="recall_unit"):
    needs_roster = True

    def resolve(self, table: Table) -> None:
        table.log(Recalled(self.unit))
        trade.on_the_roster(table, self.unit).retired = False


class HandOver(Order, kw_only=True, tag="hand_over"):
    """The GM moves any unit to another force: a capture, a trade or a gift."""

    unit: int
    force: int

    def resolve(self, table: Table) -> None:
        unit, force = trade.on_the_roster(table, self.unit), table.force(self.force)
        if unit.force == force.number:
            raise Refused(f"{unit.name} is with {force.name} already.")
        table.log(HandedOver(unit.number, force.name))
        trade.release_pilot(table, unit)
        unit.force = force.number
        unit.leave_formation()


class Pick(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    unit: int
    group: Name = ""


Picks = Annotated[list[Pick], Meta(max_length=MOST_UNITS)]
Limit = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


def _deploy(table: Table, picks: list[Pick], battle: int) -> None:
    """Units keep their damage, their ammunition and their pilots' wounds."""
    if sum(unit.battle == battle for unit in table.units.values()) + len(picks) > MOST_UNITS:
        raise Refused(f"A battle holds at most {MOST_UNITS} units.")
    before = [copy(unit) for unit in table.units.values()]  # so that two formations can swap all their units
    for pick in picks:
        unit = table.unit(pick.unit, Unit)
        if reason := why_unfit(unit):
            raise Refused(f"{unit.name} cannot be sent: it is {reason}.")
        trade.check_unclaimed(table, unit)
        unit.stand_down()
        unit.battle = battle
        unit.fit_to(table.battles[battle].rules)
        join(unit, pick.group.strip(), [other for other in before if other.force == unit.force])
        table.log(Deployed(unit.number))


class BeginBattle(Order, kw_only=True, tag="begin_battle"):
    """Its view builds it, to carry over the rules of the battle before."""

    from_pages = False

    name: Name = ""
    picks: Picks = []
    points_limit: Limit | None = None
    rules: Ruleset = Ruleset()
    phased: bool = True
    pace: Pace = Pace.EVERY_PHASE
    declared_fire: bool = False

    def resolve(self, table: Table) -> None:
        self.begin(table)

    def begin(self, table: Table) -> Battle:
        number = table.next_number(table.battles)
        name = self.name.strip() or f"Battle {number}"
        table.log(BattleBegun(name))
        table.battles[number] = Battle(
            number=number,
            name=name,
            rules=self.rules,
            phased=self.phased,
            pace=self.pace,
            declared_fire=self.declared_fire,
            phase=table.game.phases[0] if self.phased else table.game.attack_phase,
            points_limit=self.points_limit or None,
        )
        _deploy(table, self.picks, number)
        settle_bonuses(table, table.battles[number])
        return table.battles[number]


class Reinforce(ForceOrder, kw_only=True, tag="reinforce"):
    """Send units from the roster to a battle that has begun."""

    needs_roster = True

    picks: Picks = []

    def resolve(self, table: Table) -> None:
        force, units = table.force(self.force), [table.unit(pick.unit, Unit) for pick in self.picks]
        if not is_ambush(units):
            table.log(Reinforced(force.name))
        if any(unit.force != force.number for unit in units):
            raise Refused(f"Only the units of {force.name} can be sent for it.")
        _deploy(table, self.picks, table.battle.number)
