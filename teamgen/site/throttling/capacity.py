"""Keeps some of the server's threads and time for tryouts, whatever its guests do."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rosters.leagues.access import Audience, audience_of, author
from rosters.leagues.guests import guest_league
from rosters.web.requests import WebRequest
from rosters.web.throttles import throttle_of
from teamgen.site.refusals import ask_to_wait, refuse
from teamgen.site.throttling import limits
from teamgen.site.throttling.allowances import seconds_to_wait, spend
from tryouts.lookups import phones_are_scoring

# Requests in hand in this process. The server has more threads than all guests can take.
MOST_FOR_ONE_GUEST, MOST_FOR_ALL_GUESTS = 4, 8
# What an ordinary request takes is not counted.
FREE_MILLISECONDS = 100
ORDINARY_BYTES = 30_000

_in_hand: Counter[int] = Counter()
_counting = threading.Lock()


class CapacityMiddleware:
    def __init__(self, get_response: Callable[[WebRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: WebRequest) -> HttpResponse:
        started = time.thread_time()
        try:
            response = self.get_response(request)
        finally:
            guest = vars(request).get("guest_in_hand")
            if guest is not None:
                _leave(guest)
        milliseconds = int((time.thread_time() - started) * 1000) - FREE_MILLISECONDS
        if guest is not None and milliseconds > 0:
            in_a_tryout = limits.for_time_in_a_tryout(request, guest, milliseconds) if phones_are_scoring() else []
            spend(charges=[limits.for_time(request, guest, milliseconds), *in_a_tryout], overdraw=True)
        return response

    def process_view(self, request: WebRequest, view: Callable[..., Any], *_details: object) -> HttpResponse | None:
        is_for_guests = audience_of(view) is Audience.OWNER or throttle_of(view).open_to_strangers
        if not is_for_guests or author(request):
            return None
        league = guest_league(request)
        guest = league.pk if league else 0
        own, shared = limits.for_time_in_a_tryout(request, guest)
        # What another guest has used up stops nobody with an ordinary list.
        is_large = int(request.headers.get("Content-Length") or 0) > ORDINARY_BYTES
        if seconds := seconds_to_wait([limits.for_time(request, guest), own, *([shared] if is_large else [])]):
            return ask_to_wait(request, seconds)
        if not _enter(guest):
            return refuse(request, _("The server is still busy with your other requests. Try again."), status=429)
        vars(request)["guest_in_hand"] = guest
        return None


def _enter(guest: int) -> bool:
    with _counting:
        has_room = _in_hand[guest] < MOST_FOR_ONE_GUEST and _in_hand.total() < MOST_FOR_ALL_GUESTS
        if has_room:
            _in_hand[guest] += 1
    return has_room


def _leave(guest: int) -> None:
    with _counting:
        _in_hand[guest] -= 1
        if not _in_hand[guest]:
            del _in_hand[guest]
