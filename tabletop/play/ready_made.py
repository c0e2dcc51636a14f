"""Battles between starter units that open in one tap."""

from dataclasses import dataclass

from rules.classic.movement import STATIONARY
from rules.classic.unit import ClassicUnit
from rules.core.ruleset import Ruleset
from rules.core.unit import Unit
from rules.registry import GAMES
from tabletop.catalog.starter import starter
from tabletop.models import Campaign
from tabletop.play.new_game import start_game


@dataclass(frozen=True)
class ReadyMade:
    game: str
    name: str
    about: str
    sides: dict[str, str]  # each force's units, by name, with commas between
    is_guided: bool = False  # from set-up on, against the app

    def start(self, address: str | None = None) -> Campaign:
        sides = [
            (force, [starter(name, self.game) for name in names.split(", ")]) for force, names in self.sides.items()
        ]
        if self.is_guided:
            rules = Ruleset(beginner=True)
            return start_game(self.game, self.name, sides, address=address, automatic=[2], guided=True, rules=rules)
        phase = GAMES[self.game].attack_phase
        return start_game(self.game, self.name, sides, address=address, prepare=_stand, phase=phase, initiative=[1, 2])


def _stand(unit: Unit) -> None:
    """The battle opens after the Movement Phase, so the first volley is not asked how anyone moved."""
    if isinstance(unit, ClassicUnit):
        unit.movement = STATIONARY


DUELLISTS = {"Blue force": "Warhammer WHM-6R", "Green force": "Marauder MAD-3R"}

READY_MADE = {
    "first-duel": ReadyMade(
        "classic", "First duel", "The place to learn: a guided game against the app.", DUELLISTS, is_guided=True
    ),
    "duel": ReadyMade("classic", "Quick duel", "Classic, one ’Mech a side, ready to fire.", DUELLISTS),
    "lance": ReadyMade(
        "classic",
        "Lance on lance",
        "Classic, four ’Mechs a side.",
        {
            "Blue force": "Atlas AS7-D, Catapult CPLT-C1, Hunchback HBK-4P, Jenner JR7-D",
            "Green force": "Awesome AWS-8Q, Marauder MAD-3R, Wolverine WVR-6R, Griffin GRF-1N",
        },
    ),
    "company": ReadyMade(
        "alpha-strike",
        "Company action",
        "Alpha Strike, twelve cards a side.",
        {
            "Blue force": "Atlas AS7-D, Awesome AWS-8Q, Marauder MAD-3R, Warhammer WHM-6R, Archer ARC-2R, "
            "Griffin GRF-1N, Hunchback HBK-4G, Phoenix Hawk PXH-1, Jenner JR7-D, Locust LCT-1V, "
            "Manticore Heavy Tank, SRM Carrier",
            "Green force": "BattleMaster BLR-1G, Goliath GOL-1H, Thunderbolt TDR-5S, Catapult CPLT-C1, Caesar CES-3R, "
            "Wraith TR1, Wolverine WVR-6R, Centurion CN9-A, Panther PNT-9R, Firestarter FS9-H, "
            "Maxim Heavy Hover Transport, Elemental Battle Armor [Laser] (Sqd5)",
        },
    ),
}
