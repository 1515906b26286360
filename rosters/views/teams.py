from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters import coaches, rules, teams
from rosters.common.errors import UserError
from rosters.forms import SameCoachForm, TeamForm, TeamRuleForm
from rosters.leagues.access import Audience, audience, owned_or_404
from rosters.lookups import roster_or_404, team_or_404
from rosters.models import Coach, Roster, Team
from rosters.requests.from_files import match_open_requests
from rosters.table import by_name
from rosters.web.guards import edit_value, with_stored_value
from rosters.web.requests import WebRequest
from rosters.web.responses import with_toast

# Where each is stored, and what changes it.
_FIELDS: dict[str, tuple[str, Callable[[Team, Any], None]]] = {
    "name": ("name", lambda team, name: teams.rename_team(team=team, name=name)),
    "colour": ("colour", lambda team, colour: teams.recolour_team(team=team, colour=colour)),
    "coach": ("coach__name", lambda team, name: coaches.name_coach(team=team, name=name)),
}


@audience(Audience.OWNER)
@require_http_methods(["GET", "POST"])
def page(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    players, planned = by_name(roster), teams.teams_of(roster)
    form = TeamRuleForm(request.POST or None, players=players, teams=planned)
    form.fields["player"].label = _("Coach's child")
    if form.is_valid():
        child, team = form.cleaned_data["player"], form.cleaned_data["team"]
        rules.lock(player=child, team=team)
        messages.success(request, _("The coach's child is locked to %(team)s.") % {"team": team})
        return redirect("rosters:teams", roster.pk)
    context: dict[str, object] = {
        "colours": [(value, str(label)) for value, label in Team.Colour.choices],
        "form": form,
    }
    context |= _coaches_and_locks(roster)
    return render(request, "rosters/teams.html", context)


@audience(Audience.OWNER)
@require_POST
def edit(request: WebRequest, team_id: int) -> HttpResponse:
    team = team_or_404(request, team_id)
    sent = TeamForm.read(request)
    field = next((field for field in _FIELDS if sent[field] is not None), None)
    if field is None:
        raise UserError(_("That cannot be changed about a team. Reload the page."))
    lookup, change = _FIELDS[field]
    stored = edit_value(
        within=team.roster,
        read=lambda: Team.objects.values_list(lookup, flat=True).get(pk=team.pk) or "",
        write=lambda: change(team, sent[field]),
        seen=sent["seen"],
    )
    match_open_requests(roster=team.roster)
    context = {"team": team, **(_coaches_and_locks(team.roster) if field == "coach" else {})}
    return with_stored_value(with_toast(render(request, "rosters/teams.html#edited", context), _("Saved.")), stored)


@audience(Audience.OWNER)
@require_POST
def merge_coach(request: WebRequest, coach_id: int) -> HttpResponse:
    former = owned_or_404(request, Coach.objects.select_related("roster"), coach_id, league="roster__league")
    form = SameCoachForm(request.POST, roster=former.roster)
    if not form.is_valid():
        raise UserError(_("Choose one of the coaches in the list."))
    coaches.merge_coaches(former=former, coach=form.cleaned_data["coach"])
    page = render(request, "rosters/teams.html#coach_changed", _coaches_and_locks(former.roster))
    return with_toast(page, _("The requests are now for %(name)s.") % {"name": form.cleaned_data["coach"]})


def _coaches_and_locks(roster: Roster) -> dict[str, object]:
    locked = defaultdict(list)
    for player in by_name(roster):
        locked[player.locked_to_id].append(player)
    return {
        "roster": roster,
        "teams": [(team, locked[team.pk]) for team in teams.teams_of(roster)],
        "former_coaches": coaches.asked_for_without_a_team(roster),
        "coaches": coaches.with_a_team(roster),
    }
