"""The face of an Alpha Strike card, as every page shows it. The macros of alpha_strike/face.html lay it out."""

from collections import Counter

from markupsafe import Markup

from rules.alpha_strike.abilities import Ability
from rules.alpha_strike.editions import edition_of
from rules.alpha_strike.heat import heat_after_end_phase
from rules.alpha_strike.stats import Stats, stats_of
from rules.alpha_strike.to_hit import IMMOBILE_TARGET, RANGE
from rules.alpha_strike.unit import AlphaStrikeUnit, Mode
from rules.alpha_strike.values import BRACKETS, moves_text, profile_text, value_text
from rules.core.phase import Phase
from rules.core.ruleset import Ruleset
from rules.core.table import Table
from rules.core.wording import signed
from tabletop.web.fragments import ViewModel
from tabletop.web.names import force_class

MOST_PIPS_DRAWN = 40
HEAT_MARKS = "0123S"  # by level
MODES_DONE: dict[Mode, str] = {"standstill": "stood still", "ground": "moved", "jump": "jumped", "sprint": "sprinted"}
PLACES = ("submerged", "in water", "grounded", "carried")  # conditions that are no harm


class Head(ViewModel):
    name: str
    url: str  # empty where the name is no link
    skill: int
    unit_type: str
    type_name: str
    size: int
    pilot_or_role: str
    points: int | None


class Figure(ViewModel):
    """A value as it stands, beside the printed one."""

    label: str
    now: str
    printed: str
    note: str = ""


class Figures(ViewModel):
    movement: tuple[Figure, Figure]  # Move and TMM, or Thrust and Threshold
    damage: tuple[Figure, ...]  # by range
    arcs: tuple[Figure, ...]


class Track(ViewModel):
    """A row of armour or structure pips."""

    key: str
    label: str
    left: int
    settled: int  # what was left before this turn's hits
    printed: int

    @property
    def is_drawn(self) -> bool:
        return self.printed <= MOST_PIPS_DRAWN

    @property
    def pips(self) -> Markup:
        if not self.is_drawn:
            return Markup(f'<progress value="{self.left}" max="{self.printed}"></progress>')
        fresh, gone = self.settled - self.left, self.printed - self.settled
        return Markup("<i></i>" * self.left + '<i class="fresh"></i>' * fresh + '<i class="gone"></i>' * gone)


class Heat(ViewModel):
    level: int
    overheat: int


class DamageAndHeat(ViewModel):
    tracks: tuple[Track, Track]
    heat: Heat | None


class CriticalChip(ViewModel):
    """The hits of one kind."""

    text: str  # with their count, if there are several
    is_pending: bool  # they take effect in the End Phase


class Chip(ViewModel):
    text: str
    tone: str = ""


class AbilityText(ViewModel):
    name: str
    printed: str
    now: str  # its damage values, if critical hits have lowered them


def classes_of(unit: AlphaStrikeUnit) -> str:
    """For the element that holds the card."""
    classes = f"as-card {force_class(unit.force)}"
    if unit.is_out:
        return f"{classes} out"
    return f"{classes} dying" if unit.is_destroyed else classes


def head_of(unit: AlphaStrikeUnit, url: str = "") -> Head:
    design = unit.design
    return Head(
        name=unit.name,
        url=url,
        skill=unit.skill,
        unit_type=design.unit_type,
        type_name=design.type_name,
        size=design.size,
        pilot_or_role=unit.pilot.full_name or design.role,
        points=unit.points,
    )


def figures_of(unit: AlphaStrikeUnit, rules: Ruleset) -> Figures:
    now, printed = unit.stats(rules), stats_of(unit.design, edition=edition_of(rules))
    arcs = zip(unit.design.batteries, now.batteries, printed.batteries, strict=True)
    return Figures(
        movement=_movement(unit, now, printed),
        damage=_damage(unit, now),
        arcs=tuple(Figure(battery.name, profile_text(worn), profile_text(whole)) for battery, worn, whole in arcs),
    )


