"""What Tabletop reads from its database. This runs in a process of its own, in the data folder under test."""

import json

import msgspec

from tabletop.catalog.formats.campaign import write_campaign
from tabletop.models import Campaign, CriticalSlot
from tabletop.play import access, door
from tabletop.play.archive import save_campaign
from tabletop.play.undo import set_undone
from tabletop.storage import history, ledger, store


def print_campaigns():
    print(json.dumps([_campaign(campaign) for campaign in Campaign.objects.order_by("id")]))


def _campaign(campaign):
    battles = list(history.battles_of(campaign).values_list("number", flat=True))
    table = store.load(campaign, with_roster=True, other_battles=battles).table
    export = json.loads(b"".join(write_campaign(save_campaign(campaign))))
    return {
        **{shelf.name: shelf.stored for shelf in table.shelves},
        "counters": campaign.counters,
        "actions": export["actions"],
        "ledger": export["ledger"],
        "involved": {
            action.number: sorted(action.units(manager="with_removed").values_list("number", flat=True))
            for action in campaign.actions.all()
        },
        "balances": ledger.balances(campaign, with_hidden=True),
        "links": sorted([link.key, link.role, link.force_number] for link in campaign.links.all()),
        "waiting": [
            [pending.key, battle, pending.giver, msgspec.to_builtins(pending.question), pending.heading]
            for battle in battles
            for pending in history.pending_orders(campaign, battle)
        ],
    }


def print_ledger_for_players():
    lines = ledger.lines_of(Campaign.objects.earliest("id"), with_hidden=False)
    print(json.dumps([line.reason for line in lines.reverse()]))


def print_play_going_on():
    """In the first campaign, the Atlas fired (11, undone), took five points (12), and is firing again."""
    campaign = Campaign.objects.earliest("id")

    def sheets():
        units = store.load(campaign, 2).table.units
        return {"centre torso": units[3].locations["CT"].armor, "target is whole": units[4].health == 1}

    seen = {"at first": sheets()}
    for step, action, undone in ("undone", 12, True), ("redone", 11, False), ("undone again", 11, True):
        set_undone(campaign, access.GM, action, undone)
        seen[step] = sheets()
    for pending in history.pending_orders(campaign, 2):
        door.reply(campaign, access.GM, pending.key, 0, "answer", [6, 6, 6, 6, 6])
        fired = door.reply(campaign, access.GM, pending.key, 1, "roll_rest")
        seen["thrown"] = [fired.number, fired.rolls.earliest("id").faces, sheets()["target is whole"]]
    slots = CriticalSlot.objects.filter(location__unit__campaign=campaign, location__unit__number=6)
    seen["slots"] = [slots.count(), list(slots.filter(hit__gt=0).order_by("order").values_list("index", "holds"))]
    print(json.dumps(seen))
