"""A pilot's abilities and Edge, to and from the attributes of a <pilot> or a <crew>."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rules.core.errors import Unreadable
from rules.core.pilots.abilities import ABILITIES, Held, one_of_each, own_abilities, read_ability
from rules.core.pilots.edge import PREFIX, trigger_key
from rules.core.pilots.state import LONGEST_ABILITY, MOST_ABILITIES, MOST_EDGE
from rules.core.unit import Pilot
from tabletop.catalog.formats.mul.elements import number, text

JOINER = "::"
OURS = "tabletopAbilities"  # those that MegaMek has no key for
TOKENS = "tabletopEdgeTokens"
SWITCHED_OFF = ("false", "none")


def read_abilities(crew: Element, pilot: Pilot) -> None:
    items = [item for name in ("advantages", "edge", OURS) for item in text(crew, name).split(JOINER) if item.strip()]
    if any(len(item) > LONGEST_ABILITY for item in items):
        raise Unreadable(f"a pilot ability may have at most {LONGEST_ABILITY} characters")
    options = [held for held in map(read_ability, items) if held.value.lower() not in SWITCHED_OFF]
    abilities = one_of_each(held for held in options if held.key != "edge" and not held.key.startswith(PREFIX))
    triggers = list(dict.fromkeys(trigger_key(held.key) for held in options if held.key.startswith(PREFIX)))
    if max(len(abilities), len(triggers)) > MOST_ABILITIES:
        raise Unreadable(f"a pilot may have at most {MOST_ABILITIES} abilities, and as many triggers for Edge")
    points = next((held.value for held in options if held.key == "edge"), "")
    pilot.abilities = abilities
    pilot.edge = number(Element(crew.tag, edge=points), "edge", MOST_EDGE) or 0
    pilot.edge_triggers = triggers if pilot.edge else []
    pilot.edge_tokens = number(crew, TOKENS, MOST_EDGE) or 0


def ability_attributes(pilot: Pilot) -> dict[str, str]:
    own = own_abilities(pilot)
    edge = [f"edge {pilot.edge}", *(PREFIX + key for key in pilot.edge_triggers)] if pilot.edge else []
    attributes = {
        "advantages": JOINER.join(held.text for held in own if not _is_only_ours(held)),
        "edge": JOINER.join(edge),
        OURS: JOINER.join(held.text for held in own if _is_only_ours(held)),
        TOKENS: str(pilot.edge_tokens or ""),
    }
    return {name: value for name, value in attributes.items() if value}


def unknown_to_megamek(pilot: Pilot) -> Iterator[str]:
    yield from (f"its pilot's {held.name}" for held in own_abilities(pilot) if _is_only_ours(held))
    if pilot.edge_tokens:
        yield "its pilot's Edge tokens"


def _is_only_ours(held: Held) -> bool:
    """A key that is not on our list came from MegaMek, and goes back as it came."""
    return held.key in ABILITIES and not held.ability.megamek
