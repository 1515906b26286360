"""Past games from a file into a roster: first a preview, and then all of them or none."""

import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from django.db import transaction
from django.db.models import Count, Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError, UserError
from rosters.common.messages import UnreadableError
from rosters.examples import remove_examples
from rosters.imports.read_jobs import parse
from rosters.matching.players import Directory
from rosters.models import Player, Roster
from rosters.namesakes import told_apart
from rosters.players import check_room, checked_name
from rosters.web.guards import lock_row, mark_of
from teamgen.draws.games.comparison import NOBODY, Comparison, compare, mark_as_written
from teamgen.draws.games.files.names import WrittenName, check_nobody_plays_twice, distinct_names, names_written
from teamgen.draws.games.files.reader import GamesFile, read_games
from teamgen.draws.games.files.rows import WrittenGame
from teamgen.draws.games.history import Night, names_for_the_owner, nights_of
from teamgen.draws.games.results import Place, Result, store_games
from teamgen.draws.models import Game

NEW = "new"
MOST_OFFERED = 20
MOST_QUESTIONS = 200
# More would hold up everyone else's saving for seconds.
MOST_PLACES_AT_ONCE = 50_000


@dataclass(frozen=True)
class Question:
    """Who a name is that fits several players, or only resembles some."""

    field: str
    name: str
    # Each player's id as text, with their name.
    candidates: list[tuple[str, str]]
    answer: str


class Preview:
    def __init__(self, roster: Roster, file: GamesFile, answers: Mapping[str, object]) -> None:
        self.roster, self.file, self._answers = roster, file, answers
        self._players = _players_of(roster)
        self._known = _directory(self._players.values())
        self._written = names_written(file.games, self._known)
        self._names = distinct_names(self._written)

    @cached_property
    def questions(self) -> list[Question]:
        doubts = [(name, name.fitting or self._known.suggest(name.text)) for name in self._names if name.player is None]
        doubts = [(name, candidates) for name, candidates in doubts if candidates]
        if len(doubts) > MOST_QUESTIONS:
            raise UserError(_("Too many names are unclear. Write them in the file as they stand in the list."))
        return [self._question(name, candidates) for name, candidates in doubts]

    @property
    def shortened(self) -> list[tuple[str, str]]:
        return [(name.text, self._players[name.fitting[0]].name) for name in self._names if name.is_shortened]

    @cached_property
    def who(self) -> dict[str, int | str]:
        """For each spelling, a player's id, or else the name of a new player."""
        chosen = {each.name: int(each.answer) for each in self.questions if each.answer not in ("", NEW)}
        return {text: name.player or chosen.get(name.text) or name.text for text, name in self._written.items()}

    @property
    def newcomers(self) -> list[str]:
        asked = {each.name for each in self.questions}
        return [name.text for name in self._names if name.player is None and name.text not in asked]

    @property
    def new_games(self) -> list[WrittenGame]:
        return self._comparison.new

    @property
    def missing(self) -> list[Game]:
        """Empty until every name is settled, since a game with an unknown player looks like another."""
        return self._comparison.missing if all(each.answer for each in self.questions) else []

    @property
    def offered(self) -> list[Game]:
        """The missing games that can be ticked for deleting."""
        return self.missing[:MOST_OFFERED]

    @property
    def offered_nights(self) -> list[Night]:
        return nights_of(self.offered, names_for_the_owner(self.roster))

    @property
    def offered_mark(self) -> str:
        return mark_of([(game.pk, game.version) for game in self.offered])

    @property
    def known_already(self) -> int:
        return len(self.file.games) - len(self.new_games)

    @property
    def mark(self) -> str:
        """Differs if the file or the list does, whatever the answers."""
        return mark_of(self.file.games, self._names)

    @cached_property
    def _comparison(self) -> Comparison:
        # Somebody who has been erased is new again.
        ids = {text: player if isinstance(player, int) else NOBODY for text, player in self.who.items()}
        return compare(self.roster, self.file.games, ids)

    def _question(self, name: WrittenName, candidates: list[int]) -> Question:
        field, offered = f"who-{mark_of(name.text)}", {str(pk): self._players[pk] for pk in candidates}
        answer = str(self._answers.get(field, ""))
        names = [(pk, told_apart(player, self.roster)) for pk, player in offered.items()]
        return Question(field, name.text, names, answer if answer in (NEW, *offered) else "")


