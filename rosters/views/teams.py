from collections import defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters import rules, teams
from rosters.forms import TeamRuleForm
from rosters.leagues.access import Audience, audience
from rosters.leagues.responses import with_toast
from rosters.lookups import roster_or_404, team_or_404
from rosters.models import Team
from rosters.requests.from_files import match_open_requests
from rosters.table import by_name


@audience(Audience.OWNER)
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    players, planned = by_name(roster), teams.teams_of(roster)
    form = TeamRuleForm(request.POST or None, players=players, teams=planned)
    form.fields["player"].label = _("Coach's child")
    if form.is_valid():
        child, team = form.cleaned_data["player"], form.cleaned_data["team"]
        rules.lock(player=child, team=team)
        messages.success(request, _("The coach's child is locked to %(team)s.") % {"team": team})
        return redirect("rosters:teams", roster.pk)
    locked = defaultdict(list)
    for player in players:
        locked[player.locked_to_id].append(player)
    context = {
        "roster": roster,
        "teams": [(team, locked[team.pk]) for team in planned],
        "colours": [(value, str(label)) for value, label in Team.Colour.choices],
        "form": form,
    }
    return render(request, "rosters/teams.html", context)


@audience(Audience.OWNER)
@require_POST
def edit(request: HttpRequest, team_id: int) -> HttpResponse:
    team = team_or_404(request, team_id)
    if "name" in request.POST:
        teams.rename_team(team=team, name=request.POST["name"])
    elif "colour" in request.POST:
        teams.recolour_team(team=team, colour=request.POST["colour"])
    elif "coach" in request.POST:
        teams.name_coach(team=team, coach=request.POST["coach"])
    match_open_requests(roster=team.roster)
    return with_toast(render(request, "rosters/teams.html#heading", {"team": team}), _("Saved."))
