"""Campaigns with a battle behind them."""

from rules.registry import read_order
from tabletop.catalog.starter import starter
from tabletop.play import access, door
from tabletop.storage import store
from tests.factories import GameFactory

PANTHER, GRIFFIN, ATLAS, TIMBER_WOLF, LOCUST, HUNCHBACK = range(1, 7)


def give(campaign, order, battle=None, viewer=access.GM, **fields):
    return door.give(campaign, battle, read_order({"order": order, **fields}, campaign.game), viewer)


def table_of(campaign, battle=None):
    campaign.refresh_from_db()
    return store.load(campaign, battle, with_roster=battle is None).table


def mustered(game="classic"):
    return GameFactory(
        game=game,
        name="The Ridge",
        blue=[starter(name, game) for name in ("Panther PNT-9R", "Griffin GRF-1N", "Atlas AS7-D")],
        green=[starter(name, game) for name in ("Timber Wolf Prime", "Locust LCT-1V", "Hunchback HBK-4G")],
    )


def after_a_battle(game="classic"):
    """Blue has won. Its Panther is crippled and its Griffin scratched; Green's Locust and Hunchback are wrecks."""
    campaign = mustered(game)
    give(campaign, "set_pilot", 1, unit=PANTHER, name="Ann Lee", gunnery=3, piloting=4)
    give(campaign, "set_pilot", 1, unit=HUNCHBACK, name="Bo Marsh")
    if game == "classic":
        give(campaign, "mark", 1, unit=PANTHER, structure={"RT": 0}, pilot_hits=2, heat=9, prone=True)
        give(campaign, "mark", 1, unit=GRIFFIN, armor={"CT": 10})
        give(campaign, "mark", 1, unit=ATLAS, shots={"RT:11": 2})
        give(campaign, "mark", 1, unit=LOCUST, structure={"CT": 0})
        give(campaign, "mark", 1, unit=HUNCHBACK, slots={"CT:1": True, "CT:2": True, "CT:3": True})
    else:
        give(campaign, "mark", 1, unit=PANTHER, armor=0, structure=1, heat=2)
        give(campaign, "mark", 1, unit=GRIFFIN, armor=1)
        give(campaign, "mark", 1, unit=LOCUST, structure=0)
        give(campaign, "mark", 1, unit=HUNCHBACK, structure=0)
    give(campaign, "finish_battle", 1, winner=1)
    give(campaign, "begin_campaign", name="The Long Road")
    return campaign
