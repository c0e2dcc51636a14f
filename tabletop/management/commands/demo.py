import json
from argparse import ArgumentParser
from typing import Any

from django.urls import reverse

from tabletop.management.base import TabletopCommand
from tabletop.models import Force
from tabletop.play import access
from tabletop.play.demo import make_demo


class Command(TabletopCommand):
    help = "Make a sample campaign with a battle under way, and print its links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the links as JSON")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        campaign = make_demo()

        def path(viewer: access.Viewer) -> str:
            return reverse("join", args=[access.link_for(campaign, viewer).key])

        forces = Force.objects.filter(campaign=campaign).order_by("number")
        players = {force.name: path(access.player(force.number)) for force in forces}
        gm, spectator = path(access.GM), path(access.SPECTATOR)
        if as_json:
            links = {"id": campaign.id, "gm": gm, "players": list(players.values()), "spectator": spectator}
            self.stdout.write(json.dumps(links))
        else:
            self.stdout.write(f"Made “{campaign.name}”, id {campaign.id}. Run `serve`, then open a link:")
            for seat, link in {"GM": gm, **players, "Spectator": spectator}.items():
                self.stdout.write(f"  {seat:12} http://127.0.0.1:8000{link}")
