"""Saves a database and a campaign export of the present version, which every later one must open.

Run it once for each release, and never again after that release is out:  uv run python -m tests.releases.make
"""

import gzip
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import django


def main(data):
    os.environ.update(DJANGO_SETTINGS_MODULE="tabletop.settings", TABLETOP_DATA_DIR=str(data), TABLETOP_DATABASE_URL="")
    django.setup()

    from tabletop import __version__
    from tabletop.catalog.designs import import_readings
    from tabletop.catalog.formats.campaign import write_campaign
    from tabletop.catalog.formats.units import Reading, read_designs
    from tabletop.catalog.starter import starter, starter_designs
    from tabletop.play import access
    from tabletop.play.archive import save_campaign
    from tabletop.play.undo import set_undone
    from tabletop.storage.backups import back_up
    from tabletop.storage.database import disconnect, prepare_database
    from tests.factories import GameFactory
    from tests.played import ATLAS, TIMBER_WOLF, after_a_battle, give
    from tests.units.files import mtf

    prepare_database()
    heron = [Reading("heron.mtf", read_designs("heron.mtf", mtf().encode()))]
    import_readings(heron)

    classic = after_a_battle("classic")
    import_readings(heron, classic)
    give(classic, "begin_battle", picks=[{"unit": ATLAS}, {"unit": TIMBER_WOLF}], rules={"cluster": "big-red-die"})
    volley = {"unit": ATLAS, "target": TIMBER_WOLF, "target_number": 2, "weapons": [{"name": "LRM 20"}]}
    set_undone(classic, access.GM, give(classic, "fire", 2, **volley).number, True)
    give(classic, "damage", 2, unit=ATLAS, amount=5, location="CT")
    give(classic, "choose_dice", 2, force=1, real=True)
    give(classic, "fire", 2, **volley)  # left waiting for dice

    after_a_battle("alpha-strike")

    kinds = list({design.type_name: design for design in starter_designs() if design.game == "classic"}.values())
    mixed = GameFactory(name="Combined arms", blue=kinds, green=[starter("Atlas AS7-D")])
    give(mixed, "area_damage", 1, units=list(range(1, len(kinds) + 1)), points=5)

    shots = GameFactory(game="asl", name="Ordnance shots")
    give(shots, "asl_shot", 1, target_type="infantry", modified_to_hit=8, drm=1, caliber=75)

    folder = Path(__file__).parent / __version__
    folder.mkdir(exist_ok=True)
    back_up(data / "copy")
    (folder / "database.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes(), mtime=0))
    (folder / "campaign.json").write_bytes(b"".join(write_campaign(save_campaign(classic))))
    disconnect()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
