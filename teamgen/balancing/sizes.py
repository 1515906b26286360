"""How many teams there are, and how many players each has."""

from teamgen.balancing.problem import Problem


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


def team_sizes(problem: Problem) -> tuple[int, ...]:
    return planned_sizes(len(problem.players), problem.team_count, problem.team_size)
