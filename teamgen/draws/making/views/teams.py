from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from rosters.common.errors import StaleError, UserError
from rosters.leagues.access import Audience, audience, author
from rosters.lookups import roster_or_404
from rosters.models import Roster
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from teamgen.balancing import RulesConflictError
from teamgen.draws.forms import MoreForm, SplitForm, number_from
from teamgen.draws.lineups import wording_of
from teamgen.draws.lookups import draw_or_404, ready_draw_or_404
from teamgen.draws.making import conflicts, runs, start
from teamgen.draws.models import Draw
from teamgen.draws.options import save_more


def make_teams(request: WebRequest, roster: Roster) -> HttpResponse:
    """Raises `UserError` if the roster's players cannot make its number of teams."""
    return run_and_show(request, start.start_draw(roster=roster, author=author(request)))


def run_and_show(request: WebRequest, draw: Draw) -> HttpResponse:
    runs.launch(draw)
    return go_to(request, draw)


@audience(Audience.OWNER)
@require_POST
def make(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    if "split_number" in request.POST:
        form = SplitForm(request.POST, instance=roster)
        if not form.is_valid():
            raise UserError(form.first_error())
        form.save()
    if source := request.POST.get("rating_source"):
        start.use_ratings(roster=roster, source=source)
    return make_teams(request, roster)


@audience(Audience.OWNER)
@require_POST
def another(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    return run_and_show(request, start.start_another(draw=draw, author=author(request)))


@audience(Audience.OWNER)
@require_POST
def again(request: WebRequest, draw_id: int) -> HttpResponse:
    """After a draw without teams: as it was, without one rule, or despite the conflict."""
    draw = draw_or_404(request, draw_id)
    if draw.status == Draw.Status.READY:
        raise StaleError(_("This draw has its teams already."))
    if "drop" in request.POST:
        index = number_from(request.POST, "drop")
        conflicts.drop_rule(draw=draw, index=index)
        # A message travels in a cookie, which should hold no child's name.
        messages.success(request, _("The rule was dropped from the roster."))
    started = conflicts.start_again(draw=draw, author=author(request), break_rules="anyway" in request.POST)
    return run_and_show(request, started)


@audience(Audience.OWNER)
@require_GET
def progress(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = draw_or_404(request, draw_id)
    runs.notice_if_dead(draw)
    if draw.status != Draw.Status.RUNNING:
        return go_to(request, draw)
    return render(
        request, "teamgen/draws/making/running.html#progress", {"draw": draw, "is_waiting": runs.is_waiting(draw)}
    )


@audience(Audience.OWNER)
@require_POST
def stop(request: WebRequest, draw_id: int) -> HttpResponse:
    draw = draw_or_404(request, draw_id)
    runs.stop(draw=draw)
    return go_to(request, draw)


def page_without_teams(request: WebRequest, draw: Draw) -> HttpResponse:
    context = {"roster": draw.roster, "draw": draw}
    if draw.status == Draw.Status.RUNNING:
        return render(request, "teamgen/draws/making/running.html", context)
    if draw.status in (Draw.Status.FAILED, Draw.Status.STOPPED):
        return render(request, "teamgen/draws/making/stopped.html", context)
    words, failure = wording_of(draw), conflicts.failure_of(draw)
    rules = [(index, words.rule(index)) for index in failure.rules] if isinstance(failure, RulesConflictError) else []
    return render(
        request, "teamgen/draws/making/conflict.html", {**context, "reason": words.failure(failure), "rules": rules}
    )


@audience(Audience.OWNER)
@require_http_methods(["GET", "POST"])
def options(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    form = MoreForm(roster, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "teamgen/draws/making/options.html", {"roster": roster, "form": form})
    save_more(roster=roster, more=form.more())
    if "make" in request.POST:
        return make_teams(request, roster)
    messages.success(request, _("Saved. The next draw will use these options."))
    return go_to(request, "draws:options", roster.pk)
