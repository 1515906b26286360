"""What the engine is asked. Players and teams are known only by position, counted from 0."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

# The team of each player, by position.
Assignment = tuple[int, ...]

# In place of a team or a tier. It is beyond every list of teams, so that using it as one fails at once.
NOT_PLACED = 9999

# The number of the gender that is not set.
NOT_SET = 0


class Method(StrEnum):
    FAIREST = "fairest"
    TRYOUT = "tryout"
    SNAKE = "snake"
    RANDOM = "random"


@dataclass(frozen=True)
class Player:
    # A whole number, higher is stronger, already filled in for the not scored.
    rating: int = 0
    scored: bool = True
    # Labels as numbers. No role is None.
    gender: int = NOT_SET
    role: int | None = None
    # Requests: players asked for, players to avoid, and the teams of coaches asked for.
    friends: tuple[int, ...] = ()
    not_with: tuple[int, ...] = ()
    wanted_teams: tuple[int, ...] = ()
    # Where a coordinator has put them, which may be `NOT_PLACED`.
    tier: int | None = None


@dataclass(frozen=True)
class Together:
    players: tuple[int, ...]


@dataclass(frozen=True)
class Apart:
    players: tuple[int, ...]


@dataclass(frozen=True)
class Lock:
    player: int
    team: int


@dataclass(frozen=True)
class KeepOff:
    player: int
    teams: tuple[int, ...]


Rule = Together | Apart | Lock | KeepOff


@dataclass(frozen=True)
class Measure:
    """A further number to even out beside the rating. Players whose value is None do not count in it."""

    values: tuple[int | None, ...]
    very_even: Fraction


@dataclass(frozen=True)
class Cover:
    """Every team should have at least so many of these players, who can all play one role."""

    players: tuple[int, ...]
    least: int


@dataclass(frozen=True)
class Goals:
    """What a draw pursues. A switch that is off makes the engine ignore that field."""

    gender: bool = True
    role: bool = True
    skill: bool = True
    levels: bool = True
    requests: bool = True
    # In place of the even spread of genders: no team has exactly one player of a gender.
    nobody_alone: bool = False
    # Further groups of players to spread like a role.
    spread: tuple[tuple[int, ...], ...] = ()
    measures: tuple[Measure, ...] = ()
    # Earlier teams, whose members should not meet again.
    mix_up: tuple[tuple[int, ...], ...] = ()
    cover: tuple[Cover, ...] = ()
    # The gap is taken between the teams' totals, and not their averages.
    totals: bool = False
    # Further groups of which no team should have exactly one.
    with_company: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Tier:
    team_count: int
    # None takes everybody left.
    team_size: int | None = None
    # Roles that are ranked by themselves, each with its places on every team.
    places: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Problem:
    players: tuple[Player, ...]
    team_count: int
    # Set for a draw by team size: every team has this many, and the leftovers form a smaller last team.
    team_size: int | None = None
    rules: tuple[Rule, ...] = ()
    goals: Goals = Goals()
    # The gap of the averages that counts as very even, in rating units. None works it out.
    very_even: Fraction | None = None
    # The strongest first, with `team_count` teams between them. No search ever sees them.
    tiers: tuple[Tier, ...] = ()
