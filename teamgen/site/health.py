import logging
from datetime import timedelta

from django.db import Error
from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from rosters.leagues.access import Audience, audience
from rosters.web.requests import WebRequest
from teamgen.site.models import Tally

# Anyone can ask, so a write that worked is believed for a while.
BELIEVED_FOR = timedelta(seconds=2)
KEY = "health"

logger = logging.getLogger(__name__)


@audience(Audience.PUBLIC)
@require_safe
def health(request: WebRequest) -> HttpResponse:
    """It writes, since a full or read-only disk still answers reads."""
    now = timezone.now()
    try:
        if not Tally.objects.filter(key=KEY, ends_at__gt=now).exists():
            Tally.objects.update_or_create(key=KEY, defaults={"ends_at": now + BELIEVED_FOR})
    except Error:
        logger.exception("The database does not answer, or cannot save.")
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
