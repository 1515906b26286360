"""Each page says what goes and what is out of reach, and deletes on POST."""

from django.contrib import auth, messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from rosters.leagues import guests
from rosters.leagues.access import Audience, audience, author, coordinator, league_or_404, leagues_of
from rosters.leagues.models import League
from rosters.lookups import player_or_404, roster_or_404
from rosters.models import Roster
from rosters.web.forms import (
    posted,
)
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from rosters.web.throttles import Throttle
from teamgen.site.erasing import leagues as erasing
from teamgen.site.erasing.contents import contents_of
from teamgen.site.erasing.forms import ErasureForm, LeagueNameForm, OwnPasswordForm
from teamgen.site.erasing.players import copies_of, drawn_only_elsewhere, erase_child, namesakes_of, text_changes

MOST_CHANGES_SHOWN = 500


@audience(Audience.OWNER)
@Throttle(free_for_guests=True)
@require_http_methods(["GET", "POST"])
def delete_player(request: WebRequest, player_id: int) -> HttpResponse:
    player = player_or_404(request, player_id)
    leagues = leagues_of(request)
    namesakes = namesakes_of(player, copies_of([player], leagues))
    form = ErasureForm(request.POST if request.method == "POST" else request.GET)
    form.full_clean()
    same = [other for other in namesakes if str(other.pk) in form.cleaned_data["same"]]
    if request.method == "POST":
        erase_child(players=[player, *same], leagues=leagues, kept=set(form.cleaned_data["keep"]))
        # The message travels in a cookie or a session, so it must not hold the name.
        messages.success(request, _("The player is deleted for good."))
        return go_to(request, player.roster)
    if not request.htmx:
        same = [other for other in namesakes if player.platform_id and other.platform_id == player.platform_id]
    changes = text_changes(list(copies_of([player, *same], leagues)))
    context = {
        "player": player,
        "copies": copies_of([player], leagues).exclude(pk=player.pk).select_related("roster").order_by("pk"),
        "namesakes": namesakes,
        "same": same,
        "changes": changes[:MOST_CHANGES_SHOWN],
        "changes_not_shown": max(0, len(changes) - MOST_CHANGES_SHOWN),
    }
    return render(request, "teamgen/site/erasing/delete_player.html", context)


@audience(Audience.OWNER)
@Throttle(free_for_guests=True)
@require_http_methods(["GET", "POST"])
def delete_roster(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    if request.method == "POST":
        erasing.delete_roster(roster=roster)
        messages.success(request, _("“%(name)s” is deleted for good.") % {"name": roster})
        return go_to(request, "site:lists")
    contents, moved = contents_of(Roster.objects.filter(pk=roster.pk)), list(drawn_only_elsewhere(roster))
    context = {"roster": roster, "contents": contents, "moved": moved, "changes": moved and text_changes(moved)}
    return render(request, "teamgen/site/erasing/delete_roster.html", context)


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
def delete_league(request: WebRequest, league_id: int) -> HttpResponse:
    league = league_or_404(request, league_id)
    form = LeagueNameForm(league, posted(request))
    if form.is_valid():
        erasing.delete_leagues(leagues=League.objects.filter(pk=league.pk))
        messages.success(request, _("“%(name)s” is deleted for good.") % {"name": league})
        return redirect("site:lists")
    context = {
        "league": league,
        "form": form,
        "contents": contents_of(league.rosters.all()),
        "others": league.members.exclude(pk=coordinator(request).pk),
    }
    return render(request, "teamgen/site/erasing/delete_league.html", context)


@audience(Audience.COORDINATOR)
@Throttle(password_in="password")
@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def delete_account(request: WebRequest) -> HttpResponse:
    user = coordinator(request)
    form = OwnPasswordForm(user, posted(request))
    if form.is_valid():
        erasing.delete_account(user=user)
        auth.logout(request)
        messages.success(request, _("Your account is deleted for good."))
        return redirect("site:front")
    alone = erasing.leagues_run_alone(user)
    context = {"form": form, "alone": alone, "shared": user.leagues.exclude(pk__in=alone)}
    return render(request, "teamgen/site/erasing/delete_account.html", context)


@audience(Audience.OWNER)
@Throttle(free_for_guests=True)
@require_http_methods(["GET", "POST"])
def clear_all(request: WebRequest) -> HttpResponse:
    league = guests.guest_league(request)
    if league is None or author(request):
        raise Http404
    if request.method == "POST":
        erasing.delete_leagues(leagues=League.objects.filter(pk=league.pk))
        guests.set_guest_league(request, None)
        messages.success(request, _("All your lists are deleted from this server."))
        return go_to(request, "site:front")
    return render(request, "teamgen/site/erasing/clear_all.html", {"contents": contents_of(league.rosters.all())})
