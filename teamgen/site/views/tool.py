from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.leagues.access import Audience, audience
from rosters.lookups import roster_or_404


@audience(Audience.PUBLIC)
def front(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


@audience(Audience.OWNER)
def roster(request: HttpRequest, roster_id: int) -> HttpResponse:
    return render(request, "rosters/players_base.html", {"roster": roster_or_404(request, roster_id)})
