"""`teamgen serve` on the tests' own database, for tests that have to kill it and start it again."""

import os

from django.conf import settings
from django.db import connection

from tests.processes import Server


class OwnServer:
    port = 0

    def __init__(self, **variables):
        self.variables = variables

    @property
    def address(self):
        return f"http://field.test:{self.port}"

    def start(self):
        """On a free port, and after that on the same one."""
        self.running = Server(
            settings.TEAMGEN_DATA_DIR,
            self.port,
            DJANGO_SETTINGS_MODULE="tests.browser.own_server_settings",
            TEAMGEN_SECRET_KEY=settings.SECRET_KEY,
            DATABASE_URL=os.environ.get("DATABASE_URL", ""),
            TEST_DATABASE_NAME=str(connection.settings_dict["NAME"]),
            **self.variables,
        ).__enter__()
        self.port = self.running.port

    def kill(self):
        self.running.__exit__()
