"""The page that compares the editions of Classic for one 'Mech."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from django.http import QueryDict
from django.urls import reverse
from msgspec import Meta, Struct

from rules.classic.design import ClassicDesign, MechDesign
from rules.classic.editions import EDITIONS
from rules.classic.odds.editions import DESTROYED, STATES, VOLLEYS, Specimen
from rules.classic.odds.lab import TARGET_NUMBERS
from rules.classic.weapons.situation import Word
from rules.core.errors import Refused, read_as
from rules.core.ruleset import Ruleset
from tabletop.web.forms import Form, NumberField
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.bench import LabPage, Questions
from tabletop.web.lab.charts import Series, as_amount
from tabletop.web.lab.figures import Chart, Figures, Row, figures_of, lines_of
from tabletop.web.lab.settings import DesignSearch
from tabletop.web.lab.volley_form import UnitField, unit_field_of
from tabletop.web.lab.volleys import Faults


class EditionSettings(Struct):
    design: Word = "Hunchback HBK-4G"
    attacker: Word = "Marauder MAD-3R"
    needs: Annotated[int, Meta(ge=TARGET_NUMBERS[0], le=TARGET_NUMBERS[-1])] = 7


class Comparison(DesignSearch[EditionSettings]):
    """There is a specimen for each edition, or with none, a message in the form's errors."""

    def __init__(self, query: QueryDict) -> None:
        super().__init__(Form(EditionSettings, query))
        self.design, self.attacker = self.design_in("design"), self.design_in("attacker")
        if self.design and not isinstance(self.design, MechDesign):
            self.form.errors["design"] = f"The editions are compared for ’Mechs, and the {self.design.name} is not one."
        self.specimens: list[Specimen] = []
        if isinstance(self.design, MechDesign) and not self.form.errors:
            rulesets = [read_as(Ruleset, {"classic": edition.key}) for edition in EDITIONS]
            self.specimens = [Specimen(self.design, rules, self.settings.needs) for rules in rulesets]


class NeedsField(Fragment):
    template = "lab/editions/needs.html"

    needs: NumberField


class EditionFindings(Fragment):
    template = "lab/editions/findings.html"

    design: str
    attacker: str
    needs: int
    explosions: Figures
    volley: Figures
    strikes: Figures
    under_fire_url: str


class EditionsPage(LabPage):
    template = "lab/editions/page.html"

    design: UnitField
    attacker: UnitField
    needs: NeedsField
    findings: EditionFindings | Faults


class UnderFire(ViewModel):
    trials: int
    error: int  # the widest, in percentage points
    lasts: tuple[tuple[str, str], ...]  # each edition, and the volley by which half are destroyed
    charts: tuple[Chart, ...]


def editions_page_of(query: QueryDict) -> EditionsPage:
    comparison = Comparison(query)
    findings: EditionFindings | Faults = Faults(tuple(comparison.form.errors.values()))
    if comparison.specimens and comparison.attacker:
        findings = _findings(comparison.specimens, comparison.attacker, query)
    return EditionsPage(
        title="Editions · Odds lab",
        questions=Questions(),
        design=unit_field_of(comparison, "design", "’Mech", "Hunchback HBK-4G", comparison.design),
        attacker=unit_field_of(comparison, "attacker", "Under fire from", "Marauder MAD-3R", comparison.attacker),
        needs=NeedsField(comparison.form.number("needs")),
        findings=findings,
    )


def _findings(specimens: Sequence[Specimen], attacker: ClassicDesign, query: QueryDict) -> EditionFindings:
    strikes = [
        {name: f"{strike.damage} damage on {strike.needs}+" for name, strike in specimen.strikes().items()}
        for specimen in specimens
    ]
    return EditionFindings(
        design=specimens[0].design.name,
        attacker=attacker.name,
        needs=specimens[0].needs,
        explosions=_side_by_side("Hit", [specimen.explosions() for specimen in specimens], lacking="no explosion"),
        volley=_side_by_side("Weapons", [_volley(specimen) for specimen in specimens]),
        strikes=_side_by_side("Attack", strikes),
        under_fire_url=f"{reverse('lab_under_fire')}?{query.urlencode()}",
    )


def _volley(specimen: Specimen) -> dict[str, str]:
    try:
        means = specimen.mean_damage()
    except Refused:  # it is unarmed
        return {}
    return {name: as_amount(mean) for name, mean in means.items()} | {"In all": as_amount(sum(means.values()))}


def _side_by_side(heading: str, columns: Sequence[Mapping[str, str]], lacking: str = "–") -> Figures:
    names = dict.fromkeys(name for column in sorted(columns, key=len, reverse=True) for name in column)
    rows = (Row(name, tuple(column.get(name, lacking) for column in columns)) for name in names)
    return figures_of([heading, *(edition.name for edition in EDITIONS)], rows)


def under_fire_of(query: QueryDict) -> UnderFire:
    comparison = Comparison(query)
    if not (comparison.specimens and comparison.attacker):
        raise Refused(next(iter(comparison.form.errors.values())))
    results = [specimen.under_fire(comparison.attacker) for specimen in comparison.specimens]
    estimates = [each for result in results for by_volley in result.values() for each in by_volley.values()]
    lines = {
        state: [
            Series(edition.name, edition.name, color, {count: each.chance for count, each in result[state].items()})
            for color, (edition, result) in enumerate(zip(EDITIONS, results, strict=True))
        ]
        for state in STATES
    }
    return UnderFire(
        trials=min(each.trials for each in estimates),
        error=round(100 * max(each.error for each in estimates)),
        lasts=tuple((line.name, _half_lost_by(line)) for line in lines[DESTROYED]),
        charts=tuple(lines_of(state.capitalize(), lines[state], "Volleys", as_share=True) for state in STATES),
    )


def _half_lost_by(line: Series) -> str:
    counts = [count for count, chance in line.values.items() if chance >= 1 / 2]
    return f"half are destroyed by volley {counts[0]}" if counts else f"most outlast {VOLLEYS[-1]} volleys"
