"""Beginning a career, training with its earnings, and what becomes of a pilot."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.alpha_strike.game import ALPHA_STRIKE
from rules.campaign import trade
from rules.campaign.careers.book import Book, ColumnName, careers_in_use, presets_for
from rules.campaign.careers.earnings import named_pilots
from rules.campaign.careers.training import STARTING_TOKENS, learnable, next_price
from rules.campaign.prices import Amount, check_quote, in_words, is_charged, post
from rules.campaign.repairs import FATAL_WOUNDS, is_dead
from rules.core.documents import document_of
from rules.core.errors import Refused
from rules.core.log import NoUnitEvent, UnitEvent
from rules.core.order import Order, UnitOrder
from rules.core.pilots.abilities import read_ability
from rules.core.pilots.career import Career, Insignia
from rules.core.pilots.state import AbilityText
from rules.core.table import Table
from rules.core.unit import Name, Pilot, Unit
from rules.core.wording import counted

Fate = Literal["unhurt", "wounded", "killed"]

# Aces: the crew of a destroyed unit, by the highest total on 2D6 that gives each
CREW_FATES: dict[int, Fate] = {3: "killed", 6: "wounded", 12: "unhurt"}


class CareersSet(NoUnitEvent, tag="CareersSet"):
    wording = "Pilots' careers are {how}"

    how: str


class CareerTold(UnitEvent, tag="CareerTold"):
    wording = "{name} {deed}"

    name: str
    deed: str


def use_careers(table: Table, key: str) -> str:
    """Return the preset's name."""
    preset = presets_for(table.game).get(key)
    if preset is None:
        raise Refused("There are no such rules for careers.")
    table.campaign.career_rules = document_of(preset.book)
    return preset.name


class UseCareers(Order, kw_only=True, tag="use_careers"):
    """With no preset they are switched off. Pilots keep what they have, in case they are switched on again."""

    preset: Annotated[str, Meta(max_length=20)] = ""

    def resolve(self, table: Table) -> None:
        if not table.campaign.ongoing:
            raise Refused("Pilots have careers only in a campaign.")
        table.campaign.career_rules = {}
        table.log(CareersSet(f"played by the {use_careers(table, self.preset)} rules" if self.preset else "off"))


class SetCareerRules(Order, kw_only=True, tag="set_career_rules"):
    book: Book

    def resolve(self, table: Table) -> None:
        if not table.campaign.career_rules:
            raise Refused("Careers have been switched off.")
        table.log(CareersSet("changed"))
        table.campaign.career_rules = document_of(self.book)


def career_price(table: Table, book: Book, force: int) -> int:
    is_free = table.force(force).careers_begun < book.free or not is_charged(table, force)
    return 0 if is_free else book.price


def why_no_career(table: Table, book: Book, force: int, pilot: Pilot) -> str:
    """Empty if the pilot can begin one."""
    if pilot.career or is_dead(pilot):
        return "That pilot cannot begin a career."
    if not pilot.full_name:
        return "A pilot needs a name or a callsign to begin a career."
    if len(named_pilots(table, force)) >= book.most:
        return f"A force has at most {counted(book.most, 'pilot')} with a career."
    return ""


def begin_career(table: Table, force: int, pilot: Pilot) -> None:
    book = careers_in_use(table, force)
    if reason := why_no_career(table, book, force, pilot):
        raise Refused(reason)
    pilot.career = Career(points=book.starting_points)
    pilot.edge_tokens = max(pilot.edge_tokens, STARTING_TOKENS)


class BeginCareer(UnitOrder, kw_only=True, tag="begin_career"):
    needs_roster = True  # for the careers that its force has already

    name: Name = ""  # for a pilot who has none
    quoted: Amount | None = None  # what the sender was told that it would add to the balance

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        trade.check_crew_can_change(unit)
        price = career_price(table, careers_in_use(table, unit.force), unit.force)
        unit.pilot.name = unit.pilot.name or self.name.strip()
        table.log(CareerTold(unit.number, unit.pilot.full_name, f"begins a career{in_words(table, price)}"))
        begin_career(table, unit.force, unit.pilot)
        if not unit.hidden:
            table.force(unit.force).careers_begun += 1
        post(table, unit.force, -price, f"Signed on {unit.pilot.full_name}", unit=unit)
        check_quote(table, self.quoted)


