"""Checks a stopped or running server's rows against their own log. It runs in that server's data folder."""

import json

from rules.registry import new_unit
from tabletop.models import Campaign
from tabletop.storage import store
from tabletop.storage.ledger import balances
from tabletop.storage.restoring import VERSIONS_TO_AN_ERA


def audited_keys(home):
    """The key of every stored action, having proved that the sheets are exactly what those actions made them."""
    code = "from tests.faults.audit import audit; audit()"
    return json.loads(home.manage("shell", "--verbosity", "0", "--command", code))


def audit():
    campaign = Campaign.objects.get()
    table = store.load(campaign, 1).table
    actions = list(campaign.actions.order_by("-number").prefetch_related("rolls"))
    assert [action.number for action in actions] == list(range(len(actions), 0, -1))
    assert campaign.version % VERSIONS_TO_AN_ERA == 1 + len(actions)
    assert balances(campaign, with_hidden=True).total() == sum(
        payment.amount for action in actions for payment in action.payments
    )
    for action in actions:
        assert len(action.rolls.all()) == json.loads(action.events_json).count(None)
        table.apply(change.reversed() for change in action.changes)  # a lost or half-written change conflicts
    for unit in table.units.values():
        assert unit == new_unit(unit.design, unit.number, unit.force, battle=1)
    print(json.dumps([action.key for action in actions]))
