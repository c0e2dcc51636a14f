"""Special command abilities, and the formation bonuses that are not pilot abilities."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from rules.core.formations.shares import Share
from rules.core.influences import Clause, Influence, read_influences
from rules.core.table import Force

COMMAND_HEADING = "Command abilities"
FORMATION_HEADING = "Formation"


class Tactic(Influence, frozen=True, kw_only=True):
    is_command: bool = True  # a force can have it
    settings: dict[str, tuple[Clause, ...]] = {}
    lasts: Literal["", "turn", "battle"] = ""  # after which the player's setting goes back to the first
    measured: bool = False  # the app works out its setting
    shares: tuple[Share, ...] = ()  # with any, its clauses are for their holders alone
    by_formation: bool = False  # each formation has those shares, and not the force as a whole

    def as_influence(self, clauses: tuple[Clause, ...], detail: str = "", source: str = "") -> Influence:
        """With a `source`, as a formation gives it."""
        return Influence(
            key=self.key,
            kind=FORMATION_HEADING if source else COMMAND_HEADING,
            name=f"{self.name} ({source})" if source else self.name,
            text=self.text,
            detail=detail,
            by_hand=self.by_hand,
            clauses=clauses,
        )


TACTICS = read_influences(Path(__file__).with_name("tactics.toml"), COMMAND_HEADING, Tactic)
COMMAND_ABILITIES = {key: tactic for key, tactic in TACTICS.items() if tactic.is_command}


def command_abilities_of(force: Force) -> Iterator[Tactic]:
    return (tactic for key, tactic in COMMAND_ABILITIES.items() if key in force.command_abilities)


def setting_of(force: Force, tactic: Tactic) -> str:
    """The one that its player has picked, which is the first until they pick another."""
    picked = force.command_abilities.get(tactic.key, "")
    return picked if picked in tactic.settings else next(iter(tactic.settings), "")


def let_settings_lapse(force: Force, *spans: str) -> None:
    """Those that last a "turn" or a "battle"."""
    for tactic in command_abilities_of(force):
        if tactic.lasts in spans:
            force.command_abilities[tactic.key] = ""
