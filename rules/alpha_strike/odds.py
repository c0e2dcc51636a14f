"""The odds of an Alpha Strike attack, before it is rolled."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.alpha_strike.physical_attack import Blow
from rules.alpha_strike.transport import everyone_aboard
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.alpha_strike.weapon_attack import Shot
from rules.core.log import Roll, total_of
from rules.core.odds.estimate import estimate
from rules.core.odds.exact import chance_to_roll
from rules.core.table import Table


class Outlook(NamedTuple):
    """Estimated chances, from 0 to 1."""

    kill: float
    critical: float  # that the target survives with a new critical or motive hit


def chance_to_hit(attack: Shot | Blow) -> Fraction:
    return 1 - (1 - chance_to_roll(total_of(attack.modifiers))) ** attack.attack_rolls


def outlook(attack: Shot | Blow, trials: int = 600) -> Outlook:
    """Play the attack many times. Hits and misses are weighted by their exact chances, so a kill never beats a hit."""
    said, table = attack.said, attack.table
    criticals = len(attack.target.card.criticals)

    def play(table: Table) -> Iterator[str]:
        said.resolve(table)
        target = table.unit(said.target, AlphaStrikeUnit)
        rolls = (entry for entry in table.dice.log if isinstance(entry, Roll) and entry.kind == "to_hit")
        roll = "hit" if any(each.succeeded for each in rolls) else "miss"
        yield roll
        if target.is_destroyed:
            yield f"kill on a {roll}"
        elif len(target.card.criticals) > criticals:
            yield f"critical on a {roll}"

    named: list[int] = [getattr(said, role, 0) for role in said.unit_fields]
    involved = [table.unit(number, AlphaStrikeUnit) for number in named if number in table.units]
    aboard = [passenger for unit in involved for passenger in everyone_aboard(table, unit)]
    counted = estimate(table, {unit.number for unit in (*involved, *aboard)}, play, trials)
    hit = float(chance_to_hit(attack))

    def chance(thing: str) -> float:
        weights = (("hit", hit), ("miss", 1 - hit))
        return sum(
            weight * counted(f"{thing} on a {roll}").times / (counted(roll).times or 1) for roll, weight in weights
        )

    return Outlook(chance("kill"), chance("critical"))
