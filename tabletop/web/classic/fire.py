"""The Classic attack form, and the story of the volley once it is fired."""

from django.http import HttpResponse

from rules.classic.odds.attack import attack_chances, expected_harm
from rules.classic.orders.turn import HoldFire
from rules.classic.stealth import ECM_SUITES
from rules.classic.unit import ClassicUnit
from tabletop.web.attack.parts import Advice, Blanks, LazyOdds, lazy_odds_of
from tabletop.web.classic.attack import Heading, TargetPicker, heading_of, target_picker_of
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.classic.fire_offers import Offers, offers_of
from tabletop.web.classic.fire_questions import Questions, Ranges, SideHit, Terrain, questions_of, ranges_of, terrain_of
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.guidance import next_to_act
from tabletop.web.pages import Page, show_part
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class HeatRisk(ViewModel):
    level: int
    effects: tuple[str, ...]
    is_dangerous: bool


class Outlook(Fragment):
    template = "classic/fire/outlook.html"

    heat: HeatRisk | None
    odds: LazyOdds | None


class Volley(ViewModel):
    weapons: int
    harm: int
    harm_of: str
    heat: int | None


class FireButtons(Fragment):
    template = "classic/fire/buttons.html"

    may_hold: bool
    is_risky: bool
    volley: Volley | None
    lacking: str = ""  # what the button says while there is no volley


class FirePage(Page):
    template = "classic/fire.html"

    heading: Heading
    hindrance: str
    after: int
    per_target: Blanks
    targets: TargetPicker
    ranges: Ranges
    side: SideHit
    questions: Questions
    terrain: Terrain
    offers: Offers
    advice: Advice
    outlook: Outlook
    buttons: FireButtons | None


class Chances(ViewModel):
    outcomes: tuple[tuple[str, float], ...]
    trials: int = 0
    error: float = 0  # in percentage points


@game_page
def fire(visit: Visit, number: int) -> HttpResponse:
    if "hold" in visit.request.POST:
        unit = visit.unit(number, ClassicUnit)
        visit.give(HoldFire(unit=number))
        return go_to(visit.request, visit.unit_url(next_to_act(visit, unit) or unit))
    flow = FireFlow.after_any_attack(visit, number)
    if flow.result:
        return flow.show_result(flow.result)
    unit, (order, _, plan) = flow.attacker, flow.draft
    why = unit.why_cannot_act()
    page = FirePage(
        title=f"{unit.name} fires",
        heading=heading_of(visit, unit, "fires"),
        hindrance=f"{unit.name} {why}, so it cannot fire." if why else "",
        after=flow.after,
        per_target=tuple(flow.per_target.items()),
        targets=target_picker_of(flow),
        ranges=ranges_of(flow),
        side=SideHit(order.situation.side),
        questions=questions_of(flow),
        terrain=terrain_of(flow),
        offers=offers_of(flow),
        advice=Advice(tuple(plan.advice)),
        outlook=_outlook(flow),
        buttons=_buttons(flow) if visit.may_change(unit) and not why else None,
    )
    return flow.show(page, _bearing_on(flow))


@game_page
def fire_odds(visit: Visit, number: int) -> HttpResponse:
    estimates = attack_chances(visit.table, FireFlow.in_address(visit, number).draft.order)
    chances = Chances(())
    if estimates:
        widest = max(estimates.values(), key=lambda estimate: estimate.error)
        outcomes = tuple((outcome, estimate.chance) for outcome, estimate in estimates.items())
        chances = Chances(outcomes, widest.trials, 100 * widest.error)
    return show_part("classic/fire/odds.html", chances)


def _bearing_on(flow: FireFlow) -> list[ClassicUnit | None]:
    """With the enemies that carry ECM, working or not: the form asks about it while any of them has it working."""
    jammers = [unit for unit in flow.enemies if any(unit.design.mounts_with(suite) for suite in ECM_SUITES)]
    return [flow.target, flow.draft.attack.spotter, *jammers]


def _outlook(flow: FireFlow) -> Outlook:
    order, _, plan = flow.draft
    heat, odds = None, None
    if plan.heat and plan.heat.effects.phrases:
        heat = HeatRisk(plan.heat.level, tuple(plan.heat.effects.phrases), plan.heat.effects.is_dangerous)
    if order.situation.range is not None and flow.target and plan.volley.shots and not flow.attacker.why_cannot_act():
        odds = lazy_odds_of(flow, "fire_odds", _bearing_on(flow))
    return Outlook(heat, odds)


def _buttons(flow: FireFlow) -> FireButtons:
    table, plan = flow.table, flow.draft.plan
    is_due = next_to_act(flow.visit, flow.attacker) is flow.attacker
    may_hold = is_due and table.battle.phase is table.game.attack_phase
    if flow.lacking:
        return FireButtons(may_hold, is_risky=False, volley=None, lacking=flow.lacking)
    is_risky = plan.heat is not None and plan.heat.effects.is_dangerous
    ticked = [offer for offer in plan.offers if offer.ticked]
    if not ticked:
        any_can_fire = any(not offer.shot.problem for offer in plan.offers)
        return FireButtons(may_hold, is_risky, None, "No weapon is ticked" if any_can_fire else "No weapon can fire")
    harm = expected_harm(table.rules, plan.volley, flow.target)
    volley = Volley(len(ticked), round(harm.mean), harm.of, plan.heat.level if plan.heat else None)
    return FireButtons(may_hold, is_risky, volley)
