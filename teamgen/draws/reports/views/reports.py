"""Pages that only read: a draw's record, its requests, and two draws compared."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from rosters.common.numerals import figure
from rosters.leagues.access import Audience, audience
from rosters.models import Request
from rosters.web.forms import (
    whole_number,
)
from rosters.web.requests import WebRequest
from teamgen.draws.inputs.rating_sources import kind_of_source
from teamgen.draws.lineups import line_ups
from teamgen.draws.lookups import ready_draw_or_404
from teamgen.draws.reports import record
from teamgen.draws.reports.comparison import compare as compared
from teamgen.draws.reports.requests import askers, requests_in
from teamgen.draws.revisions import draws_with_gaps, latest_revision


@audience(Audience.OWNER)
@require_GET
def draw_record(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    teams = line_ups(latest_revision(draw))
    context = {
        "roster": draw.roster,
        "draw": draw,
        "attempts": draw.roster.draws.ready().count(),
        "options": record.options_in_words(teams),
        "gap_as_drawn": figure(teams.first.gap),
        "proof": teams.wording.proof(tuple(teams.first.assignment)) if draw.proven else "",
        "rules": [teams.wording.rule(index) for index in range(len(teams.setup.problem.rules))],
        "moves": record.hand_moves(teams),
        "held": draw.players.filter(held_by__isnull=False).select_related("held_by__revision__created_by")
        if draw.tiers
        else (),
        "can_be_overridden": kind_of_source(draw.options).has_overrides,
        "overrides": draw.players.filter(overridden_at__isnull=False).select_related("overridden_by"),
    }
    return render(request, "teamgen/draws/reports/record.html", context)


@audience(Audience.OWNER)
@require_GET
def requests(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    teams = line_ups(latest_revision(draw))
    lines = requests_in(teams)
    context = {
        "roster": draw.roster,
        "draw": draw,
        "summary": teams.summary,
        "asking": len(askers(teams)[0]),
        "requests": sorted(lines, key=lambda line: line.granted),
        "granted": sum(line.granted for line in lines),
        "to_review": Request.objects.filter(player__roster=draw.roster, status=Request.Status.OPEN).count(),
    }
    return render(request, "teamgen/draws/reports/requests.html", context)


@audience(Audience.OWNER)
@require_GET
def compare(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    others = [each for each in draws_with_gaps(draw.roster.draws.ready()) if each != draw]
    context: dict[str, object] = {"roster": draw.roster, "draw": draw, "others": others}
    if others:
        wanted = whole_number(request.GET.get("with")) if "with" in request.GET else others[0].pk
        other = get_object_or_404(draw.roster.draws.ready(), pk=wanted)
        sides = line_ups(latest_revision(draw)), line_ups(latest_revision(other))
        context |= {"other": other, "both": [draw, other], "comparison": compared(*sides)}
    return render(request, "teamgen/draws/reports/compare.html", context)
