"""What the engine can say about teams that it has made: why the gap is what it is, and what would help."""

from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from teamgen import balancing
from teamgen.balancing import Apart, Method, Problem, Request, Suggestion
from teamgen.draws.lineups import LineUps
from teamgen.draws.locks import locks_now
from teamgen.draws.models import Draw, Revision
from teamgen.draws.numerals import shown
from teamgen.draws.running import compute
from teamgen.draws.splitting import causes_from_json, causes_to_json, shown_gap

# Each suspected cause takes a second draw, so a large roster gets only the likeliest few.
PLAYERS_REDRAWN = 4000


@dataclass(frozen=True)
class Swap:
    text: str
    gap: str
    # As the form sends them back: "player:team" pairs.
    moves: str


def swaps_for(teams: LineUps) -> list[Swap]:
    """They leave alone whoever was moved by hand or is locked."""
    first = teams.draw.revisions.get(number=0).assignment
    keep = {member.position for member in teams.members if member.team != first[member.position]}
    keep |= (
        {player for player, _old, _new in teams.revision.moves}
        if teams.revision.action == Revision.Action.MOVE
        else set()
    )
    keep |= {player for player, team in locks_now(teams).items() if teams.members[player].team == team}
    return [
        Swap(
            text=_in_words(teams, suggestion),
            gap=shown(shown_gap(teams.setup, suggestion.gap)),
            moves=",".join(f"{player}:{team}" for player, team in suggestion.moves),
        )
        for suggestion in balancing.suggest(teams.setup.problem, teams.assignment, keep=keep)
    ]


def causes_of_gap(teams: LineUps) -> list[str]:
    """Of the teams as they were drawn. The second draws are made once, and their findings kept."""
    draw = teams.draw
    if draw.causes is None:
        problem = _as_it_could_hold(teams)
        work = partial(
            balancing.explain,
            problem,
            tuple(draw.revisions.get(number=0).assignment),
            seed=draw.seed,
            is_fairest=draw.kind == Draw.Kind.FRESH and draw.method == Method.FAIREST,
            draws=max(PLAYERS_REDRAWN // len(problem.players), 1),
        )
        draw.causes = causes_to_json(compute(teams.setup, work))
        Draw.objects.filter(pk=draw.pk).update(causes=draw.causes)
    return [teams.wording.cause(cause) for cause in causes_from_json(draw.causes)]


def cost_of(teams: LineUps, request: Request) -> str:
    work = partial(balancing.explain_request, _as_it_could_hold(teams), teams.assignment, request, seed=teams.draw.seed)
    return teams.wording.request_cost(compute(teams.setup, work))


def _in_words(teams: LineUps, suggestion: Suggestion) -> str:
    players = [player for player, _team in suggestion.moves]
    if len(players) == 2 and [team for _player, team in suggestion.moves] == [
        teams.assignment[p] for p in players[::-1]
    ]:
        return _("Swap %s") % teams.wording.everyone(players)
    return teams.wording.suggestion(suggestion)


def _as_it_could_hold(teams: LineUps) -> Problem:
    """A second draw needs rules that can hold. Those set aside become empty ones, so the rest keep their places."""
    problem = teams.setup.problem
    if not teams.draw.task["break_rules"]:
        return problem
    drawn = balancing.measure(problem, tuple(teams.draw.revisions.get(number=0).assignment))
    aside = {breach.rule: Apart(breach.players[:1]) for breach in drawn.broken}
    return replace(problem, rules=tuple(aside.get(index, rule) for index, rule in enumerate(problem.rules)))
