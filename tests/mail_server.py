"""A real SMTP server on loopback, which keeps what it takes."""

import asyncio
import email
import email.policy
import socket
import threading

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.received = []
        # By address, what to answer in place of taking it.
        self.refusals = {}
        # After so many it takes one more, and never confirms it.
        self.hang_after = None
        self.is_hanging = threading.Event()
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="mail.test")
        self._controller.start()

    def stop(self):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.went_to = envelope.rcpt_tos
        self.received.append(message)
        if self.hang_after is not None and len(self.received) > self.hang_after:
            self.hang_after = None
            self.is_hanging.set()
            await asyncio.Event().wait()
        return "250 OK"
