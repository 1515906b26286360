"""What a draw is asked, in the users' own terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from teamgen.balancing import Method

MAX_TEAMS = 500
# For ratings from a tryout, which run from 0 to 100.
TRYOUT_VERY_EVEN = Decimal(2)


@dataclass(frozen=True)
class Entrant:
    """Teams are counted from 0, and other players are known by their keys."""

    # The caller's own number for this player. It has no effect on the teams.
    key: int
    name: str
    rating: Decimal | None = None
    gender: str = ""
    role: str = ""
    together: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()
    lock: int | None = None
    kept_off: tuple[int, ...] = ()
    friends: tuple[int, ...] = ()
    not_with: tuple[int, ...] = ()
    wanted_teams: tuple[int, ...] = ()
    # By the labels in `Options.numbers` and `Options.categories`.
    numbers: Mapping[str, Decimal] = field(default_factory=dict)
    categories: Mapping[str, str] = field(default_factory=dict)


class Missing(StrEnum):
    MEDIAN = "median"
    MEAN = "mean"


@dataclass(frozen=True)
class FurtherNumber:
    label: str
    # None works it out from the values, as for ratings.
    very_even: Decimal | None = None


@dataclass(frozen=True)
class Options:
    # Exactly one of these two.
    team_count: int | None = None
    team_size: int | None = None
    method: Method = Method.FAIREST
    gender: bool = True
    role: bool = True
    skill: bool = True
    levels: bool = True
    requests: bool = True
    lower_is_stronger: bool = False
    # None is the mean for a snake draft, and the median otherwise.
    missing: Missing | None = None
    very_even: Decimal | None = None

    numbers: tuple[FurtherNumber, ...] = ()
    rating_within_gender: bool = False
    rating_within_role: bool = False
    categories: tuple[str, ...] = ()
    nobody_alone: bool = False
    # Earlier teams to mix up, as keys.
    earlier_teams: tuple[tuple[int, ...], ...] = ()
