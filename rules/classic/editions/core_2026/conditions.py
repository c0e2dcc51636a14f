"""The Core Rulebook's conditions, which are fewer than those of Tactical Operations and are not mixed with them."""

from pathlib import Path

from rules.core.influences import Clause
from rules.core.planet.book import ConditionBook, condition, read_conditions
from rules.core.planet.state import Condition, Conditions, Weather, temperature_steps

PLAYED_AS: dict[str, tuple[Weather, ...]] = {
    "rain": ("light-rain", "moderate-rain", "heavy-rain", "gusting-rain", "downpour", "lightning"),
    "snowfall": ("light-snow", "moderate-snow", "snow-flurries", "heavy-snow", "sleet"),
    "low-visibility": ("light-fog", "heavy-fog", "blowing-sand"),
}
HIGHEST_LEVEL = 3  # of heat or cold
HEAT_TO_A_LEVEL = 2
LANDING_IN_ODD_GRAVITY = -1


class CoreConditions(ConditionBook):
    settings = ("light", "weather", "wind", "temperature", "gravity")
    rows = read_conditions(Path(__file__).with_suffix(".toml"))

    def read(self, conditions: Conditions) -> list[Condition]:
        holding = {
            "night": conditions.light not in ("day", "dusk"),
            **{key: conditions.weather in kinds for key, kinds in PLAYED_AS.items()},
            "wind": conditions.wind != "calm",
        }
        return [
            *self.rows_for(*(key for key, holds in holding.items() if holds)),
            *_temperature(temperature_steps(conditions.temperature)),
            *_gravity(conditions.gravity_in_tenths),
        ]


def _temperature(steps: int) -> list[Condition]:
    level = min(abs(steps), HIGHEST_LEVEL)
    if not level:
        return []
    points = level * HEAT_TO_A_LEVEL
    if steps > 0:
        name, text = "Extreme heat", f"{points} more heat a turn. Shutdown and ammunition rolls are {level} harder."
        clauses = Clause(on="heat built", add=points), Clause(on="overheating", add=level)
    else:
        name, text = "Extreme cold", f"{points} less heat a turn. Shutdown and ammunition rolls are {level} easier."
        clauses = Clause(on="cooling", add=points), Clause(on="overheating", add=-level)
    return [condition("temperature", name, text, detail=f"level {level}", clauses=clauses)]


def _gravity(tenths: int) -> list[Condition]:
    if tenths == 10:
        return []
    pull = f"{tenths / 10:g} G"
    text = "The damage of a fall is multiplied by it. Every jump calls for a piloting roll at −1."
    return [condition("gravity", "Gravity", text, detail=pull, fall_weight=tenths, landing=LANDING_IN_ODD_GRAVITY)]
