from django.http import HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from rosters.web.requests import WebRequest
from teamgen.draws.models import Draft


def nothing_new(request: WebRequest, draft: Draft) -> HttpResponse | None:
    """The answer to a screen that asks for news, unless its live part is to be drawn again."""
    if not request.htmx:
        return None
    if request.GET.get("seen") == str(draft.version):
        return HttpResponse(status=204)
    # Both change more than the live part: beginning reads the roster again.
    if draft.has_ended or request.GET.get("draw") != str(draft.draw_id):
        return HttpResponseClientRefresh()
    return None
