"""The page of each cluster rule's table, to print."""

from django.http import QueryDict

from rules.classic.cluster import CLUSTER_HITS, ClusterRule, cluster_rule
from rules.classic.odds.lab import TARGET_NUMBERS, white_die_needed
from rules.core.ruleset import Ruleset
from rules.core.wording import signed
from tabletop.web.forms import Form
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.lab.bench import LabPage, Questions, RuleNote, TickBox, rule_note_of, rule_picks_of
from tabletop.web.lab.figures import Figures, Row, figures_of
from tabletop.web.lab.settings import RulePicks

FACES = range(1, 7)


class ClusterTable(ViewModel):
    key: str
    rule: RuleNote
    caption: str
    figures: Figures
    usual_columns: tuple[bool, ...] = ()  # whether each is picked out


class ClusterTables(Fragment):
    template = "lab/tables/findings.html"

    tables: tuple[ClusterTable, ...]


class TablePicks(Fragment):
    template = "lab/tables/picks.html"

    picks: tuple[TickBox, ...]


class TablesPage(LabPage):
    template = "lab/tables/page.html"

    picks: TablePicks
    findings: ClusterTables


def tables_page_of(query: QueryDict) -> TablesPage:
    picked = Form(RulePicks, query).value.picked
    rules = [cluster_rule(Ruleset(cluster=kind.key)) for kind in picked]
    return TablesPage(
        title="Cluster tables · Odds lab",
        questions=Questions(),
        picks=TablePicks(rule_picks_of(picked)),
        findings=ClusterTables(tuple(_hits_table(rule) if rule.rows else _white_die_table(rule) for rule in rules)),
    )


def _hits_table(rule: ClusterRule) -> ClusterTable:
    is_margin = rule.rows[0] < 0
    heads = [signed(row) if is_margin and row else str(row) for row in rule.rows]
    rows = [Row(str(size), tuple(str(rule.hits(size, row)) for row in rule.rows)) for size in CLUSTER_HITS]
    return ClusterTable(
        key=rule.key,
        rule=rule_note_of(type(rule)),
        caption=f"{rule.row_name} across, weapon size down",
        figures=figures_of(["Size", *heads], rows),
        usual_columns=tuple(row == rule.usual_row for row in rule.rows),
    )


def _white_die_table(rule: ClusterRule) -> ClusterTable:
    rows = [
        Row(str(needs), tuple(str(white_die_needed(rule, red, needs) or "–") for red in FACES))
        for needs in TARGET_NUMBERS
    ]
    return ClusterTable(
        key=rule.key,
        rule=rule_note_of(type(rule)),
        caption=f"The least white die that lands: {rule.lead_name} across, target number down",
        figures=figures_of(["Needs", *map(str, FACES)], rows),
    )
