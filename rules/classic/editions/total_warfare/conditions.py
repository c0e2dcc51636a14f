"""Tactical Operations, Planetary Conditions: those that are worked out. The others are rows of conditions.toml."""

from pathlib import Path
from typing import get_args

from rules.core.influences import Clause, Moment
from rules.core.planet.book import ConditionBook, condition, read_conditions
from rules.core.planet.state import Condition, Conditions, Light, Wind, temperature_steps

WINDS: tuple[Wind, ...] = get_args(Wind)
DARKNESS: dict[Light, tuple[int, int]] = {  # what it adds to weapon attacks, and to physical ones
    "dusk": (1, 0),
    "full-moon": (2, 0),
    "moonless": (3, 1),
    "pitch-black": (4, 2),
}
LIGHTS = {"Searchlight": 3, "Flare": 4, "Fire": 2}  # the most darkness that each cancels
TENTHS_TO_A_SHOT_MODIFIER = 2  # of gravity
TENTHS_TO_A_PILOTING_MODIFIER = 5


class PlanetaryConditions(ConditionBook):
    settings = ("light", "weather", "wind", "temperature", "gravity", "interference")
    rows = read_conditions(Path(__file__).with_suffix(".toml"))

    def read(self, conditions: Conditions) -> list[Condition]:
        weather = self.rows_for(conditions.weather)
        wind = max([conditions.wind, *(each.brings_wind for each in weather)], key=WINDS.index)
        degrees = min([conditions.temperature, *(each.brings_cold for each in weather if each.brings_cold)])
        return [
            *self.rows_for(conditions.light),
            *_lights(conditions.light),
            *weather,
            *self.rows_for(wind, "interference" if conditions.interference else ""),
            *_temperature(degrees),
            *_gravity(conditions.gravity_in_tenths),
        ]


def _lights(light: Light) -> list[Condition]:
    """Only the brightest counts. A searchlight does not help at dusk."""
    if light not in DARKNESS:
        return []
    lights = []
    for name, most in LIGHTS.items():
        if (name, light) == ("Searchlight", "dusk"):
            continue
        on_weapons, on_blows = (min(most, darkness) for darkness in DARKNESS[light])
        clauses = tuple(
            Clause(on="attack", when=(attack,), ask="target lit", add=-points, best_of="light")
            for attack, points in (("weapon", on_weapons), ("physical", on_blows))
            if points
        )
        text = f"Cancels {on_weapons} of the darkness, for attacks on a target that it lights."
        lights.append(condition(f"lit-by-{name.lower()}", name, text, clauses=clauses))
    return lights


def _temperature(degrees: int) -> list[Condition]:
    steps = temperature_steps(degrees)
    if not steps:
        return []
    points = abs(steps)
    moment: Moment = "heat built" if steps > 0 else "cooling"
    clauses = Clause(on=moment, add=points), Clause(on="speed", unless=("kind:mech",), add=-points)
    text = f"’Mechs {'build' if steps > 0 else 'shed'} {points} more heat a turn. Other units lose {points} MP."
    name = "Extreme heat" if steps > 0 else "Extreme cold"
    return [condition("temperature", name, text, detail=f"{degrees} °C".replace("-", "−"), clauses=clauses)]


def _gravity(tenths: int) -> list[Condition]:
    off = abs(tenths - 10)
    if not off:
        return []
    on_shots, on_piloting = off // TENTHS_TO_A_SHOT_MODIFIER, off // TENTHS_TO_A_PILOTING_MODIFIER
    clauses = (
        Clause(on="attack", when=("class:missile|class:ballistic",), add=on_shots),
        Clause(on="piloting", add=on_piloting),
    )
    pull = f"{tenths / 10:g} G"
    text = (
        f"Missiles and ballistics +{on_shots}, piloting +{on_piloting}. "
        "MP are divided by it, and the damage of a fall is multiplied by it."
    )
    return [condition("gravity", "Gravity", text, detail=pull, clauses=clauses, weight=tenths, fall_weight=tenths)]
