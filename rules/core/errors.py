import re
from typing import TypeVar

import msgspec

Typed = TypeVar("Typed")


class Refused(Exception):
    """The order is impossible. The message says why, in a player's words."""


class Unreadable(Exception):
    """A file, link or order cannot be understood. The message names the place and the cause."""


_PLAIN_WORDS = {
    r"Expected `(?:int|float)[^`]*` >= (\S+)": r"must be \1 or more",
    r"Expected `(?:int|float)[^`]*` <= (\S+)": r"must be \1 or less",
    r"Expected `int[^`]*`, got .*": "must be a whole number",
    r"Expected `float[^`]*`, got .*": "must be a number",
    r"Expected `str[^`]*` of length <= (\d+)": r"must be at most \1 characters long",
    r"Expected `str[^`]*` matching .*": "is not written as it should be",
    r"Invalid enum value (.*)": r"cannot be \1",
    r"Object missing required field `(.*)`": r"needs “\1”",
    r"Object contains unknown field `(.*)`": r"has no field called “\1”",
}


def explain(error: Exception) -> str:
    """A typed struct's complaint about a value, in a player's words."""
    complaint, _, path = str(error).partition(" - at `$")
    field = re.sub(r"\[.*?\]", "", path.rstrip("`")).rpartition(".")[2].replace("_", " ") or "the order"
    for pattern, words in _PLAIN_WORDS.items():
        if match := re.fullmatch(pattern, complaint):
            return f"{field.capitalize()} {match.expand(words)}."
    return f"{field.capitalize()}: {complaint}" if path else complaint


def read_as(kind: type[Typed], sent: object) -> Typed:
    """Check and convert what was sent, or raise `Unreadable`. Numbers and switches may be text, as in a form."""
    try:
        return msgspec.convert(sent, kind, strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise Unreadable(explain(error)) from error
