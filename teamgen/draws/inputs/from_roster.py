"""A roster as it stands, in the terms that a draw is asked in. The number of queries does not grow with it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from rosters.leagues.models import League
from rosters.models import Player, Request, Roster, Rule
from teamgen.balancing import Method
from teamgen.draws.inputs.entrants import TRYOUT_VERY_EVEN, Entrant, FurtherNumber, Missing, Options
from teamgen.draws.options import More, category_in, number_in
from tryouts.results.standings import Results, results_of

# Just short of the 2 points that are very even for the rating, so that each criterion's gap ends under them.
CRITERION_VERY_EVEN = Decimal("1.9")
DAYS_A_YEAR = Decimal("365.25")
SWITCHES = ("use_gender", "use_role", "use_skill", "use_levels", "use_requests", "lower_is_stronger")
OPTIONS = ("split_by", "split_number", "method", "missing", "rating_source", *SWITCHES)

Reader = Callable[[Player], Decimal | None]


@dataclass(frozen=True)
class Gathered:
    # By id, which is also each entrant's key.
    players: dict[int, Player]
    entrants: list[Entrant]
    options: Options
    # The tryout's, if the ratings are its.
    results: Results | None
    # The league's count of them before anything was read.
    erasures: int = 0


def gather_for_a_draw(roster: Roster) -> Gathered:
    erasures = League.objects.values_list("erasures", flat=True).get(pk=roster.league_id)
    return replace(gather(roster), erasures=erasures)


def gather(roster: Roster) -> Gathered:
    """What a switch turns off is left out altogether, so that no board shows it."""
    more = More.from_json(roster.more)
    in_the_draw = roster.players.in_the_draw().select_related("locked_to").defer("imported")
    players = {player.pk: player for player in in_the_draw.order_by("pk")}
    by_tryout = roster.use_skill and roster.rating_source == Roster.RatingSource.TRYOUT
    results = results_of(roster) if by_tryout or more.criteria else None
    rated_by = results if by_tryout else None
    numbers = _further_numbers(roster, more, results)
    headers = {column["header"] for column in roster.columns}
    categories = tuple(header for header in more.categories if header in headers)
    ties = _Ties(roster)

    def rating(player: Player) -> Decimal | None:
        standing = rated_by.standings.get(player.pk) if rated_by else None
        return (standing.rating if standing else None) if rated_by else player.rating

    entrants = [
        Entrant(
            key=pk,
            name=player.name,
            rating=rating(player) if roster.use_skill else None,
            gender=player.gender if roster.use_gender else "",
            role=player.role if roster.use_role else "",
            together=ties.codes[Rule.Kind.TOGETHER].get(pk, ()),
            apart=ties.codes[Rule.Kind.APART].get(pk, ()),
            lock=player.locked_to.position if player.locked_to else None,
            kept_off=ties.kept_off.get(pk, ()),
            friends=ties.friends.get(pk, ()),
            wanted_teams=ties.wanted_teams.get(pk, ()),
            numbers={each.label: value for each, read in numbers.items() if (value := read(player)) is not None},
            categories={header: category_in(player.kept.get(header)) for header in categories},
        )
        for pk, player in players.items()
    ]
    return Gathered(players, entrants, _options(roster, more, tuple(numbers), categories, rated_by), rated_by)


def options_of(roster: Roster) -> dict[str, Any]:
    """What a draw keeps of the roster's options, for its record."""
    return {**{name: getattr(roster, name) for name in OPTIONS}, "more": More.from_json(roster.more).to_json()}


def _options(
    roster: Roster,
    more: More,
    numbers: tuple[FurtherNumber, ...],
    categories: tuple[str, ...],
    rated_by: Results | None,
) -> Options:
    by_size = roster.split_by == Roster.SplitBy.SIZE
    return Options(
        team_count=None if by_size else roster.split_number,
        team_size=roster.split_number if by_size else None,
        method=Method(roster.method),
        gender=roster.use_gender,
        role=roster.use_role,
        skill=roster.use_skill,
        levels=roster.use_levels,
        requests=roster.use_requests,
        lower_is_stronger=roster.lower_is_stronger and not rated_by,
        missing=Missing(roster.missing) if roster.missing else None,
        very_even=TRYOUT_VERY_EVEN if rated_by else None,
        numbers=numbers,
        rating_within_gender=more.within_gender,
        rating_within_role=more.within_role,
        categories=categories,
        nobody_alone=more.nobody_alone,
    )


def _further_numbers(roster: Roster, more: More, results: Results | None) -> dict[FurtherNumber, Reader]:
    found: dict[FurtherNumber, Reader] = {}

    def add(label: str, read: Reader, very_even: Decimal | None = None) -> None:
        while any(number.label == label for number in found):
            label += "′"
        found[FurtherNumber(label, very_even)] = read

    def criterion(results: Results, pk: int) -> Reader:
        standings = results.standings
        return lambda player: standings[player.pk].criterion_points.get(pk) if player.pk in standings else None

    def column(header: str) -> Reader:
        return lambda player: number_in(player.kept.get(header))

    if results:
        for each in results.criteria:
            if each.pk in more.criteria:
                add(each.name, criterion(results, each.pk), CRITERION_VERY_EVEN)
    if more.age:
        # On a fixed day, so that the same seed gives the same teams tomorrow.
        day = _in_years(roster.created_at.date())
        add(_("Age"), lambda player: day - _in_years(player.birth_date) if player.birth_date else None)
    for header in more.numbers:
        add(header, column(header))
    return found


def _in_years(day: date) -> Decimal:
    return round(day.toordinal() / DAYS_A_YEAR, 2)


class _Ties:
    """Rules and requests, each by the player's id."""

    def __init__(self, roster: Roster) -> None:
        members = Rule.players.through.objects.filter(rule__roster=roster)
        coded = list(members.values_list("rule__kind", "player", "rule__code"))
        self.codes = {
            kind: _by_player((player, code) for own, player, code in coded if own == kind) for kind in Rule.Kind
        }
        kept_off = Player.kept_off.through.objects.filter(player__roster=roster)
        self.kept_off = _by_player(kept_off.values_list("player", "team__position"))
        # A "not with" that names a player is a keep-apart rule already.
        taken = Request.objects.filter(player__roster=roster, status=Request.Status.TAKEN)
        team = Coalesce("team__position", "coach__teams__position")
        asked = list(taken.values_list("kind", "player", "other", team))
        self.friends = _by_player((player, other) for kind, player, other, _ in asked if kind == Request.Kind.FRIEND)
        self.wanted_teams = _by_player((player, team) for kind, player, _, team in asked if kind == Request.Kind.COACH)


def _by_player(pairs: Iterable[tuple[int, Any]]) -> dict[int, tuple[Any, ...]]:
    found = defaultdict(set)
    for player, value in pairs:
        if value is not None:
            found[player].add(value)
    return {player: tuple(sorted(values)) for player, values in found.items()}
