"""The thread that empties the outbox. It runs only while letters wait."""

import logging
import threading

from django.db import connection

from rosters.jobs.queue import can_queue
from rosters.leagues.passwords import can_send_mail
from teamgen.site.messages.outbox import send_what_is_due, waiting_letters

SECONDS_BETWEEN_LOOKS = 5

logger = logging.getLogger(__name__)
_running, _new_letters = threading.Lock(), threading.Event()


def start_sending() -> None:
    """Safe to call at any time. It also sets the outbox moving again after a restart."""
    if can_send_mail() and can_queue() and waiting_letters().exists():
        _new_letters.set()
        if _running.acquire(blocking=False):
            threading.Thread(target=_keep_sending, name="outbox", daemon=True).start()


def _keep_sending() -> None:
    while _send_a_round():
        _new_letters.wait(SECONDS_BETWEEN_LOOKS)
    _running.release()
    # Letters that came just as this thread found none.
    if _new_letters.is_set():
        start_sending()
        connection.close()


def _send_a_round() -> bool:
    """Whether any still wait."""
    _new_letters.clear()
    try:
        send_what_is_due()
        return waiting_letters().exists()
    except Exception:
        logger.exception("Could not work through the outbox. It will be tried again.")
        return True
    finally:
        connection.close()
