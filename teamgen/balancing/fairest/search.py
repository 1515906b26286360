"""The Fairest method: anneal towards each goal in turn, and search small draws completely."""

from collections.abc import Callable, Sequence

from teamgen.balancing import fairness
from teamgen.balancing.fairest.annealing import pursue_goals
from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.candidates import possible_lineups
from teamgen.balancing.fairest.effort import Effort
from teamgen.balancing.fairest.exhaustive import Exhaustive
from teamgen.balancing.fairest.goals.order import goals_in_order, rating_steps
from teamgen.balancing.fairest.noise import Noise
from teamgen.balancing.fairest.proposals import Proposer
from teamgen.balancing.fairest.traits import Traits
from teamgen.balancing.layout import Layout, grouped, team_sizes
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.randomness import Randomness

# Up to this many players the complete search may go far beyond the usual effort.
ALWAYS_PROVEN = 14
PROOF_WORK = 10_000_000_000
USUAL_PLAYERS = 200
USUAL_WORK = 1_000_000_000
MOST_WORK = 6_000_000_000
# For a draw that can be searched completely: the annealing that comes first, and that search itself.
WARM_UP_WORK = 50_000_000
EXHAUSTIVE_WORK = 150_000_000


def search(
    problem: Problem,
    layout: Layout,
    starts: Sequence[Assignment],
    randomness: Randomness,
    *,
    avoid: Sequence[Assignment] = (),
    progress: Callable[[float], None] | None = None,
    effort: float = 1.0,
) -> tuple[Assignment, bool]:
    """The fairest split found, and whether it is proven that the layout allows none fairer.

    `starts` keep the layout's rules, and the result never ranks behind one that is not avoided. It has the line-ups
    of a split in `avoid` only if no other was found. Ratings and measures are whole numbers from 0 to a million.
    """
    traits = Traits(layout, rating_steps(problem)[0])
    if not traits.free:
        return starts[0], True
    best = Best(traits, goals_in_order(problem, traits, avoid), [traits.placement(start) for start in starts])
    work = min(USUAL_WORK * max(len(problem.players), USUAL_PLAYERS) // USUAL_PLAYERS, MOST_WORK)
    _improve(problem, best, Noise(randomness.number), Effort(int(work * effort), progress))

    # The goals' scores are rounded in the largest draws, so the exact rank has the last word.
    earlier = {frozenset(_lineups(assignment)) for assignment in avoid}
    found = min(
        [traits.assignment(best.placement), *starts],
        key=lambda split: (frozenset(_lineups(split)) in earlier, fairness.rank(problem, split)),
    )
    fairer_avoided = (fairness.rank(problem, split)[:-1] < fairness.rank(problem, found)[:-1] for split in avoid)
    return found, best.proven and not any(fairer_avoided)


def _improve(problem: Problem, best: Best, noise: Noise, effort: Effort) -> None:
    proposer = Proposer(best.traits, [*fairness.head_count_groups(problem), *fairness.level_groups(problem)], noise)
    lineups = possible_lineups(best.traits)
    if lineups is not None:
        pursue_goals(best, proposer, noise, effort, keep=effort.left - WARM_UP_WORK)
        small = len(problem.players) <= ALWAYS_PROVEN
        if best.proven and not small:
            return
        exhaustive = Exhaustive(best, lineups, team_sizes(problem))
        for place, goal in enumerate(best.goals):
            limit = exhaustive.work + EXHAUSTIVE_WORK if small else min(EXHAUSTIVE_WORK, effort.left // 4)
            if not exhaustive.settle(place, PROOF_WORK if small and not goal.breaks_ties else limit):
                break
        effort.spend(exhaustive.work)
        if best.proven:
            return
    pursue_goals(best, proposer, noise, effort)


def _lineups(assignment: Assignment) -> list[tuple[int, ...]]:
    return grouped((team, player) for player, team in enumerate(assignment))
