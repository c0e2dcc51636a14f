"""The page of the rules in force, where the GM chooses them."""

from django.http import HttpResponse

from rules.core.orders.conduct import PACES
from rules.core.pace import Pace
from rules.house import Ruling, in_force, rulings
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.table.rule_topics import RuleTopic, rule_topics_of
from tabletop.web.visit import Visit

PACE_SUMMARIES = {
    Pace.APP: "A phase ends when every player is done, and one in which nothing can happen is passed over.",
    Pace.GM: "Players say when they are done. Empty phases are passed over, and initiative is rolled as a turn begins.",
    Pace.EVERY_PHASE: "Nothing is passed over, and the GM calls for initiative.",
}


class InForce(Fragment):
    template = "table/house_rules/in_force.html"

    names: tuple[str, ...]
    may_choose: bool
    has_rulings: bool


class Rulings(Fragment):
    template = "table/house_rules/rulings.html"

    rulings: tuple[Ruling, ...]


class PaceChoice(ViewModel):
    pace: Pace
    name: str
    summary: str
    is_chosen: bool


class PhaseSwitch(Fragment):
    template = "table/house_rules/phases.html"

    phased: bool
    paces: tuple[PaceChoice, ...]
    declared_fire: bool
    may_choose: bool


class RulesPage(Page):
    template = "table/house_rules.html"

    in_force: InForce
    topics: list[RuleTopic]
    rulings: Rulings
    phases: PhaseSwitch


@game_page
def house_rules(visit: Visit) -> HttpResponse:
    rules, battle = visit.table.rules, visit.table.battle
    paces = tuple(PaceChoice(pace, PACES[pace], PACE_SUMMARIES[pace], pace is battle.pace) for pace in Pace)
    may_choose = visit.viewer.is_gm and visit.is_open
    where_they_meet = tuple(rulings(rules))
    page = RulesPage(
        title="Rules in force",
        in_force=InForce(tuple(in_force(rules)), may_choose, has_rulings=bool(where_they_meet)),
        topics=rule_topics_of(visit.game, rules, may_choose),
        rulings=Rulings(where_they_meet),
        phases=PhaseSwitch(battle.phased, paces if battle.phased else (), battle.declared_fire, may_choose),
    )
    return show(visit, page, follows=[])
