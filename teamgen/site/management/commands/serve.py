import os
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

from rosters.leagues.accounts import first_account_invitation
from rosters.leagues.addresses import is_loopback, lan_addresses

EVERY_INTERFACE = "0.0.0.0"


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="address to listen on (default: this computer only)")
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (default: 8000)")
        parser.add_argument("--lan", action="store_true", help="serve the local network, for phones at a tryout")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = host or (EVERY_INTERFACE if lan else "127.0.0.1")
        settings.TEAMGEN_LAN = lan
        if lan or not (settings.TEAMGEN_URL or is_loopback(f"//{host}")):
            # A laptop's address changes with the network that it joins.
            settings.ALLOWED_HOSTS = ["*"]

        server = self.listen(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        shown_host = "127.0.0.1" if host == EVERY_INTERFACE else host
        address = settings.TEAMGEN_URL or f"http://{shown_host}:{server.effective_port}"
        self.announce(address, lan_port=server.effective_port if lan else None)
        connections.close_all()
        if _is_at_a_desktop():
            webbrowser.open(address)
        with suppress(KeyboardInterrupt):
            server.run()

    def listen(self, host: str, port: int) -> Any:
        try:
            return waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                connection_limit=500,
                max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                inbuf_overflow=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
                ident="teamgen",
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Is teamgen running already? --port picks another."
            ) from error

    def announce(self, address: str, *, lan_port: str | None) -> None:
        self.stdout.write(f"teamgen is running at {address}/")
        if lan_port:
            found = [f"http://{ip}:{lan_port}/" for ip in lan_addresses()]
            self.stdout.write(f"Phones on this network: {found[0]}" if found else "This computer is on no network yet.")
        self.stdout.write(f"Its data folder is {settings.TEAMGEN_DATA_DIR}")
        if invitation := first_account_invitation():
            self.stdout.write(f"To make the first account, open {address}{invitation.get_absolute_url()}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()


def _is_at_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
