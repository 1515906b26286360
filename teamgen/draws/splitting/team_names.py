"""Which team a file means by "2", "Team 2" or "Otters"."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from rosters.importing.names import fold, usual_spellings
from rosters.importing.reading import ReadPlayer
from rosters.leagues.errors import UserError

_NUMBERED = re.compile(r"(?:team ?)?#?([0-9]{1,9})(?:\.0)?")

_OTHER_NUMBER = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+")


class TeamNames:
    """Teams with names take the places that no number refers to, in alphabetical order."""

    def __init__(self, players: Sequence[ReadPlayer], count: int, *, repairing: bool) -> None:
        mentions = [(player, text) for player in players for text in _mentions(player, repairing)]
        numbered = {number for _, text in mentions if (number := _number(text)) is not None}
        spelling = usual_spellings(text for _, text in mentions if _number(text) is None)
        named = sorted(set(spelling.values()), key=fold)
        places = sorted(range(count), key=lambda team: team in numbered)
        if len(named) > count:
            message = gettext("The file names %(named)d teams (%(names)s), but there are to be %(count)d.")
            raise UserError(message % {"named": len(named), "names": ", ".join(named[:20]), "count": count})
        self._place = {fold(name): place for name, place in zip(named, places, strict=False)}
        # By position, and empty for a team without a name of its own.
        self.names = [""] * count
        for name in named:
            self.names[self._place[fold(name)]] = name

    def locked(self, player: ReadPlayer) -> int | None:
        return self._existing(player, player.lock) if player.lock else None

    def announced(self, player: ReadPlayer) -> int | None:
        return self._existing(player, player.team) if player.team else None

    def kept_off(self, player: ReadPlayer) -> tuple[int, ...]:
        return tuple(self._existing(player, text) for text in player.keep_off)

    def _existing(self, player: ReadPlayer, text: str) -> int:
        number = _number(text)
        team = self._place[fold(text)] if number is None else number
        if not 0 <= team < len(self.names):
            message = gettext(
                "Line %(line)d, %(player)s: there is no team “%(team)s”. The teams run from 1 to %(count)d."
            )
            raise UserError(
                message % {"line": player.line, "player": player.name, "team": text, "count": len(self.names)}
            )
        return team


def _mentions(player: ReadPlayer, repairing: bool) -> Iterator[str]:
    return filter(None, (player.lock, *player.keep_off, player.team if repairing else ""))


def _number(text: str) -> int | None:
    found = _NUMBERED.fullmatch(fold(text))
    if found:
        return int(found[1]) - 1
    # Such as -1 or 1.5: a slip, or the wrong column, and no team's name.
    return -1 if _OTHER_NUMBER.fullmatch(fold(text)) else None
