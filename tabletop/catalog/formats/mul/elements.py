"""Reading the values of XML elements, whose tags have been put in lower case."""

import re
from xml.etree.ElementTree import Element

from rules.core.errors import Unreadable
from rules.core.unit import LONGEST_NAME

LARGEST_FIGURE = 9999


def text(element: Element, name: str) -> str:
    return " ".join(element.get(name, "").split())


def name_in(element: Element, name: str) -> str:
    if len(value := text(element, name)) > LONGEST_NAME:
        raise Unreadable(f"a name may have at most {LONGEST_NAME} characters")
    return value


def flag(element: Element, name: str) -> bool:
    return text(element, name).lower() == "true"


def number(element: Element, name: str, most: int = LARGEST_FIGURE, none_left: str = "") -> int | None:
    """None where it is absent or does not apply. `none_left` is the word, in lower case, that stands for 0."""
    value = text(element, name).lower()
    if value in ("", "n/a"):
        return None
    if value == none_left:
        return 0
    if not re.fullmatch("[0-9]{1,9}", value) or int(value) > most:
        raise Unreadable(f"{name} in <{element.tag}> must be a whole number from 0 to {most}, not “{value[:20]}”")
    return int(value)
