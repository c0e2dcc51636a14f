"""The game's terms. A page only marks them, and what one means is fetched when it is tapped."""

import tomllib
from pathlib import Path

import msgspec
from markupsafe import Markup, escape
from msgspec import Struct


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    also: tuple[str, ...] = ()


TERMS = msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), dict[str, Term])
KEYS = {words.lower(): key for key, each in TERMS.items() for words in (each.name, *each.also)}


def is_term(words: str) -> bool:
    return words.lower() in KEYS


def term(words: str, shown: str = "") -> Markup:
    """For templates. Words that are no term stay plain text."""
    if not is_term(words):
        return escape(words)
    return Markup('<dfn data-term="{}" tabindex="0">{}</dfn>').format(KEYS[words.lower()], shown or words)
