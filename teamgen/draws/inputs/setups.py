"""The frozen input of a draw: the engine's problem, and a legend that turns its numbers back into the users' own."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from rosters.options import Missing
from teamgen.balancing import KeepOff, Method, Problem, has_ratings
from teamgen.draws.inputs.scales import Scale

# In place of a code, for the keep-off that comes from the nights that a child cannot attend.
NIGHTS = "*"


class MeasureKind(StrEnum):
    NUMBER = "number"
    # The rating among the players of one gender or role.
    GENDER = "gender"
    ROLE = "role"


@dataclass(frozen=True)
class MeasureLegend:
    kind: MeasureKind
    label: str
    scale: Scale


@dataclass(frozen=True)
class Legend:
    scale: Scale
    missing: Missing
    # Labels by their numbers in the problem. The first gender is "", for not set.
    genders: tuple[str, ...]
    roles: tuple[str, ...]
    # One for each rule. Empty for a lock or a keep-off, and for a code that would give away a name.
    codes: tuple[str, ...]
    measures: tuple[MeasureLegend, ...] = ()
    categories: tuple[str, ...] = ()
    # The role of each of the problem's covers.
    covered_roles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """It holds no player's name, so a draw still replays after a child is erased."""

    problem: Problem
    legend: Legend
    method: Method

    def is_about_nights(self, rule: int) -> bool:
        return isinstance(self.problem.rules[rule], KeepOff) and self.legend.codes[rule] == NIGHTS

    @property
    def by_totals(self) -> bool:
        return self.problem.goals.totals

    def by_averages(self) -> "Setup":
        return replace(self, problem=replace(self.problem, goals=replace(self.problem.goals, totals=False)))

    @property
    def totals_make_sense(self) -> bool:
        """A short side needs stronger players only where one more player adds to a team's total."""
        return not self.legend.scale.lower_is_stronger and sum(player.rating for player in self.problem.players) >= 0

    @cached_property
    def ratings(self) -> tuple[Decimal | None, ...]:
        """The values used, by position, filled in for the not scored. All None with no ratings at all."""
        rated = has_ratings(self.problem)
        return tuple(self.legend.scale.exact(player.rating) if rated else None for player in self.problem.players)
