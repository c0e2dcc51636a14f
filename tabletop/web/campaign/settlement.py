"""After the battle: one screen proposes pay, salvage and repairs from the sheets, to be changed and confirmed."""

from django.http import HttpResponse, QueryDict
from msgspec import Struct, field

from rules.campaign.orders.roster import SettleUp
from rules.campaign.prices import Amount
from rules.campaign.roster import roster
from rules.campaign.settlement import Settlement
from rules.core.errors import Refused
from tabletop.play.door import Forbidden
from tabletop.storage.history import of_order, unsettled
from tabletop.web.campaign.aftermath import Aftermath, aftermath_of, as_edited, tier_earned
from tabletop.web.campaign.edits import Edits
from tabletop.web.campaign.overview import force_of
from tabletop.web.campaign.settlement_page import settlement_page_of
from tabletop.web.forms import Form
from tabletop.web.games import Tab
from tabletop.web.guards import game_page
from tabletop.web.pages import show
from tabletop.web.responses import go_to
from tabletop.web.visit import Visit


class Choices(Struct):
    """The form's fields, as they are confirmed."""

    after: int | None = None
    plan: Settlement = field(default_factory=Settlement)
    leaving: Amount | None = None  # the balance that the button promised


@game_page
def settlement(visit: Visit, number: int) -> HttpResponse:
    force = force_of(visit, number)
    if not visit.viewer.commands(number):
        raise Forbidden(f"Only the GM and the player of {force.name} can settle up for it.")
    if "confirm" in visit.request.POST:
        choices = Form(Choices, visit.request.POST).valid()
        return _confirm(visit, aftermath_of(visit, force, choices.after), choices)
    aftermath = aftermath_of(visit, force)
    draft = _draft(visit, aftermath)
    edits = Edits(visit.request.GET if visit.request.GET.get("draft") == draft else QueryDict())
    page = settlement_page_of(visit, aftermath, as_edited(visit.table, aftermath, edits), draft)
    return edits.shorten_address(show(visit, page, tab=Tab.CAMPAIGN), draft=draft)


def _draft(visit: Visit, aftermath: Aftermath) -> str:
    """Which bill an address holds edits to. Going back to one that is confirmed must not offer the same pay again."""
    due = aftermath.due.number if aftermath.due else 0
    settlements = of_order(visit.campaign.actions.filter(undone=False), "settle_up")
    own = settlements.filter(order_json__regex=f'"force":{aftermath.force.number}[,}}]')
    return f"{due}-{own.count()}"


def _confirm(visit: Visit, aftermath: Aftermath, choices: Choices) -> HttpResponse:
    force, last = aftermath.force, aftermath.last
    # A wreck that is the force's own already is let through: this may be the same confirmation, sent again.
    claimable = {unit.number for unit in aftermath.wrecks + roster(visit.table, force.number)}
    if not claimable.issuperset(choices.plan.salvage):
        raise Forbidden("Only the winner of a battle, or the GM, can salvage its wrecks.")
    if choices.after is not None and (last is None or choices.after != last.number):
        raise Refused(f"That is not a battle that {force.name} fought. Look over the bill again.")
    if aftermath.track and not visit.viewer.is_gm and choices.plan.tier > tier_earned(aftermath):
        raise Forbidden("A track's result picks its combat pay. Only the GM can raise it.")
    balance = visit.balances()[force.number]
    quoted = None if choices.leaving is None else choices.leaving - balance
    visit.give(
        SettleUp(force=force.number, settlement=choices.plan, after=choices.after, quoted=quoted, balance=balance)
    )

    commanded = [other for other in visit.table.forces.values() if visit.viewer.commands(other.number)]
    waiting = min(unsettled(visit.campaign, commanded), default=None) if choices.after else None
    return go_to(visit.request, visit.url("settlement", waiting) if waiting else visit.url("campaign"))
