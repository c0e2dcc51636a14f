"""The optional rules by topic. The GM is offered all of a game's, and everyone else is shown those in force."""

from collections import defaultdict

from django.urls import reverse

from rules.classic.equipment import ITEMS, Weapon
from rules.core.game import Game
from rules.core.ruleset import Rule, Ruleset
from rules.house.d20_criticals import DiePerSlot
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.frame import Link

WEAPON_NAMES = tuple(sorted({item.name for item in ITEMS.values() if isinstance(item, Weapon) and item.damage}))


class RuleLine(ViewModel):
    key: str
    name: str
    summary: str
    credit: str
    is_chosen: bool


class CriticalDie(ViewModel):
    """The settings of the rule that throws a die for each slot."""

    sides: int
    is_usual: bool
    modifiers: tuple[tuple[str, int], ...]  # by weapon
    weapon_names: tuple[str, ...]


class Alternative(ViewModel):
    """One of several rules for the same decision. Only the chosen one has options, notes and settings."""

    slot: str
    rule: RuleLine
    options: tuple[RuleLine, ...] = ()
    notes: tuple[str, ...] = ()
    critical_die: CriticalDie | None = None


class RuleTopic(Fragment):
    template = "table/house_rules/topic.html"

    number: int
    heading: str
    may_choose: bool
    alternatives: tuple[Alternative, ...]
    switches: tuple[RuleLine, ...]
    lab_links: tuple[Link, ...]


def rule_topics_of(game: Game, rules: Ruleset, may_choose: bool) -> list[RuleTopic]:
    topics = []
    for number, (heading, kinds) in enumerate(_by_topic(game).items(), 1):
        shown = [kind for kind in kinds if may_choose or kind.is_chosen(rules)]
        alternatives = tuple(_alternative(kind, rules, may_choose) for kind in shown if kind.slot)
        switches = tuple(_line(kind, rules) for kind in shown if not kind.slot)
        lab_links = _lab_links(alternatives[0].slot, rules) if alternatives else ()
        if shown:
            topics.append(RuleTopic(number, heading, may_choose, alternatives, switches, lab_links))
    return topics


def _by_topic(game: Game) -> dict[str, list[type[Rule]]]:
    """In the order of the ruleset's fields. An option is left out, to be shown under its own rule."""
    kinds = [kind for kind in Rule.kinds() if game.key in (kind.game, *kind.other_games) and kind.option_of is None]
    topics = defaultdict(list)
    for kind in sorted(kinds, key=lambda kind: Ruleset.__struct_fields__.index(kind.slot or kind.key)):
        topics[kind.topic].append(kind)
    return topics


def _line(kind: type[Rule], rules: Ruleset) -> RuleLine:
    credit = "" if kind.option_of else kind.credit
    return RuleLine(kind.key, kind.name, kind.summary, credit, kind.is_chosen(rules))


def _alternative(kind: type[Rule], rules: Ruleset, may_choose: bool) -> Alternative:
    line = _line(kind, rules)
    if not line.is_chosen:
        return Alternative(kind.slot, line)
    options = [_line(option, rules) for option in Rule.kinds() if option.option_of is kind]
    return Alternative(
        slot=kind.slot,
        rule=line,
        options=tuple(option for option in options if may_choose or option.is_chosen),
        notes=kind.notes,
        critical_die=_critical_die(rules) if kind is DiePerSlot else None,
    )


def _critical_die(rules: Ruleset) -> CriticalDie:
    return CriticalDie(
        sides=rules.critical_die,
        is_usual=rules.critical_die == Ruleset().critical_die,
        modifiers=tuple(sorted(rules.critical_modifiers.items(), key=lambda modifier: modifier[0].lower())),
        weapon_names=WEAPON_NAMES,
    )


def _lab_links(slot: str, rules: Ruleset) -> tuple[Link, ...]:
    by_slot = {
        "classic": (Link("Compare them for a ’Mech", reverse("lab_editions")),),
        "cluster": (
            Link("Compare the odds", f"{reverse('lab')}?edition={rules.classic}"),
            Link("See the table", f"{reverse('lab_tables')}?rules[]={rules.cluster}"),
        ),
        "criticals": (Link("Compare the odds", reverse("lab_criticals")),),
    }
    return by_slot.get(slot, ())
