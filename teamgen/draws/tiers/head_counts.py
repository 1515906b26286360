"""What the tiers would come to, shown before they are drawn."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rosters.models import Roster
from rosters.options import TierPlan
from teamgen.balancing import NOT_PLACED, fill_tiers, planned_sizes
from teamgen.draws.inputs.from_roster import input_for_a_draw
from teamgen.draws.inputs.places import check_places

# Another seed changes who wins a tie, and not how many there are.
ANY_SEED = "1"


@dataclass(frozen=True)
class TierCount:
    name: str
    sizes: tuple[int, ...]
    # Those that have places, each with how many of it the tier would get, and its places.
    roles: list[tuple[str, int, int]]

    @property
    def players(self) -> int:
        return sum(self.sizes)


@dataclass(frozen=True)
class HeadCounts:
    tiers: list[TierCount] = field(default_factory=list)
    not_placed: int = 0
    fault: str = ""


def head_counts(roster: Roster, plans: tuple[TierPlan, ...]) -> HeadCounts:
    """Raises `UserError` for tiers that these players cannot fill."""
    if not plans:
        return HeadCounts()
    given = input_for_a_draw(roster)
    setup = replace(given, options=replace(given.options, tiers=plans)).prepare(()).setup
    check_places(setup, plans, seed=ANY_SEED, need_ratings=False)
    membership = fill_tiers(setup.problem, seed=ANY_SEED, break_rules=True)
    heads = Counter(membership)
    holders = Counter(zip(membership, (each.role for each in setup.problem.players), strict=True))
    counts = [
        TierCount(
            plan.name,
            planned_sizes(heads[number], plan.teams),
            [(setup.legend.roles[role], holders[number, role], count * plan.teams) for role, count in tier.places],
        )
        for number, (plan, tier) in enumerate(zip(plans, setup.problem.tiers, strict=True))
    ]
    return HeadCounts(counts, heads[NOT_PLACED])
