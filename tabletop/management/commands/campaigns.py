from argparse import ArgumentParser
from typing import Any

from tabletop.management.base import TabletopCommand
from tabletop.models import Campaign
from tabletop.play import access


class Command(TabletopCommand):
    help = "List the campaigns and one-off games, each with its GM link. Anyone who holds that link can do anything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--address", default="http://127.0.0.1:8000", help="where Tabletop is served")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        campaigns = Campaign.objects.order_by("id")
        if not campaigns:
            self.stdout.write("There are no campaigns yet.")
        for campaign in campaigns:
            link = address.rstrip("/") + access.path_of(access.link_for(campaign, access.GM))
            name = "".join(letter if letter.isprintable() else " " for letter in campaign.name)
            self.stdout.write(f"{campaign.id:>4}  {campaign.created:%Y-%m-%d}  {campaign.game:<12}  {link}  {name}")
