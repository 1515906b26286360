"""WebKitGTK, which has Safari's engine, on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from selenium.webdriver import Proxy, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.remote.webdriver import WebDriver
from urllib3.exceptions import HTTPError

SECONDS_TO_ANSWER = 40


def is_installed():
    return all(map(shutil.which, ["WebKitWebDriver", "Xvfb"]))


@contextmanager
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(display, *, proxy):
    """Every request goes to `proxy`. With the site itself there, any name is an insecure origin on loopback."""
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.proxy = Proxy({"proxyType": "MANUAL", "httpProxy": proxy})
    # Now and then a start hangs.
    for tries_left in (2, 1, 0):
        with _service(display) as address:
            connection = RemoteConnection(client_config=ClientConfig(address, timeout=SECONDS_TO_ANSWER))
            try:
                driver = WebDriver(connection, options=options)
            except HTTPError:
                if tries_left:
                    continue
                raise
            yield driver
            return


@contextmanager
def _service(display):
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env={**os.environ, "DISPLAY": display})
    service.start()
    try:
        yield service.service_url
    finally:
        driver = psutil.Process(service.process.pid)
        for process in [*driver.children(recursive=True), driver]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        service.process.wait()
