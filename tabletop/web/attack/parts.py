"""The parts that every game's attack form has."""

from collections.abc import Collection, Iterable
from hashlib import blake2b
from typing import Any

import msgspec

from rules.core.influences import Bearing
from rules.core.unit import Unit
from tabletop.web.attack.flow import AttackFlow
from tabletop.web.fragments import Fragment, ViewModel

Options = tuple[tuple[str | int, str], ...]  # each value of a field, with its label
Blanks = tuple[tuple[str, str], ...]  # each field that holds for one target only, with its blank value


class TargetChoice(ViewModel):
    """For the macro `target_tile` of attack/fields.html."""

    number: int
    name: str
    force: int
    is_picked: bool
    is_destroyed: bool
    modifier: int | None = None  # what its movement, its state and its woods add to any attack on it
    note: str = ""


class Chip(ViewModel):
    """A question that one tap answers, for the macro `chip` of attack/fields.html."""

    field: str
    label: str
    is_on: bool
    value: str = "true"
    off: str = ""  # sent when it is not ticked, to overrule an answer that was kept from an earlier attack


class Advice(Fragment):
    """What looks against the rules, though the attack may go ahead."""

    template = "attack/advice.html"

    warnings: tuple[str, ...]


class LazyOdds(ViewModel):
    """For the macro `lazy_odds` of attack/fields.html. They take many trial attacks, so they come after the form."""

    digest: str
    url: str


def target_choice_of(flow: AttackFlow[Any], unit: Unit, modifier: int | None = None, note: str = "") -> TargetChoice:
    return TargetChoice(unit.number, unit.name, unit.force, unit is flow.target, unit.is_destroyed, modifier, note)


def unit_options(units: Iterable[Unit]) -> Options:
    return tuple((unit.number, unit.name) for unit in units)


def asked_chips(field: str, bearings: Iterable[Bearing], told: Collection[str]) -> list[Chip]:
    """For what quirks and abilities ask. `field` holds the keys of those that are ticked."""
    questions = {key: words for each in bearings for key, words in each.questions}
    return [Chip(f"{field}[]", words, key in told, key) for key, words in questions.items()]


def lazy_odds_of(flow: AttackFlow[Any], route: str, involved: Iterable[Unit | None]) -> LazyOdds:
    """They are fetched again when the form changes, or the sheet of the attacker or of a unit that is `involved`."""
    visit, battle = flow.visit, flow.table.battle
    query = visit.request.GET.urlencode()
    url = f"{visit.url(route, flow.attacker.number)}?{query}"
    units = [flow.attacker, *(unit for unit in involved if unit)]
    grounds = query, battle.rules, battle.phased, battle.phase, units, [unit.influences for unit in units]
    text = msgspec.json.encode(msgspec.to_builtins(grounds, str_keys=True), order="sorted")
    return LazyOdds(blake2b(text, digest_size=6).hexdigest(), url)
