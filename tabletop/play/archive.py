"""Copies a campaign's rows into a `SavedCampaign`, and makes a new campaign from one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from msgspec import Raw, structs

from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.campaign import SavedAction, SavedCampaign, SavedDesign, SavedLine, whole_sheet
from tabletop.catalog.formats.units import Reading
from tabletop.models import Action, Battle, Campaign, LedgerLine, Roll
from tabletop.play.door import locked
from tabletop.play.new_game import new_campaign
from tabletop.storage import store
from tabletop.storage.database import writing

PLAIN_FIELDS = ("number", "battle", "turn", "phase", "given_by", "time", "secret", "undone", "names", "hidden")
RAW_FIELDS = ("order", "rules", "events", "changes", "payments")
BATCH = 500


def save_campaign(campaign: Campaign) -> SavedCampaign:
    """An order that is waiting for dice has changed nothing yet, and is left out."""
    with locked(campaign):
        battles = list(Battle.objects.filter(campaign=campaign).values_list("number", flat=True))
        table = store.load(campaign, with_roster=True, other_battles=battles).table
        library = campaign.library.values_list("key", "kind", "blueprint")
        ledger = campaign.ledger.order_by("id").values(*SavedLine.__struct_fields__)
        return SavedCampaign(
            game=campaign.game,
            campaign=table.campaign,
            counters=campaign.counters,
            forces=list(table.forces.values()),
            units=[whole_sheet(table.units.stored[number]) for number in table.units],
            battles=[
                structs.replace(battle, final_units=list(map(whole_sheet, battle.final_units)))
                for battle in table.battles.values()
            ],
            library=[SavedDesign(kind=kind, blueprint=blueprint) for _, kind, blueprint in sorted(library)],
            ledger=[SavedLine(**line) for line in ledger],
            actions=list(_saved_actions(campaign)),
        )


def _saved_actions(campaign: Campaign) -> Iterator[SavedAction]:
    rolls = defaultdict(list)
    for id, json in Roll.objects.filter(action__campaign=campaign).order_by("id").values_list("action", "json"):
        rolls[id].append(Raw(json))
    for action in campaign.actions.order_by("number").iterator():
        yield SavedAction(
            **{name: getattr(action, name) for name in PLAIN_FIELDS},
            **{name: Raw(getattr(action, f"{name}_json")) for name in RAW_FIELDS},  # type: ignore[arg-type]
            rolls=rolls[action.id],
        )


def restore_campaign(saved: SavedCampaign, address: str | None = None) -> Campaign:
    """A new campaign with new links, made whole or not at all. `saved` must have come from `read_campaign`."""
    with writing():
        campaign = new_campaign(saved.game, saved.campaign.name, address)
        loaded = store.load(campaign)
        saved.furnish(loaded.table)
        store.save(campaign, loaded)
        import_readings([Reading("the library", [entry.design for entry in saved.library])], campaign)
        LedgerLine.objects.bulk_create(LedgerLine(campaign=campaign, **structs.asdict(line)) for line in saved.ledger)
        waiting = iter(saved.actions)
        while batch := list(islice(waiting, BATCH)):
            rows = Action.objects.bulk_create(_row_for(action, campaign) for action in batch)
            Roll.objects.bulk_create(
                Roll(action_id=row.id, json=bytes(roll).decode())
                for row, action in zip(rows, batch, strict=True)
                for roll in action.rolls
            )
    return campaign


def _row_for(action: SavedAction, campaign: Campaign) -> Action:
    return Action(
        campaign_id=campaign.id,
        key=f"imported {action.number}",
        **{name: getattr(action, name) for name in PLAIN_FIELDS},
        **{f"{name}_json": bytes(getattr(action, name)).decode() for name in RAW_FIELDS},
    )


def delete_campaign(campaign: Campaign) -> None:
    with locked(campaign):
        store.touch(campaign)  # so that open pages look again, and find it gone
        Campaign.objects.filter(id=campaign.id).delete()
