"""Optional rules, a module each. `rules.core.ruleset.Rule` says what a rule must declare."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.ruleset import Rule, Ruleset

BIG_RED_DIE_ARTICLE = "VanVelding, “The Big Red Die”"
CLUSTER_TABLE_ARTICLE = "“Combat Math: The Cluster Table”, at comstar.home.blog"
TACTICAL_OPERATIONS = "Tactical Operations: Advanced Rules"


class Ruling(NamedTuple):
    """How two rules are played together, where their authors do not say."""

    first: str
    second: str
    text: str


def in_force(rules: Ruleset) -> list[str]:
    """The short names of the rules that differ from the standard game."""
    return [rule.title for rule in Rule.chosen(rules) if not rule.is_usual()]


def rulings(rules: Ruleset) -> Iterator[Ruling]:
    chosen = {rule.key: rule for rule in Rule.chosen(rules)}
    for rule in chosen.values():
        for key, text in rule.rulings.items():
            if key in chosen:
                yield Ruling(rule.name, chosen[key].name, text)