class SpendEarnings(UnitOrder, kw_only=True, tag="spend_earnings"):
    """The pilot pays, and the force's balance is left alone."""

    column: ColumnName
    ability: AbilityText = ""
    price: Amount | None = None  # as the sender was shown it
    points: Amount | None = None  # that the pilot had then, so that two phones' taps buy one step

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        book, pilot, career = careers_in_use(table, unit.force), unit.pilot, unit.pilot.career
        if career is None or is_dead(pilot):
            raise Refused("Only a living pilot with a career can train.")
        trade.check_crew_can_change(unit)
        name, price = pilot.full_name or "An unnamed pilot", next_price(book, pilot, self.column)
        if price is None:
            raise Refused(f"{name} can get no better at that.")
        if self.price not in (None, price) or self.points not in (None, career.points):
            raise Refused("The sum has changed since it was shown, so nothing was spent. Look it over again.")
        if price > career.points:
            raise Refused(f"{name} has {career.points:,} to spend, and that takes {price:,}.")
        career.points -= price
        career.spent += price
        table.log(CareerTold(unit.number, name, self._advance(table, book, unit, career) + in_words(table, price)))

    def _advance(self, table: Table, book: Book, unit: Unit, career: Career) -> str:
        """Return the deed in words."""
        pilot = unit.pilot
        if self.column == "gunnery":
            pilot.gunnery -= 1
            return f"trains to {'skill' if table.game is ALPHA_STRIKE else 'gunnery'} {pilot.gunnery}"
        if self.column == "piloting":
            pilot.piloting -= 1
            return f"trains to piloting {pilot.piloting}"
        if self.column == "tokens":
            pilot.edge_tokens += 1
            return f"goes up to {counted(pilot.edge_tokens, 'Edge token')}"
        held = read_ability(self.ability)
        if held not in learnable(book, unit, table.game.key):
            raise Refused("That is not an ability that this pilot can learn.")
        pilot.abilities.append(held.text)
        career.abilities += 1
        return f"learns {held.title}"


class SetInsignia(UnitOrder, kw_only=True, tag="set_insignia"):
    insignia: Insignia

    def resolve(self, table: Table) -> None:
        pilot = table.unit(self.unit, Unit).pilot
        if not pilot.full_name:
            raise Refused("A pilot needs a name or a callsign to have an insignia.")
        table.log(CareerTold(self.unit, pilot.full_name, "takes a new insignia"))
        pilot.insignia = self.insignia


class SetFate(UnitOrder, kw_only=True, tag="set_fate"):
    """For a crew whose wounds no sheet counts, such as a card's. With no fate given, it is rolled for."""

    fate: Fate | None = None

    def needs_gm(self, table: Table) -> bool:
        """It would heal for nothing."""
        hits = table.unit(self.unit, Unit).pilot.hits
        return is_charged(table) and bool(hits) and self.fate != "killed"

    def resolve(self, table: Table) -> None:
        unit = trade.on_the_roster(table, self.unit)
        trade.check_crew_can_change(unit)
        if not has_uncounted_wounds(unit):
            raise Refused(f"The wounds of that pilot are marked on the sheet of {unit.name}.")
        name, fate = unit.pilot.full_name or f"The crew of {unit.name}", self.fate
        if fate is None:
            table.log(CareerTold(unit.number, name, "rolls to survive"))
            total = table.dice.roll("crew", f"The crew of {unit.name}", about=(unit.number,)).total
            fate = next(fate for highest, fate in CREW_FATES.items() if total <= highest)
        table.log(CareerTold(unit.number, name, f"is {fate}"))
        unit.pilot.hits = {"unhurt": 0, "wounded": 1, "killed": FATAL_WOUNDS}[fate]


def has_uncounted_wounds(unit: Unit) -> bool:
    """Only a 'Mech's record sheet has boxes for them."""
    return unit.kind != "mech"
