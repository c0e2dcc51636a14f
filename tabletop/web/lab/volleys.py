"""The page that compares one volley under several cluster rules."""

from collections.abc import Sequence
from fractions import Fraction

from django.http import QueryDict
from markupsafe import Markup

from rules.classic.odds.lab import FIRE_SWITCHES
from rules.core.ruleset import Ruleset
from rules.core.wording import percent
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.bench import LabPage, Questions
from tabletop.web.lab.charts import Bar, as_amount, as_chance, bar_chart, series_mark, spread_chart
from tabletop.web.lab.estimates import EstimatesPanel, estimates_panel_of
from tabletop.web.lab.figures import Chart, Row, figures_of, lines_of, series_figures
from tabletop.web.lab.findings import Finding, Measure, findings_of
from tabletop.web.lab.settings import Lab
from tabletop.web.lab.volley_form import VolleyForm, volley_form_of


class RuleOdds(ViewModel):
    """One rule's line of the summary."""

    mark: Markup
    name: str
    title: str
    summary: str
    needs: str  # if the rule changes the target number
    mean: str
    exact_mean: str  # unless it is a whole number
    any_hit: str
    head_hits: str
    throws: str


class Summary(ViewModel):
    heading: str
    switches: tuple[str, ...]  # first the edition, unless it is the usual one
    rules: tuple[RuleOdds, ...]


class Difference(ViewModel):
    """How a rule's mean damage differs from the baseline's."""

    title: str
    change: str
    mean: str
    needs: str
    is_always_ahead: bool
    lands_less_from: int | None


class Means(ViewModel):
    chart: Chart
    baseline: str
    differences: tuple[Difference, ...]


class Leader(ViewModel):
    """The rule that goes furthest past the baseline."""

    name: str
    figure: str


class Throws(ViewModel):
    chart: Chart
    mean: str
    most: int
    quickest: Leader | None
    has_rivals: bool


class HeadHits(ViewModel):
    chart: Chart
    chance: str
    likeliest: Leader | None


class VolleyFindings(Fragment):
    template = "lab/volleys/findings.html"

    volley: str
    baseline: str  # the rule that the others are measured against
    summary: Summary
    means: Means
    spread: Chart
    when_hit: Chart
    any_hit: Chart
    throws: Throws
    head_hits: HeadHits
    estimates: EstimatesPanel


class Faults(Fragment):
    """It stands in for the findings until the settings are mended."""

    template = "lab/volleys/faults.html"

    messages: tuple[str, ...]


class VolleysPage(LabPage):
    template = "lab/volleys/page.html"

    form: VolleyForm
    findings: VolleyFindings | Faults


def volleys_page_of(query: QueryDict) -> VolleysPage:
    lab = Lab(query)
    return VolleysPage(
        title="Odds lab",
        questions=Questions(is_open=not query),
        form=volley_form_of(lab),
        findings=_findings(lab, query) if lab.trials else Faults(tuple(lab.form.errors.values())),
    )


def _findings(lab: Lab, query: QueryDict) -> VolleyFindings:
    findings, needs = findings_of(lab.trials), lab.settings.needs
    first = findings[0]
    weapons = ", ".join(f"{count} × {name}" for name, count in first.fired.items())
    return VolleyFindings(
        volley=f"{lab.attacker.name if lab.attacker else weapons}, needing {needs}",
        baseline="the standard rule" if first.rule.is_usual() else f"“{first.rule.name}”",
        summary=_summary(lab, findings, weapons),
        means=_means(findings),
        spread=_spread(findings),
        when_hit=_by_target_number("Mean damage when anything lands", findings, lambda odds: odds.mean_when_hit),
        any_hit=_by_target_number("The chance of any hit", findings, lambda odds: odds.any_hit, as_share=True),
        throws=_throws(findings),
        head_hits=_head_hits(findings),
        estimates=estimates_panel_of(lab.target, query),
    )


def _summary(lab: Lab, findings: Sequence[Finding], weapons: str) -> Summary:
    settings = lab.settings
    at_range = f" at range {settings.range}" if settings.range else ""
    switches = (kind.name for kind in FIRE_SWITCHES if kind.key in settings.switches and not kind.option_of)
    edition = findings[0].trial.shots[0].edition
    return Summary(
        heading=f"{weapons}, needing {settings.needs}{at_range}",
        switches=(*([] if edition.key == Ruleset().classic else [edition.name]), *switches),
        rules=tuple(_rule_odds(finding) for finding in findings),
    )


