"""Copies a campaign's rows into a `SavedCampaign`, and makes a new campaign from one."""

import secrets
from collections.abc import Iterator
from itertools import islice

import msgspec
from msgspec import Raw, structs

from rules.core import log
from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.campaign import SavedAction, SavedCampaign, SavedDesign, SavedLine, whole_sheet
from tabletop.catalog.formats.units import Reading
from tabletop.models import Action, Battle, Campaign, Force, LedgerLine, Unit
from tabletop.models.actions import as_json
from tabletop.models.base import with_numbers
from tabletop.play.door import locked
from tabletop.play.new_game import new_campaign
from tabletop.storage import store, versions
from tabletop.storage.actions import add_actions, rolls_of
from tabletop.storage.database import writing
from tabletop.storage.inferred import hide_units_that_left_hidden, unit_of_line
from tabletop.storage.numbers import RowIds

PLAIN_FIELDS = ("number", "turn", "phase", "time", "secret", "undone", "names", "hidden", "seat")
RAW_FIELDS = ("order", "rules", "events", "changes", "payments")
BATCH = 500


def save_campaign(campaign: Campaign) -> SavedCampaign:
    """An order that is waiting for dice has changed nothing yet, and is left out."""
    with locked(campaign):
        battles = list(Battle.objects.filter(campaign=campaign).values_list("number", flat=True))
        table = store.load(campaign, with_roster=True, other_battles=battles).table
        library = campaign.library.values_list("key", "kind", "blueprint")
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
            ledger=_saved_ledger(campaign),
            actions=list(_saved_actions(campaign)),
        )


def _saved_ledger(campaign: Campaign) -> list[SavedLine]:
    lines = campaign.ledger.order_by("id")
    rows = lines.values_list("action__number", "force__number", "amount", "reason", "unit__number")
    return [
        SavedLine(action=action or 0, force=force, amount=amount, reason=reason, unit=unit)
        for action, force, amount, reason, unit in rows
    ]


def _saved_actions(campaign: Campaign) -> Iterator[SavedAction]:
    actions = with_numbers(campaign.actions.all(), battle_number="battle", giver="given_by")
    after = 0
    while batch := list(actions.filter(number__gt=after).order_by("number")[:BATCH]):
        rolls = rolls_of(batch)
        for action in batch:
            yield SavedAction(
                battle=action.battle_number,
                given_by=action.giver,
                **{name: getattr(action, name) for name in PLAIN_FIELDS},
                **{name: Raw(getattr(action, f"{name}_json")) for name in RAW_FIELDS},  # type: ignore[arg-type]
                reversals=action.reversals,
                rolls=[Raw(msgspec.json.encode(roll)) for roll in rolls[action.id]],
            )
        after = batch[-1].number


def restore_campaign(saved: SavedCampaign, address: str | None = None) -> Campaign:
    """A new campaign with new links, made whole or not at all. `saved` must have come from `read_campaign`."""
    with writing():
        campaign = new_campaign(saved.game, saved.campaign.name, address)
        loaded = store.load(campaign)
        saved.furnish(loaded.table)
        store.save(campaign, loaded)
        import_readings([Reading("the library", [entry.design for entry in saved.library])], campaign)
        waiting = iter(saved.actions)
        while batch := list(islice(waiting, BATCH)):
            add_actions([(_row_for(action, loaded.ids), _rolls_in(action)) for action in batch], loaded.ids)
        _restore_ledger(saved, loaded.ids)
        hide_units_that_left_hidden(Unit.with_removed.filter(campaign=campaign))
    return campaign


def _rolls_in(action: SavedAction) -> list[log.Roll]:
    return [msgspec.json.decode(roll, type=log.Roll) for roll in action.rolls]


def _restore_ledger(saved: SavedCampaign, ids: RowIds) -> None:
    actions = {action.number: action for action in saved.actions}
    action_ids = dict(ids.campaign.actions.values_list("number", "id"))
    for start in range(0, len(saved.ledger), BATCH):
        LedgerLine.objects.bulk_create(
            LedgerLine(
                campaign_id=ids.campaign.id,
                action_id=action_ids.get(line.action),
                force_id=ids.of(Force, line.force),
                unit_id=ids.of_any(Unit, _unit_of(line, actions.get(line.action))),
                amount=line.amount,
                reason=line.reason,
            )
            for line in saved.ledger[start : start + BATCH]
        )


def _unit_of(line: SavedLine, action: SavedAction | None) -> int | None:
    if line.unit is None and action is not None:
        return unit_of_line(line.reason, action.names, action.hidden)
    return line.unit


def _row_for(action: SavedAction, ids: RowIds) -> Action:
    return Action(
        campaign_id=ids.campaign.id,
        key=secrets.token_hex(16),
        battle_id=ids.of_any(Battle, action.battle),
        given_by_id=ids.of_any(Force, action.given_by),
        reversals_json=as_json(action.reversals),
        **{name: getattr(action, name) for name in PLAIN_FIELDS},
        **{f"{name}_json": bytes(getattr(action, name)).decode() for name in RAW_FIELDS},
    )


def delete_campaign(campaign: Campaign) -> None:
    with locked(campaign):
        versions.touch(campaign)  # so that open pages look again, and find it gone
        campaign.ledger.all().delete()
        while batch := list(campaign.actions.values_list("id", flat=True)[:BATCH]):  # a long log does not fit in memory
            Action.objects.filter(id__in=batch).delete()
        Campaign.objects.filter(id=campaign.id).delete()
