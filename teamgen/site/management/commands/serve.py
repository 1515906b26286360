import gc
import logging
import os
import signal
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connections
from django.urls import resolve

from rosters.jobs.queue import start_workers
from rosters.leagues.accounts import first_account_invitation
from rosters.web.addresses import is_loopback, lan_addresses
from teamgen.site.backups.schema import BackupError
from teamgen.site.checks import SETTINGS
from teamgen.site.messages.sender import start_sending
from teamgen.site.serving.computer import allow_more_open_files, log_in_the_background, on_one_core
from teamgen.site.serving.expiry import start_housekeeping
from teamgen.site.serving.server import create_server
from teamgen.site.serving.upgrade import upgrade_database

EVERY_INTERFACE = "0.0.0.0"


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."
    # The rest are about the code, and some of them would open the database before its turn has come.
    requires_system_checks = [SETTINGS]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="address to listen on (default: this computer only)")
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (default: 8000)")
        parser.add_argument("--lan", action="store_true", help="serve the local network, for phones at a tryout")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = host or (EVERY_INTERFACE if lan else "127.0.0.1")
        if lan and settings.TEAMGEN_URL.startswith("https://"):
            raise CommandError("--lan serves plain HTTP, but TEAMGEN_URL is an HTTPS address. Use one or the other.")
        settings.TEAMGEN_LAN = lan
        if lan or not (settings.TEAMGEN_URL or is_loopback(f"//{_in_a_url(host)}")):
            # A laptop's address changes with the network that it joins.
            settings.ALLOWED_HOSTS = ["*"]

        allow_more_open_files()
        server, port = self.listen(host, port)
        self.upgrade()
        # Loads every view now, and not while the first phone waits.
        resolve("/")
        own = f"http://{_in_a_url('127.0.0.1' if host == EVERY_INTERFACE else host)}:{port}"
        address = settings.TEAMGEN_URL or own
        self.announce(address, own, lan_port=port if lan else None)
        log_in_the_background(logging.getLogger())
        start_workers()
        start_sending()
        connections.close_all()
        start_housekeeping()
        if _is_at_a_desktop():
            webbrowser.open(address)
        # A service manager's stop then lets the requests in hand finish, as Ctrl+C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Collections then skip all that was loaded so far, which would take them a tenth of a second each time.
        gc.freeze()
        # Nearly all of a request's objects are freed as it ends, so looking through them every 700 is wasted.
        # Far more than this would make each collection long enough for a save to feel it.
        gc.set_threshold(4_000)
        # A save gives up the interpreter at every query, and must not wait long for it behind a page being rendered.
        sys.setswitchinterval(0.001)
        with on_one_core(), suppress(KeyboardInterrupt):
            server.run()

    def listen(self, host: str, port: int) -> tuple[Any, int]:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        try:
            return create_server(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Is teamgen running already? --port picks another."
            ) from error

    def upgrade(self) -> None:
        try:
            backup = upgrade_database()
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}.") from error
        if backup:
            self.stdout.write(f"The database was upgraded. A backup from just before is at {backup}")

    def announce(self, address: str, own: str, *, lan_port: int | None) -> None:
        self.stdout.write(f"teamgen is running at {address}/")
        if own != address:
            self.stdout.write(f"It listens at {own}/")
        if lan_port:
            found = [f"http://{ip}:{lan_port}/" for ip in lan_addresses()]
            self.stdout.write(f"Phones on this network: {found[0]}" if found else "This computer is on no network yet.")
            if found[1:]:
                self.stdout.write(f"It is also at {', '.join(found[1:])}. Choose under Evaluators, Test a phone.")
        self.stdout.write(f"Its data folder is {settings.TEAMGEN_DATA_DIR}")
        if invitation := first_account_invitation():
            self.stdout.write(f"To make the first account, open {address}{invitation.get_absolute_url()}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host and not host.startswith("[") else host


def _is_at_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
