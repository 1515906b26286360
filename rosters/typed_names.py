"""Find a roster's players from names as people type them, or paste them from a chat."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rosters.importing.genders import is_gender
from rosters.importing.names import fold, tidy
from rosters.importing.numbers import parse_number
from rosters.models import Player

_SEPARATORS = re.compile(r"[,，、;；\t&+]|\s+and\s+|\s+[-–—]\s+", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\d+[.)]\s*|[-–—*•·@]\s*)")
_WORDS = re.compile(r"[^\s,.!✅👍]+")


@dataclass
class Found:
    players: list[Player] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    # A name that fits several players, with those players.
    unclear: dict[str, list[Player]] = field(default_factory=dict)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORDS.findall(fold(text)))


class _Index:
    def __init__(self, players: Iterable[Player]) -> None:
        self.whole: dict[tuple[str, ...], list[Player]] = defaultdict(list)
        self.short: dict[tuple[str, ...], list[Player]] = defaultdict(list)
        for player in players:
            if words := _words(player.name):
                self.whole[tuple(sorted(words))].append(player)
                for key in {words[:1], words[-1:], (words[0], words[-1]), (words[0], words[-1][0])}:
                    self.short[key].append(player)

    def in_full(self, text: str) -> list[Player]:
        return self.whole.get(tuple(sorted(_words(text))), [])

    def fitting(self, text: str) -> list[Player]:
        return self.in_full(text) or self.short.get(_words(text), [])


def find_players(text: str, among: Iterable[Player]) -> Found:
    """A full name, a first or last name, or a first name and initial finds a player, if it fits only one."""
    index, found = _Index(among), Found()
    for raw_line in text.splitlines():
        line = _BULLET.sub("", raw_line.strip())
        # A whole line comes first, because a name can hold a separator: "Reyes, Sam".
        names = [line] if index.in_full(line) else _SEPARATORS.split(line)
        for name in filter(_words, map(tidy, names)):
            fitting = index.fitting(name)
            if len(fitting) > 1:
                found.unclear[name] = fitting
            elif fitting:
                found.players.extend(fitting)
            elif parse_number(name) is None and not is_gender(name):
                found.unknown.append(name)
    found.players = list(dict.fromkeys(found.players))
    return found
