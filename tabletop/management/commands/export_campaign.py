import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from tabletop.catalog.formats.campaign import write_campaign
from tabletop.management.base import TabletopCommand
from tabletop.models import Campaign
from tabletop.play.archive import save_campaign


class Command(TabletopCommand):
    help = "Write a whole campaign, with its log and ledger, to standard output as one JSON document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="as `campaigns` lists it")

    def handle(self, *args: Any, id: int, **options: Any) -> None:
        campaign = Campaign.objects.filter(id=id).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {id}. The command `campaigns` lists them.")
        # As bytes, so that the file is the same whatever the system's encoding and line ends.
        sys.stdout.buffer.writelines(write_campaign(save_campaign(campaign)))
