"""How many teams there are, and how many players each has."""

from collections.abc import Sequence

from teamgen.balancing.problem import Problem, Tier


def teams_needed(players: int, team_size: int) -> int:
    """Leftovers form a team of their own."""
    return -(-players // team_size)


def planned_sizes(players: int, team_count: int, team_size: int | None = None) -> tuple[int, ...]:
    """The sizes of the teams, the larger first. With a `team_size`, only the last team can be smaller."""
    if team_size:
        full_teams = team_count - 1
        return (*[team_size] * full_teams, players - team_size * full_teams)
    size, larger_teams = divmod(players, team_count)
    return tuple(size + (team < larger_teams) for team in range(team_count))


def sizes_by_tier(players: int, tiers: Sequence[Tier]) -> tuple[tuple[int, ...], ...]:
    left = max(players - sum(tier.team_count * (tier.team_size or 0) for tier in tiers), 0)
    return tuple(
        (tier.team_size,) * tier.team_count if tier.team_size else planned_sizes(left, tier.team_count)
        for tier in tiers
    )


def team_sizes(problem: Problem) -> tuple[int, ...]:
    if problem.tiers:
        return sum(sizes_by_tier(len(problem.players), problem.tiers), ())
    return planned_sizes(len(problem.players), problem.team_count, problem.team_size)
