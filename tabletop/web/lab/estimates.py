"""What a volley does to a target. It takes thousands of trials, so it is loaded after the page."""

from collections.abc import Sequence

from django.http import QueryDict
from django.urls import reverse

from rules.classic.design import ClassicDesign
from rules.core.odds.estimate import Estimate
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.charts import Bar, bar_chart
from tabletop.web.lab.figures import Bars, Figures, Row, figures_of
from tabletop.web.lab.findings import Finding

TRIALS = 500  # for each rule


class EstimatesPanel(Fragment):
    """It is hidden while there is no target."""

    template = "lab/volleys/estimates_panel.html"

    target: str = ""
    url: str = ""


class Estimates(ViewModel):
    trials: int  # the fewest for any rule
    charts: tuple[Bars, ...]
    figures: Figures


def estimates_panel_of(target: ClassicDesign | None, query: QueryDict) -> EstimatesPanel:
    if target is None:
        return EstimatesPanel()
    return EstimatesPanel(target.name, f"{reverse('lab_estimates')}?{query.urlencode()}")


def estimates_of(findings: Sequence[Finding], target: ClassicDesign) -> Estimates:
    results = [(finding, finding.trial.against(target, TRIALS)) for finding in findings]
    harms = list(results[0][1])
    charts = []
    for harm in harms:
        bars = [_bar(finding, found[harm]) for finding, found in results]
        charts.append(Bars(harm.capitalize(), bar_chart(f"The estimated chance of a {harm}", bars, full=1)))
    rows = [Row(finding.rule.name, tuple(_with_error(found[harm]) for harm in harms)) for finding, found in results]
    return Estimates(
        trials=min(estimate.trials for _, found in results for estimate in found.values()),
        charts=tuple(charts),
        figures=figures_of(["Rule", *(chart.title for chart in charts)], rows),
    )


def _bar(finding: Finding, estimate: Estimate) -> Bar:
    return Bar(finding.rule.name, finding.color, estimate.chance, _with_error(estimate), estimate.error)


def _with_error(estimate: Estimate) -> str:
    return f"{100 * estimate.chance:.1f}% ± {100 * estimate.error:.1f}"
