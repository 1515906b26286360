"""Who is playing this time: a tile for each name, and one button that makes teams."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from rosters import tonight
from rosters.common.errors import UserError
from rosters.leagues.access import Audience, audience
from rosters.lookups import roster_or_404
from rosters.models import Roster
from rosters.options import SplitBy
from rosters.table import by_name
from rosters.web.forms import id_in
from rosters.web.requests import WebRequest
from rosters.web.throttles import Throttle
from teamgen.draws.making.views.teams import make_teams, save_split_if_sent
from teamgen.site.front import lists
from teamgen.site.front.forms import TonightForm

MOST_TEAMS_OFFERED = 8


@audience(Audience.OWNER)
@require_GET
def open_list(request: WebRequest, roster_id: int) -> HttpResponse:
    return redirect(lists.opening_page(roster_or_404(request, roster_id)))


@audience(Audience.OWNER)
@Throttle(draws_on="POST")
@require_http_methods(["GET", "POST"])
def page(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    if roster.players.listed().count() > lists.MOST_TILES:
        return redirect(roster)
    if request.method == "GET":
        lists.note_opened(roster=roster)
        return _page(request, roster)
    sent = TonightForm.read(request)
    try:
        return _act(request, roster, sent)
    except UserError as error:
        return _page(request, roster, status=error.status, problem=error, sent=sent)


def _act(request: WebRequest, roster: Roster, sent: dict[str, Any]) -> HttpResponse:
    tonight.tick_only(roster=roster, ids=list(map(id_in, sent["playing"])))
    save_split_if_sent(request, roster)
    if sent["action"] == "names":
        return _page(request, roster, tonight=tonight.tick_names(roster=roster, text=sent["names"] or ""))
    if sent["action"] == "settle":
        answers = list(zip(sent["line"], sent["choice"], strict=False))
        tonight.settle_names(roster=roster, answers=answers, only_these=sent["only_these"])
    # A name that was typed counts, whichever button came after it.
    if sent["newcomer"].strip():
        tonight.arrive(roster=roster, line=sent["newcomer"])
    return make_teams(request, roster) if sent["action"] == "make" else redirect("site:tonight", roster.pk)


def _page(request: WebRequest, roster: Roster, *, status: int = 200, **more: object) -> HttpResponse:
    options, players = roster.options, by_name(roster)
    is_by_count = options.split_by == SplitBy.TEAMS and not options.tiers
    context = {
        "roster": roster,
        "players": players,
        "playing": sum(player.playing for player in players),
        "team_counts": sorted({*range(2, MOST_TEAMS_OFFERED + 1), options.split_number}) if is_by_count else [],
        **more,
    }
    return render(request, "teamgen/site/front/tonight.html", context, status=status)
