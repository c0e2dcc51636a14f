"""Pilots with abilities and Edge, and the replies that a script gives to an offer."""

from rules.core.log import Event
from tabletop.catalog.formats.units import read_designs
from tests.units.files import ARM, ENGINE, mtf

TAKE, SECOND, KEEP = 1, 2, 0


def clint():
    """Its targeting is improved at medium and long range."""
    figures = {"chassis": "Clint", "model": "CLNT-2-3T", "mass": "40", "engine": "240 Fusion Engine", "walk mp": "6"}
    text = mtf(
        figures | {"heat sinks": "10 Single"},
        Left_Arm=ARM,
        Right_Arm=[*ARM[:3], *["Autocannon/5"] * 4],
        Left_Torso=["Medium Laser"],
        Right_Torso=["Heat Sink", "IS Ammo AC/5"],
        Center_Torso=[*ENGINE, *["Gyro"] * 4, *ENGINE, "Medium Laser"],
    )
    [design] = read_designs("Clint.mtf", f"quirk:imp_target_long\nquirk:imp_target_med\n{text}".encode())
    return design


def able(table, *abilities, unit=1, edge=0, triggers=(), tokens=0):
    """Takes a table or a scene, and returns it."""
    pilot = getattr(table, "table", table).units[unit].pilot
    pilot.abilities, pilot.edge, pilot.edge_triggers, pilot.edge_tokens = list(abilities), edge, list(triggers), tokens
    return table


def story(table):
    names = {number: unit.name for number, unit in table.units.items()}
    return " | ".join(entry.sentence(names) for entry in table.dice.log if isinstance(entry, Event))


def shown(unit):
    return {each.name: each.detail for each in unit.influences}