def _rule_odds(finding: Finding) -> RuleOdds:
    trial = finding.trial
    mean = trial.odds.mean_damage
    return RuleOdds(
        mark=series_mark(finding.color),
        name=finding.rule.name,
        title=finding.title,
        summary=finding.rule.summary,
        needs=_changed_needs(finding),
        mean=as_amount(mean),
        exact_mean=str(mean) if mean.denominator > 1 else "",
        any_hit=as_chance(trial.odds.any_hit),
        head_hits=as_chance(trial.head_hits[1]),
        throws=as_amount(trial.throws.mean),
    )


def _changed_needs(finding: Finding) -> str:
    return "" if finding.needs == [finding.trial.target_number] else " or ".join(map(str, finding.needs))


def _means(findings: Sequence[Finding]) -> Means:
    first, *others = findings
    return Means(
        chart=_by_target_number("Mean damage", findings, lambda odds: odds.mean_damage),
        baseline=as_amount(first.trial.odds.mean_damage),
        differences=tuple(_difference(finding, is_only_rival=len(others) == 1) for finding in others),
    )


def _difference(finding: Finding, is_only_rival: bool) -> Difference:
    is_always_ahead = finding.is_always_ahead
    return Difference(
        title=finding.title,
        change=_change(finding.damage_gained, "more", "less"),
        mean=as_amount(finding.trial.odds.mean_damage),
        needs=_changed_needs(finding),
        is_always_ahead=is_always_ahead,
        lands_less_from=finding.lands_less_from if is_always_ahead and is_only_rival else None,
    )


def _change(share: Fraction, if_positive: str, if_negative: str) -> str:
    if not share:
        return ""
    return f"{percent(abs(share))} {if_positive if share > 0 else if_negative}"


def _by_target_number(title: str, findings: Sequence[Finding], measure: Measure, as_share: bool = False) -> Chart:
    return lines_of(title, [finding.by_target_number(measure) for finding in findings], "Target number", as_share)


def _spread(findings: Sequence[Finding]) -> Chart:
    spreads = [finding.spread for finding in findings]
    drawing = spread_chart("The chance of each total of damage", spreads, "Damage")
    return Chart("How the damage falls", drawing, series_figures(spreads, "Damage", as_chance))


def _throws(findings: Sequence[Finding]) -> Throws:
    bars, rows = [], []
    for finding in findings:
        name, throws = finding.rule.name, finding.trial.throws
        mean, change = as_amount(throws.mean), _change(finding.throws_saved, "fewer", "more")
        bars.append(Bar(name, finding.color, throws.mean, f"{mean}, {change}" if change else mean))
        rows.append(Row(name, (mean, str(throws.most))))
    figures = figures_of(["Rule", "Mean", "Most"], rows)
    baseline, quickest = findings[0].trial.throws, max(findings, key=lambda finding: finding.throws_saved)
    return Throws(
        chart=Chart("How much rolling it takes", bar_chart("Throws in an attack", bars), figures),
        mean=as_amount(baseline.mean),
        most=baseline.most,
        quickest=Leader(quickest.rule.name, as_amount(quickest.trial.throws.mean)) if quickest.throws_saved else None,
        has_rivals=len(findings) > 1,
    )


def _head_hits(findings: Sequence[Finding]) -> HeadHits:
    bars, rows = [], []
    for finding in findings:
        one, two = finding.trial.head_hits
        bars.append(Bar(finding.rule.name, finding.color, two, as_chance(two)))
        rows.append(Row(finding.rule.name, (as_chance(one), as_chance(two))))
    figures = figures_of(["Rule", "One or more", "Two or more"], rows)
    baseline, likeliest = bars[0], max(bars, key=lambda bar: bar.value)
    return HeadHits(
        chart=Chart("Two or more head hits", bar_chart("The chance of two or more head hits", bars), figures),
        chance=baseline.text,
        likeliest=Leader(likeliest.name, likeliest.text) if likeliest.value > baseline.value else None,
    )
