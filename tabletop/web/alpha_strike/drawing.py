"""TEMPORARY: use `face`."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from rules.alpha_strike.abilities import Ability
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.stats import Stats, stats_of
from rules.alpha_strike.to_hit import RANGE
from rules.alpha_strike.unit import CardUnit
from rules.alpha_strike.values import BRACKETS, moves_text, profile_text, value_text
from rules.core.ruleset import Ruleset

MOST_PIPS_DRAWN = 40


class Track(NamedTuple):
    """A row of armour or structure pips."""

    key: str
    label: str
    left: int
    settled: int  # what was left before this turn's hits
    printed: int

    @property
    def is_drawn(self) -> bool:
        return self.printed <= MOST_PIPS_DRAWN

    def state_of(self, pip: int) -> str:
        """Pips count from 1."""
        return "whole" if pip <= self.left else "fresh" if pip <= self.settled else "gone"

    @property
    def pips(self) -> Markup:
        if not self.is_drawn:
            return Markup(f'<progress value="{self.left}" max="{self.printed}"></progress>')
        fresh, gone = self.settled - self.left, self.printed - self.settled
        return Markup("<i></i>" * self.left + '<i class="fresh"></i>' * fresh + '<i class="gone"></i>' * gone)


def card_tracks(unit: CardUnit) -> tuple[Track, Track]:
    card, design = unit.card, unit.design
    return (
        Track("armor", "Armour", card.armor, card.settled_armor, design.armor),
        Track("structure", "Structure", card.structure, card.settled_structure, design.structure),
    )


class Figure(NamedTuple):
    label: str
    now: str
    printed: str
    note: str = ""


def _tmm_text(stats: Stats) -> str:
    return f"{stats.tmm}/{stats.jump_tmm}j" if stats.jump else str(stats.tmm)


def movement_figures(unit: CardUnit, rules: Ruleset) -> list[Figure]:
    design = unit.design
    now, printed = unit.stats(rules), stats_of(design, edition=edition_of(rules))
    move = moves_text(now.moves), moves_text(printed.moves)
    if design.is_aerospace:
        return [Figure("Thrust", *move), Figure("Thresh.", str(design.threshold), str(design.threshold))]
    return [Figure("Move", *move), Figure("TMM", "−4" if unit.is_immobile else _tmm_text(now), _tmm_text(printed))]


def damage_figures(unit: CardUnit, rules: Ruleset) -> list[Figure]:
    printed = unit.design.profile
    if unit.design.batteries and not any(printed):
        return []
    shown = BRACKETS if printed[-1] else BRACKETS[:-1]
    return [
        Figure(bracket[0].upper(), value_text(now), value_text(was), f"+{modifier}")
        for bracket, now, was, modifier in zip(shown, unit.stats(rules).damage, printed, RANGE, strict=False)
    ]


def battery_figures(unit: CardUnit, rules: Ruleset) -> list[Figure]:
    design = unit.design
    rows = zip(design.batteries, unit.stats(rules).batteries, stats_of(design).batteries, strict=True)
    return [Figure(battery.name, profile_text(now), profile_text(printed)) for battery, now, printed in rows]


def ability_now(ability: Ability, stats: Stats) -> str:
    """Its damage values, if critical hits have lowered them."""
    worn = stats.worn(ability.damage)
    if worn == ability.damage:
        return ""
    return value_text(worn[0]) if ability.name == "IF" else profile_text(worn)


def critical_chips(unit: CardUnit) -> list[tuple[str, int, bool]]:
    """Each kind of hit, how many, and whether they are still to take effect."""
    card = unit.card
    tally = Counter((hit.label, place >= card.settled_criticals) for place, hit in enumerate(card.criticals))
    return [(label, count, fresh) for (label, fresh), count in tally.items()]


template_globals = [card_tracks, movement_figures, damage_figures, battery_figures, ability_now, critical_chips]
