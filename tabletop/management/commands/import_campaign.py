from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from rules.core.errors import Unreadable
from tabletop.catalog.formats.campaign import read_campaign
from tabletop.catalog.formats.json_size import BYTES_TO_A_VALUE, MOST_VALUES
from tabletop.catalog.formats.units import MEGABYTE
from tabletop.management.base import TabletopCommand
from tabletop.play import access
from tabletop.play.archive import restore_campaign

LARGEST_FILE = 1024 * MEGABYTE


class Command(TabletopCommand):
    help = "Make a new campaign, with new links, from an exported file. Prints its GM link, and last its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        progress = partial(tqdm, unit="action", delay=1, leave=False, disable=None)
        try:
            if file.stat().st_size > LARGEST_FILE:
                raise Unreadable(f"a campaign file may be at most {LARGEST_FILE // MEGABYTE:,} MB")
            data = file.read_bytes()
            saved = read_campaign(data, progress, most_values=max(MOST_VALUES, len(data) // BYTES_TO_A_VALUE))
        except (OSError, Unreadable) as error:
            raise CommandError(f"{file}: {getattr(error, 'strerror', None) or error}") from error
        campaign = restore_campaign(saved)
        self.stdout.write(f"GM link: {access.path_of(access.link_for(campaign, access.GM))}")
        self.stdout.write(str(campaign.id))
