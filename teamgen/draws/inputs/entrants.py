"""The players of a draw, in the users' own terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rosters.options import Options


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
    # The key of the tier in which a coordinator has put them, or `NO_TIER`.
    tier: str | None = None
    kept_off: tuple[int, ...] = ()
    # The teams that practise on a night that they cannot attend.
    nights_off: tuple[int, ...] = ()
    friends: tuple[int, ...] = ()
    not_with: tuple[int, ...] = ()
    wanted_teams: tuple[int, ...] = ()
    # By the label of each `FurtherNumber`, and by the headers in `Options.categories` and `with_company`.
    numbers: Mapping[str, Decimal] = field(default_factory=dict)
    categories: Mapping[str, str] = field(default_factory=dict)

    def as_counted(self, options: Options) -> "Entrant":
        """Leave out what a switch turns off, so that the engine ignores it and no page shows it."""
        if options.use_skill and options.use_gender and options.use_role:
            return self
        return replace(
            self,
            rating=self.rating if options.use_skill else None,
            gender=self.gender if options.use_gender else "",
            role=self.role if options.use_role else "",
        )


@dataclass(frozen=True)
class FurtherNumber:
    label: str
    # None works it out from the values, as for ratings.
    very_even: Decimal | None = None
