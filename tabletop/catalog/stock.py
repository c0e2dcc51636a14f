"""Whether the shared catalogue has been imported, and how to get it."""

from tabletop.models import CatalogEntry

IMPORT_COMMAND = "uv run manage.py import_units"
FEWEST_IN_A_CATALOG = 1000  # a few files of one's own, or a saved search, are not the catalogue


def has_full_catalog() -> bool:
    return CatalogEntry.objects.filter(campaign=None, game="classic")[FEWEST_IN_A_CATALOG - 1 :].exists()
