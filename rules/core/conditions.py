"""The light, the weather and the world that a battle is fought in."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

USUAL_TEMPERATURE = 20
USUAL_GRAVITY = 1.0


class Conditions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    light: Literal["day", "dusk", "full moon", "moonless night", "pitch black"] = "day"
    weather: Literal["clear", "light rain", "rain", "heavy rain", "downpour", "snow", "heavy snow"] = "clear"
    wind: Literal["calm", "light gale", "moderate gale", "strong gale", "storm"] = "calm"
    fog: Literal["no fog", "light fog", "heavy fog"] = "no fog"
    temperature: Annotated[int, Meta(ge=-100, le=150)] = USUAL_TEMPERATURE  # Celsius
    gravity: Annotated[float, Meta(ge=0.1, le=3)] = USUAL_GRAVITY

    def in_words(self) -> list[str]:
        """Those that are out of the ordinary."""
        usual = Conditions()
        named = (self.light, usual.light), (self.weather, usual.weather), (self.wind, usual.wind), (self.fog, usual.fog)
        words = [str(ours) for ours, ordinary in named if ours != ordinary]
        if self.temperature != USUAL_TEMPERATURE:
            words.append(f"{self.temperature} °C".replace("-", "−"))
        if self.gravity != USUAL_GRAVITY:
            words.append(f"{self.gravity:g} G")
        return words
