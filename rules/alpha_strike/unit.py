"""A card in play."""

from collections.abc import Container
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field

from rules.alpha_strike.design import CardDesign, Family, points_at_skill
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.point_value import value_card
from rules.alpha_strike.stats import SHUTDOWN, Critical, Stats, stats_of
from rules.core.pilots.abilities import held_by
from rules.core.ruleset import Ruleset
from rules.core.unit import Unit, design_from
from rules.core.value import Valuation

Mode = Literal["standstill", "ground", "jump", "sprint"]
Water = Literal["dry", "wading", "submerged"]
MODES: tuple[Mode, ...] = get_args(Mode)
Heat = Annotated[int, Meta(ge=0, le=SHUTDOWN)]


class CardTurn(Struct, kw_only=True, omit_defaults=True):
    """What a unit has done and suffered this turn. The End Phase clears it."""

    mode: Mode | None = None  # until it is recorded, the unit is taken to have moved on the ground
    attacks: list[str] = []  # "main", "rear", "beacon", or the arcs that have fired
    done: bool = False  # it has no attack left, or has passed
    fired: bool = False
    overheat: int = 0
    rear_damage: int = 0  # what its rear weapons drew from its forward damage
    heat_received: int = 0
    keeps_heat: bool = False  # its heat was marked by hand, so the End Phase must not cool it
    firing_counted: bool = False  # it had fired by then, so that mark includes its engine's heat and water's cooling
    spotting: bool = False
    only_spots: bool = False  # indirect fire was spared the modifier for a spotter that attacks
    rammed: bool = False  # it has been the target of a charge or death from above


class Card(Struct, kw_only=True):
    """`armor`, `structure` and `criticals` are as marked. The `settled` fields say how much of that is in effect."""

    armor: int = 0
    structure: int = 0
    heat: Heat = 0
    criticals: list[Critical] = []
    battery_hits: list[int] = []  # the battery that each Weapon hit fell on, for a unit that has arcs
    settled_armor: int = 0
    settled_structure: int = 0
    settled_criticals: int = 0

    stunned_for: int = 0  # End Phases still to pass
    armored_components_spent: bool = False
    beacon: bool = False  # a Narc pod is stuck to it
    withdrawing: bool = False

    water: Water = "dry"
    grounded: bool = False
    carrier: int | None = None
    rider: int | None = None  # the battle armour on its outside, which is among its `passengers` too
    passengers: list[int] = []

    turn: CardTurn = field(default_factory=CardTurn)
    last_target: int | None = None


