"""The form for Classic physical attacks."""

from django.http import HttpResponse

from rules.classic.orders.turn import Physical, PhysicalAttackMade
from rules.classic.physical import blows_at, pairs_among, to_hit
from rules.classic.unit import ClassicUnit
from rules.core.odds.exact import chance_to_roll
from tabletop.web.classic.targets import AttackForm, attack_made, read_form, target_of, targets_for
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page
from tabletop.web.screens import show
from tabletop.web.visit import Visit


@game_page
def physical(visit: Visit, number: int) -> HttpResponse:
    unit = visit.unit(number, ClassicUnit)
    form = read_form(visit, AttackForm)
    if story := attack_made(visit, unit, form, PhysicalAttackMade):
        return show(visit, "classic/result.html", unit=unit, story=story, again="physical")
    fields = {name: value for name, value in nested(visit.request.GET).items() if name in Physical.__struct_fields__}
    draft = read_fields(fields | {"unit": number, "target": target_of(visit, unit, form), "kind": ""}, Physical)
    defender = draft.defender(visit.table)
    asks_movement = (defender.movement is None or not visit.table.battle.phased) and not defender.is_immobile
    if not asks_movement:
        draft.target_hexes, draft.target_jumped = None, False
    blows = sorted(blows_at(unit, defender, draft.moved), key=lambda blow: (bool(blow.impossible), bool(blow.warning)))
    return show(
        visit,
        "classic/physical.html",
        unit=unit,
        targets=targets_for(visit, unit),
        target=visit.table.units.get(draft.target),
        draft=draft,
        asks_movement=asks_movement,
        blows=blows,
        pairs=pairs_among(blows),
        to_hit=lambda blow: to_hit(unit, blow, defender, draft.melee),
        chance_to_roll=chance_to_roll,
    )
