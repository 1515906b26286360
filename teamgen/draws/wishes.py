"""Every request in a draw, granted or not, and why not."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rosters.models import Player
from rosters.models import Request as RosterRequest
from teamgen.balancing import Method, Request, RequestKind
from teamgen.draws.lineups import LineUps, Member
from teamgen.draws.marks import wish
from teamgen.draws.models import Draw


@dataclass(frozen=True)
class Wish:
    # What asks for its cost.
    query: str
    member: Member
    text: str
    granted: bool
    why_not: str


def wishes_in(teams: LineUps, *, player: int | None = None) -> list[Wish]:
    drawn = teams.draw.revisions.get(number=0).assignment
    with_a_friend = teams.summary.with_a_friend
    return [
        Wish(
            f"?revision={teams.revision.number}&request={index}",
            teams.members[request.player],
            wish(teams, request),
            granted,
            "" if granted else _why_not(teams, request, drawn, request.player in with_a_friend),
        )
        for index, (request, granted) in enumerate(teams.summary.requests)
        if player in (None, request.player)
    ]


def wishes_left_out(player: Player, teams: LineUps | None) -> list[tuple[str, str]]:
    """The player's requests that had no part in these teams, each with the reason."""
    member = teams.member_for(player.pk) if teams else None
    asked = teams.setup.problem.players[member.position] if teams and member else None
    drawn = {each.player_id: each.position for each in teams.members} if teams else {}
    found = []
    for request in player.requests.select_related("other", "team").order_by("pk"):
        other, team = request.other, request.team
        if request.status == RosterRequest.Status.DISMISSED:
            why = _("It was set aside, so draws do not count it.")
        elif request.status == RosterRequest.Status.OPEN:
            why = _("It is still to be reviewed, so draws do not count it.")
        elif asked is None or request.kind == RosterRequest.Kind.NOT_WITH:
            # A "not with" is among the rules.
            continue
        elif other and other.pk not in drawn:
            why = _("%(name)s is not in this draw.") % {"name": other.name}
        elif teams and team and team.position >= len(teams.teams):
            why = _("%(name)s is not in this draw.") % {"name": team}
        elif (other and drawn[other.pk] in asked.friends) or (team and team.position in asked.wanted_teams):
            continue
        else:
            why = _("It was taken only after this draw.")
        found.append((f"{request.get_kind_display()}: {request.text or other or team or ''}", why))
    return found


def _why_not(teams: LineUps, request: Request, drawn: list[int], has_a_friend: bool) -> str:
    """What is plain without drawing again."""
    wanted = request.target if request.kind is RequestKind.TEAM else drawn[request.target]
    if (drawn[request.player] == wanted) != (request.kind is RequestKind.NOT_WITH):
        return _("The draw granted this, and a hand move undid it.")
    if teams.draw.kind == Draw.Kind.REPAIR:
        return _("These teams are a late change, which moves as few players as it can.")
    if not teams.setup.problem.goals.requests:
        return _("Requests were switched off for this draw.")
    if teams.setup.method is not Method.FAIREST:
        return _("Only the Fairest method looks at requests.")
    if has_a_friend and request.kind is RequestKind.FRIEND:
        return _("Has another friend they asked for. The aim is one friend for as many players as possible.")
    return _("Rules, even head counts, a very even gap and spread levels come before requests.")
