"""Special abilities: reading a card's list of them, and saying what each one does."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rules.alpha_strike.values import NO_DAMAGE, Profile, read_profile
from rules.core.errors import Unreadable

WITH_DAMAGE_VALUES = frozenset({"AC", "FLK", "HT", "IATM", "IF", "LRM", "REAR", "SRM", "TOR"})

_NAME_AND_FIGURES = re.compile(r"(ART(?=[A-Z0-9]+-)|BHJ[23]|C3[A-Z]+|[A-Z]+(?:-[A-Z]+)?)(.*)")


class Meaning(NamedTuple):
    title: str
    text: str
    automated: bool = False


_UNKNOWN = Meaning("Not a known ability", "It is shown as printed.")
_GLOSSARY = {
    name: Meaning(title, text, automated=section == "automated")
    for section, entries in tomllib.loads(Path(__file__).with_name("abilities.toml").read_text("utf-8")).items()
    for name, (title, text) in entries.items()
}


class Ability(NamedTuple):
    text: str  # as printed
    name: str = ""  # without its figures; empty when the text cannot be read
    rating: int = 0
    damage: Profile = NO_DAMAGE
    inside: tuple["Ability", ...] = ()  # what a turret holds

    @property
    def meaning(self) -> Meaning:
        return _GLOSSARY.get(self.name, _UNKNOWN)


def read_abilities(text: str) -> tuple[Ability, ...]:
    """What cannot be read is kept as text, since real cards have slips and a card is still playable with one."""
    return tuple(_read_ability(part, in_turret=False) for part in _split(text))


def by_name(abilities: tuple[Ability, ...]) -> dict[str, Ability]:
    """A turret's abilities are the unit's too, unless the card gives a total of its own."""
    in_turrets = [inner for ability in abilities for inner in ability.inside]
    return {ability.name: ability for ability in (*in_turrets, *abilities)}


def _split(text: str) -> Iterator[str]:
    """Split at the commas that are outside brackets."""
    depth = start = 0
    for position, letter in enumerate(text):
        depth = max(0, depth + (letter == "(") - (letter == ")"))
        if letter == "," and not depth:
            if part := text[start:position].strip():
                yield part
            start = position + 1
    if part := text[start:].strip():
        yield part


def _read_ability(text: str, in_turret: bool) -> Ability:
    found = _NAME_AND_FIGURES.fullmatch("".join(text.upper().split()))
    if not found:
        return Ability(text)
    name, figures = found.groups()
    try:
        if name == "TUR" and not in_turret:
            return _read_turret(text, figures.partition("(")[2].removesuffix(")"))
        if name in WITH_DAMAGE_VALUES:
            damage = read_profile(figures.strip("()").replace(",", "/"))
            return Ability(text, name, damage=(damage[0],) * 3 + (0,) if name == "IF" else damage)
    except Unreadable:
        return Ability(text)
    return Ability(text, name, rating=int(figures) if figures.isdecimal() else 0)


def _read_turret(text: str, contents: str) -> Ability:
    parts = list(_split(contents))
    damage = read_profile(parts.pop(0)) if parts and not parts[0][0].isalpha() else NO_DAMAGE
    return Ability(text, "TUR", damage=damage, inside=tuple(_read_ability(part, in_turret=True) for part in parts))
