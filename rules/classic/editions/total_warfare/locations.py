"""The hit location tables for 'Mechs."""

from collections.abc import Mapping

from rules.classic.design import Config
from rules.classic.hits import Chart, Side

Columns = dict[Side, tuple[str, ...]]

ANY_LEG = "LEG"  # of a tripod, settled by one more die


def columns(front: str, left: str = "", right: str = "", rear: str = "") -> Columns:
    """A side that is left out is as the front."""
    rows: dict[Side, str] = {"front": front, "left": left or front, "right": right or front, "rear": rear or front}
    return {side: tuple(row.split()) for side, row in rows.items()}


_PUNCH = columns("LA LT CT RT RA HD", "LT LT CT LA LA HD", "RT RT CT RA RA HD")
_SWARM = columns("HD CTR RTR RT RA CT LA LT LTR CTR HD")

# Total Warfare, 'Mech and Swarm Hit Location Tables (2 to 12), and Punch and Kick Location Tables (1 to 6)
CHARTS: dict[Config, dict[Chart, Columns]] = {
    "biped": {
        "normal": columns(
            front="CT RA RA RL RT CT LT LL LA LA HD",
            left="LT LL LA LA LL LT CT RT RA RL HD",
            right="RT RL RA RA RL RT CT LT LA LL HD",
        ),
        "swarm": _SWARM,
        "punch": _PUNCH,
        "kick": columns("RL RL RL LL LL LL", "LL LL LL LL LL LL", "RL RL RL RL RL RL"),
    },
    "quad": {
        "normal": columns(
            front="CT FRL FRL RRL RT CT LT RLL FLL FLL HD",
            left="LT RLL FLL FLL RLL LT CT RT FRL RRL HD",
            right="RT RRL FRL FRL RRL RT CT LT FLL RLL HD",
        ),
        "swarm": columns("HD RT CTR RTR RT CT LT LTR CTR LT HD"),
        "punch": columns(
            front="FLL LT CT RT FRL HD",
            left="LT LT CT FLL RLL HD",
            right="RT RT CT FRL RRL HD",
            rear="RLL LT CT RT RRL HD",
        ),
        "kick": columns(
            front="FRL FRL FRL FLL FLL FLL",
            left="FLL FLL FLL RLL RLL RLL",
            right="FRL FRL FRL RRL RRL RRL",
            rear="RRL RRL RRL RLL RLL RLL",
        ),
    },
    "tripod": {
        "normal": columns(
            front="CT RA RA LEG RT CT LT LEG LA LA HD",
            left="LT LEG LA LA LEG LT CT RT RA LEG HD",
            right="RT LEG RA RA LEG RT CT LT LA LEG HD",
        ),
        "swarm": _SWARM,
        "punch": _PUNCH,
        "kick": columns("LL LL CL CL RL RL", "LL LL LL CL CL RL", "LL CL CL RL RL RL"),
    },
}
TRIPOD_LEG = columns("RL RL CL CL LL LL", "RL CL CL LL LL LL", "RL RL RL CL CL LL")


class Locations:
    charts: Mapping[Config, Mapping[Chart, Columns]] = CHARTS
