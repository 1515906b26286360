"""A file's games against those that the roster has already."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from rosters.models import Roster
from rosters.web.guards import mark_of
from teamgen.draws.games.files.rows import WrittenGame
from teamgen.draws.models import Appearance, Game

# In place of the id of a player whom the roster does not have.
NOBODY = 0


@dataclass(frozen=True)
class Comparison:
    new: list[WrittenGame]
    # Imported earlier and not in this file, so perhaps corrected there. Those on a new game's day come first.
    missing: list[Game]


def compare(roster: Roster, written: Sequence[WrittenGame], ids: Mapping[str, int]) -> Comparison:
    """A stored game stands for one row only: two alike on one night are two games."""
    stored = list(roster.games.order_by("pk"))
    by_mark = _by_mark(roster, stored, with_days=any(game.day for game in written))
    new, taken = [], set()
    for game in written:
        same = next((each for each in by_mark[mark_as_written(game, ids)] if each not in taken), None)
        if same is None:
            new.append(game)
        else:
            taken.add(same)
    # An import that shares a game with this file is taken for an older copy of it.
    older_copies, new_days = {game.batch for game in taken}, {game.day for game in new}
    left_over = [game for game in stored if game.batch and not game.is_deleted and game not in taken]
    missing = [game for game in left_over if game.batch in older_copies or game.day in new_days]
    return Comparison(new, sorted(missing, key=lambda game: (game.day in new_days, game.day), reverse=True))


def mark_as_written(game: WrittenGame, ids: Mapping[str, int]) -> str:
    first, second = ([ids[name] for name in side] for side in (game.first, game.second))
    return _mark(game.day, first, second, game.outcome, game.score)


def _by_mark(roster: Roster, games: Sequence[Game], *, with_days: bool) -> defaultdict[str, list[Game]]:
    """Each game both as it was imported and as it now stands."""
    sides, found = defaultdict(list), defaultdict(list)
    places = Appearance.objects.filter(game__roster=roster)
    for pk, is_first, player in places.values_list("game", "is_first", "player"):
        sides[pk, is_first].append(player or NOBODY)
    for game in games:
        found[game.mark].append(game)
        if not game.is_deleted:
            day = game.day if with_days else None
            found[_mark(day, sides[game.pk, True], sides[game.pk, False], game.outcome, game.score)].append(game)
    return found


def _mark(day: date | None, first: list[int], second: list[int], outcome: int, score: tuple[int, int] | None) -> str:
    """The same whichever side is written first. It is stored, so it may not change."""
    own, other = score or (-1, -1)
    return mark_of(str(day), sorted([(sorted(first), int(outcome), own), (sorted(second), -int(outcome), other)]))
