"""A track is a battle of a contract: a scenario at the force's scale, against its rival or a force of the GM's."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from rules.campaign.contracts.book import Book, book_of
from rules.campaign.contracts.service import points_limit
from rules.campaign.orders.muster import MOST_UNITS, AddForce, EnlistAll
from rules.campaign.orders.roster import BeginBattle, Pick
from rules.core.contracts import Contract, Tier, Track
from rules.core.documents import Document
from rules.core.errors import Refused
from rules.core.log import Modifier, NoUnitEvent
from rules.core.scenario import Brief, Scenario
from rules.core.table import Battle, Force, Table
from rules.core.unit import Name, Unit
from rules.core.wording import counted
from rules.scenario.orders import begin_mission
from rules.scenario.scoring import scores


class TrackBegun(NoUnitEvent, tag="TrackBegun"):
    wording = "{force} takes the field for track {track}"

    force: str
    track: int


class Complicated(NoUnitEvent, tag="Complicated"):
    tone = "warning"
    wording = "{force} meets {complications}, for the GM to choose"

    force: str
    complications: str


class Opposition(Struct, kw_only=True):
    """A force of the GM's that is raised for one track. One of the same name is used again."""

    name: Name
    faction: Name = ""
    year: int = 0
    sheets: Annotated[list[Document], Meta(max_length=MOST_UNITS)] = []
    gms: Literal["kept", "thrown_away"] = "thrown_away"


class BeginTrack(BeginBattle, kw_only=True, tag="begin_track"):
    needs_roster = True

    force: int
    track: int  # which of its contract's, from 1, so that two taps begin one
    enemy: int | Opposition
    scenario: Scenario | None = None
    defends: bool = False
    has_salvage: bool = True

    def resolve(self, table: Table) -> None:
        book, force = book_of(table), table.force(self.force)
        if force.contract is None or not force.contract.tracks_due or len(force.contract.tracks) + 1 != self.track:
            raise Refused(f"That track of {force.name} has begun already, or is not due.")
        table.log(TrackBegun(force.name, self.track))
        enemy, raised = (table.force(self.enemy), []) if isinstance(self.enemy, int) else _raise(table, self.enemy)
        sides = contracts_in(force, enemy)
        for side in sides:
            if table.forces[side].unsettled:
                raise Refused(f"{table.forces[side].name} must settle up for its last battle first.")
        scale = min(contract.scale for contract in sides.values())
        picks = [*self.picks, *(Pick(unit=unit.number, group=unit.group) for unit in raised)]
        beginning = structs.replace(self, picks=picks, points_limit=points_limit(table, book, scale))
        battle = beginning.begin(table)
        if table.campaign.strikes:
            battle.support_points = book.support_points * scale
        if self.scenario:
            attacker, defender = (enemy, force) if self.defends else (force, enemy)
            begin_mission(table, battle, at_scale(self.scenario, book, scale), attacker.number, defender.number)
        for side, contract in sides.items():
            track = Track(
                battle=battle.number,
                name=battle.name,
                month=contract.month,
                scale=scale,
                complications=_roll_complications(table, book, table.forces[side], contract),
                has_salvage=self.has_salvage,
            )
            contract.tracks.append(track)


def contracts_in(force: Force, enemy: Force | None) -> dict[int, Contract]:
    """By force, those that the battle is a track of: the enemy's too, if it has one due."""
    due = (side for side in (force, enemy) if side)
    return {side.number: side.contract for side in due if side.contract and side.contract.tracks_due}


def at_scale(scenario: Scenario, book: Book, scale: int) -> Scenario:
    """The scale's limits take the place of the scenario's own."""

    def limited(brief: Brief) -> Brief:
        most_units = min(book.units * scale, MOST_UNITS)
        return structs.replace(brief, bv=book.bv * scale, pv=book.pv * scale, most_units=most_units)

    return structs.replace(scenario, attacker=limited(scenario.attacker), defender=limited(scenario.defender))


def _raise(table: Table, opposition: Opposition) -> tuple[Force, list[Unit]]:
    force = next((each for each in table.forces.values() if each.gms and each.name == opposition.name), None)
    if force is None:
        AddForce(name=opposition.name).resolve(table)
        force = table.forces[max(table.forces)]
        force.gms = opposition.gms
    elif opposition.gms == "kept":
        force.gms = "kept"
    force.faction, force.year = opposition.faction, opposition.year
    before = set(table.units)
    if opposition.sheets:
        EnlistAll(force=force.number, sheets=opposition.sheets).resolve(table)
    return force, [unit for number, unit in table.units.items() if number not in before]


def _roll_complications(table: Table, book: Book, force: Force, contract: Contract) -> int:
    if not book.rolls_complications:
        return 0
    rights = Modifier(f"{contract.terms.command} command", contract.terms.complications)
    roll = table.dice.roll("contract", f"Complications for {force.name}", count=1, about=(), modifiers=[rights])
    total = roll.total + rights.value
    complications = (total >= book.complication) + (total >= book.two_complications)
    roll.effect = counted(complications, "complication")
    if complications:
        table.log(Complicated(force.name, roll.effect))
    return complications


def tier_earned(table: Table, force: Force, battle: Battle) -> Tier:
    """By a scenario's objectives, or without one, by who won. A tie on points is paid as a defeat."""
    track = force.contract.track_in(battle.number) if force.contract else None
    if track and track.tier is not None:
        return track.tier
    both = scores(table, battle)
    own = next((score for score in both if force.number in score.forces), None)
    if own is None or not own.lines:
        return 100 if force.number in battle.winners else 50
    if not own.unmet:
        return 150
    has_won_outright = force.number in battle.winners and any(objective.wins for objective in own.met)
    is_ahead = all(own.points > other.points for other in both if other is not own)
    return 100 if has_won_outright or is_ahead else 50
