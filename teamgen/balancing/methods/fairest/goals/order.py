"""The order of goals of `fairness.rank`, in the form that the search works with. The rules come first."""

import math
from collections.abc import Iterator, Sequence

from teamgen.balancing import fairness
from teamgen.balancing.methods.fairest.bounds import smallest_gap
from teamgen.balancing.methods.fairest.goals.averages import Averages, Gap, Measures, Squares, VeryEven
from teamgen.balancing.methods.fairest.goals.company import Ask, Asks, Aversions, KeptApart, Requests, ties
from teamgen.balancing.methods.fairest.goals.counts import (
    Count,
    Counts,
    HeadCounts,
    Sizes,
    few_pairs,
    never_alone,
    within_limits,
)
from teamgen.balancing.methods.fairest.goals.goal import Goal
from teamgen.balancing.methods.fairest.goals.novelty import Novelty
from teamgen.balancing.methods.fairest.traits import Traits
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Group, grouped
from teamgen.balancing.sizes import team_sizes


def rating_steps(problem: Problem) -> tuple[list[int], int]:
    """The ratings as steps above the lowest, and the size of a step."""
    if not fairness.uses_skill(problem):
        return [0] * len(problem.players), 1
    lowest = min(player.rating for player in problem.players)
    step = math.gcd(*(player.rating - lowest for player in problem.players)) or 1
    return [(player.rating - lowest) // step for player in problem.players], step


def goals_in_order(problem: Problem, traits: Traits, avoid: Sequence[Assignment]) -> list[Goal]:
    goals = []
    for goal in filter(None, _in_order(problem, traits, avoid)):
        goal.heights = traits.heights()
        goals.append(goal)
    return goals


def _in_order(problem: Problem, traits: Traits, avoid: Sequence[Assignment]) -> Iterator[Goal | None]:
    """None stands for a goal that this problem does not have."""
    yield from _rules(traits)
    yield Novelty(traits, avoid) if avoid else None
    heads = _shares(problem, traits, fairness.head_count_groups(problem))
    heads += map(never_alone, fairness.never_alone_groups(problem))
    yield HeadCounts(traits, heads) if heads else None
    very_even, gap, squares = _rating_goals(problem, traits)
    yield very_even
    yield Measures(traits, problem.goals.measures) if problem.goals.measures else None
    levels = _shares(problem, traits, fairness.level_groups(problem))
    yield Counts(traits, levels) if levels else None
    yield _requests(problem, traits)
    repeats = [few_pairs(traits, team) for team in problem.goals.mix_up if len(team) > 1]
    yield Counts(traits, repeats) if repeats else None
    yield gap
    yield squares


def _rules(traits: Traits) -> Iterator[Goal]:
    layout = traits.layout
    yield Sizes(traits)
    if layout.apart:
        yield KeptApart(traits)
    if kept_off := [unit for unit in traits.free if len(layout.allowed[unit]) < layout.team_count]:
        yield Asks(traits, [Ask(layout.units[unit][0], teams=layout.allowed[unit]) for unit in kept_off])


def _rating_goals(problem: Problem, traits: Traits) -> tuple[Goal | None, ...]:
    ratings, step = rating_steps(problem)
    if not any(ratings):
        return None, None, None
    averages = Averages(traits, [ratings])
    tied = grouped(zip(traits.column_of.tolist(), ratings, strict=True))
    least = smallest_gap(ratings, team_sizes(problem), [(len(group), sum(group)) for group in tied])
    return VeryEven(averages, least, fairness.very_even(problem) / step), Gap(averages, least), Squares(traits, ratings)


def _shares(problem: Problem, traits: Traits, groups: Sequence[Group]) -> list[Count]:
    """A group of one is within its share wherever it is."""
    return [within_limits(traits, group, fairness.shares(problem, len(group))) for group in groups if len(group) > 1]


def _requests(problem: Problem, traits: Traits) -> Goal | None:
    players = list(enumerate(problem.players)) if problem.goals.requests else []
    asks = [Ask(i, players=player.friends) for i, player in players if player.friends]
    asks += [Ask(i, teams=player.wanted_teams) for i, player in players if player.wanted_teams]
    parts: list[Goal] = [Asks(traits, asks)] if asks else []
    if avoided := {i: player.not_with for i, player in players if player.not_with}:
        parts.append(Aversions(traits, dict(avoided)))
    return Requests(parts, ties(traits, asks)) if parts else None
