"""What a shot writes in the log."""

from msgspec import field

from rules.asl.aftermath import Aftermath
from rules.asl.fire_table import MEANINGS, NO_EFFECT, column_for
from rules.asl.hits import OUTCOME_NAMES, PATH_NAMES, ToHit
from rules.asl.situation import AMMO, TARGET_TYPES, Situation
from rules.core.log import Modifier, Names, NoUnitEvent, Weight, total_of
from rules.core.wording import signed


class OrdnanceFired(NoUnitEvent, tag="OrdnanceFired"):
    situation: Situation

    def sentence(self, names: Names) -> str:
        shot = self.situation
        return f"{shot.gun_name} fires {AMMO[shot.ammo]} on the {TARGET_TYPES[shot.target_type]} target type"


class OrdnanceAimed(NoUnitEvent, tag="OrdnanceAimed"):
    weight = Weight.HEADING

    working: list[Modifier]
    drm: int

    def sentence(self, names: Names) -> str:
        return f"To Hit: Modified TH# {total_of(self.working)}, DRM {signed(self.drm)}"


class OrdnanceLanded(NoUnitEvent, tag="OrdnanceLanded"):
    hit: ToHit

    def sentence(self, names: Names) -> str:
        return f"{OUTCOME_NAMES[self.hit.outcome].capitalize()}. {PATH_NAMES[self.hit.path]}. {self.hit.reason}"


class VehicleStruck(NoUnitEvent, tag="VehicleStruck"):
    turret: bool
    critical: bool
    twice: bool

    def sentence(self, names: Names) -> str:
        text = f"The {'turret' if self.turret else 'hull'} is struck. The To Kill roll is left to you"
        if self.critical:
            text += ": double the Basic To Kill number"
        if self.twice:
            text += ": doubles give Multiple Hits, so roll twice and keep one"
        return f"{text}. An Original 12 is a dud."


class SmokePlaced(NoUnitEvent, tag="SmokePlaced"):
    wording = "SMOKE is placed in the target hex"


class FireTableConsulted(NoUnitEvent, tag="FireTableConsulted"):
    weight = Weight.HEADING

    firepower: int
    drm: int
    critical: bool

    def sentence(self, names: Names) -> str:
        column = column_for(self.firepower)
        text = f"Effect: {self.firepower} FP after doubling" if self.critical else f"Effect: {self.firepower} FP"
        if not column:
            return f"{text}, too little for the Infantry Fire Table"
        if column != self.firepower:
            text += f", on the {column} column"
        return f"{text}, DRM {signed(self.drm)}"


class FireTableRead(NoUnitEvent, tag="FireTableRead"):
    """`counters` is empty when the result falls on everything in the hex."""

    firepower: int
    final: int
    result: str
    critical: bool
    counters: tuple[int, ...] = field(default=(), name="units")

    def sentence(self, names: Names) -> str:
        result = "No effect" if self.result == NO_EFFECT else f"{self.result}: {MEANINGS[self.result]}"
        text = f"{result} ({self.firepower} FP, Final DR {self.final})."
        if self.counters:
            text = f"{'Critical' if self.critical else 'Normal'} hit on {_listed(self.counters)}. {text}"
        return f"{text} If the target is a Gun, it is destroyed with its crew." if self.critical else text


class CasualtiesSelected(NoUnitEvent, tag="CasualtiesSelected"):
    tone = "bad"

    result: str
    counters: tuple[int, ...] = field(name="units")

    def sentence(self, names: Names) -> str:
        return f"The casualties of the {self.result} fall on {_listed(self.counters)}."


class GunChecked(NoUnitEvent, tag="GunChecked"):
    """`rate` and `breakdown` are the numbers in force for this shot, not the printed ones."""

    after: Aftermath
    colored: int
    rate: int
    breakdown: int

    def sentence(self, names: Names) -> str:
        if self.after.condition == "disabled":
            return "The gun is out for good: its B# was lowered, and the Original DR reached the printed one."
        if self.after.condition == "malfunctioned":
            return f"The gun malfunctions: the Original DR reached its B# of {self.breakdown}. Any acquisition is lost."
        if not self.rate:
            return "The gun has no rate of fire on this shot."
        kept = "kept" if self.after.keeps_rate else "lost"
        return f"Rate of fire is {kept}: the coloured die is {self.colored}, against a ROF of {self.rate}."


class ConcealmentStripped(NoUnitEvent, tag="ConcealmentStripped"):
    wording = "The target loses its concealment."


class TargetAcquired(NoUnitEvent, tag="TargetAcquired"):
    drm: int

    def sentence(self, names: Names) -> str:
        return f"The target is acquired: {signed(self.drm)} on the next shot at it."


class ResidualLeft(NoUnitEvent, tag="ResidualLeft"):
    firepower: int
    keeps_rate: bool

    def sentence(self, names: Names) -> str:
        condition = ", if the gun gives up its rate of fire" if self.keeps_rate else ""
        return f"{self.firepower} Residual FP is left{condition}."


def _listed(units: tuple[int, ...]) -> str:
    *others, last = units
    return f"units {', '.join(map(str, others))} and {last}" if others else f"unit {last}"
