from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from rosters.leagues.access import Audience, audience, author
from rosters.lookups import roster_or_404
from rosters.namesakes import told_apart
from rosters.waiting import waiting_list
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from rosters.web.throttles import Throttle
from teamgen.draws.inputs.rating_sources import Sources
from teamgen.draws.lineups import line_ups
from teamgen.draws.lookups import draw_or_404, ready_draw_or_404
from teamgen.draws.making import repairs
from teamgen.draws.making.forms import ChoiceForm, RepairForm
from teamgen.draws.making.staleness import changes_since
from teamgen.draws.making.views.teams import run_and_show
from teamgen.draws.models import Draw
from teamgen.draws.publications import published_revision, same_line_ups
from teamgen.draws.revisions import current_revision


@audience(Audience.OWNER)
@require_GET
def page(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    base, current = repairs.announced(roster), current_revision(roster)
    if base is None or current is None:
        return go_to(request, "draws:home", roster.pk)
    teams = line_ups(base)
    changes = changes_since(teams, roster)
    context = {
        "roster": roster,
        "base": base,
        "is_published": published_revision(roster) is not None,
        "current": None if same_line_ups(base, current) else current,
        "changes": changes,
        "waiting": waiting_list(roster, len(teams.teams)),
        "typed": [player for player in Sources(roster).chosen.with_only_a_typed_rating() if player in changes.joined],
        "left": [(told_apart(member, roster), teams.team_at(member.team)) for member in changes.left],
    }
    return render(request, "teamgen/draws/making/late_changes.html", context)


@audience(Audience.OWNER)
@Throttle(draws_on="POST")
@require_POST
def start(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    base = get_object_or_404(draw.revisions, number=RepairForm.read(request)["revision"])
    return run_and_show(request, repairs.start_repair(base=base, author=author(request)))


@audience(Audience.OWNER)
@require_POST
def take(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = draw_or_404(request, draw_id)
    repairs.take_choice(draw=draw, index=ChoiceForm.read(request)["choice"])
    return go_to(request, draw)


def choices_page(request: WebRequest, draw: Draw) -> HttpResponse:
    context: dict[str, object] = {
        "roster": draw.roster,
        "draw": draw,
        "is_overtaken": repairs.is_overtaken(draw.base),
    }
    if not context["is_overtaken"]:
        context["choices"] = repairs.choices_of(draw)
    return render(request, "teamgen/draws/making/choices.html", context)
