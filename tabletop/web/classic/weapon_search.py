"""Finding one weapon among all that an opponent might have fired."""

import re
from functools import cache
from itertools import groupby

from rules.classic.equipment import ITEMS, Weapon
from tabletop.web.attack.parts import Options


def weapons_matching(search: str) -> list[Weapon]:
    """Those whose name or group holds every word, whatever the case and punctuation: "clan lrm20" or "ac 20"."""
    words = _words(search)
    return [weapon for weapon, known in _index() if all(_is_among(word, known) for word in words)]


def best_match(weapons: list[Weapon]) -> Weapon:
    """The plainest: a search for "lrm 20" means the Inner Sphere's LRM 20 before any variant of it."""
    return min(weapons, key=lambda weapon: (len(weapon.name), weapon.clan))


def by_group(weapons: list[Weapon]) -> tuple[tuple[str, Options], ...]:
    groups = groupby(weapons, _group)
    return tuple((name, tuple((weapon.key, weapon.name) for weapon in members)) for name, members in groups)


def _group(weapon: Weapon) -> str:
    return f"{'Clan' if weapon.clan else 'Inner Sphere'} {weapon.category}"


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[0-9]+", text.lower())


def _is_among(word: str, known: list[str]) -> bool:
    """A number must be whole, so that 2 does not find 20. Letters may start at any word and run on into the next."""
    if word.isdecimal():
        return word in known
    return any("".join(known[start:]).startswith(word) for start in range(len(known)))


@cache
def _index() -> tuple[tuple[Weapon, list[str]], ...]:
    weapons = (item for item in ITEMS.values() if isinstance(item, Weapon) and not item.by_hand)
    fired = (weapon for weapon in weapons if not weapon.is_defensive and weapon.behavior != "array")
    ordered = sorted(fired, key=lambda weapon: (weapon.clan, weapon.category))
    return tuple((weapon, _words(f"{weapon.name} {_group(weapon)}")) for weapon in ordered)
