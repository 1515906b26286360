"""What the coordinator's pages at the field have in common."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from rosters.leagues.responses import go_to
from rosters.lookups import roster_or_404
from tryouts.lookups import tryout_of
from tryouts.models import Tryout


def with_tryout(view: Callable[[HttpRequest, Tryout], HttpResponse]) -> Callable[[HttpRequest, int], HttpResponse]:
    """Give a view the roster's tryout, or send the visitor to set one up."""

    @wraps(view)
    def find(request: HttpRequest, roster_id: int) -> HttpResponse:
        tryout = tryout_of(roster_or_404(request, roster_id))
        return view(request, tryout) if tryout else go_to(request, "tryouts:home", roster_id)

    return find
