"""The optional rules that a battle is played under, and what every such rule says about itself."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, json

STANDARD = "standard"

WeaponName = Annotated[str, Meta(min_length=1, max_length=100)]
ThresholdModifier = Annotated[int, Meta(ge=-20, le=20)]


class Ruleset(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The options in force. There is one slot for each decision, so house rules combine."""

    classic: Literal["total-warfare", "core-2026"] = "total-warfare"

    cluster: str = STANDARD
    shared_pilot_die: bool = False
    flat_lrm_range: bool = False
    weapon_grouping: bool = False

    criticals: str = STANDARD
    floating_criticals: bool = False
    critical_die: Literal[20, 10, 6] = 20
    critical_scaled: bool = False
    critical_modifiers: Annotated[dict[WeaponName, ThresholdModifier], Meta(max_length=100)] = {}

    initiative_die: bool = False

    glancing_blow: bool = False
    direct_blow: bool = False
    cluster_range_penalty: bool = False
    extreme_range: bool = False
    quirks: bool = False

    alpha_strike: Literal["commanders-edition", "first-edition"] = "commanders-edition"
    multiple_attack_rolls: bool = False
    variable_damage: bool = False
    forced_withdrawal: bool = False

    formation_bonuses: bool = False
    beginner: bool = False

    def __post_init__(self) -> None:
        for slot, key in (("cluster", self.cluster), ("criticals", self.criticals)):
            if key == STANDARD:
                continue
            keys = [rule.key for rule in Rule.kinds() if rule.slot == slot]
            if key not in keys:
                raise ValueError(f"There is no {slot} rule called “{key}”. Choose from {', '.join(keys)}.")

    def __hash__(self) -> int:
        """A ruleset names its edition, so as a cache's key it keeps the editions apart."""
        return hash(json.encode(self, order="deterministic"))


class Rule:
    """A rule that the GM can choose. Those in `rules.registry.RULES` are offered on the rules page.

    Rules that are alternatives share a `slot`, the field of `Ruleset` that holds the chosen key. A rule with no
    slot is a switch, and its key names a field of its own.
    """

    key: ClassVar[str]  # stored with every action, so it never changes
    name: ClassVar[str]
    summary: ClassVar[str]  # one sentence for the GM
    credit: ClassVar[str]
    game: ClassVar[str]  # the key of its game
    other_games: ClassVar[tuple[str, ...]] = ()  # that it is played in too
    topic: ClassVar[str] = "Other rules"  # its heading on the rules page
    slot: ClassVar[str] = ""
    option_of: ClassVar["type[Rule] | None"] = None  # it counts only while that rule is in force
    rulings: ClassVar[Mapping[str, str]] = {}  # by the key of another rule: how the two are played together
    notes: ClassVar[tuple[str, ...]] = ()  # rulings that hold whatever else is chosen

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    @classmethod
    def kinds(cls) -> tuple[type[Self], ...]:
        """Every rule of this sort, the usual one first and then by name."""
        return _kinds(cls)  # type: ignore[arg-type, return-value]

    @classmethod
    def is_usual(cls) -> bool:
        """Whether this is simply how the game is played, until the GM chooses otherwise."""
        return cls.is_chosen(Ruleset())

    @classmethod
    def is_chosen(cls, rules: Ruleset) -> bool:
        chosen = getattr(rules, cls.slot) == cls.key if cls.slot else getattr(rules, cls.key)
        return chosen and (cls.option_of is None or cls.option_of.is_chosen(rules))

    @classmethod
    def chosen(cls, rules: Ruleset) -> list[Self]:
        """The rules of this sort that are in force. For a slot there is exactly one."""
        return [kind(rules) for kind in cls.kinds() if kind.is_chosen(rules)]

    @property
    def title(self) -> str:
        """Its name with any settings, as the log shows it."""
        return self.name


@cache
def _kinds(base: type[Rule]) -> tuple[type[Rule], ...]:
    # A stored ruleset holds only keys, and this is the one place where they are looked up.
    from rules.registry import RULES

    kinds = [kind for kind in RULES.values() if issubclass(kind, base)]
    return tuple(sorted(kinds, key=lambda kind: (not kind.is_usual(), kind.name)))
