"""Pages that only read: a draw's record and requests, two draws compared, and one child."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from rosters.leagues.access import Audience, audience
from rosters.lookups import player_or_404
from rosters.models import Player, Request
from teamgen.balancing import ENGINE_VERSION
from teamgen.draws import advice, record
from teamgen.draws.comparing import compare as compared
from teamgen.draws.drafts import current_draft, draws_with_gaps, latest_revision
from teamgen.draws.forms import number_from
from teamgen.draws.late_changes import announced
from teamgen.draws.lineups import LineUps, Member, line_ups
from teamgen.draws.lookups import ready_draw_or_404, revision_asked_for
from teamgen.draws.marks import rules_of
from teamgen.draws.models import Revision
from teamgen.draws.numerals import shown
from teamgen.draws.sharing.publishing import published_revision, same_line_ups
from teamgen.draws.wishes import wishes_in
from tryouts.results.working import working_for


@audience(Audience.OWNER)
@require_GET
def draw_record(request: HttpRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    teams = line_ups(latest_revision(draw))
    context = {
        "roster": draw.roster,
        "draw": draw,
        "attempts": draw.roster.draws.ready().count(),
        "options": record.options_in_words(teams),
        "gap_as_drawn": shown(draw.revisions.get(number=0).gap),
        "rules": [teams.wording.rule(index) for index in range(len(teams.setup.problem.rules))],
        "moves": record.hand_moves(teams),
        "overrides": draw.players.filter(overridden_at__isnull=False).select_related("overridden_by"),
    }
    return render(request, "teamgen/draws/record.html", context)


@audience(Audience.OWNER)
@require_POST
def replay(request: HttpRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    context = {"draw": draw, "result": record.replay(draw), "engine_version": ENGINE_VERSION}
    return render(request, "teamgen/draws/_replay.html", context)


@audience(Audience.OWNER)
@require_GET
def requests(request: HttpRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    teams = line_ups(latest_revision(draw))
    wishes = wishes_in(teams)
    context = {
        "roster": draw.roster,
        "draw": draw,
        "summary": teams.summary,
        "wishes": sorted(wishes, key=lambda wish: wish.granted),
        "granted": sum(wish.granted for wish in wishes),
        "to_review": Request.objects.filter(player__roster=draw.roster, status=Request.Status.OPEN).count(),
    }
    return render(request, "teamgen/draws/requests.html", context)


@audience(Audience.OWNER)
@require_GET
def request_cost(request: HttpRequest, draw_id: int) -> HttpResponse:
    teams = line_ups(revision_asked_for(request, ready_draw_or_404(request, draw_id)))
    index = number_from(request.GET, "request")
    if index >= len(teams.summary.requests):
        raise Http404
    cost = advice.cost_of(teams, teams.summary.requests[index][0])
    return render(request, "teamgen/draws/child.html#cost", {"cost": cost})


@audience(Audience.OWNER)
@require_GET
def compare(request: HttpRequest, draw_id: int) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    others = [each for each in draws_with_gaps(draw.roster) if each != draw]
    context: dict[str, object] = {"roster": draw.roster, "draw": draw, "others": others}
    if others:
        wanted = number_from(request.GET, "with") if "with" in request.GET else others[0].pk
        other = get_object_or_404(draw.roster.draws.ready(), pk=wanted)
        sides = line_ups(latest_revision(draw)), line_ups(latest_revision(other))
        context |= {"other": other, "both": [draw, other], "comparison": compared(*sides)}
    return render(request, "teamgen/draws/compare.html", context)


@audience(Audience.OWNER)
@require_GET
def child(request: HttpRequest, player_id: int) -> HttpResponse:
    """In the draw that the address names, or else in the teams that the family has seen."""
    player = player_or_404(request, player_id)
    roster = player.roster
    if "draw" in request.GET:
        draw = get_object_or_404(roster.draws.ready(), pk=number_from(request.GET, "draw"))
        revision: Revision | None = latest_revision(draw)
    else:
        revision = announced(roster)
    context: dict[str, object] = {
        "roster": roster,
        "player": player,
        "working": working_for(roster, player),
        "unmatched": player.requests.exclude(status=Request.Status.TAKEN),
    }
    if revision:
        context |= _in_a_draw(player, revision)
    return render(request, "teamgen/draws/child.html", context)


def _in_a_draw(player: Player, revision: Revision) -> dict[str, object]:
    teams, published = line_ups(revision), published_revision(player.roster)
    is_published = published is not None and same_line_ups(published, revision)
    other = current_draft(player.roster) if is_published else published
    context: dict[str, object] = {
        "draw": revision.draw,
        "revision": revision,
        "is_published": is_published,
        "other": other if other and not same_line_ups(other, revision) else None,
    }
    member = teams.member_for(player.pk)
    return context | _about(teams, member) if member else context


def _about(teams: LineUps, member: Member) -> dict[str, object]:
    line_up, before = teams.teams[member.team], teams.draw.task["before"]
    old_team = before[member.position] if before else None
    return {
        "member": member,
        "line_up": line_up,
        "rating": shown(member.rating),
        "average": shown(line_up.average),
        "gap": shown(teams.gap),
        "row": teams.draw.players.select_related("overridden_by").get(position=member.position),
        "rules": rules_of(teams, member.position),
        "wishes": wishes_in(teams, player=member.position),
        "moves": record.hand_moves(teams, player=member.position),
        "earlier_moves": record.moves_before_repairs(teams.draw, member.person),
        "teammates": sorted((each for each in line_up.members if each != member), key=lambda each: each.position),
        "team_before": None if old_team is None else teams.teams[old_team].team,
        "team_as_drawn": teams.teams[teams.draw.revisions.get(number=0).assignment[member.position]].team,
    }
