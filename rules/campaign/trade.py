"""Buying and selling units."""

from math import ceil, floor

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign.careers.book import careers_of
from rules.campaign.careers.training import skill_price
from rules.campaign.contracts.book import book_of
from rules.campaign.prices import Prices, in_words, is_charged, is_clan, post, prices_of, product, training_price
from rules.campaign.repairs import change_pilot, damage_class, is_beyond_repair, is_dead, repair_price, tons_of
from rules.core.contracts import Terms
from rules.core.errors import Refused
from rules.core.log import UnitEvent
from rules.core.table import Force, Table
from rules.core.unit import Fallen, Pilot, Unit

MOST_SPARE_PILOTS = 200
BV_TO_A_TON = 20  # for a design with no BV: the Mercenaries box sells a ton for what Hinterlands asks for 20 BV


class Bought(UnitEvent, tag="Bought"):
    wording = "{unit} is bought{cost}"

    cost: str


def on_the_roster(table: Table, number: int) -> Unit:
    """A unit that is free to be worked on."""
    unit = table.unit(number, Unit)
    if unit.battle is not None:
        raise Refused(f"{unit.name} is in a battle. Finish that first.")
    return unit


def claimant_of(table: Table, unit: Unit) -> Force | None:
    """The winner of the field that a wreck was left on, until they have settled up and so taken it or let it go.

    Of allies who won it together, the first to take it keeps it.
    """
    won_by_its_owner = table.forces[unit.force].fought
    for force in table.forces.values():
        claims = [battle for battle in force.unsettled if unit.number in force.fought[battle]]
        stands = any(unit.number not in won_by_its_owner.get(battle, ()) for battle in claims)
        if stands and is_prize(unit, force, claims[0]) and may_keep_wrecks(table, force):
            return force
    return None


def awaits_its_wrecks(table: Table, force: Force) -> bool:
    """Whether its support is about to end while a winner may yet leave it a unit to repair."""
    contract = force.contract
    if not (contract and contract.terms.support and contract.month == len(contract.offer.calendar)):
        return False
    return any(claimant_of(table, unit) for unit in table.units.values() if unit.force == force.number)


def salvage_terms(table: Table, force: Force) -> Terms | None:
    """None when no contract has a say in its salvage."""
    return force.contract.terms if force.contract and book_of(table).shares_salvage else None


def may_keep_wrecks(table: Table, force: Force) -> bool:
    terms = salvage_terms(table, force)
    return terms is None or (terms.salvage > 0 and not terms.exchange)


def is_salvage(unit: Unit, force: int, was_left_on_the_field: bool = False) -> bool:
    """A wreck, or under contract, whatever was left crippled or was surrendered."""
    is_to_be_had = unit.is_destroyed or was_left_on_the_field
    return is_to_be_had and unit.force != force and unit.battle is None and not is_beyond_repair(unit)


def is_prize(unit: Unit, force: Force, battle: int | None) -> bool:
    """Whether a force could take it after that battle."""
    return is_salvage(unit, force.number, bool(force.contract) and unit.number in force.fought.get(battle or 0, ()))


def check_unclaimed(table: Table, unit: Unit) -> None:
    if claimant := claimant_of(table, unit):
        raise Refused(f"{unit.name} was left on the field. {claimant.name} may salvage it, and must settle up first.")


def buying_price(table: Table, tons: float, tech: str, points: int | None) -> int:
    """By its points before skill, by its weight, or by both, as the prices say."""
    if not is_charged(table):
        return 0
    prices = prices_of(table)
    by_points = product(prices.buy_pv if table.game is ALPHA_STRIKE else prices.buy_bv, points or 0)
    if points is None:
        by_points = product(prices.buy_bv, BV_TO_A_TON, tons)
    clan = prices.clan_buying if is_clan(tech) else 1
    return ceil((by_points + product(prices.buy_ton, tons)) * product(clan))


def price_new(table: Table, unit: Unit) -> int:
    return buying_price(table, tons_of(unit), unit.design.tech, unit.design.points)


def price_with_pilot(table: Table, unit: Unit) -> int:
    return price_new(table, unit) + price_of_skill(table, prices_of(table), unit.pilot)


def price_of_skill(table: Table, prices: Prices, pilot: Pilot) -> int:
    """A pilot who comes ready trained costs what the training would."""
    book = careers_of(table)
    return skill_price(book, pilot) if book and prices.charged else training_price(prices, pilot)


def buy(table: Table, unit: Unit) -> None:
    """Pay for a unit that has just joined its force, and for its pilot's skill."""
    if is_charged(table, unit.force):
        price = price_with_pilot(table, unit)
        post(table, unit.force, -price, f"Bought {unit.name}", unit=unit)
        table.log(Bought(unit.number, in_words(table, price)))


def selling_price(table: Table, unit: Unit) -> int:
    """A share of its price new, less what the buyer must spend on repairs.

    A refit lifts that no higher than the unit's price before it, or cheap Omnis could be bought to be sold dear.
    """
    if is_beyond_repair(unit) or table.force(unit.force).gms:
        return 0
    prices, worst = prices_of(table), damage_class(unit)
    repairs = repair_price(prices, unit, worst) if worst else 0
    price = floor(product(price_new(table, unit), prices.resale))
    if unit.points_bought is not None:
        price = min(price, buying_price(table, tons_of(unit), unit.design.tech, unit.points_bought))
    return max(0, price - repairs)


def is_somebody(pilot: Pilot) -> bool:
    """Every unit comes with a nameless regular, whom nobody misses."""
    nobody = Pilot(hits=pilot.hits, months_out=pilot.months_out, external_id=pilot.external_id, record=pilot.record)
    return not is_dead(pilot) and pilot != nobody


def add_spare_pilot(table: Table, force: int, pilot: Pilot, hidden: bool = False) -> None:
    spares = table.force(force).hidden_pilots if hidden else table.force(force).spare_pilots
    if len(spares) >= MOST_SPARE_PILOTS:
        raise Refused(f"A force keeps at most {MOST_SPARE_PILOTS} pilots without a unit. Dismiss one first.")
    spares.append(pilot)


def release_pilot(table: Table, unit: Unit) -> None:
    """A pilot stays with the force when the unit leaves it, and is as secret as the unit was."""
    if is_somebody(unit.pilot) and table.force(unit.force).gms != "thrown_away":
        add_spare_pilot(table, unit.force, unit.pilot, unit.hidden)
    put_in_a_regular(table, unit)


def put_in_a_regular(table: Table, unit: Unit) -> None:
    """A dead pilot who had a name goes on the roll of honour."""
    if is_dead(unit.pilot) and unit.pilot.full_name:
        table.force(unit.force).fallen.append(Fallen(unit.pilot, unit.number, unit.name))
    change_pilot(unit, Pilot())


def retire(table: Table, unit: Unit) -> None:
    """A hidden unit keeps its pilot, who is a secret too."""
    if not unit.hidden:
        release_pilot(table, unit)
    unit.retired = True
    unit.leave_formation()


def check_crew_can_change(unit: Unit) -> None:
    if unit.design.fixed_skill is not None:
        raise Refused(f"The crew of {unit.name} comes with its card, and so does their skill.")
