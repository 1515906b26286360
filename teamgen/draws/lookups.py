from django.http import HttpRequest

from rosters.leagues.access import owned_or_404
from teamgen.draws.models import Draw


def draw_or_404(request: HttpRequest, draw_id: int) -> Draw:
    """A draw in any state: it may still be running, or have no teams."""
    return owned_or_404(request, Draw.objects.select_related("roster__league"), draw_id, league="roster__league")


def ready_draw_or_404(request: HttpRequest, draw_id: int) -> Draw:
    draws = Draw.objects.ready().select_related("roster__league")
    return owned_or_404(request, draws, draw_id, league="roster__league")
