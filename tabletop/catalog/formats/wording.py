"""The words that both kinds of MegaMek unit file give a design."""

import unicodedata

from rules.core.errors import Unreadable
from rules.core.unit import LEVELS, LONGEST_NAME


def read_name(text: str, line: int) -> str:
    """Any kind of space reads as a plain one."""
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"line {line}: a name may have at most {LONGEST_NAME} characters")
    if "\N{REPLACEMENT CHARACTER}" in name:
        raise Unreadable(f"line {line}: the name is not UTF-8 text; save the file as UTF-8")
    if not name.isprintable() and any(unicodedata.category(letter) == "Cc" for letter in name):
        raise Unreadable(f"line {line}: the name holds a control character")
    return name


def read_level(text: str) -> int:
    """A rules level by its number or its name, as in "IS Level 2" and "Mixed (Clan Chassis) Advanced". 0 for none."""
    last = text[-40:].lower().split()[-1:]
    return next((level for level, name in LEVELS.items() if last in ([str(level)], [name.lower()])), 0)


def read_role(text: str) -> str:
    return "" if text.lower() in ("none", "undetermined") else text[:LONGEST_NAME].title()
