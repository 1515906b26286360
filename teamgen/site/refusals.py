import math

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from rosters.web.requests import WebRequest
from rosters.web.responses import came_from


def refuse(request: WebRequest, reason: str, *, status: int) -> HttpResponse:
    """A page for a person who followed a link or sent a form, and the bare sentence for a script to show."""
    if request.htmx or "X-CSRFToken" in request.headers:
        return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "refused.html", {"reason": reason, "back": came_from(request)}, status=status)


def ask_to_wait(request: WebRequest, seconds: int) -> HttpResponse:
    minutes = math.ceil(seconds / 60)
    reason = ngettext(
        "That was too much in a short time. Wait %(minutes)d minute and try again.",
        "That was too much in a short time. Wait %(minutes)d minutes and try again.",
        minutes,
    )
    response = refuse(request, reason % {"minutes": minutes}, status=429)
    response.headers["Retry-After"] = str(seconds)
    return response
