"""The coordinator's room, and the projector."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from rosters.leagues.access import Audience, audience, author
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from teamgen.draws.draft import ending, setting_up, steps
from teamgen.draws.draft.forms import PauseForm, StepForm, VersionForm
from teamgen.draws.draft.pool import pool_in
from teamgen.draws.draft.room import Room
from teamgen.draws.draft.rounds import chart_so_far, entries_of, rounds_of
from teamgen.draws.draft.views.polling import nothing_new
from teamgen.draws.lookups import draft_or_404
from teamgen.draws.making.staleness import has_changed_since
from teamgen.draws.models import Draft
from teamgen.draws.wording.phrases import TONES, verdict_words


@audience(Audience.COORDINATOR)
@require_GET
def room(request: WebRequest, draft_id: int) -> HttpResponse:
    draft = draft_or_404(request, draft_id)
    if draft.has_ended and request.htmx:
        return go_to(request, draft.draw)
    if answer := nothing_new(request, draft):
        return answer
    if draft.has_ended:
        context = _context(ended := Room(draft)) | {"entries": list(entries_of(ended)), "draw": draft.draw}
        return render(request, "teamgen/draws/draft/picks.html", context)
    return _room_page(request, draft)


@audience(Audience.COORDINATOR)
@require_GET
def projector(request: WebRequest, draft_id: int) -> HttpResponse:
    """The coaches see this screen, so it shows no more than their phones."""
    draft = draft_or_404(request, draft_id)
    template = "teamgen/draws/draft/projector.html" + ("#live" if request.htmx else "")
    return nothing_new(request, draft) or render(request, template, _context(Room(draft, for_coaches=True)))


@audience(Audience.COORDINATOR)
@require_GET
def forecast(request: WebRequest, draft_id: int) -> HttpResponse:
    draft = draft_or_404(request, draft_id)
    summary = ending.forecast(Room(draft))
    context = {
        "draft": draft,
        "summary": summary,
        "verdict": verdict_words(summary.verdict) if summary.verdict else "",
        "tone": TONES[summary.verdict],
        "is_out_of_date": draft.started_at and has_changed_since(draft.draw),
    }
    return render(request, "teamgen/draws/draft/_forecast.html", context)


@audience(Audience.COORDINATOR)
@require_POST
def begin(request: WebRequest, draft_id: int) -> HttpResponse:
    draft = draft_or_404(request, draft_id)
    setting_up.begin(draft=draft, author=author(request))
    return go_to(request, draft)


@audience(Audience.COORDINATOR)
@require_POST
def step(request: WebRequest, draft_id: int) -> HttpResponse:
    """A pick for the team whose turn it is, or a trade."""
    draft, sent = draft_or_404(request, draft_id), StepForm.read(request)
    details = {"draft": draft, "seen": sent["seen"], "author": author(request), "overrule": sent["overrule"]}
    try:
        if sent["traded_for"] is None:
            steps.pick(player=sent["player"], **details)
        else:
            steps.trade(player=sent["player"], other=sent["traded_for"], **details)
    except steps.DeadEndError as error:
        return _room_page(request, draft, refused={**sent, "reason": str(error)})
    return _afresh(request, draft_id)


@audience(Audience.COORDINATOR)
@require_POST
def undo(request: WebRequest, draft_id: int) -> HttpResponse:
    steps.undo(draft=draft_or_404(request, draft_id), seen=VersionForm.read(request)["seen"])
    return _afresh(request, draft_id)


@audience(Audience.COORDINATOR)
@require_POST
def pause(request: WebRequest, draft_id: int) -> HttpResponse:
    steps.set_paused(draft=draft_or_404(request, draft_id), is_paused=not PauseForm.read(request)["resume"])
    return _afresh(request, draft_id)


@audience(Audience.COORDINATOR)
@require_POST
def end(request: WebRequest, draft_id: int) -> HttpResponse:
    return go_to(request, ending.end(draft=draft_or_404(request, draft_id), seen=VersionForm.read(request)["seen"]))


@audience(Audience.COORDINATOR)
@require_POST
def discard(request: WebRequest, draft_id: int) -> HttpResponse:
    draft = draft_or_404(request, draft_id)
    steps.discard(draft=draft, seen=VersionForm.read(request)["seen"])
    return go_to(request, "draws:home", draft.draw.roster_id)


def _afresh(request: WebRequest, draft_id: int) -> HttpResponse:
    draft = draft_or_404(request, draft_id)
    return _room_page(request, draft) if request.htmx else go_to(request, draft)


def _room_page(request: WebRequest, draft: Draft, refused: dict[str, Any] | None = None) -> HttpResponse:
    current = Room(draft)
    drafted = [
        (team, [(player, current.names[player]) for player, own in current.state.seats.items() if own == team.position])
        for team in current.teams
    ]
    context = _context(current) | {"pool": pool_in(current), "drafted": drafted, "refused": refused}
    return render(request, "teamgen/draws/draft/room.html" + ("#live" if request.htmx else ""), context)


def _context(current: Room) -> dict[str, Any]:
    return {
        "roster": current.draft.draw.roster,
        "draft": current.draft,
        "settings": current.settings,
        "standing": current.standing,
        "rounds": rounds_of(current),
        "chart": chart_so_far(current),
        "can_undo": bool(current.steps),
    }
