"""What `teamgen learn` makes of a roster and a games file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rosters.common.messages import Message, UnreadableError, first_of, gettext_noop, listed
from rosters.matching.players import Directory
from rosters.parsing.results import Fault, Reading, ReadPlayer
from teamgen.draws.games.files.names import WrittenName, check_nobody_plays_twice, distinct_names, names_written
from teamgen.draws.games.files.reader import GamesFile
from teamgen.draws.games.files.rows import WrittenGame
from teamgen.learning import MOST_LEARNED, Learned, Outcome, Played, learn


@dataclass(frozen=True)
class LearnedFile:
    players: Sequence[ReadPlayer]
    # The roster's players come first in it, and then those whom only the games name.
    learned: Learned
    games: Sequence[Played]
    # How often each player won, tied and lost.
    records: Counter[tuple[int, Outcome]]
    lower_is_stronger: bool
    notes: list[Message]


def directory_of(roster: Reading) -> Directory:
    return Directory((at, player.name, player.platform_id) for at, player in enumerate(roster.players))


def learn_from(roster: Reading, file: GamesFile) -> LearnedFile:
    """Raises `UnreadableError`."""
    known, lower_is_stronger = directory_of(roster), bool(roster.lower_is_stronger)
    written = names_written(file.games, known)
    names = distinct_names(written)
    _check_each_is_one_player(names, roster.players)
    guests = {name.text: at for at, name in enumerate((n for n in names if not n.fitting), len(roster.players))}
    positions = {text: name.fitting[0] if name.fitting else guests[name.text] for text, name in written.items()}
    check_nobody_plays_twice(file.games, positions)

    games = [_played(game, positions) for game in file.games]
    typed = [player.rating for player in roster.players] + [None] * len(guests)
    learned = learn(typed, games, lower_is_stronger=lower_is_stronger)
    records = Counter((player, game.outcome) for game in games for player in game.first)
    records.update((player, Outcome(-game.outcome)) for game in games for player in game.second)
    notes = [*roster.notes, *file.notes, *_notes_on_names(names, roster.players, known), *_notes(learned, roster)]
    return LearnedFile(roster.players, learned, games, records, lower_is_stronger, notes)


def _played(game: WrittenGame, positions: dict[str, int]) -> Played:
    first, second = (tuple(positions[name] for name in side) for side in (game.first, game.second))
    return Played(first, second, game.outcome, game.score[0] - game.score[1] if game.score else None)


def _check_each_is_one_player(names: list[WrittenName], players: Sequence[ReadPlayer]) -> None:
    template = gettext_noop("this could be %(players)s. Write the whole name, or the player's id.")
    faults = [
        Fault(name.line, Message(template, players=listed(players[at].name for at in name.fitting)), name.text).message
        for name in names
        if len(name.fitting) > 1
    ]
    if faults:
        raise UnreadableError(first_of(faults))


def _notes_on_names(names: list[WrittenName], players: Sequence[ReadPlayer], known: Directory) -> Iterator[Message]:
    if shortened := [f"{name.text} = {players[name.fitting[0]].name}" for name in names if name.is_shortened]:
        yield Message(gettext_noop("Matched by part of the name: %(names)s."), names=listed(shortened))
    if guests := [name for name in names if not name.fitting]:
        template = gettext_noop("Not in the roster, so counted as guests with no rating: %(names)s.")
        yield Message(template, names=listed(name.text for name in guests))
    for name in guests[:MOST_LEARNED]:
        if alike := known.suggest(name.text):
            reason = Message(gettext_noop("if this is %(name)s, mend the spelling."), name=players[alike[0]].name)
            yield Fault(name.line, reason, name.text).message


def _notes(learned: Learned, roster: Reading) -> Iterator[Message]:
    if idle := [player.name for player, games in zip(roster.players, learned.games_played, strict=False) if not games]:
        yield Message(gettext_noop("In no game, so left as they were: %(names)s."), names=listed(idle))
    if learned.left_out:
        template = gettext_noop("Only the %(limit)d who played most were learned. %(count)d more are as they were.")
        yield Message(template, limit=MOST_LEARNED, count=learned.left_out)
    if roster.lower_is_stronger:
        yield Message(gettext_noop("A lower rating is stronger, so split with --lower-is-stronger."))
