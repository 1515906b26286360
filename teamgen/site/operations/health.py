import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rosters.leagues.access import Audience, audience
from rosters.leagues.models import League

logger = logging.getLogger(__name__)


@audience(Audience.PUBLIC)
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        League.objects.exists()
    except Error:
        logger.exception("The database does not answer.")
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
