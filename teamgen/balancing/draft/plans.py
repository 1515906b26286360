"""What is agreed before a draft, and what is done in it."""

from dataclasses import dataclass

from teamgen.balancing.problem import Lock, Problem
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.sizes import team_sizes
from teamgen.balancing.tiers.filling import fixed_tiers


@dataclass(frozen=True)
class Reservation:
    player: int
    team: int
    # Counted from 1.
    by_round: int


@dataclass(frozen=True)
class Limit:
    """No team takes more than so many of these players."""

    players: tuple[int, ...]
    most: int


@dataclass(frozen=True)
class DraftPlan:
    # The teams that pick, as they come in the first round. With tiers, they are those of the first.
    order: tuple[int, ...]
    # By team. They are fixed beforehand, so that everybody knows their turns.
    sizes: tuple[int, ...]
    snake: bool = True
    reservations: tuple[Reservation, ...] = ()
    # A keep-together partner is an option on the team's next turn, and does not come along.
    options_lapse: bool = False
    limits: tuple[Limit, ...] = ()
    # Those who must be drafted, where there are more players than places.
    required: tuple[int, ...] = ()

    def order_in(self, round_number: int) -> tuple[int, ...]:
        return self.order[::-1] if self.snake and round_number % 2 == 0 else self.order


@dataclass(frozen=True)
class Step:
    """A pick by the team whose turn it is, or a trade."""

    player: int
    traded_for: int | None = None
    # The conditions that end with it, by their place in `conditions_of`. Stored steps hold these numbers.
    waived: tuple[int, ...] = ()


@dataclass(frozen=True)
class DraftLog:
    plan: DraftPlan
    steps: tuple[Step, ...] = ()


def order_by_lot(team_count: int, seed: str) -> tuple[int, ...]:
    return tuple(Randomness(seed).fork("draft order").shuffled(range(team_count)))


def drafting_teams(problem: Problem) -> int:
    return problem.tiers[0].team_count if problem.tiers else problem.team_count


def pool_of(problem: Problem) -> list[int]:
    """Everybody but those who are tied to a lower tier."""
    tied = fixed_tiers(problem) if problem.tiers else {}
    return [player for player in range(len(problem.players)) if not tied.get(player)]


def keepers_of(problem: Problem, plan: DraftPlan) -> dict[int, int]:
    """Those who are on a team before the first pick."""
    reserved = {each.player for each in plan.reservations}
    locks = (rule for rule in problem.rules if isinstance(rule, Lock))
    return {lock.player: lock.team for lock in locks if lock.team < len(plan.order) and lock.player not in reserved}


def usual_sizes(problem: Problem, order: tuple[int, ...], *, snake: bool) -> tuple[int, ...]:
    """The larger teams are those that come first in the last round."""
    sizes = team_sizes(problem)[: len(order)]
    if problem.team_size:
        return sizes
    last_round = DraftPlan(order, sizes, snake).order_in(sizes[0])
    return tuple(sizes[last_round.index(team)] for team in range(len(order)))
