"""What sets one game apart: its units, its editions and its turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from rules.core.documents import Document
from rules.core.edition import Edition
from rules.core.errors import Refused
from rules.core.formations.members import Member
from rules.core.log import Modifier
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.tags import by_tag
from rules.core.unit import Design, ObjectiveKind, Unit, design_from
from rules.core.value import ForceValue, Valuation

if TYPE_CHECKING:
    from rules.core.table import Table


class Game:
    """A game overrides what it needs. There is one object of each, in its package's `game` module."""

    key: ClassVar[str]  # stored with every campaign, so it never changes
    name: ClassVar[str]
    editions: ClassVar[Sequence[Edition]]  # the usual one first
    design_kinds: ClassVar[Sequence[type[Design]]] = ()
    unit_kinds: ClassVar[Sequence[type[Unit]]] = ()  # each has the tag of its design
    points_name: ClassVar[str] = ""
    rolls_piloting: ClassVar[bool] = False
    phases: ClassVar[tuple[Phase, ...]] = (Phase.NONE,)  # initiative is rolled as its phase ends
    attack_phase: ClassVar[Phase] = Phase.NONE

    def __init__(self) -> None:
        self._designs = by_tag(self.design_kinds)
        self._units = by_tag(self.unit_kinds)

    def edition(self, rules: Ruleset) -> Edition:
        """The edition that is in force."""
        return self.editions[0]

    def has_kind(self, kind: str) -> bool:
        """Whether units and designs with this tag are played in this game."""
        return kind in self._units

    def read_design(self, kind: str, blueprint: str) -> Design:
        self._check_kind(kind)
        return design_from(blueprint, self._designs[kind])

    def read_unit(self, document: Document) -> Unit:
        self._check_kind(document["kind"])
        return msgspec.convert(document, self._units[document["kind"]], str_keys=True)

    def new_unit(self, design: Design, number: int, force: int, battle: int | None = None) -> Unit:
        self._check_kind(design.kind)
        kind = self._units[design.kind]
        unit = kind(number=number, force=force, battle=battle, name=design.name, blueprint=design.blueprint)
        unit.restore()
        return unit

    def objective_design(self, name: str, kind: ObjectiveKind, hit_points: int) -> Design:
        """A building or a convoy to attack."""
        raise Refused(f"{self.name} has no buildings or convoys.")

    def valuation(self, design: Design) -> Valuation:
        self._check_kind(design.kind)
        return self._units[design.kind].valuation_of(design)

    def force_value(self, units: Sequence[Unit]) -> ForceValue:
        """What these units are worth when they fight on one side."""
        return ForceValue({unit.number: Valuation(unit.points) for unit in units})

    def as_member(self, design: Any, gunnery: int) -> Member:
        """One of its designs, as the requirements of a formation see it."""
        raise NotImplementedError

    def _check_kind(self, kind: str) -> None:
        if not self.has_kind(kind):
            raise Refused(f"That is not a unit for {self.name}.")

    def is_crippled(self, unit: Any, rules: Ruleset) -> bool:
        """Whether one of its units would have to withdraw, were forced withdrawal played."""
        return False

    def has_lost_structure(self, unit: Any) -> bool:
        return False

    def passengers_of(self, table: "Table", unit: Any) -> Sequence[Unit]:
        """Those that go wherever it goes."""
        return ()

    def deal_area_damage(self, table: "Table", unit: Unit, points: int) -> None:
        """Artillery, a collapsing building or the like, with all its consequences."""
        raise NotImplementedError

    def initiative_modifiers(self, table: "Table", side: Sequence[int]) -> list[Modifier]:
        """All that these allied forces could add to their roll. Everyone reads the reasons, so they name no unit."""
        return []

    def close_phase(self, table: "Table") -> None:
        """Put the phase's hits into effect and make the rolls that are due."""
        for unit in table.fielded():
            unit.take_effect()

    def close_battle(self, table: "Table") -> None:
        """Put the last hits into effect. No more dice are thrown."""
        for unit in table.fielded():
            unit.take_effect()

    def after_order(self, table: "Table") -> None:
        if not table.battle.phased:
            for unit in table.units.opened.values():
                unit.take_effect()

    def is_due(self, table: "Table", unit: Unit) -> bool:
        """Whether this unit has yet to do what the phase is for."""
        return False

    def takes_a_go(self, table: "Table", unit: Unit) -> bool:
        """Whether it counts in this phase's order of play, be it due or not."""
        return False

    def may_act_yet(self, table: "Table", units: Sequence[Unit]) -> bool:
        """Whether a seat could have more to do with its units that are not due, so that it must say when it is done."""
        return False

    def mark_declared(self, table: "Table", rehearsal: "Table", attacker: Unit) -> str:
        """Copy from a rehearsed attack whatever bears on later ones, and no result. Returns any weapons in words."""
        raise NotImplementedError

    def unmark_declared(self, unit: Unit) -> None:
        """Make the attacker ready to fire again."""
        raise NotImplementedError

    def yet_to_act(self, table: "Table") -> list[Unit]:
        return [unit for unit in table.fielded() if self.is_due(table, unit)]

    def report_unit(self, table: "Table", unit: Unit) -> dict[str, Any]:
        return unit.report()

    def report(self, table: "Table") -> dict[str, Any]:
        """What a script's result holds beside the units and the log."""
        return {}
