"""A keep-together group that fits no team gets a few teams as its home, and the search cuts it as suits best."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, product

from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Group, Layout, fewest_parts, layout_of_units
from teamgen.balancing.sizes import team_sizes

# For each group that is cut, its teams.
Homes = tuple[Group, ...]

MOST_HOMES = 3000


def likely_cuts(problem: Problem, firm: Layout, groups: tuple[Group, ...]) -> list[list[Group]]:
    """Ways to cut the groups that their own players' rules allow, those with the fewest parts first.

    In `firm`, these players are units of their own.
    """
    sizes = team_sizes(problem)
    limits: list[Callable[[Group], int]] = [
        lambda group: math.ceil(len(group) / fewest_parts(len(group), sizes)),
        lambda group: sizes[0],
        lambda group: max(sizes[0] - 1, 1),
        lambda group: math.ceil(sizes[0] / 2),
    ]
    return sorted(([part for g in groups for part in _first_fit(firm, g, limit(g))] for limit in limits), key=len)


def _first_fit(firm: Layout, group: Group, limit: int) -> list[Group]:
    """Each player joins the first part that has room, a team in common and none of their keep-apart codes."""
    full: list[Group] = []
    parts: list[tuple[Group, frozenset[int], set[int]]] = []
    for player in sorted(group, key=lambda player: len(firm.allowed[firm.unit_of[player]])):
        teams, codes = firm.allowed[firm.unit_of[player]], set(firm.codes[firm.unit_of[player]])
        fitting = (part for part in parts if not teams.isdisjoint(part[1]) and codes.isdisjoint(part[2]))
        members, common, held = joined = next(fitting, ((), teams, codes))
        if members:
            parts.remove(joined)
        if len(members) + 1 == limit:
            full.append((*members, player))
        else:
            parts.insert(0, ((*members, player), common & teams, held | codes))
    return [tuple(sorted(part)) for part in (*full, *(members for members, _, _ in parts))]


def homes_in(layout: Layout, assignment: Assignment) -> Homes:
    return tuple(tuple(sorted({assignment[player] for player in group})) for group in layout.cut)


def at_home(problem: Problem, layout: Layout, homes: Homes) -> Layout:
    """The layout in which the players of each cut group move singly, but only among their home teams."""
    home_of = {player: home for group, home in zip(layout.cut, homes, strict=True) for player in group}
    whole = (unit for unit in layout.units if unit[0] not in home_of)
    loose = layout_of_units(problem, whole, cut=layout.cut, any_larger=layout.any_larger)
    allowed = (
        teams.intersection(home_of[unit[0]]) if unit[0] in home_of else teams
        for unit, teams in zip(loose.units, loose.allowed, strict=True)
    )
    return replace(loose, allowed=tuple(allowed))


def other_homes(problem: Problem, layout: Layout, homes: Homes) -> list[Homes] | None:
    """Every other choice of homes that is large enough and not the same but for names. None if there are too many."""
    teams, parts = range(problem.team_count), sum(map(len, homes))
    fewest = [fewest_parts(len(group), team_sizes(problem)) for group in layout.cut]
    if parts > sum(fewest) + 1 or math.prod(math.comb(len(teams), len(home)) for home in homes) > MOST_HOMES:
        return None
    traits = list(_traits(problem, layout))

    def likeness(choice: Homes) -> tuple[object, ...]:
        return tuple(sorted((traits[team], tuple(team in home for home in choice)) for team in teams))

    def choices(group: Group, least: int) -> list[Group]:
        found = (home for count in range(least, least + parts - sum(fewest) + 1) for home in combinations(teams, count))
        return [home for home in found if sum(layout.sizes[team][1] for team in home) >= len(group)]

    options = [choices(group, least) for group, least in zip(layout.cut, fewest, strict=True)]
    if math.prod(map(len, options)) > MOST_HOMES:
        return None
    distinct = {likeness(choice): choice for choice in product(*options) if sum(map(len, choice)) == parts}
    return [choice for key, choice in distinct.items() if key != likeness(homes)]


def _traits(problem: Problem, layout: Layout) -> Iterator[tuple[object, ...]]:
    """Teams with equal traits can trade all their players without any rule or goal noticing."""
    # Player by player: within one cut of a group, a lock hides the keep-offs of the rest of its part.
    named = list(dict.fromkeys(layout_of_units(problem, ()).allowed))
    wanted = {team for player in problem.players for team in player.wanted_teams}
    for team, size in enumerate(layout.sizes):
        yield size, team if team in wanted else -1, tuple(team in allowed for allowed in named)
