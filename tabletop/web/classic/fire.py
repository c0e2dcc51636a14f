"""The Classic attack form, and the story of the volley once it is fired."""

from zlib import crc32

from django.http import HttpResponse
from msgspec import Struct
from msgspec.structs import replace

from rules.classic.odds.attack import attack_chances, expected_harm
from rules.classic.odds.volley import planned_odds
from rules.classic.orders.fire import Fire, FiredAt, FiredOffSheet
from rules.classic.orders.turn import HoldFire
from rules.classic.unit import ClassicUnit
from rules.classic.weapons.form import AttackPlan, Offer, plan_attack
from rules.classic.weapons.situation import Choice, Situation, Word
from rules.classic.weapons.stand_in import OFF_SHEET
from rules.core.errors import Refused
from tabletop.web.classic.targets import AttackForm, attack_made, read_form, target_of, targets_for
from tabletop.web.guards import game_page
from tabletop.web.guidance import next_to_act
from tabletop.web.screens import go_to, show
from tabletop.web.visit import Visit


class Row(Struct):
    """One weapon's line, as the player left it."""

    mount: int
    ticked: bool = False
    offered: bool = False  # it could fire when the form was drawn, so leaving it unticked was a choice
    ammo: Word = ""
    mode: Word = ""


class FireForm(AttackForm):
    situation: Situation | None = None
    rows: list[Row] = []


@game_page
def fire(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    if "hold" in visit.request.POST:
        visit.give(HoldFire(unit=number))
        return go_to(visit.request, visit.unit_url(next_to_act(visit, unit) or unit))
    form = read_form(visit, FireForm)
    story = attack_made(visit, unit, form, FiredAt, FiredOffSheet)
    if form.go and not story:
        order, _ = _planned(visit, unit, form)
        if order.situation.range is None:
            raise Refused("Pick the range first.")
        visit.give(order)
        story = attack_made(visit, unit, form, FiredAt, FiredOffSheet)
        unit = visit.unit(number, ClassicUnit)
    if story:
        return show(visit, "classic/result.html", unit=unit, story=story, again="fire")
    order, plan = _planned(visit, unit, form)
    rules = visit.table.rules
    return show(
        visit,
        "classic/fire.html",
        unit=unit,
        targets=targets_for(visit, unit),
        target=visit.table.units.get(order.target),
        situation=order.situation,
        plan=plan,
        picked_ammo={pick.mount: pick.ammo for picks in (order.weapons, form.rows) for pick in picks},
        odds_id=f"{visit.campaign.version}-{crc32(visit.request.GET.urlencode().encode())}",
        odds={offer.mount: planned_odds(rules, offer.shot) for offer in plan.offers if not offer.shot.problem},
        expected=expected_harm(rules, plan.volley, visit.table.units.get(order.target)),
    )


@game_page
def fire_odds(visit: Visit, number: int) -> HttpResponse:
    order, _ = _planned(visit, visit.unit(number, ClassicUnit), read_form(visit, FireForm))
    return show(visit, "classic/fire/odds.html", chances=attack_chances(visit.table, order))


def _planned(visit: Visit, unit: ClassicUnit, form: FireForm) -> tuple[Fire, AttackPlan]:
    """The order that the form stands for. What it leaves out is as it was for the unit's last attack."""
    target = target_of(visit, unit, form)
    situation = form.situation or unit.fire_state.last_situation or Situation(arc="front")
    if target == OFF_SHEET or situation.aim not in visit.table.unit(target, ClassicUnit).locations:
        situation = replace(situation, aim="")
    order = Fire(unit=unit.number, target=target, situation=situation)
    attack = order.attack(visit.table)
    usual = plan_attack(attack)
    order.situation = situation.answering(usual.questions)
    if order.situation != situation:
        attack = order.attack(visit.table)
        usual = plan_attack(attack)
    rows = {row.mount: row for row in form.rows}
    choices = [choice for offer in usual.offers if (choice := _choice(unit, offer, rows.get(offer.mount)))]
    is_usual = choices == [Choice(mount=offer.mount) for offer in usual.offers if offer.ticked]
    plan = usual if is_usual and not unit.fire_state.last_choices else plan_attack(attack, choices)
    able = {offer.mount for offer in plan.offers if offer.ticked}
    order.weapons = [choice for choice in choices if choice.mount in able]
    return order, plan


def _choice(unit: ClassicUnit, offer: Offer, row: Row | None) -> Choice | None:
    """How to fire a weapon, or None to hold it. One that has only now become able to fire is ticked."""
    if not (row.ticked if row and row.offered else offer.ticked):
        return None
    picked = row or unit.fire_state.last_choices.get(offer.mount, Choice())
    ammo = picked.ammo if any(load.key == picked.ammo for load in offer.loads) else ""
    return Choice(mount=offer.mount, ammo=ammo, mode=picked.mode if picked.mode in offer.modes else "")
