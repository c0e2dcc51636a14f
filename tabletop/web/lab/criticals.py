"""The page that compares the standard check for critical hits with a die for each slot."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from django.http import QueryDict
from markupsafe import Markup
from msgspec import Meta, Struct

from rules.house.critical_odds import MOST_SLOTS, CriticalOdds, Method, critical_odds, methods
from rules.house.d20_criticals import DiePerSlot, ScaledThresholds
from tabletop.web.forms import Form, NumberField
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.bench import LabPage, Questions, RuleNote, rule_note_of
from tabletop.web.lab.charts import Bar, Number, Series, as_amount, as_chance, bar_chart, series_mark
from tabletop.web.lab.figures import Bars, Chart, Figures, Row, figures_of, lines_of

WEAPON_SIZES = {1: "1–4", 5: "5–9", 10: "10–14", 15: "15–19", 20: "20+"}  # a band for each threshold
HEADS = ("Rule", "Any critical hit", "Mean slots hit", "Arm blown off")

Measure = Callable[[CriticalOdds], Fraction]


class CriticalSettings(Struct):
    damage: Annotated[int, Meta(ge=1, le=40)] = 10
    slots: Annotated[int, Meta(ge=1, le=MOST_SLOTS)] = 6
    scaled: bool = False


class CriticalFields(Fragment):
    template = "lab/criticals/fields.html"

    damage: NumberField
    slots: NumberField
    scaling: RuleNote
    is_scaled: bool


class Padding(ViewModel):
    """The chance that one check hits an ammunition bin."""

    chart: Chart
    other_slots: int
    alone: str
    padded: str
    with_d20s: str


class Split(ViewModel):
    """Four 5-point groups against one blow of 20. The verdicts and means are for d20s."""

    groups_hit_more: bool
    blow_takes_more_arms: bool
    mean_of_groups: str
    mean_of_blow: str
    charts: tuple[Bars, ...]
    figures: Figures


class CriticalFindings(Fragment):
    template = "lab/criticals/findings.html"

    damage: int
    filled: str
    rule: RuleNote
    as_set: Figures
    any_hit_by_size: Chart
    any_hit_by_slots: Chart
    mean_by_size: Chart
    mean_by_slots: Chart
    arm_lost: Chart
    padding: Padding
    split: Split


class CriticalsPage(LabPage):
    template = "lab/criticals/page.html"

    fields: CriticalFields
    findings: CriticalFindings


def criticals_page_of(query: QueryDict) -> CriticalsPage:
    form = Form(CriticalSettings, query)
    scaling = rule_note_of(ScaledThresholds)
    return CriticalsPage(
        title="Critical hits · Odds lab",
        questions=Questions(),
        fields=CriticalFields(form.number("damage"), form.number("slots"), scaling, form.value.scaled),
        findings=_findings(form.value),
    )


def _findings(settings: CriticalSettings) -> CriticalFindings:
    damage, slots, compared = settings.damage, settings.slots, methods(settings.scaled)
    sizes = {method: {size: critical_odds(method, size, slots) for size in WEAPON_SIZES} for method in compared}
    fills = {
        method: {filled: critical_odds(method, damage, filled) for filled in range(1, MOST_SLOTS + 1)}
        for method in compared
    }

    def by_size(title: str, measure: Measure, as_share: bool = False) -> Chart:
        return lines_of(title, _lines(sizes, measure), "Damage", as_share, WEAPON_SIZES)

    def by_slots(title: str, measure: Measure, as_share: bool = False) -> Chart:
        return lines_of(title, _lines(fills, measure), "Slots filled", as_share)

    as_set = [_row(method.name, fills[method][slots], series_mark(color)) for color, method in enumerate(compared)]
    return CriticalFindings(
        damage=damage,
        filled="1 slot filled" if slots == 1 else f"{slots} slots filled",
        rule=rule_note_of(DiePerSlot),
        as_set=figures_of(HEADS, as_set),
        any_hit_by_size=by_size("Any critical hit, by weapon size", lambda odds: odds.any_hit, as_share=True),
        any_hit_by_slots=by_slots("Any critical hit, by how full", lambda odds: odds.any_hit, as_share=True),
        mean_by_size=by_size("Mean slots hit, by weapon size", lambda odds: odds.mean_hits),
        mean_by_slots=by_slots("Mean slots hit, by how full", lambda odds: odds.mean_hits),
        arm_lost=by_size("An arm blown off", lambda odds: odds.limb_lost, as_share=True),
        padding=_padding(_lines(fills, lambda odds: odds.one_slot)),
        split=_split(compared, slots),
    )


def _lines(by_method: Mapping[Method, Mapping[int, CriticalOdds]], measure: Measure) -> list[Series]:
    return [
        Series(method.name, method.name, color, {step: measure(odds) for step, odds in by_step.items()})
        for color, (method, by_step) in enumerate(by_method.items())
    ]


def _row(name: str, odds: CriticalOdds, mark: Markup | None = None) -> Row:
    return Row(name, (as_chance(odds.any_hit), as_amount(odds.mean_hits), as_chance(odds.limb_lost)), mark)


def _padding(lines: Sequence[Series]) -> Padding:
    standard, d20s = lines[:2]
    return Padding(
        chart=lines_of("Does padding an ammunition bin help?", lines, "Slots filled", as_share=True),
        other_slots=MOST_SLOTS - 1,
        alone=as_chance(standard.values[1]),
        padded=as_chance(standard.values[MOST_SLOTS]),
        with_d20s=as_chance(d20s.values[1]),
    )


def _split(compared: Sequence[Method], slots: int) -> Split:
    standard, d20s = compared[:2]
    groups = {method: critical_odds(method, 5, slots, groups=4) for method in compared}
    blow = {method: critical_odds(method, 20, slots) for method in compared}

    def both_ways(method: Method) -> list[tuple[str, CriticalOdds]]:
        return [(f"{method.name}, four of 5", groups[method]), (f"{method.name}, one of 20", blow[method])]

    def chart(title: str, measure: Measure, worded: Callable[[Number], str]) -> Bars:
        bars = [
            Bar(name, color, measure(odds), worded(measure(odds)))
            for color, method in enumerate((standard, d20s))
            for name, odds in both_ways(method)
        ]
        return Bars(title, bar_chart(title, bars))

    return Split(
        groups_hit_more=groups[d20s].mean_hits > blow[d20s].mean_hits,
        blow_takes_more_arms=blow[d20s].limb_lost > groups[d20s].limb_lost,
        mean_of_groups=as_amount(groups[d20s].mean_hits),
        mean_of_blow=as_amount(blow[d20s].mean_hits),
        charts=(
            chart("Mean slots hit", lambda odds: odds.mean_hits, as_amount),
            chart("An arm blown off", lambda odds: odds.limb_lost, as_chance),
        ),
        figures=figures_of(HEADS, [_row(name, odds) for method in compared for name, odds in both_ways(method)]),
    )
