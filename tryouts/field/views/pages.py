"""What the coordinator's pages at the field have in common."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse

from rosters.leagues.responses import go_to
from rosters.lookups import roster_or_404
from tryouts.lookups import tryout_of
from tryouts.models import Day, Tryout


def with_tryout(view: Callable[[HttpRequest, Tryout], HttpResponse]) -> Callable[[HttpRequest, int], HttpResponse]:
    """Give a view the roster's tryout, or send the visitor to set one up."""

    @wraps(view)
    def find(request: HttpRequest, roster_id: int) -> HttpResponse:
        tryout = tryout_of(roster_or_404(request, roster_id))
        return view(request, tryout) if tryout else go_to(request, "tryouts:home", roster_id)

    return find


def day_asked_for(request: HttpRequest, tryout: Tryout) -> Day:
    asked = request.GET.get("day")
    day = next((day for day in tryout.days.all() if str(day.pk) == asked), None) or tryout.current_day()
    if day is None:
        raise Http404
    return day
