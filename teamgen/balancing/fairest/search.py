"""The Fairest method: anneal towards each goal in turn, and search small draws completely."""

from collections.abc import Callable, Sequence
from functools import partial

from teamgen.balancing import fairness
from teamgen.balancing.fairest.annealing import pursue_goals
from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.effort import Effort
from teamgen.balancing.fairest.exhaustive import is_small, settle_goals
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
# For a small draw: the annealing before its first complete search, and the complete search of the last tie-break.
WARM_UP_WORK = 50_000_000
TIE_BREAK_WORK = 100_000_000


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
    anneal = partial(pursue_goals, best, proposer, noise, effort)
    settle = partial(settle_goals, best, team_sizes(problem), tie_break_work=TIE_BREAK_WORK)
    if not is_small(best.traits):
        anneal()
        return
    # The fairer the split in hand, the less a complete search has to look at.
    anneal(keep=effort.left - WARM_UP_WORK)
    if len(problem.players) <= ALWAYS_PROVEN:
        settle(Effort(PROOF_WORK))
    if not best.proven:
        with effort.portion(effort.left // 8) as portion:
            settle(portion)
    if not best.proven:
        anneal(keep=effort.left // 4)
        settle(effort)
    if not best.proven:
        anneal()


def _lineups(assignment: Assignment) -> list[tuple[int, ...]]:
    return grouped((team, player) for player, team in enumerate(assignment))
