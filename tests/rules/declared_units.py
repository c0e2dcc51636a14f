"""Checks that a log declares the units that it tells of."""

from rules.core.log import Roll

OF_NO_UNIT = ("initiative", "free")  # kinds of roll


def give_call_signs(table):
    """Names that are part of no other name or word."""
    for number, unit in table.units.items():
        unit.name = f"<{number}>"


def check_units_declared(table):
    names = {number: unit.name for number, unit in table.units.items()}
    for entry in table.dice.log:
        text = f"{entry.sentence(names)} {entry!r}"
        assert {number for number, name in names.items() if name in text} <= set(entry.units), entry
        if isinstance(entry, Roll):
            assert entry.about or entry.kind in OF_NO_UNIT, entry
