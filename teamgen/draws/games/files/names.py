"""Which of a roster's players the names in a games file are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rosters.common.messages import Message, UnreadableError, first_of, gettext_noop
from rosters.matching.names import name_key
from rosters.matching.players import Directory
from rosters.parsing.results import Fault
from teamgen.draws.games.files.rows import WrittenGame


@dataclass(frozen=True)
class WrittenName:
    """Players go by their keys in the directory."""

    text: str
    # Where it first stands.
    line: int
    fitting: list[int]
    # Only part of the one name that it fits.
    is_shortened: bool

    @property
    def player(self) -> int | None:
        return self.fitting[0] if len(self.fitting) == 1 else None


def names_written(games: Sequence[WrittenGame], known: Directory) -> dict[str, WrittenName]:
    """By every spelling in the file. Spellings that are one name share an entry."""
    by_key: dict[str, WrittenName] = {}
    by_text: dict[str, WrittenName] = {}
    for game in games:
        for text in (*game.first, *game.second):
            if text not in by_text:
                fitting = known.fitting(text)
                is_shortened = len(fitting) == 1 and not known.exactly(text)
                by_text[text] = by_key.setdefault(name_key(text), WrittenName(text, game.line, fitting, is_shortened))
    return by_text


def distinct_names(written: Mapping[str, WrittenName]) -> list[WrittenName]:
    """Each once, however many spellings it has."""
    return list({name.text: name for name in written.values()}.values())


def check_nobody_plays_twice(games: Sequence[WrittenGame], players: Mapping[str, object]) -> None:
    """`players` has, for each spelling, whatever stands for its player."""
    faults: dict[int, Message] = {}
    for game in games:
        names = (*game.first, *game.second)
        counts = Counter(players[name] for name in names)
        if len(counts) < len(names):
            twice = next(name for name in reversed(names) if counts[players[name]] > 1)
            reason = Message(gettext_noop("this player is in the game twice."))
            faults[game.line] = Fault(game.line, reason, twice).message
    if faults:
        raise UnreadableError(first_of([faults[line] for line in sorted(faults)]))