def read_file(roster: Roster, source: bytes | str, *, day_first: bool | None, encoding: str) -> GamesFile:
    known = _directory(_players_of(roster).values())
    try:
        file = parse(
            partial(read_games, source, known, day_first=day_first, encoding=encoding), source, league=roster.league
        )
    except UnreadableError as error:
        raise UserError(error.message.render(_)) from error
    if not file.games:
        raise UserError(_("There are no games in this file."))
    if sum(len(game.first) + len(game.second) for game in file.games) > MOST_PLACES_AT_ONCE:
        message = _("The line-ups have more than %(limit)s places in all. Import the file in parts.")
        raise UserError(message % {"limit": f"{MOST_PLACES_AT_ONCE:,}"})
    return file


@transaction.atomic
def import_games(*, roster: Roster, file: GamesFile, answers: Mapping[str, object], seen: str) -> tuple[int, int]:
    """Returns how many games were added and how many deleted. Players who are new join the list unticked."""
    lock_row(roster.league)
    preview = Preview(roster, file, answers)
    if seen != preview.mark:
        raise StaleError(_("The file or the list has changed since the preview. Look at it again."))
    if unanswered := [each.name for each in preview.questions if not each.answer]:
        raise UserError(_("Choose who “%(name)s” is.") % {"name": unanswered[0]})
    try:
        check_nobody_plays_twice(file.games, preview.who)
    except UnreadableError as error:
        raise UserError(error.message.render(_)) from error
    if preview.offered and answers.get("offered") != preview.offered_mark:
        raise StaleError(_("First look at the earlier games below, which this file does not have."))
    ticked = [game.pk for game in preview.offered if answers.get(f"delete-{game.pk}")]
    # For good, or a file that went back to the old row would take it for a game deleted on purpose.
    roster.games.filter(pk__in=ticked).delete()
    games, batch, today = preview.new_games, uuid.uuid4(), timezone.localdate()
    ids = _with_new_players(roster, preview.who)
    results = []
    for number, game in enumerate(games):
        first, second = ([Place.of(ids[name]) for name in side] for side in (game.first, game.second))
        row = Game(roster=roster, client_id=f"{batch.hex}-{number}", batch=batch, mark=mark_as_written(game, ids))
        results.append((row, Result(game.day or today, first, second, game.outcome, game.score)))
    store_games(roster, results)
    return len(games), len(ticked)


def batches_of(roster: Roster) -> list[Mapping[str, object]]:
    """Each import's `batch`, how many `games` of it are left, and their `first` and `last` days."""
    imported = roster.games.filter(is_deleted=False).exclude(batch=None).values("batch")
    return list(imported.annotate(games=Count("pk"), first=Min("day"), last=Max("day"), at=Max("pk")).order_by("-at"))


def take_back(*, roster: Roster, batch: uuid.UUID) -> None:
    roster.games.filter(batch=batch).delete()


def _players_of(roster: Roster) -> dict[int, Player]:
    """Those who were removed too, since they may have played."""
    players = roster.players.filter(is_example=False).only("name", "platform_id", "roster")
    return {player.pk: player for player in players.order_by("pk")}


def _directory(players: Iterable[Player]) -> Directory:
    return Directory((player.pk, player.name, player.platform_id) for player in players)


def _with_new_players(roster: Roster, who: Mapping[str, int | str]) -> dict[str, int]:
    names = dict.fromkeys(name for name in who.values() if isinstance(name, str))
    new = {name: Player(roster=roster, name=checked_name(name), playing=False) for name in names}
    if new:
        remove_examples(roster=roster)
        check_room(roster, adding=len(new))
        Player.objects.bulk_create(new.values())
    return {text: new[player].pk if isinstance(player, str) else player for text, player in who.items()}
