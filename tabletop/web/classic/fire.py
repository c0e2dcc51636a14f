"""The Classic attack form, and the story of the volley once it is fired."""

from django.http import HttpResponse

from rules.classic.odds.attack import attack_chances, expected_harm
from rules.classic.odds.choosing import heat_safe
from rules.classic.orders.turn import HoldFire
from rules.classic.stealth import ECM_SUITES
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.form import heat_after
from rules.core.pilots.attack_rolls import AttackRolls
from tabletop.web.attack.parts import Advice, Blanks, LazyOdds, lazy_odds_of
from tabletop.web.classic.attack import Footing, Heading, TargetPicker, footing_of, heading_of, target_picker_of
from tabletop.web.classic.fire_flow import FireFlow
from tabletop.web.classic.fire_offers import Offers, offers_of, shared_working
from tabletop.web.classic.fire_questions import (
    Chips,
    Questions,
    Ranges,
    SideHit,
    Terrain,
    chips_of,
    questions_of,
    ranges_of,
    terrain_of,
)
from tabletop.web.classic.result import Earlier, action_followed, earlier_of, lead_on
from tabletop.web.fragments import Fragment, ViewModel
from tabletop.web.guards import game_page
from tabletop.web.onward import screen_due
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


class Cooler(ViewModel):
    """The heat-safe part of the volley."""

    held: Blanks  # the fields that untick the rest
    harm: int
    heat: int


class FireButtons(Fragment):
    template = "classic/fire/buttons.html"

    may_hold: bool
    is_risky: bool
    volley: Volley | None
    lacking: str = ""  # what the button says while there is no volley
    cooler: Cooler | None = None


class FirePage(Page):
    template = "classic/fire.html"

    follows: int | None
    earlier: Earlier | None
    heading: Heading
    hindrance: str
    after: int
    per_target: Blanks
    targets: TargetPicker
    ranges: Ranges
    side: SideHit
    chips: Chips
    questions: Questions
    terrain: Terrain
    offers: Offers
    advice: Advice
    outlook: Outlook
    footing: Footing
    buttons: FireButtons | None


class Chances(ViewModel):
    outcomes: tuple[tuple[str, float], ...]
    trials: int = 0
    error: float = 0  # in percentage points
    second_chances: str = ""


@game_page
def fire(visit: Visit, number: int) -> HttpResponse:
    if "hold" in visit.request.POST:
        unit = visit.unit(number, ClassicUnit)
        visit.give(HoldFire(unit=number))
        onward = screen_due(visit, visit.unit(number, ClassicUnit))
        return lead_on(visit, onward) if onward else go_to(visit.request, visit.unit_url(unit))
    flow = FireFlow.after_any_attack(visit, number)
    if response := flow.instead_of_form():
        return response
    unit, (order, _, plan) = flow.attacker, flow.draft
    why = unit.why_cannot_act()
    page = FirePage(
        title=f"{unit.name} fires",
        follows=action_followed(visit),
        earlier=earlier_of(visit, flow.earlier),
        heading=heading_of(flow, "fires", shared_working(flow)),
        hindrance=f"{unit.name} {why}, so it cannot fire." if why else "",
        after=flow.after,
        per_target=tuple(flow.per_target.items()),
        targets=target_picker_of(flow),
        ranges=ranges_of(flow),
        side=SideHit(flow.target_field, order.situation.side),
        chips=chips_of(flow),
        questions=questions_of(flow),
        terrain=terrain_of(flow),
        offers=offers_of(flow),
        advice=Advice(tuple(plan.advice)),
        outlook=_outlook(flow),
        footing=footing_of(flow),
        buttons=_buttons(flow) if visit.may_play(unit) and not why else None,
    )
    return flow.show_form(page, _bearing_on(flow))


@game_page
def fire_odds(visit: Visit, number: int) -> HttpResponse:
    flow = FireFlow.in_address(visit, number)
    estimates = attack_chances(visit.table, flow.draft.order)
    chances = Chances(())
    if estimates:
        widest = max(estimates.values(), key=lambda estimate: estimate.error)
        outcomes = tuple((outcome, estimate.chance) for outcome, estimate in estimates.items())
        note = AttackRolls(visit.table, flow.attacker, flow.target).beside_the_odds()
        chances = Chances(outcomes, widest.trials, 100 * widest.error, note)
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
    is_due = table.battle.phased and table.game.is_due(table, flow.attacker)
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
    return FireButtons(may_hold, is_risky, volley, cooler=_cooler(flow))


def _cooler(flow: FireFlow) -> Cooler | None:
    _, attack, plan = flow.draft
    if plan.heat is None or not plan.heat.effects.phrases:
        return None
    ticked = [offer for offer in plan.offers if offer.ticked]
    safe = heat_safe(attack, [offer.shot for offer in ticked])
    held = tuple((f"rows.{offer.mount}.ticked", "") for offer in ticked if offer.shot not in safe)
    forecast = heat_after(attack, safe)
    if not (safe and held and forecast):
        return None
    harm = expected_harm(flow.table.rules, plan.volley._replace(shots=safe), flow.target)
    return Cooler(held, round(harm.mean), forecast.level)