class AlphaStrikeUnit(Unit, kw_only=True, tag="card"):
    card: Card = field(default_factory=Card)

    @cached_property
    def design(self) -> CardDesign:
        return design_from(self.blueprint, CardDesign)

    @property
    def skill(self) -> int:
        return self.pilot.gunnery

    @property
    def points(self) -> int | None:
        if self.design.objective:
            return 0
        return points_at_skill(self.design.points, self.skill) if self.design.points else None

    @classmethod
    def valuation_of(cls, design: CardDesign) -> Valuation:
        return Valuation(0) if design.objective else value_card(design)

    @property
    def health(self) -> float:
        return (self.card.armor + self.card.structure) / (self.design.armor + self.design.structure)

    @property
    def criticals_in_effect(self) -> list[Critical]:
        return self.card.criticals[: self.card.settled_criticals]

    def stats(self, rules: Ruleset) -> Stats:
        """The values that it moves and fights with now. This turn's hits do not count yet."""
        return self._stats_with(self.criticals_in_effect, rules)

    def marked_stats(self, rules: Ruleset) -> Stats:
        """Its values once everything that is marked has taken effect."""
        return self._stats_with(self.card.criticals, rules)

    def _stats_with(self, criticals: list[Critical], rules: Ruleset) -> Stats:
        battery_hits = tuple(self.card.battery_hits[: criticals.count(Critical.WEAPON)])
        stats = stats_of(self.design, self._felt(criticals), battery_hits, self.heat_felt, edition_of(rules))
        return stats.quickened(self.design.is_aerospace) if held_by(self, "speed_demon") else stats

    def _felt(self, criticals: list[Critical]) -> tuple[Critical, ...]:
        felt = list(criticals)
        if Critical.MP in felt and held_by(self, "hopper"):
            felt.remove(Critical.MP)
        return tuple(felt)

    @property
    def heat_felt(self) -> int:
        heat = self.card.heat
        return heat - 1 if heat and held_by(self, "hot_dog") else heat

    @property
    def is_shut_down(self) -> bool:
        return self.heat_felt >= SHUTDOWN

    @property
    def is_stunned(self) -> bool:
        return self.card.stunned_for > 0

    @property
    def can_act(self) -> bool:
        return not (self.is_out or self.is_shut_down or self.is_stunned)

    @property
    def is_stranded(self) -> bool:
        return not self.design.is_aerospace and stats_of(self.design, self._felt(self.criticals_in_effect)).stranded

    @property
    def can_move(self) -> bool:
        return not self.is_immobile

    @property
    def is_in_woods(self) -> bool:
        return self.position.woods > 0 and not self.is_airborne

    @property
    def is_immobile(self) -> bool:
        return self.is_shut_down or self.is_stunned or self.is_stranded

    @property
    def is_airborne(self) -> bool:
        return self.design.can_fly and not self.card.grounded and not self.is_stranded

    @property
    def is_submerged(self) -> bool:
        return self.card.water == "submerged"

    @property
    def has_rear(self) -> bool:
        """Infantry is always struck in the front."""
        return self.design.family is not Family.INFANTRY

    @property
    def is_in_water(self) -> bool:
        """A ship is, even when nobody has said so."""
        return self.card.water != "dry" or self.design.motive in ("n", "s")

    @property
    def overheat_left(self) -> int:
        """A unit cannot overheat past the top of its scale."""
        if self.is_simplified:
            return 0
        return max(0, min(self.design.overheat, SHUTDOWN - self.card.heat - self.card.turn.overheat))

    @property
    def figures(self) -> dict[str, int]:
        return super().figures | {"size": self.design.size}

    def conditions(self) -> list[str]:
        if self.is_destroyed:
            return super().conditions()
        card = self.card
        states = {
            "shut down": self.is_shut_down,
            "stunned": self.is_stunned,
            "immobile": self.is_stranded,
            "crippled": card.withdrawing,
            f"heat {card.heat}": card.heat and not self.is_shut_down,
            "Narc pod": card.beacon,
            "submerged": self.is_submerged,
            "in water": card.water == "wading",
            "grounded": card.grounded,
            "carried": card.carrier is not None,
        }
        return [state for state, holds in states.items() if holds]

    def restore(self) -> None:
        super().restore()
        self.card = Card(armor=self.design.armor, structure=self.design.structure, grounded=self.design.is_dropship)
        self.take_effect()

    def take_effect(self) -> None:
        super().take_effect()
        card = self.card
        if Critical.CREW_STUNNED in card.criticals[card.settled_criticals :]:
            card.stunned_for = 2  # this turn's End Phase, and the next one's
        card.settled_armor, card.settled_structure = card.armor, card.structure
        card.settled_criticals = len(card.criticals)

    def wear_off_stun(self) -> None:
        """An End Phase passes. The hit is rubbed out when the crew recovers."""
        card = self.card
        card.stunned_for = max(0, card.stunned_for - 1)
        if not card.stunned_for:
            card.criticals = [hit for hit in card.criticals if hit is not Critical.CREW_STUNNED]
            card.settled_criticals = len(card.criticals)

    def may_be_upon(self, enemy: Unit) -> bool:
        return isinstance(enemy, AlphaStrikeUnit) and not enemy.is_airborne

    def lose_sight_of(self, hidden: Container[int]) -> None:
        if self.card.carrier in hidden:
            self.card.carrier = None

    def stand_down(self) -> None:
        super().stand_down()
        worn = self.card
        self.card = Card(
            armor=worn.armor,
            structure=worn.structure,
            criticals=[hit for hit in worn.criticals if hit is not Critical.CREW_STUNNED],
            battery_hits=worn.battery_hits,
            grounded=self.design.is_dropship,
        )
        self.take_effect()

    def report(self) -> dict[str, Any]:
        card = self.card
        return super().report() | {
            "armor": card.armor,
            "structure": card.structure,
            "heat": card.heat,
            "criticals": [hit.value for hit in card.criticals if not hit.is_motive],
            "motive": [hit.value for hit in card.criticals if hit.is_motive],
        }
