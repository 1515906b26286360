"""The order of goals of `fairness.rank`, in the form that the search works with. The rules come first."""

import math
from collections.abc import Iterator, Sequence

from teamgen.balancing import fairness
from teamgen.balancing.fairest.bounds import smallest_gap
from teamgen.balancing.fairest.goals.averages import Averages, Gap, Measures, Squares
from teamgen.balancing.fairest.goals.company import Aversions, KeptApart, Wish, Wishes, ties
from teamgen.balancing.fairest.goals.counts import Count, Counts, few_pairs, never_alone, within_limits
from teamgen.balancing.fairest.goals.goal import ONE, Goal, Sum
from teamgen.balancing.fairest.goals.novelty import Novelty
from teamgen.balancing.fairest.traits import Traits
from teamgen.balancing.layout import Group, grouped, team_sizes
from teamgen.balancing.problem import Assignment, Problem

HEAT = (ONE // 5, ONE // 8)


def rating_steps(problem: Problem) -> tuple[list[int], int]:
    """The ratings as steps above the lowest, and the size of a step."""
    if not fairness.uses_skill(problem):
        return [0] * len(problem.players), 1
    lowest = min(player.rating for player in problem.players)
    step = math.gcd(*(player.rating - lowest for player in problem.players)) or 1
    return [(player.rating - lowest) // step for player in problem.players], step


def goals_in_order(problem: Problem, traits: Traits, avoid: Sequence[Assignment]) -> list[Goal]:
    very_even, gap, squares = _rating_goals(problem, traits)
    heads = _shares(problem, traits, fairness.head_count_groups(problem))
    heads += map(never_alone, fairness.never_alone_groups(problem))
    goals = [
        *_rules(traits),
        Novelty(traits, avoid) if avoid else None,
        _counts(traits, heads, claim=50),
        very_even,
        Measures(traits, problem.goals.measures) if problem.goals.measures else None,
        _counts(traits, _shares(problem, traits, fairness.level_groups(problem))),
        _requests(problem, traits),
        _counts(traits, [few_pairs(traits, team) for team in problem.goals.mix_up if len(team) > 1]),
        gap,
        squares,
    ]
    return [goal for goal in goals if goal]


def _rules(traits: Traits) -> Iterator[Goal]:
    layout = traits.layout
    sizes = Counts(traits, [within_limits(traits, tuple(range(traits.player_count)), layout.sizes)])
    sizes.rigid = True
    yield sizes
    if layout.apart:
        yield KeptApart(traits)
    if kept_off := [unit for unit in traits.free if len(layout.allowed[unit]) < layout.team_count]:
        yield Wishes(traits, [Wish(layout.units[unit][0], teams=layout.allowed[unit]) for unit in kept_off])


def _rating_goals(problem: Problem, traits: Traits) -> tuple[Goal | None, ...]:
    ratings, step = rating_steps(problem)
    if not any(ratings):
        return None, None, None
    averages = Averages(traits, [ratings])
    tied = grouped(zip(traits.column_of.tolist(), ratings, strict=True))
    least = smallest_gap(ratings, team_sizes(problem), [(len(group), sum(group)) for group in tied])
    very_even = Gap(averages, least, fairness.very_even(problem) / step)
    very_even.claim = 100
    return very_even, Gap(averages, least), Squares(traits, ratings)


def _shares(problem: Problem, traits: Traits, groups: Sequence[Group]) -> list[Count]:
    """A group of one is within its share wherever it is."""
    return [within_limits(traits, group, fairness.shares(problem, len(group))) for group in groups if len(group) > 1]


def _counts(traits: Traits, counts: Sequence[Count], claim: int = Goal.claim) -> Goal | None:
    if not counts:
        return None
    goal = Counts(traits, counts)
    goal.claim = claim
    return goal


def _requests(problem: Problem, traits: Traits) -> Goal | None:
    players = list(enumerate(problem.players)) if problem.goals.requests else []
    wishes = [Wish(i, players=player.friends) for i, player in players if player.friends]
    wishes += [Wish(i, teams=player.wanted_teams) for i, player in players if player.wanted_teams]
    parts: list[Goal] = [Wishes(traits, wishes)] if wishes else []
    if avoided := {i: player.not_with for i, player in players if player.not_with}:
        parts.append(Aversions(traits, dict(avoided)))
    if not parts:
        return None
    requests = Sum(*parts)
    requests.claim, requests.heat, requests.judges_halves = 24, HEAT, True
    requests.ties = ties(traits, wishes)
    return requests
