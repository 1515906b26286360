"""What goes by itself. Any number of server processes may do this at once."""

import logging
import threading
import time

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from rosters.leagues.models import GUEST_LIFETIME, INVITATION_LIFETIME, Invitation, League
from teamgen.site.erasing.leagues import delete_leagues
from teamgen.site.erasing.traces import wipe_what_is_owed
from teamgen.site.models import Submission, Tally
from tryouts.models import ErasedName
from tryouts.scores import erased_names

SECONDS_BETWEEN = 60 * 60

logger = logging.getLogger(__name__)


def delete_expired() -> None:
    now = timezone.now()
    delete_leagues(leagues=League.objects.filter(guest_token__isnull=False, last_used_at__lt=now - GUEST_LIFETIME))
    Invitation.objects.filter(created_at__lt=now - INVITATION_LIFETIME).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Tally.objects.filter(ends_at__lt=now).delete()
    Submission.objects.filter(ends_at__lt=now).delete()
    ErasedName.objects.filter(created_at__lt=now - erased_names.KEPT_FOR).delete()
    wipe_what_is_owed()


def start_housekeeping() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    while True:
        try:
            delete_expired()
        except Exception:
            logger.exception("Could not delete what has expired. It will be tried again in an hour.")
        finally:
            connection.close()
        time.sleep(SECONDS_BETWEEN)
