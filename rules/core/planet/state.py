"""What the GM or a scenario says of the field. Each edition has a `ConditionBook` that says what comes of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.influences import Influence

Light = Literal["day", "dusk", "full-moon", "moonless", "pitch-black"]
Weather = Literal[
    "clear", "light-rain", "moderate-rain", "heavy-rain", "gusting-rain", "downpour", "lightning",
    "light-snow", "moderate-snow", "snow-flurries", "heavy-snow", "sleet", "light-fog", "heavy-fog", "blowing-sand",
]  # fmt: skip
Wind = Literal["calm", "light-gale", "moderate-gale", "strong-gale", "storm", "tornado", "tornado-f4"]  # rising

# Degrees Celsius. Each step or part of one beyond these is felt.
HOTTEST_MILD = 50
COLDEST_MILD = -30
DEGREES_TO_A_STEP = 10


class Conditions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    light: Light = "day"
    weather: Weather = "clear"
    wind: Wind = "calm"
    temperature: Annotated[int, Meta(ge=-200, le=200)] = 25
    gravity: Annotated[float, Meta(ge=0.1, le=4)] = 1.0
    interference: bool = False  # electromagnetic
    card_modifier: Annotated[int, Meta(ge=0, le=10)] | None = None  # Alpha Strike's, in place of all the above

    @property
    def gravity_in_tenths(self) -> int:
        return round(self.gravity * 10)


FAIR = Conditions()


def temperature_steps(degrees: int) -> int:
    """Negative for cold."""
    if degrees > HOTTEST_MILD:
        return -((HOTTEST_MILD - degrees) // DEGREES_TO_A_STEP)
    return min(0, (degrees - COLDEST_MILD) // DEGREES_TO_A_STEP)


class Condition(Influence, frozen=True, kw_only=True):
    """With what it does beyond adding to a number."""

    grounds: tuple[str, ...] = ()  # the classes of weapon that cannot be fired
    landing: int | None = None  # the modifier of a piloting roll that every jump calls for
    weight: int = 10  # in tenths: movement is divided by it
    fall_weight: int = 10  # in tenths: the damage of a fall is multiplied by it
    brings_wind: Wind = "calm"
    brings_cold: int | None = None  # the temperature is this or lower
