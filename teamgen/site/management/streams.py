"""Input and output for the commands that work on a file."""

import sys
from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

from rosters.importing.limits import MAX_BYTES


def read_input(file: str) -> bytes:
    """One byte beyond the limit is enough for the reader to refuse it."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(_("Cannot read %(file)s: %(why)s.") % {"file": file, "why": error.strerror}) from error


def write_in_utf8() -> None:
    """Whatever the locale, since names come in every script."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
