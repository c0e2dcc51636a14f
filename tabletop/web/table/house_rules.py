"""The page of the rules in force, where the GM chooses them."""

from django.http import HttpResponse

from rules.house import Ruling, in_force, rulings
from tabletop.web.fragments import Fragment
from tabletop.web.guards import game_page
from tabletop.web.pages import Page, show
from tabletop.web.table.rule_topics import RuleTopic, rule_topics_of
from tabletop.web.visit import Visit


class InForce(Fragment):
    template = "table/house_rules/in_force.html"

    names: tuple[str, ...]
    may_choose: bool
    has_rulings: bool


class Rulings(Fragment):
    template = "table/house_rules/rulings.html"

    rulings: tuple[Ruling, ...]


class PhaseSwitch(Fragment):
    template = "table/house_rules/phases.html"

    phased: bool
    may_choose: bool


class RulesPage(Page):
    template = "table/house_rules.html"

    in_force: InForce
    topics: list[RuleTopic]
    rulings: Rulings
    phases: PhaseSwitch


@game_page
def house_rules(visit: Visit) -> HttpResponse:
    rules = visit.table.rules
    may_choose = visit.viewer.is_gm and visit.is_open
    where_they_meet = tuple(rulings(rules))
    page = RulesPage(
        title="Rules in force",
        in_force=InForce(tuple(in_force(rules)), may_choose, has_rulings=bool(where_they_meet)),
        topics=rule_topics_of(visit.game, rules, may_choose),
        rulings=Rulings(where_they_meet),
        phases=PhaseSwitch(visit.table.battle.phased, may_choose),
    )
    return show(visit, page, follows=[])
