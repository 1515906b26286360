"""`teamgen serve` in a process of its own on the tests' database, for tests that have to kill it."""

import os
import re
import subprocess
import sys

from django.conf import settings
from django.db import connection


class OwnServer:
    def __init__(self):
        self.port = 0
        self.process = None

    @property
    def address(self):
        return f"http://field.test:{self.port}"

    def start(self):
        """On a free port, and after that on the same one."""
        environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.browser.own_server_settings",
            "TEAMGEN_DATA_DIR": str(settings.TEAMGEN_DATA_DIR),
            "TEST_DATABASE_NAME": str(connection.settings_dict["NAME"]),
        }
        command = [sys.executable, "-m", "teamgen", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        announced = (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)
        self.port = int(next(filter(None, announced))[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()
