"""Waitress, set up for this site."""

from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer
from waitress.server import create_server as create_waitress
from waitress.utilities import Error

from rosters.web.addresses import is_loopback
from teamgen.site.serving.bodies import Body
from teamgen.site.serving.computer import bound_sockets

# More than all guests together may hold.
THREADS = 12
# There a thread costs no connection to a server, and the more phones are in hand, the more share a commit.
THREADS_ON_SQLITE = 32
# The main loop looks at every open connection between two reads, so small reads let uploads keep it busy.
BYTES_A_READ = 256 * 1024


class CrowdedOutError(Error):
    code, reason = 429, "Too Many Requests"


class Parser(HTTPRequestParser):
    body: Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body = self.body_rcv.buf = Body(self.content_length)  # type: ignore[assignment]

    def received(self, data: bytes) -> int:
        taken = super().received(data)
        if self.completed and self.body is not None:
            self.body.is_complete = True
            if self.body.is_crowded_out:
                self.error = CrowdedOutError("Too many files are arriving at once. Please send yours again.")
        return taken


class Channel(HTTPChannel):
    parser_class = Parser

    def writable(self) -> bool:
        """A thread sends its own answer, and wakes the main loop when it is done.

        Were the loop to watch the socket meanwhile, it would spin, and keep that thread from the interpreter.
        """
        is_in_hand = self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark and not self.will_close
        return not is_in_hand and bool(super().writable())


def create_server(host: str, port: int) -> tuple[Any, int]:
    """A server that is listening but not yet answering, and its port."""
    sockets: dict[int, Any] = {}
    server = create_waitress(
        get_wsgi_application(),
        map=sockets,
        sockets=bound_sockets(host, port),
        threads=THREADS_ON_SQLITE if connection.vendor == "sqlite" else THREADS,
        recv_bytes=BYTES_A_READ,
        connection_limit=500,
        # Beyond this an answer would wait in a temporary file.
        outbuf_overflow=64 * 1024 * 1024,
        asyncore_use_poll=True,
        ident="teamgen",
        **_proxy_options(host),
    )
    # A name such as "localhost" can stand for several addresses.
    listeners: list[Any] = [each for each in sockets.values() if isinstance(each, BaseWSGIServer)]
    for listener in listeners:
        listener.channel_class = Channel
    return server, int(listeners[0].effective_port)


def _proxy_options(host: str) -> dict[str, Any]:
    if not settings.TEAMGEN_TRUSTED_PROXY:
        return {}
    # Only the proxy reaches loopback. One that does not name the scheme must not be redirected in circles.
    is_secure = settings.TEAMGEN_URL.startswith("https://") and (host == "::1" or is_loopback(f"//{host}"))
    return {
        "trusted_proxy": settings.TEAMGEN_TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        "url_scheme": "https" if is_secure else "http",
    }
