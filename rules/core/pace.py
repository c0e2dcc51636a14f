from enum import StrEnum


class Pace(StrEnum):
    """Who moves play on. The values are stored."""

    APP = "app"  # a phase ends when every seat is done
    GM = "gm"  # the GM ends each phase in which something can happen
    EVERY_PHASE = "every-phase"  # the GM ends the others too
