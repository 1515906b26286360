from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.leagues.access import Audience, audience


@audience(Audience.PUBLIC)
def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")
