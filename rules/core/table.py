"""Everything that an order can read or change: the campaign, a battle, the forces and their units."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Struct

from rules.core.contracts import Contract, Offer
from rules.core.dice import Dice
from rules.core.documents import Change, Document, Shelf, State
from rules.core.edition import Edition
from rules.core.errors import Refused
from rules.core.formations.state import Bank
from rules.core.game import Game
from rules.core.influences import Influence
from rules.core.log import Destroyed, Event
from rules.core.pace import Pace
from rules.core.phase import Phase
from rules.core.planet.state import FAIR, Condition, Conditions
from rules.core.ruleset import Ruleset
from rules.core.scenario import Mission
from rules.core.standing import Standing
from rules.core.strikes import HeldStrike, StrikeCard
from rules.core.unit import LONGEST_NAME, Design, Fallen, Mark, Name, Pilot, Unit

AnyUnit = TypeVar("AnyUnit", bound=Unit)
RealRolls = Literal["all", "skill", "to_hit"]  # those that a player with real dice throws


class Campaign(Struct, kw_only=True):
    name: Name = ""
    ongoing: bool = False  # until it is, the players see a one-off game
    saved_force: bool = False  # it is no game at all, but one force, kept to be copied into games
    notes: str = ""
    prices: Document = {}
    contract_rules: Document = {}  # empty while it is played without contracts
    career_rules: Document = {}  # likewise
    strikes: dict[str, StrikeCard] = {}  # that a side can buy, by name


class Seat(Struct, kw_only=True):
    """One player of a force that several share. `rules.core.seats` says which units are theirs."""

    name: Name = ""
    real_dice: bool | None = None  # with None, this and `real_rolls` are the force's
    real_rolls: RealRolls = "all"


class Force(Struct, kw_only=True):
    number: int
    name: Name
    faction: Name = ""  # the key of the one that it was last generated for, in this year
    year: int = 0
    automatic: bool = False  # the app runs its units
    real_dice: bool = False
    real_rolls: RealRolls = "all"
    seats: dict[int, Seat] = {}  # none while one player runs it all
    team: int = 0  # shared with its allies; 0 for none
    command_abilities: dict[Name, Name] = {}  # the setting of each, by its key in rules/core/formations/tactics.toml
    spare_pilots: list[Pilot] = []
    hidden_pilots: list[Pilot] = []  # who came off hidden units, and whom only the GM knows of
    fallen: list[Fallen] = []
    careers_begun: int = 0
    employer: Name = ""
    scale: int = 1  # multiplies its pay and its upkeep
    pay_percent: int = 100
    support_percent: int = 0  # of its repair bills, which the employer refunds
    reputation: int = 1
    month: int = 1
    months_in_debt: int = 0
    offers: list[Offer] = []
    contract: Contract | None = None
    past_contracts: list[Contract] = []  # oldest first
    gms: Literal["", "kept", "thrown_away"] = ""  # for one of the GM's own: what becomes of it after a battle
    fought: dict[int, list[int]] = {}  # its finished battles, each with the wrecks that it won there
    settled_for: list[int] = []  # those of them that it has settled up after
    paid_for: int = 0  # the latest that it has, which is all that is known of battles from the first release

    def has_settled(self, battle: int) -> bool:
        if self.gms:
            return True
        return battle in self.settled_for if battle in self.fought else battle <= self.paid_for

    @property
    def unsettled(self) -> list[int]:
        """The battles that it is owed for, oldest first."""
        return [] if self.gms else sorted(self.fought.keys() - self.settled_for)


class Battle(Struct, kw_only=True):
    number: int
    name: Name = ""
    rules: Ruleset = Ruleset()
    phased: bool = True  # without phases, every hit takes effect at once
    turn: int = 1
    phase: Phase = Phase.NONE
    initiative: list[int] = []  # forces, the loser first and allies together
    initiative_dice: dict[int, int] = {}  # by force, the bonus that its side has for losing
    overrun: int = 0  # how many units the winner acts with before any other side's, in this turn
    pace: Pace = Pace.EVERY_PHASE
    declared_fire: bool = False  # every attack is declared before any is rolled
    resolving: bool = False  # this phase's declarations are closed
    done: dict[str, bool] = {}  # by seat, what each has said of this phase
    unhurried: dict[str, bool] = {}  # the seats that are always waited for; a key each, so that each is undone alone
    ambushers: dict[str, bool] = {}  # likewise, those that have hidden a unit from the enemy
    modifiers: dict[str, Standing] = {}  # by key: those on a force, and on everyone
    conditions: Conditions = FAIR
    banks: dict[int, Bank] = {}  # by force
    points_limit: int | None = None
    mission: Mission | None = None  # its scenario
    support_points: int = 0  # that each side has for strikes
    strikes: dict[int, HeldStrike] = {}
    guided: bool = False  # its pages prompt a beginner, a step at a time
    over: bool = False
    winner: int | None = None
    winners_allies: list[int] = []  # as the teams stood when it ended
    standings: list[dict[int, int]] = []  # each force's points left after each turn, as the table saw them then
    unit_standings: dict[int, dict[int, float]] = {}  # by turn, each unit's
    final_units: list[Document] = []  # the sheets as the battle left them

    @property
    def winners(self) -> list[int]:
        return [] if self.winner is None else sorted([self.winner, *self.winners_allies])


class Payment(Struct, frozen=True, omit_defaults=True):
    """A new line for the ledger. Money coming in is positive."""

    force: int
    amount: int
    reason: str
    unit: int | None = None  # that it is for; the line is hidden whenever that unit is


class Table:
    def __init__(
        self,
        game: Game,
        documents: Mapping[str, Mapping[int, Document]],
        battle: int | None = None,
        counters: Mapping[str, int] | None = None,
    ) -> None:
        def shelf(name: str, kind: type[State]) -> Shelf[State]:
            return Shelf(name, partial(msgspec.convert, type=kind, str_keys=True), documents.get(name, {}))

        self.game = game
        self.campaigns = shelf("campaign", Campaign)
        self.battles = shelf("battle", Battle)
        self.forces = shelf("force", Force)
        self.units = Shelf("unit", game.read_unit, documents.get("unit", {}), prepare=self._brief)
        self.battle_number = battle
        self.latest_rules: Ruleset | None = None  # of the latest battle, which need not be on the table
        self.counters = dict(counters or {})
        self.payments: list[Payment] = []
        self.attacker: Unit | None = None  # who is credited with a kill
        self.dice = Dice()
        self._as_declared: Table | None = None

    @property
    def as_declared(self) -> "Table":
        """The table when the order was given, for reading only. It is another only after a wait for real dice.

        An attack takes its weapons and its target numbers from this, and deals its damage on the table itself.
        """
        return self._as_declared or self

    @as_declared.setter
    def as_declared(self, table: "Table") -> None:
        self._as_declared = table

    @property
    def shelves(self) -> tuple[Shelf[Any], ...]:
        return self.campaigns, self.battles, self.forces, self.units

    @property
    def campaign(self) -> Campaign:
        return self.campaigns[0]

    @property
    def battle(self) -> Battle:
        if self.battle_number is None:
            raise Refused("That can only be done in a battle.")
        return self.battles[self.battle_number]

    @property
    def rules(self) -> Ruleset:
        return self.battle.rules

    @property
    def edition(self) -> Edition:
        return self.game.edition(self.rules)

    @property
    def phase_name(self) -> str:
        return self.edition.name_of(self.battle.phase)

    def set_rules(self, rules: Ruleset) -> None:
        self.battle.rules = rules
        self._brief_opened_units()

    def _brief(self, unit: Unit) -> None:
        """Tell a unit which rules it is under. Between battles they are those of the latest."""
        unit.gather_influences, unit.gather_conditions = self.influences_on, self.conditions_in_force
        number = self.battle_number or max(self.battles, default=0)
        if self.battle_number is None and self.latest_rules:
            unit.play_under(self.latest_rules)
        elif number in self.battles:
            unit.play_under(self.battles.peek(number).rules)

    def _brief_opened_units(self) -> None:
        for unit in self.units.opened.values():
            self._brief(unit)

    def conditions_in_force(self) -> tuple[Condition, ...]:
        if self.battle_number is None or self.battle_number not in self.battles:
            return ()
        battle = self.battles.peek(self.battle_number)
        return self.game.edition(battle.rules).conditions.in_force(battle.conditions)

    def influences_on(self, unit: Unit) -> list[Influence]:
        """Its own, and then those on its whole force."""
        unit_sources, _ = _sources()
        own = [each.in_game(self.game.key) for source in unit_sources for each in source(self, unit)]
        return own + self.influences_on_force(unit.force)

    def influences_on_force(self, force: int) -> list[Influence]:
        _, force_sources = _sources()
        return [each.in_game(self.game.key) for source in force_sources for each in source(self, force)]

    def unit(self, number: int, kind: type[AnyUnit]) -> AnyUnit:
        unit = self.units.get(number)
        if unit is None:
            raise Refused("That unit is no longer here.")
        if not isinstance(unit, kind):
            raise Refused(f"That does not apply to {unit.name}.")
        return unit

    def force(self, number: int) -> Force:
        if number not in self.forces:
            raise Refused("That force is no longer here.")
        return self.forces[number]

    def side_of(self, force: int) -> tuple[int, ...]:
        """The force and its allies."""
        team = self.forces[force].team if force in self.forces else 0
        return tuple(number for number, other in self.forces.items() if other.team == team) if team else (force,)

    def are_enemies(self, force: int, other: int) -> bool:
        return other not in self.side_of(force)

    def fielded(self, force: int | None = None) -> list[Unit]:
        """The units in the battle, destroyed ones too."""
        units = self.units.values()
        return [unit for unit in units if unit.battle == self.battle_number and force in (None, unit.force)]

    def next_number(self, shelf: Shelf[Any]) -> int:
        """Numbers are never used twice, even after an undo."""
        self.counters[shelf.name] = max(self.counters.get(shelf.name, 0), *shelf, 0) + 1
        return self.counters[shelf.name]

    def name_apart(self, unit: Unit) -> None:
        """A second unit of a design is numbered, though never so as to give a hidden one away."""
        others = (other for other in self.units.values() if other.number != unit.number)
        taken = {other.name for other in others if unit.hidden or not other.hidden}
        name, count = unit.name[:LONGEST_NAME], 1
        unnumbered = re.sub(r" #[0-9]+$", "", unit.name)
        while name in taken:
            count += 1
            name = f"{unnumbered[: LONGEST_NAME - 6]} #{count}"
        unit.name = name

    def reveal(self, unit: Unit) -> None:
        """Another unit may have taken its name while it lay hidden."""
        if unit.hidden:
            unit.hidden = unit.known_to_team = False
            self.name_apart(unit)

    def log(self, event: Event) -> None:
        self.dice.log.append(event)

    def destroy(self, unit: Unit, cause: str, about: tuple[int, ...] = ()) -> None:
        """Mark a unit destroyed, once, and credit the kill. `about` holds any other units that the cause tells of."""
        if not unit.is_destroyed:
            unit.destruction = Mark.MARKED
            self.log(Destroyed(unit.number, cause, about))
            if self.attacker and self.are_enemies(self.attacker.force, unit.force):
                self.attacker.pilot.kills += 1
                self.attacker.kills_in_battle += 1

    def changes(self) -> list[Change]:
        """All that differs from the documents that the table was laid with."""
        return [change for shelf in self.shelves for change in shelf.changes()]

    def apply(self, changes: Iterable[Change]) -> None:
        """Redo changes, or undo reversed ones. Raises `Conflict` if something else has changed the same value."""
        shelves = {shelf.name: shelf for shelf in self.shelves}
        for (name, number), group in groupby(map(self._as_named_today, changes), lambda change: change.path[:2]):
            shelves[name].apply(int(number), group)
        self._brief_opened_units()

    def _as_named_today(self, change: Change) -> Change:
        """A unit that has only been numbered apart from a namesake can still be taken away."""
        shelf, number, *field = change.path
        if shelf != "unit" or field or change.before is UNSET or int(number) not in self.units:
            return change
        return Change(change.path, change.before | {"name": self.units[int(number)].name}, change.after)


# A source is called for every number that is worked out, and between battles too, so with nothing to give it is quick.
UnitSource = Callable[[Table, Unit], Iterable[Influence]]
ForceSource = Callable[[Table, int], Iterable[Influence]]


@cache
def _sources() -> tuple[Sequence[UnitSource], Sequence[ForceSource]]:
    # Every layer of the rules may have influences to give, and this is the one place where they are looked up.
    from rules.registry import FORCE_INFLUENCES, UNIT_INFLUENCES

    return UNIT_INFLUENCES, FORCE_INFLUENCES


def skirmish(game: Game, *designs: Design, **battle: Any) -> Table:
    """A table in the attack phase of turn 1. Units are numbered from 1, and each is in the force of its number."""
    table = Table(game, {}, battle=1)
    table.campaigns[0] = Campaign()
    table.battles[1] = Battle(**{"number": 1, "phase": game.attack_phase, **battle})
    for number, design in enumerate(designs, 1):
        table.forces[number] = Force(number=number, name=f"Force {number}")
        table.units[number] = game.new_unit(design, number, force=number, battle=1)
        table.units[number].fit_to(table.rules)
    return table
