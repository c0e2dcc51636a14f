"""The roll that says whether an aimed shot or blow lands where it was meant to."""

from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.hits import place_name
from rules.core.table import Table


def aim_holds(table: Table, edition: TotalWarfare, what: str, location: str) -> bool:
    rules = edition.to_hit
    purpose = f"{what} aimed at the {place_name(location)}, on {rules.aim_holds_on[0]} to {rules.aim_holds_on[-1]}"
    roll = table.dice.roll("location", purpose, rules.aim_dice, about=table.dice.parties)
    holds = roll.total in rules.aim_holds_on
    roll.effect = place_name(location) if holds else "the aim is off"
    return holds
