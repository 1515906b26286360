"""What the engine answers. Like the question, it holds positions and no names; rules are known by their index."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from teamgen.balancing.problem import Assignment


class NoteKind(StrEnum):
    NOT_SCORED = "not_scored"
    # A keep-together group that fits no team is on `number` teams.
    GROUP_CUT = "group_cut"
    # The method ran into a dead end and had to move players whom it had already placed.
    RECOVERED = "recovered"
    # Drawn although the rules cannot all hold, without `rules`.
    RULES_SET_ASIDE = "rules_set_aside"
    # Genders, roles or categories are off their even shares by `number` heads.
    HEADS_UNEVEN = "heads_uneven"
    # No other split as fair as the earlier ones was found. The fairest has `gap`.
    NEXT_FAIREST = "next_fairest"
    # No split other than the earlier ones was found.
    NO_OTHER = "no_other"
    # With `number` times the usual effort, fairer teams were found than the usual ones, whose gap is `gap`.
    LONGER_HELPED = "longer_helped"
    LONGER_IN_VAIN = "longer_in_vain"
    # Why `players` are in `tier`, which is not the one that their ratings give.
    TIER_BY_LOCK = "tier_by_lock"
    TIER_BY_HAND = "tier_by_hand"
    TIER_BY_GROUP = "tier_by_group"
    TIER_AS_BEFORE = "tier_as_before"
    MOVED_UP = "moved_up"
    MOVED_DOWN = "moved_down"
    # `players` have one rating, and are on both sides of the line under `tier`.
    TIED_AT_A_LINE = "tied_at_a_line"
    # `tier` has too few of the role `number` for its places.
    ROLE_SHORT = "role_short"


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    players: tuple[int, ...] = ()
    rules: tuple[int, ...] = ()
    number: int = 0
    gap: Fraction | None = None
    tier: int | None = None


@dataclass(frozen=True)
class Split:
    assignment: Assignment
    # No split ranks higher in the order of goals, the last tie-break aside.
    proven: bool = False
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Repair:
    """One way to repair announced teams."""

    assignment: Assignment
    # Players who had a team and now have another. Newcomers are not among them.
    moved: tuple[int, ...]
    gap: Fraction | None
    keeps_rules: bool
    even_heads: bool
    very_even: bool
    # It is the first choice that no later one beats in the rules or the essential goals.
    is_enough: bool = False
    # Against the choice before it, by the names in `Rank`, and "rules".
    gains: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()
    # Against the announced teams.
    requests_lost: tuple["Request", ...] = ()


@dataclass(frozen=True)
class Suggestion:
    # Each player who changes team, with the new team.
    moves: tuple[tuple[int, int], ...]
    assignment: Assignment
    gap: Fraction | None
    # As in `Repair`, against the teams as they stand.
    costs: tuple[str, ...] = ()
    requests_lost: tuple["Request", ...] = ()


class CauseKind(StrEnum):
    # Nothing need change: the Fairest method does better than these line-ups.
    LINE_UPS = "line_ups"
    GENDER = "gender"
    ROLE = "role"
    SPREAD = "spread"
    COVER = "cover"
    LOCKS = "locks"
    TOGETHER = "together"
    APART = "apart"
    # No one kind of rule or head count is the cause, but all of them are.
    COMBINED = "combined"
    FAR_ABOVE = "far_above"
    FAR_BELOW = "far_below"
    SMALL_TEAMS = "small_teams"
    # Every suspect was tried and none made much difference.
    RATINGS = "ratings"


@dataclass(frozen=True)
class Cause:
    """A reason for a gap that is not very even, and the gap of a second draw without it."""

    kind: CauseKind
    gap: Fraction
    players: tuple[int, ...] = ()
    # The team that the locks stack, or the smaller number of teams.
    number: int | None = None
    tier: int | None = None


class RequestKind(StrEnum):
    FRIEND = "friend"
    NOT_WITH = "not_with"
    TEAM = "team"


@dataclass(frozen=True)
class Request:
    player: int
    kind: RequestKind
    # The other player, or the team.
    target: int


@dataclass(frozen=True)
class RequestCost:
    """What granting a request would take: giving up a rule, or else a second draw, compared with the first."""

    request: Request
    # False if the rules and team sizes leave no way, and None if the search could not tell.
    possible: bool | None
    blocked_by: tuple[int, ...] = ()
    assignment: Assignment | None = None
    gap_now: Fraction | None = None
    gap: Fraction | None = None
    more_uneven_heads: int = 0
    more_uneven_levels: int = 0
    more_without_a_friend: int = 0
