"""The odds lab. It needs no game, and each page's address holds its settings."""

from collections.abc import Callable, Iterable
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec import Meta, Struct

from rules.classic.cluster import CLUSTER_HITS, ClusterRule, cluster_rule
from rules.classic.mech.criticals import CriticalRule
from rules.classic.odds.lab import FIRE_SWITCHES, MOST_WEAPONS, TARGET_NUMBERS, white_die_needed
from rules.core.errors import Refused
from rules.core.ruleset import Ruleset
from rules.house.critical_odds import MOST_SLOTS, CriticalOdds, Method, critical_odds, methods
from rules.house.d20_criticals import DiePerSlot, ScaledThresholds
from tabletop.web.checked_form import CheckedForm
from tabletop.web.fields import nested
from tabletop.web.guards import open_page
from tabletop.web.lab.charts import Series
from tabletop.web.lab.findings import findings_of
from tabletop.web.lab.settings import MOST_ROWS, Lab, RulePicks, weapons_offered
from tabletop.web.screens import render

TRIALS = 500  # for each rule
WEAPON_SIZES = {1: "1–4", 5: "5–9", 10: "10–14", 15: "15–19", 20: "20+"}  # a band for each threshold


@require_safe
@open_page
def volleys(request: HttpRequest) -> HttpResponse:
    lab = Lab(request.GET)
    context = {
        "lab": lab,
        "findings": findings_of(lab.trials),
        "cluster_rules": ClusterRule.kinds(),
        "critical_rules": {rule.key: rule.name for rule in CriticalRule.kinds()},
        "switches": FIRE_SWITCHES,
        "weapon_names": weapons_offered(),
        "most_rows": MOST_ROWS,
        "most_weapons": MOST_WEAPONS,
    }
    return render(request, "lab/fire.html", context)


@require_safe
@open_page
def estimates(request: HttpRequest) -> HttpResponse:
    """Loaded after the page, since it plays thousands of volleys."""
    lab = Lab(request.GET)
    if lab.target is None or not lab.trials:
        raise Refused(next(iter(lab.form.errors.values()), "Pick a target."))
    results = [(finding, finding.trial.against(lab.target, TRIALS)) for finding in findings_of(lab.trials)]
    return render(request, "lab/estimates.html", {"results": results})


class CriticalSettings(Struct):
    damage: Annotated[int, Meta(ge=1, le=40)] = 10
    slots: Annotated[int, Meta(ge=1, le=MOST_SLOTS)] = 6
    scaled: bool = False


@require_safe
@open_page
def criticals(request: HttpRequest) -> HttpResponse:
    form = CheckedForm(CriticalSettings, nested(request.GET))
    damage, slots = form.value.damage, form.value.slots
    compared = methods(form.value.scaled)

    def compare(steps: Iterable[int], odds_at: Callable[[Method, int], CriticalOdds]) -> dict[str, list[Series]]:
        """A series for each method, under the name of each figure."""
        return {
            figure: [
                Series(method.name, method.name, color, {n: getattr(odds_at(method, n), figure) for n in steps})
                for color, method in enumerate(compared)
            ]
            for figure in CriticalOdds._fields
        }

    context = {
        "form": form,
        "rule": DiePerSlot,
        "scaling": ScaledThresholds,
        "sizes": WEAPON_SIZES,
        "as_set": [(method, critical_odds(method, damage, slots)) for method in compared],
        "by_size": compare(WEAPON_SIZES, lambda method, size: critical_odds(method, size, slots)),
        "by_slots": compare(range(1, MOST_SLOTS + 1), lambda method, filled: critical_odds(method, damage, filled)),
        "split": [
            (method, critical_odds(method, 5, slots, 4), critical_odds(method, 20, slots)) for method in compared
        ],
    }
    return render(request, "lab/criticals.html", context)


@require_safe
@open_page
def tables(request: HttpRequest) -> HttpResponse:
    picked = CheckedForm(RulePicks, nested(request.GET)).value.picked
    context = {
        "cluster_rules": ClusterRule.kinds(),
        "picked": picked,
        "rules": [cluster_rule(Ruleset(cluster=kind.key)) for kind in picked],
        "sizes": list(CLUSTER_HITS),
        "target_numbers": TARGET_NUMBERS,
        "white_die_needed": white_die_needed,
    }
    return render(request, "lab/tables.html", context)
