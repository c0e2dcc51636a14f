import errno
import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.supervisors import Multiprocess

from tabletop.catalog.stock import IMPORT_COMMAND, has_full_catalog
from tabletop.management.base import TabletopCommand
from tabletop.server import network
from tabletop.server.assets import collect_assets
from tabletop.storage.database import disconnect, one_process_at_a_time
from tabletop.storage.restoring import no_restoring

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
MOST_WORKERS = 64


class Command(TabletopCommand):
    help = "Serve Tabletop to this computer, or with --lan to every device on its network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let phones on the same Wi-Fi in")
        parser.add_argument("--workers", type=int, default=1, help="processes; one is plenty for a game night")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}.")
        with one_process_at_a_time():
            collect_assets()
        lacks_catalog = not has_full_catalog()
        disconnect()
        network.allow_many_connections()
        with _listen(EVERY_NETWORK if lan else THIS_COMPUTER, port) as listener, no_restoring():
            port = listener.getsockname()[1]
            self.stdout.write(f"Tabletop is at http://{THIS_COMPUTER}:{port}/")
            if lan:
                self._open_to_the_room(port)
            else:
                self.stdout.write("Only this computer can reach it. Add --lan to let phones in.")
            if lacks_catalog:
                self.stdout.write(f"For about 4,100 more 'Mechs in both games, run: {IMPORT_COMMAND}")
            self.stdout.write("Press Ctrl-C to stop.")
            self.stdout.flush()
            _run(listener, workers)

    def _open_to_the_room(self, port: int) -> None:
        addresses = network.lan_addresses()
        if not addresses:
            raise CommandError("This computer is on no network. Join the Wi-Fi or start a hotspot, then try again.")
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses]
        os.environ["TABLETOP_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)  # workers read their settings afresh
        origin, *others = (f"http://{address}:{port}" for address in addresses)
        os.environ[network.LAN_ORIGIN] = origin
        self.stdout.write(f"Devices on this network can open {origin}/")
        code = StringIO()
        segno.make_qr(f"{origin}/").terminal(code, compact=True, border=2)
        with suppress(UnicodeEncodeError):  # a log file in a legacy encoding has no block characters
            self.stdout.write(code.getvalue())
        for other in others:
            self.stdout.write(f"If that does not answer, try {other}/")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error
    # Connections inherit this. Without it, a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "tabletop.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        forwarded_allow_ips=settings.PROXIES,
        access_log=False,
        log_level="warning",
        timeout_keep_alive=75,  # taps come a minute apart, and a new connection costs a round trip
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()
