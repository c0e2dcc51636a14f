from msgspec import Struct

from rules.classic.editions.total_warfare import TotalWarfare
from rules.classic.equipment import Weapon
from rules.classic.hits import Spot
from rules.classic.salvo import Bracket, Salvo
from rules.classic.weapons.ammunition import STANDARD, Load
from rules.core.influences import NOTHING, Bearing
from rules.core.pilots.abilities import Held


class Shot(Struct, frozen=True, kw_only=True):
    """A weapon's fire, worked out to the last modifier. Only the dice are left."""

    edition: TotalWarfare
    mounts: tuple[int, ...]  # several for linked weapons, or an array and its guns
    behavior: str
    load: Load
    mode: str = ""
    salvo: Salvo
    engaged: Salvo | None = None  # the salvo if an anti-missile system engages it; None if none can
    bracket: Bracket | None = Bracket.SHORT  # None when it is out of range
    heat: int = 0
    rounds: int = 0  # of ammunition
    needs_lock: bool = False  # it does not fire, and spends nothing, unless it hits
    aim: str = ""
    aimed_by: Held | None = None  # the pilot's ability, if it has a part in the aim
    spot: Spot | None = None  # where it lands, if that is settled already
    meets_cover: bool = False  # the partial cover that the players told of
    piercing: int | None = None  # the modifier of the critical check that it earns even when the armour holds
    influenced: Bearing = NOTHING  # its modifiers are in the salvo already
    problem: str = ""  # why it cannot be fired

    @property
    def weapon(self) -> Weapon:
        return self.load.weapon

    @property
    def target_number(self) -> int:
        return self.salvo.target_number

    @property
    def munition_name(self) -> str:
        """Empty for standard ammunition."""
        return "" if self.load.name == STANDARD else self.load.name

    @property
    def likeness(self) -> tuple[str, str]:
        name = ", ".join(filter(None, (self.weapon.name, self.munition_name)))
        return name, f"{self.mode} {self.salvo.size} × {self.salvo.damage} {self.salvo.cluster_modifiers}"
