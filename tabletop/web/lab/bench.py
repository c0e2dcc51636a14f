"""What the lab's pages share: settings on one side, and findings on the other."""

from collections.abc import Container

from rules.classic.cluster import ClusterRule
from rules.core.ruleset import Rule
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.pages import Page


class Questions(Fragment):
    template = "lab/questions.html"

    is_open: bool = False


class LabPage(Page):
    """Its template extends lab/frame.html."""

    questions: Questions


class TickBox(ViewModel):
    value: str
    label: str
    is_ticked: bool


def rule_picks_of(picked: Container[type[ClusterRule]]) -> tuple[TickBox, ...]:
    """For the macro of lab/rule_picks.html."""
    return tuple(TickBox(kind.key, kind.name, kind in picked) for kind in ClusterRule.kinds())


class RuleNote(ViewModel):
    name: str
    summary: str
    credit: str


def rule_note_of(rule: type[Rule]) -> RuleNote:
    return RuleNote(rule.name, rule.summary, rule.credit)
