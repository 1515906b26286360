"""The order of goals as exact arithmetic. Every figure is a shortfall, so the lower rank is the fairer split."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from teamgen.balancing.problem import NOT_SET, Assignment, Measure, Problem
from teamgen.balancing.rules.layout import Group, grouped
from teamgen.balancing.sizes import team_sizes

SHORT_SCALE = 5
SHARE_OF_RANGE = Fraction(2, 100)
ZERO = Fraction(0)


class Rank(NamedTuple):
    """One field a goal, in the order of goals. A goal that is switched off stays at zero."""

    heads: int
    beyond_very_even: Fraction
    measures: Fraction
    levels: int
    requests: int
    repeats: int
    gap: Fraction
    squares: Fraction


def rank(problem: Problem, assignment: Assignment) -> Rank:
    """How fair a split is. Whether it keeps the rules is not asked."""
    ratings = [player.rating for player in problem.players] if uses_skill(problem) else []
    team_gap = gap(ratings, assignment)
    return Rank(
        heads=uneven_heads(problem, assignment),
        beyond_very_even=max(team_gap - very_even(problem), ZERO),
        measures=sum((_excess(measure, assignment) for measure in problem.goals.measures), ZERO),
        levels=unevenness(problem, level_groups(problem), assignment),
        requests=requests_unmet(problem, assignment),
        repeats=repeated_pairs(problem, assignment),
        gap=team_gap,
        squares=squares(ratings, assignment),
    )


def has_ratings(problem: Problem) -> bool:
    return any(player.scored for player in problem.players)


def uses_skill(problem: Problem) -> bool:
    return problem.goals.skill and has_ratings(problem)


def head_count_groups(problem: Problem) -> list[Group]:
    """The groups to spread evenly: each gender, each role, and each further category."""
    goals, players = problem.goals, list(enumerate(problem.players))
    genders = grouped((p.gender, i) for i, p in players) if goals.gender and not goals.nobody_alone else []
    roles = grouped((p.role, i) for i, p in players if p.role is not None) if goals.role else []
    return [*(genders if len(genders) > 1 else []), *roles, *goals.spread]


def never_alone_groups(problem: Problem) -> list[Group]:
    """The groups of which no team should have exactly one."""
    if not (problem.goals.gender and problem.goals.nobody_alone):
        return []
    return grouped((p.gender, i) for i, p in enumerate(problem.players) if p.gender != NOT_SET)


def level_groups(problem: Problem) -> list[Group]:
    """Each rating of a short scale, or else the strongest and the weakest; and the players not scored."""
    if not (problem.goals.levels and uses_skill(problem)):
        return []
    scored = [(p.rating, i) for i, p in enumerate(problem.players) if p.scored]
    ratings = sorted(rating for rating, _ in scored)
    if len(set(ratings)) <= SHORT_SCALE:
        groups = grouped(scored)
    else:
        count = min(problem.team_count, len(ratings))
        groups = [
            tuple(i for rating, i in scored if rating >= ratings[-count]),
            tuple(i for rating, i in scored if rating <= ratings[count - 1]),
        ]
    not_scored = tuple(i for i, p in enumerate(problem.players) if not p.scored)
    return [*groups, not_scored] if not_scored else groups


def shares(problem: Problem, members: int) -> list[tuple[int, int]]:
    """The fewest and the most of a group of this many that each team should have."""
    teams, count = problem.team_count, len(problem.players)
    if not problem.team_size:
        return [(members // teams, -(-members // teams))] * teams
    return [(members * size // count, -(-members * size // count)) for size in team_sizes(problem)]


def unevenness(problem: Problem, groups: Iterable[Group], assignment: Assignment) -> int:
    """The heads by which teams fall outside their share of each group."""
    heads = 0
    for group in groups:
        limits = shares(problem, len(group))
        heads += sum(low for low, _ in limits)
        for team, count in Counter(assignment[player] for player in group).items():
            low, high = limits[team]
            heads += max(count - high, 0) - min(count, low)
    return heads


def uneven_heads(problem: Problem, assignment: Assignment) -> int:
    counts = (Counter(assignment[player] for player in group) for group in never_alone_groups(problem))
    alone = sum(count == 1 for by_team in counts for count in by_team.values())
    return unevenness(problem, head_count_groups(problem), assignment) + alone


def very_even(problem: Problem) -> Fraction:
    """The gap that is good enough. A rating filled in for the not scored does not make the scale finer."""
    if problem.very_even is not None:
        return problem.very_even
    ratings = [player.rating for player in problem.players if player.scored]
    return very_even_mark(ratings, team_sizes(problem)[-1])


def very_even_mark(values: Sequence[int], smallest_team: int) -> Fraction:
    if not values:
        return ZERO
    step = math.gcd(*(value - values[0] for value in values))
    return max((max(values) - min(values)) * SHARE_OF_RANGE, Fraction(step, max(smallest_team, 1)))


def averages(values: Sequence[int | None], assignment: Assignment) -> dict[int, Fraction]:
    """The average of each team that has a player with a value."""
    totals: dict[int, int] = {}
    counts: dict[int, int] = {}
    for value, team in zip(values, assignment, strict=False):
        if value is not None:
            totals[team] = totals.get(team, 0) + value
            counts[team] = counts.get(team, 0) + 1
    return {team: Fraction(total, counts[team]) for team, total in totals.items()}


def gap(values: Sequence[int | None], assignment: Assignment) -> Fraction:
    found = averages(values, assignment).values()
    return max(found) - min(found) if found else ZERO


def squares(ratings: Sequence[int], assignment: Assignment) -> Fraction:
    """The sum of squared differences between the teams' averages and the overall average."""
    overall = Fraction(sum(ratings), len(ratings) or 1)
    return sum(((average - overall) ** 2 for average in averages(ratings, assignment).values()), ZERO)


def requests_unmet(problem: Problem, assignment: Assignment) -> int:
    """Players with none of their friends, plus those with none of their coaches, plus those with someone to avoid."""
    if not problem.goals.requests:
        return 0
    unmet = 0
    for player, team in zip(problem.players, assignment, strict=True):
        if player.friends:
            unmet += all(assignment[friend] != team for friend in player.friends)
        if player.wanted_teams:
            unmet += team not in player.wanted_teams
        if player.not_with:
            unmet += any(assignment[other] == team for other in player.not_with)
    return unmet


def repeated_pairs(problem: Problem, assignment: Assignment) -> int:
    """Pairs of earlier teammates who meet again, counted once for each earlier team."""
    counts = (Counter(assignment[player] for player in earlier) for earlier in problem.goals.mix_up)
    return sum(math.comb(count, 2) for by_team in counts for count in by_team.values())


def _excess(measure: Measure, assignment: Assignment) -> Fraction:
    """The gap beyond the measure's mark, counted in marks, so that measures on different scales add up."""
    return max(gap(measure.values, assignment) - measure.very_even, ZERO) / (measure.very_even or 1)
