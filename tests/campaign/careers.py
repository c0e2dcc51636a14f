"""A campaign whose pilots have careers, and other variants of the starter units."""

from msgspec import structs

from tabletop.catalog.designs import import_readings
from tabletop.catalog.formats.units import Reading
from tabletop.catalog.search import key_of
from tabletop.catalog.starter import starter
from tests.played import after_a_battle, give


def with_careers(*units, game="classic", preset="hinterlands"):
    """Blue has won, and has yet to settle up. The pilots of these units have careers."""
    campaign = after_a_battle(game)
    give(campaign, "use_careers", preset=preset)
    for unit in units:
        give(campaign, "begin_career", unit=unit, name=f"Pilot {unit}")
    return campaign


def stock_variant(campaign, name, model, **changes):
    """Put another variant of a starter unit in the campaign's library, and return its key."""
    design = structs.replace(starter(name, campaign.game), model=model, mul_id=None, **changes)
    import_readings([Reading(model, [design])], campaign)
    return key_of(design)
