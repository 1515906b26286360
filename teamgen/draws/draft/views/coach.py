"""A coach's phone. Templates get dataclasses made for coaches, never a model. The link is the only credential."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from rosters.common.errors import StaleError, UserError
from rosters.leagues.access import Audience, audience
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from teamgen.draws.draft import steps
from teamgen.draws.draft.forms import ShortlistForm, StepForm
from teamgen.draws.draft.pool import pool_in
from teamgen.draws.draft.room import Room
from teamgen.draws.draft.squad import squad_of
from teamgen.draws.draft.views.polling import nothing_new
from teamgen.draws.models import DraftSeat


@audience(Audience.DRAFTING)
@require_GET
def page(request: WebRequest, token: str) -> HttpResponse:
    seat = _seat(token)
    if seat is None:
        return (
            HttpResponseClientRefresh()
            if request.htmx
            else render(request, "teamgen/draws/sharing/gone.html", status=404)
        )
    if answer := nothing_new(request, seat.draft):
        return answer
    if seat.draft.has_ended:
        return render(request, "teamgen/draws/draft/over.html")
    return _page(request, seat)


@audience(Audience.DRAFTING)
@csrf_exempt
@require_POST
def pick(request: WebRequest, token: str) -> HttpResponse:
    seat, sent = _open_seat(token), StepForm.read(request)
    steps.pick_as_coach(seat=seat, seen=sent["seen"], player=sent["player"])
    return _afresh(request, token)


@audience(Audience.DRAFTING)
@csrf_exempt
@require_POST
def shortlist(request: WebRequest, token: str) -> HttpResponse:
    seat, sent = _open_seat(token), ShortlistForm.read(request)
    if sent["person"] not in {person.hex for person in seat.draft.draw.players.values_list("person", flat=True)}:
        raise UserError(_("That player is not available."))
    steps.set_shortlisted(seat=seat, person=sent["person"], is_listed=not sent["remove"])
    return _afresh(request, token)


def _seat(token: str) -> DraftSeat | None:
    return DraftSeat.objects.select_related("draft__draw__roster").filter(token=token).first()


def _open_seat(token: str) -> DraftSeat:
    if (seat := _seat(token)) is None:
        raise Http404
    if seat.draft.has_ended:
        raise StaleError(_("The draft has ended."))
    return seat


def _afresh(request: WebRequest, token: str) -> HttpResponse:
    seat = _open_seat(token)
    return _page(request, seat) if request.htmx else go_to(request, seat)


def _page(request: WebRequest, seat: DraftSeat) -> HttpResponse:
    room = Room(seat.draft, for_coaches=True)
    context = {
        "token": seat.token,
        "division": str(seat.draft.draw.roster),
        "standing": room.standing,
        "squad": squad_of(room, seat.position),
        "pool": pool_in(room, shortlist=seat.shortlist),
    }
    return render(request, "teamgen/draws/draft/coach.html" + ("#live" if request.htmx else ""), context)
