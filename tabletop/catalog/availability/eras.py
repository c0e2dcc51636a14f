"""The eras of the setting, as the Master Unit List divides them."""

from typing import NamedTuple


class Era(NamedTuple):
    name: str
    first_year: int
    last_year: int | None


ERAS = (
    Era("Age of War", 2005, 2570),
    Era("Star League", 2571, 2780),
    Era("Early Succession Wars", 2781, 2900),
    Era("Late Succession Wars, LosTech", 2901, 3019),
    Era("Late Succession Wars, Renaissance", 3020, 3049),
    Era("Clan Invasion", 3050, 3061),
    Era("Civil War", 3062, 3067),
    Era("Jihad", 3068, 3080),
    Era("Early Republic", 3081, 3100),
    Era("Late Republic", 3101, 3130),
    Era("Dark Age", 3131, 3150),
    Era("ilClan", 3151, None),
)


def era_of(year: int) -> Era:
    return next(era for era in ERAS if era.last_year is None or year <= era.last_year)
