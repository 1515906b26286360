"""Every request in a draw, granted or not, and why not."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from teamgen.balancing import Method, Request, RequestKind
from teamgen.draws.lineups import LineUps, Member
from teamgen.draws.marks import wish
from teamgen.draws.models import Draw


@dataclass(frozen=True)
class Wish:
    # Its place among the draw's requests.
    index: int
    member: Member
    text: str
    granted: bool
    why_not: str


def wishes_in(teams: LineUps, *, player: int | None = None) -> list[Wish]:
    drawn = teams.draw.revisions.get(number=0).assignment
    with_a_friend = teams.summary.with_a_friend
    return [
        Wish(
            index,
            teams.members[request.player],
            wish(teams, request),
            granted,
            "" if granted else _why_not(teams, request, drawn, request.player in with_a_friend),
        )
        for index, (request, granted) in enumerate(teams.summary.requests)
        if player in (None, request.player)
    ]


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
