"""A building or a convoy. It has no weapons and no locations: every hit comes off its hit points."""

from functools import cached_property

from rules.classic.design import ClassicDesign
from rules.classic.hits import Chart, Hit, Side, Spot
from rules.classic.movement import Speed
from rules.classic.planet import in_the_conditions
from rules.classic.unit import ClassicUnit
from rules.core.log import Damage, Names
from rules.core.table import Table
from rules.core.unit import Mark, ObjectiveKind, design_from
from rules.core.value import Valuation

WHOLE = "BD"  # its one location, whose structure is its hit points
CONVOY_MP = 4


class ObjectiveDamaged(Damage, tag="ObjectiveDamaged"):
    left: int

    def sentence(self, names: Names) -> str:
        return f"{names.get(self.unit, 'a unit')} takes {self.points} damage ({self.left} left)"


class ObjectiveDesign(ClassicDesign, frozen=True, kw_only=True, tag="objective"):
    @property
    def type_name(self) -> str:
        return "Convoy" if self.walk else "Building"

    @property
    def is_objective(self) -> bool:
        return True

    @property
    def locations(self) -> tuple[str, ...]:
        return (WHOLE,)


def objective_design(name: str, kind: ObjectiveKind, hit_points: int) -> ObjectiveDesign:
    walk = CONVOY_MP if kind == "convoy" else 0
    structure = {WHOLE: hit_points}
    return ObjectiveDesign(
        chassis=name, points=0, points_source="computed", complete=True, walk=walk, structure=structure
    )


class Objective(ClassicUnit, kw_only=True, tag="objective"):
    locates_on_2d6 = False

    @cached_property
    def design(self) -> ObjectiveDesign:
        return design_from(self.blueprint, ObjectiveDesign)

    @classmethod
    def valuation_of(cls, design: ObjectiveDesign) -> Valuation:
        return Valuation(0)

    @property
    def hit_points(self) -> int:
        return self.locations[WHOLE].structure

    @property
    def speed(self) -> Speed:
        return in_the_conditions(self, super().speed)

    @property
    def is_immobile(self) -> bool:
        return not self.design.walk

    def locate(self, table: Table, side: Side, chart: Chart = "normal", total: int | None = None) -> Spot:
        return Spot(WHOLE)

    def take_hit(self, table: Table, hit: Hit) -> Spot:
        if points := min(hit.points, self.hit_points):
            self.mark_structure(WHOLE, self.hit_points - points)
            table.log(ObjectiveDamaged(self.number, points, self.hit_points))
        if cause := self.cause_of_destruction():
            table.destroy(self, cause)
        return Spot(WHOLE)

    def take_heat(self, table: Table, points: int, energy: bool = False) -> None:
        self.take_hit(table, Hit(points))

    def cause_of_destruction(self) -> str:
        return "" if self.locations[WHOLE].lost is Mark.CLEAR else "it has no hit points left"
