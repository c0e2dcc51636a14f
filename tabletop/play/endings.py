"""The end of a phase that came by itself. Any player can take it back, until something has been played since."""

import msgspec
from django.db.models import Q, QuerySet

from rules.core.orders.turn import EndPhase
from rules.core.tags import tag_of
from rules.registry import read_order
from tabletop.models import Action, Campaign, PendingOrder
from tabletop.play.seen import is_timeless
from tabletop.storage.history import actions_in, of_order

CHANGES_PLAY = Q(changes_json__contains='"path":["unit"') | Q(changes_json__contains='"path":["battle"')


def came_by_itself(given: Action | PendingOrder) -> bool:
    return given.order_json.startswith(f'{{"order":"{tag_of(EndPhase)}"') and '"by_itself":true' in given.order_json


def latest_ending(campaign: Campaign, battle: int | None) -> Action | None:
    """None unless it came by itself."""
    ending = of_order(actions_in(campaign, battle).filter(undone=False), tag_of(EndPhase)).first()
    return ending if ending and came_by_itself(ending) else None


def played_since(action: Action) -> QuerySet[Action]:
    """The newest is first."""
    later = Action.objects.filter(campaign=action.campaign_id, battle=action.battle_id, number__gt=action.number)
    return later.filter(CHANGES_PLAY, undone=False).order_by("-number")


def led_to(action: Action, ending: Action, game: str) -> bool:
    """Whether the action was a part of finishing that phase, so that undoing it must open the phase again."""
    if action.number >= ending.number or (action.turn, action.phase) != (ending.turn, ending.phase):
        return False
    return belongs_to_its_phase(action, game)


def belongs_to_its_phase(action: Action, game: str) -> bool:
    """A move, an attack or a seat's word does. A note or a mark by hand does not."""
    return not is_timeless(read_order(msgspec.json.decode(action.order_json), game))
