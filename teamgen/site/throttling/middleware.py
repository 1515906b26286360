"""Throttles by a view's name and audience, so that a new view for guests is covered without a word."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from rosters.leagues.access import Audience, audience_of, author
from rosters.leagues.guests import guest_league
from rosters.web.requests import WebRequest
from teamgen.site.refusals import ask_to_wait, refuse
from teamgen.site.throttling import limits
from teamgen.site.throttling.allowances import ThrottledError, refund, spend
from teamgen.site.throttling.guest_storage import stored_by

# Each view that checks a password, and the field that it arrives in. All of them redirect when it is right.
PASSWORD_FIELDS = {
    "leagues:sign_in": "password",
    "leagues:account": "old_password",
    "erasing:delete_account": "password",
}
# The views that run the engine, and on which method.
DRAWING = {
    "draws:again": "POST",
    "draws:another": "POST",
    "draws:make": "POST",
    "draws:options": "POST",
    "draws:repair": "POST",
    "draws:replay": "POST",
    "draws:request_cost": "GET",
    "example:create": "POST",
    "site:roster": "POST",
}
# A guest can always delete, and sign in.
NEVER_FULL = ("erasing:", "leagues:")
# And stop showing things to others.
ALLOWED_WHEN_FULL = {"sharing:revoke", "sharing:unpublish", "sharing:family_options", "sharing:link", "draws:stop"}

Afterwards = Callable[[HttpResponse], None]


class ThrottlingMiddleware:
    def __init__(self, get_response: Callable[[WebRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: WebRequest) -> HttpResponse:
        response = self.get_response(request)
        if afterwards := request.__dict__.get("settle_allowances"):
            afterwards(response)
        return response

    def process_view(self, request: WebRequest, view: Callable[..., Any], *_: object) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        draws = request.method == DRAWING.get(name)
        if request.method != "POST" and not draws:
            return None
        try:
            if name.startswith(NEVER_FULL):
                _charge_for_an_account(request, name)
            elif audience_of(view) in (Audience.OWNER, Audience.PUBLIC) and author(request) is None:
                return _charge_a_guest(request, draws=draws, needs_room=name not in ALLOWED_WHEN_FULL)
        except ThrottledError as error:
            return ask_to_wait(request, error.seconds)
        return None


def _afterwards(request: WebRequest, settle: Afterwards) -> None:
    request.__dict__["settle_allowances"] = settle


def _charge_for_an_account(request: WebRequest, name: str) -> None:
    # A blank password is never checked, so it is no attempt.
    if name in PASSWORD_FIELDS and request.POST.get(PASSWORD_FIELDS[name]):
        user = None if name == "leagues:sign_in" else author(request)
        charges = limits.for_a_password(request, user.email if user else _address_in(request, "username"))
        # Paid before the check and given back after it, so that guesses sent all at once are counted too.
        spend(charges=charges)
        _afterwards(request, lambda response: refund(charges=charges) if response.status_code == 302 else None)
    elif name == "leagues:password_reset":
        spend(charges=limits.for_a_reset_mail(request, _address_in(request, "email")))
    elif name == "leagues:sign_up":
        spend(charges=limits.for_a_sign_up(request))


def _address_in(request: WebRequest, field: str) -> str:
    return request.POST.get(field, "").strip().lower()


def _charge_a_guest(request: WebRequest, *, draws: bool, needs_room: bool) -> HttpResponse | None:
    league = guest_league(request)
    before = stored_by(league)
    if before.complaint and needs_room and request.method == "POST":
        return refuse(request, before.complaint, status=429)
    # Growth is known only afterwards. A charge of nothing is refused once its allowance is used up.
    guests, size = limits.for_growth(request, guests=0, size=0)
    room = [size, *([] if league else [guests])] if needs_room else []
    spend(charges=[*limits.for_a_guest(request, league, draws=draws), *room])

    def charge_for_growth(_response: HttpResponse) -> None:
        now = guest_league(request)
        grown = max(0, stored_by(now).size - before.size)
        if grown or now != league:
            spend(charges=limits.for_growth(request, guests=int(now != league), size=grown), overdraw=True)

    _afterwards(request, charge_for_growth)
    return None