def _movement(unit: AlphaStrikeUnit, now: Stats, printed: Stats) -> tuple[Figure, Figure]:
    move, printed_move = moves_text(now.moves), moves_text(printed.moves)
    if unit.design.is_aerospace:
        threshold = str(unit.design.threshold)
        return Figure("Thrust", move, printed_move), Figure("Thresh.", threshold, threshold)
    tmm = signed(IMMOBILE_TARGET) if unit.is_immobile else _tmm_text(now)
    return Figure("Move", move, printed_move), Figure("TMM", tmm, _tmm_text(printed))


def _tmm_text(stats: Stats) -> str:
    return f"{stats.tmm}/{stats.jump_tmm}j" if stats.jump else str(stats.tmm)


def _damage(unit: AlphaStrikeUnit, now: Stats) -> tuple[Figure, ...]:
    printed = unit.design.profile
    if unit.design.batteries and not any(printed):
        return ()
    brackets = BRACKETS if printed[-1] else BRACKETS[:-1]
    return tuple(
        Figure(bracket[0].upper(), value_text(worn), value_text(whole), f"+{modifier}")
        for bracket, worn, whole, modifier in zip(brackets, now.damage, printed, RANGE, strict=False)
    )


def tracks_of(unit: AlphaStrikeUnit) -> tuple[Track, Track]:
    card, design = unit.card, unit.design
    return (
        Track("armor", "Armour", card.armor, card.settled_armor, design.armor),
        Track("structure", "Structure", card.structure, card.settled_structure, design.structure),
    )


def heat_of(unit: AlphaStrikeUnit) -> Heat | None:
    """None for a unit that has no heat scale."""
    return Heat(unit.card.heat, unit.design.overheat) if unit.design.tracks_heat and not unit.is_simplified else None


def damage_and_heat_of(unit: AlphaStrikeUnit) -> DamageAndHeat:
    return DamageAndHeat(tracks_of(unit), heat_of(unit))


def critical_chips_of(unit: AlphaStrikeUnit) -> tuple[CriticalChip, ...]:
    card = unit.card
    tally = Counter((hit.label, place >= card.settled_criticals) for place, hit in enumerate(card.criticals))
    return tuple(
        CriticalChip(f"{label} ×{count}" if count > 1 else label, is_pending)
        for (label, is_pending), count in tally.items()
    )


def troubles_of(unit: AlphaStrikeUnit, table: Table) -> tuple[Chip, ...]:
    """Its conditions, its critical hits, and the heat that the End Phase will leave it with."""
    chips = [Chip("hidden")] if unit.hidden else []
    chips += map(Chip, unit.marks.in_words())
    if unit.is_destroyed and not unit.is_out:
        chips.append(Chip("destroyed in the End Phase", "bad"))
    else:
        conditions = [condition for condition in unit.conditions() if not condition.startswith("heat")]
        chips += [Chip(condition, "" if condition in PLACES else "bad") for condition in conditions]
    for hits in critical_chips_of(unit):
        chips.append(Chip(f"{hits.text} (pending)", "warning fresh") if hits.is_pending else Chip(hits.text, "bad"))
    turn, heat = unit.card.turn, heat_after_end_phase(unit)
    is_heat_known = turn.fired or turn.heat_received or table.battle.phase is Phase.END
    if is_heat_known and heat != unit.card.heat and not unit.is_destroyed:
        chips.append(Chip(f"heat → {HEAT_MARKS[heat]}", "warning fresh"))
    return tuple(chips)


def abilities_of(unit: AlphaStrikeUnit, rules: Ruleset) -> tuple[AbilityText, ...]:
    stats = unit.stats(rules)
    return tuple(ability_text_of(ability, stats) for ability in unit.design.printed_abilities)


def ability_text_of(ability: Ability, stats: Stats) -> AbilityText:
    if all(stats.worn(each.damage) == each.damage for each in (ability, *ability.inside)):
        return AbilityText(ability.name, ability.text, "")
    own = [_worn_values(ability, stats)] if any(ability.damage) else []
    inside = [inner.name + _worn_values(inner, stats) for inner in ability.inside if any(inner.damage)]
    return AbilityText(ability.name, ability.text, ",".join(own + inside))


def _worn_values(ability: Ability, stats: Stats) -> str:
    worn = stats.worn(ability.damage)
    return value_text(worn[0]) if ability.name == "IF" else profile_text(worn)
