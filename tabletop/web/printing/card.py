"""An Alpha Strike card, to be cut out."""

from rules.alpha_strike.criticals import possible_criticals
from rules.alpha_strike.stats import Critical
from rules.alpha_strike.unit import AlphaStrikeUnit
from rules.core.formations.groups import group_line
from rules.core.ruleset import Ruleset
from rules.core.table import Force
from tabletop.web.alpha_strike import face
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.influences import InfluenceGroup, influence_groups_of

# The hits that a unit can survive, and how many of each are worth recording.
BOXES = {
    Critical.FIRE_CONTROL: 4,
    Critical.MP: 4,
    Critical.WEAPON: 4,
    Critical.MOTIVE_SLOWED: 2,
    Critical.MOTIVE_HALVED: 2,
    Critical.DOOR: 2,
    Critical.ENGINE: 1,
    Critical.MOTIVE_LOST: 1,
    Critical.THRUSTER: 1,
    Critical.CREW: 1,
}


class HitBoxes(ViewModel):
    label: str
    count: int
    used: int


class PrintedCard(Fragment):
    template = "printing/card.html"

    unit: int
    head: face.Head
    figures: face.Figures
    damage_and_heat: face.DamageAndHeat
    abilities: tuple[face.AbilityText, ...]
    influences: tuple[InfluenceGroup, ...]
    hits: tuple[HitBoxes, ...]
    force_name: str
    group: str
    is_destroyed: bool


def printed_card_of(unit: AlphaStrikeUnit, force: Force, rules: Ruleset) -> PrintedCard:
    possible = possible_criticals(unit.design)
    return PrintedCard(
        unit=unit.number,
        head=face.head_of(unit),
        figures=face.figures_of(unit, rules),
        damage_and_heat=face.damage_and_heat_of(unit),
        abilities=face.abilities_of(unit, rules),
        influences=influence_groups_of(unit),
        hits=tuple(_hit_boxes(unit, hit) for hit in BOXES if hit in possible),
        force_name=force.name,
        group=group_line(unit),
        is_destroyed=unit.is_destroyed,
    )


def _hit_boxes(unit: AlphaStrikeUnit, hit: Critical) -> HitBoxes:
    used = unit.card.criticals.count(hit)
    return HitBoxes(hit.label, max(BOXES[hit], used), used)
