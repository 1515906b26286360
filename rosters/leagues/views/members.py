from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rosters.leagues import accounts
from rosters.leagues.access import Audience, audience, coordinator, league_or_404, owned_or_404
from rosters.leagues.forms import LeagueForm
from rosters.leagues.models import INVITATION_LIFETIME, Invitation
from rosters.web.addresses import link_to, opens_from_anywhere, site_address
from rosters.web.requests import WebRequest


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
def new_league(request: WebRequest) -> HttpResponse:
    form = LeagueForm(request.POST or None)
    if form.is_valid():
        accounts.create_league(user=coordinator(request), name=form.cleaned_data["name"])
        return redirect("site:lists")
    return render(request, "rosters/leagues/new_league.html", {"form": form})


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
def league(request: WebRequest, league_id: int) -> HttpResponse:
    found = league_or_404(request, league_id)
    form = LeagueForm(request.POST or None, instance=league_or_404(request, league_id))
    if form.is_valid():
        messages.success(request, _("Saved."))
        accounts.rename_league(league=found, name=form.cleaned_data["name"])
        return redirect(found)
    invitations = Invitation.objects.usable().filter(league=found).order_by("pk")
    context = {
        "league": found,
        "form": form,
        "members": sorted(found.members.all(), key=lambda member: member.name.casefold()),
        "invitations": [(invitation, link_to(request, invitation.get_absolute_url())) for invitation in invitations],
        "invitation_days": INVITATION_LIFETIME.days,
        "opens_from_anywhere": opens_from_anywhere(site_address(request)),
    }
    return render(request, "rosters/leagues/league.html", context)


@audience(Audience.COORDINATOR)
@require_POST
def invite(request: WebRequest, league_id: int) -> HttpResponse:
    found = league_or_404(request, league_id)
    accounts.invite(league=found)
    return redirect(found)


@audience(Audience.COORDINATOR)
@require_POST
def revoke_invitation(request: WebRequest, invitation_id: int) -> HttpResponse:
    invitation = owned_or_404(request, Invitation.objects.all(), invitation_id, league="league")
    invitation.delete()
    messages.success(request, _("That link no longer works."))
    return redirect("leagues:league", invitation.league_id)


@audience(Audience.COORDINATOR)
@require_POST
def remove_member(request: WebRequest, league_id: int, user_id: int) -> HttpResponse:
    found = league_or_404(request, league_id)
    member = get_object_or_404(found.members, pk=user_id)
    accounts.remove_member(league=found, member=member)
    messages.success(request, _("%(name)s no longer coordinates %(league)s.") % {"name": member, "league": found})
    return redirect("site:lists" if member == request.user else found)
