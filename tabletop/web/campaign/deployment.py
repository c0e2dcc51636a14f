"""Picking units from the rosters, for a new battle or for one that has begun."""

from typing import Annotated, NamedTuple

from django.http import HttpResponse
from django.urls import reverse
from msgspec import Meta, Struct

from rules.campaign.orders.muster import MOST_UNITS
from rules.campaign.orders.roster import BeginBattle, Limit, Pick, Reinforce
from rules.campaign.repairs import why_unfit
from rules.campaign.roster import points_of, propose_groups, roster
from rules.core.table import Force, Table
from rules.core.unit import Name, Unit
from tabletop.models import Action
from tabletop.play.door import Forbidden
from tabletop.storage import store
from tabletop.storage.history import rules_in_force, unsettled
from tabletop.web.fields import nested, read_fields
from tabletop.web.guards import game_page, gm_page
from tabletop.web.screens import go_to, show
from tabletop.web.visit import Visit

SENT_UNASKED = 12  # a company; from a larger roster nothing is picked to begin with


class Row(Struct):
    unit: int | None = None  # when it is ticked
    group: Name = ""


class Form(Struct):
    """Kept in the address once anything is changed."""

    edited: bool = False
    name: Name = ""
    limit: Limit | None = None
    rows: Annotated[list[Row], Meta(max_length=MOST_UNITS)] = []

    @property
    def picks(self) -> list[Pick]:
        return [Pick(unit=row.unit, group=row.group) for row in self.rows if row.unit is not None]


class Side(NamedTuple):
    force: Force
    fit: list[Unit]
    unfit: list[tuple[Unit, str]]
    sent: dict[int, str]  # each picked unit's group
    groups: list[str]
    points: int
    unvalued: int  # picked units that have no points to count


def _side(table: Table, force: Force, form: Form, fielded: list[Unit] | None = None) -> Side:
    units = [unit for unit in roster(table, force.number) if fielded is None or unit.battle is None]
    fit = [unit for unit in units if not why_unfit(unit)]
    proposed, groups = propose_groups(fit)
    if form.edited:
        sent = {pick.unit: pick.group or proposed[pick.unit] for pick in form.picks if pick.unit in proposed}
    else:
        sent = proposed if fielded is None and len(fit) <= SENT_UNASKED else {}
    counted = [*(unit for unit in fit if unit.number in sent), *(fielded or ())]
    unvalued = sum(unit.points is None for unit in counted)
    unfit = [(unit, why_unfit(unit)) for unit in units if why_unfit(unit)]
    return Side(force, fit, unfit, sent, list(dict.fromkeys([*groups, *sent.values()])), points_of(counted), unvalued)


@gm_page
def new_battle(visit: Visit) -> HttpResponse:
    if not visit.campaign.ongoing:
        return go_to(visit.request, visit.url("campaign"))
    if "confirm" in visit.request.POST:
        return _begin(visit, read_fields(nested(visit.request.POST), Form))
    form = read_fields(nested(visit.request.GET), Form)
    sides = [_side(visit.table, force, form) for force in visit.table.forces.values()]
    return show(
        visit,
        "campaign/deployment.html",
        form=form,
        sides=sides,
        limit=form.limit,
        following=visit.campaign.counters.get("battle", 0) + 1,
        unsettled=unsettled(visit.campaign, visit.table.forces.values()),
    )


def _begin(visit: Visit, form: Form) -> HttpResponse:
    """It is played under the rules of the battle before."""
    rules, phased = rules_in_force(visit.campaign)
    visit.give(BeginBattle(name=form.name, picks=form.picks, points_limit=form.limit, rules=rules, phased=phased))
    changes = visit.outcome.changes if isinstance(visit.outcome, Action) else []
    begun = next(change.path[1] for change in changes if change.path[0] == "battle")
    return go_to(visit.request, reverse("battle", args=(visit.campaign.slug, begun)))


@game_page
def reinforce(visit: Visit) -> HttpResponse:
    if not visit.viewer.plays:
        raise Forbidden("A spectator's link only reads.")
    if visit.table.battle.over:
        return go_to(visit.request, visit.url("report"))
    at_home = store.load(visit.campaign, with_hidden=visit.viewer.is_gm).table
    is_confirmed = "confirm" in visit.request.POST
    form = read_fields(nested(visit.request.POST if is_confirmed else visit.request.GET), Form)
    forces = [force for force in at_home.forces.values() if visit.viewer.commands(force.number)]
    sides = [_side(at_home, force, form, visit.table.fielded(force.number)) for force in forces]
    if not is_confirmed:
        return show(visit, "campaign/deployment.html", form=form, sides=sides, limit=visit.table.battle.points_limit)
    for side in sides:
        if picks := [Pick(unit=unit, group=group) for unit, group in side.sent.items()]:
            visit.give(Reinforce(force=side.force.number, picks=picks), f"-{side.force.number}")
    return go_to(visit.request, visit.url("muster"))
