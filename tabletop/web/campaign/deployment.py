"""Picking units from the rosters, for a new battle or for one that has begun."""

from django.http import HttpResponse, QueryDict
from msgspec import structs

from rules.campaign.gms_forces import forces_in_being
from rules.campaign.orders.roster import BeginBattle, Pick, Reinforce
from rules.core.errors import read_as
from rules.core.ruleset import Ruleset
from tabletop.models import Action
from tabletop.play import topics
from tabletop.play.door import Forbidden
from tabletop.storage import store
from tabletop.storage.history import latest_turn_options, rules_in_force
from tabletop.web.campaign.deployment_page import new_battle_page_of, reinforcement_page_of
from tabletop.web.campaign.edits import Edits
from tabletop.web.campaign.picking import Contingent, Picking, as_reinforcements, for_a_new_battle
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page, gm_page
from tabletop.web.pages import show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


@gm_page
def new_battle(visit: Visit) -> HttpResponse:
    if not visit.campaign.ongoing:
        return go_to(visit.request, visit.url("campaign"))
    if "confirm" in visit.request.POST:
        return _begin(visit, Form(Picking, visit.request.POST).valid())
    edits = Edits(visit.request.GET)
    rules, _ = rules_in_force(visit.campaign)
    picking = edits.applied_to(Picking(edition=visit.game.edition(rules).key), "", "name", "limit", "edition")
    rules = _under_edition(visit, rules, picking.edition)
    for unit in visit.table.units.values():  # so that each side is priced as it will be in the battle
        unit.play_under(rules)
    contingents = [for_a_new_battle(visit.table, force, edits) for force in forces_in_being(visit.table)]
    return edits.shorten_address(show(visit, new_battle_page_of(visit, picking, contingents), tab=Tab.CAMPAIGN))


def _begin(visit: Visit, picking: Picking) -> HttpResponse:
    """It is played under the rules of the battle before, in whichever edition was picked."""
    rules, phased = rules_in_force(visit.campaign)
    pace, declared_fire = latest_turn_options(visit.campaign)
    visit.give(
        BeginBattle(
            name=picking.name,
            picks=picking.picks,
            points_limit=picking.limit,
            rules=_under_edition(visit, rules, picking.edition),
            phased=phased,
            pace=pace,
            declared_fire=declared_fire,
        )
    )
    return go_to(visit.request, visit.campaign_url("battle", battle_begun(visit)))


def battle_begun(visit: Visit) -> str:
    """The number of the one that this request's order began."""
    changes = visit.outcome.changes if isinstance(visit.outcome, Action) else []
    return next(change.path[1] for change in changes if change.path[0] == "battle")


def _under_edition(visit: Visit, rules: Ruleset, key: str) -> Ruleset:
    """The field of the ruleset that holds a game's edition is named after the game."""
    field = visit.game.key.replace("-", "_")
    return read_as(Ruleset, structs.asdict(rules) | {field: key}) if key else rules


@game_page
def reinforce(visit: Visit) -> HttpResponse:
    if not visit.viewer.plays:
        raise Forbidden("A spectator's link only reads.")
    if visit.table.battle.over:
        return go_to(visit.request, visit.url("report"))
    if "confirm" in visit.request.POST:
        return _send_in(visit, Form(Picking, visit.request.POST).valid())
    edits = Edits(visit.request.GET)
    page = reinforcement_page_of(visit, _reinforcements(visit, edits))
    return edits.shorten_address(show(visit, page, tab=Tab.MUSTER, follows=[topics.PLAY]))


def _reinforcements(visit: Visit, edits: Edits) -> list[Contingent]:
    at_home = store.load(visit.campaign, with_hidden=visit.viewer.is_gm).table
    return [
        as_reinforcements(at_home, force, edits, visit.table.fielded(number))
        for number, force in at_home.forces.items()
        if visit.viewer.commands(number)
    ]


def _send_in(visit: Visit, picking: Picking) -> HttpResponse:
    for contingent in _reinforcements(visit, Edits(QueryDict())):
        force, proposed = contingent.force.number, contingent.proposed
        own = (pick for pick in picking.picks if pick.unit in proposed)
        picks = [Pick(unit=pick.unit, group=pick.group or proposed[pick.unit]) for pick in own]
        if picks:
            visit.give(Reinforce(force=force, picks=picks), f"-{force}")
    return go_to(visit.request, visit.url("muster"))
