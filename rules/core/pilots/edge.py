"""The rolls that a point of Edge can be set to throw again, under MegaMek's keys."""

from typing import NamedTuple

PREFIX = "edge_when_"


class Trigger(NamedTuple):
    name: str  # the roll that is thrown again
    games: tuple[str, ...] = ()  # in which the app makes that roll; otherwise the point is spent by hand


CLASSIC = ("classic",)
BOTH = ("classic", "alpha-strike")

TRIGGERS = {
    "headhit": Trigger("a head hit", CLASSIC),
    "tac": Trigger("a through-armour critical", CLASSIC),
    "ko": Trigger("a knock-out", CLASSIC),
    "explosion": Trigger("a critical hit that would explode", BOTH),
    "masc_fails": Trigger("a MASC or supercharger failure", CLASSIC),
    "uac_jams_or_malfunctions": Trigger("a jammed autocannon", CLASSIC),
    "eject_fails": Trigger("a failed ejection", CLASSIC),
    "tank_motive_crit": Trigger("motive damage that immobilises a vehicle", BOTH),
    "tank_destroyed": Trigger("a critical hit that kills or immobilises a vehicle", BOTH),
    "tank_turret_blown_off": Trigger("a lost turret", CLASSIC),
    "breach": Trigger("a hull breach"),
    "fire": Trigger("harm from a fire"),
    "risc_fail": Trigger("a failure of RISC equipment"),
    "zipline": Trigger("a fall from a zip line"),
    "aero_alt_loss": Trigger("an aircraft’s loss of altitude"),
    "aero_explosion": Trigger("an explosion in an aircraft"),
    "aero_ko": Trigger("an aircraft pilot’s knock-out"),
    "aero_lucky_crit": Trigger("a lucky critical hit on an aircraft"),
    "aero_nuke_crit": Trigger("a nuclear critical hit"),
    "aero_unit_cargo_lost": Trigger("the loss of carried units"),
    "aero_catastrophic": Trigger("a critical hit that destroys an aircraft", ("alpha-strike",)),
}


def trigger_key(spelling: str) -> str:
    """With or without MegaMek's prefix."""
    return spelling.strip().lower().removeprefix(PREFIX)


def trigger_of(key: str) -> Trigger:
    """A key that is not on the list is kept, and shown as it was spelt."""
    return TRIGGERS.get(key) or Trigger(key.replace("_", " "))
