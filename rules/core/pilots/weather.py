"""What the abilities that are for darkness or weather make of the battle's conditions."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.influences import Clause, Influence, Moment
from rules.core.pilots.abilities import Held

# The keys of every edition's conditions, under the choices of an Environmental Specialist
SORTS = {
    "light": {"dusk", "full-moon", "moonless", "pitch-black", "night"},
    "rain": {"light-rain", "moderate-rain", "heavy-rain", "gusting-rain", "downpour", "lightning", "rain"},
    "snow": {"light-snow", "moderate-snow", "snow-flurries", "heavy-snow", "sleet", "snowfall"},
    "fog": {"light-fog", "heavy-fog", "low-visibility"},
    "wind": {"light-gale", "moderate-gale", "strong-gale", "storm", "tornado", "tornado-f4", "wind"},
}


def facts_of_conditions(conditions: Iterable[Influence]) -> set[str]:
    return {f"conditions:{sort}" for each in conditions for sort, keys in SORTS.items() if each.key in keys}


def relief(held: Held, game: str, conditions: Iterable[Influence]) -> Iterator[Clause]:
    """What the ability takes off their penalties. A Classic pilot is left half of one, rounded down."""
    if held.key == "env_specialist" and game == "classic":
        for penalty in _penalties(conditions, held.value.lower(), "piloting"):
            yield replace(penalty, add=penalty.add // 2 - penalty.add)
    elif held.key == "env_specialist":
        for penalty in _penalties(conditions, held.value.lower(), "attack"):
            yield replace(penalty, add=-1)
    elif held.key == "tm_nightwalker" and game == "alpha-strike":
        for penalty in _penalties(conditions, "light", "attack"):
            yield replace(penalty, add=-penalty.add)


def _penalties(conditions: Iterable[Influence], sort: str, moment: Moment) -> Iterator[Clause]:
    """Each lapses once its condition's question is answered with yes, as when the target is lit."""
    for each in conditions:
        for clause in each.clauses:
            if each.key in SORTS.get(sort, ()) and clause.on == moment and clause.add > 0:
                yield replace(clause, unless=(*clause.unless, f"told:{each.key}"), remind="", best_of=sort)
