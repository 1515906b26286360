"""Entering, correcting and deleting results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import connection, transaction
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError, UserError
from rosters.common.limits import MAX_GAMES, MAX_SIDE
from rosters.models import Roster, Team
from rosters.web.guards import check_seen, lock_row, mark_of
from teamgen.draws.models import Appearance, Draw, Game, Revision
from teamgen.learning import Outcome


@dataclass(frozen=True)
class Place:
    """See `Appearance`."""

    player: int | None
    number: int | None

    @classmethod
    def of(cls, player: int | None) -> "Place":
        return cls(player, player)


@dataclass(frozen=True)
class Result:
    day: date
    first: Sequence[Place]
    second: Sequence[Place]
    outcome: Outcome
    score: tuple[int, int] | None = None


def sides_in(revision: Revision, teams: Sequence[int]) -> list[list[Place]]:
    """Give these teams' players, for teams by position."""
    players = list(revision.draw.players.values_list("player", flat=True))
    seats = list(zip(players, revision.assignment, strict=True))
    return [[Place.of(player) for player, own in seats if own == team] for team in teams]


def sides_of(game: Game) -> list[list[Place]]:
    places = list(game.appearances.order_by("pk").values_list("is_first", "player", "number"))
    return [[Place(player, number) for own, player, number in places if own == side] for side in (True, False)]


def state_of(roster: Roster) -> str:
    """Differs once a game has been added, so that two people do not enter the same one unawares."""
    return mark_of(roster.games.filter(is_deleted=False).order_by("pk").values_list("pk", flat=True).last())


@transaction.atomic
def record_game(*, draw: Draw, teams: Sequence[Team], result: Result, client_id: str, seen: str | None) -> Game:
    roster = draw.roster
    lock_row(roster)
    earlier = roster.games.filter(client_id=client_id).first()
    if earlier and not earlier.is_deleted and _holds(earlier, result):
        return earlier
    if earlier or seen not in (None, state_of(roster)):
        raise StaleError(_("A result was entered since this page was opened. If yours is another game, save it again."))
    _check_sides(result)
    game = Game(roster=roster, client_id=client_id, draw=draw, first_team=teams[0], second_team=teams[1])
    store_games(roster, [(game, result)])
    return game


def store_games(roster: Roster, games: Sequence[tuple[Game, Result]]) -> None:
    """Save new games with their results. The caller holds the transaction."""
    if roster.games.filter(is_deleted=False).count() + len(games) > MAX_GAMES:
        raise UserError(_("A list can have up to %(limit)s games.") % {"limit": f"{MAX_GAMES:,}"})
    for game, result in games:
        _set_result(game, result)
    Game.objects.bulk_create(game for game, _result in games)
    _store_line_ups(games)


@transaction.atomic
def correct_game(*, game: Game, result: Result, seen: str | None) -> None:
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())
    check_seen(seen, game.version)
    _check_sides(result)
    if game.bracket_id and result.outcome != game.outcome:
        raise UserError(_("This game is a match of a bracket. Change its winner there."))
    _set_result(game, result)
    game.version += 1
    game.save()
    game.appearances.all().delete()
    _store_line_ups([(game, result)])


@transaction.atomic
def set_deleted(*, game: Game, is_deleted: bool, seen: str | None) -> None:
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())
    if game.is_deleted != is_deleted:
        check_seen(seen, game.version)
        game.is_deleted, game.version = is_deleted, game.version + 1
        game.save(update_fields=["is_deleted", "version"])


def _holds(game: Game, result: Result) -> bool:
    has_its_sides = list(map(set, sides_of(game))) == [set(result.first), set(result.second)]
    return has_its_sides and (game.day, game.outcome, game.score) == (result.day, result.outcome, result.score)


def _check_sides(result: Result) -> None:
    if not (result.first and result.second):
        raise UserError(_("Each side needs at least one player."))
    if max(len(result.first), len(result.second)) > MAX_SIDE:
        raise UserError(_("A side can have up to %(limit)d players.") % {"limit": MAX_SIDE})


def _set_result(game: Game, result: Result) -> None:
    game.day, game.outcome = result.day, result.outcome
    game.first_score, game.second_score = result.score or (None, None)


def _store_line_ups(games: Sequence[tuple[Game, Result]]) -> None:
    """In plain SQL, since making a model of each place in a long log would hold the database for seconds."""
    rows = [
        (game.pk, is_first, place.player, place.number)
        for game, result in games
        for is_first, side in ((True, result.first), (False, result.second))
        for place in side
    ]
    insert = f"INSERT INTO {Appearance._meta.db_table} (game_id, is_first, player_id, number) VALUES (%s, %s, %s, %s)"
    with connection.cursor() as cursor:
        cursor.executemany(insert, rows)
