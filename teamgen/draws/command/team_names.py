"""The teams that a file's locks, keep-offs and team column refer to."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from rosters.common.errors import UserError
from rosters.matching.teams import TeamResolver
from rosters.parsing.results import ReadPlayer


class TeamNames:
    def __init__(self, players: Sequence[ReadPlayer], count: int, *, repairing: bool) -> None:
        mentions = [text for player in players for text in _mentions(player, repairing)]
        self._resolver = TeamResolver({}, {})
        if len(named := self._resolver.new_names(mentions)) > count:
            message = gettext("The file names %(named)d teams (%(names)s), but there are to be %(count)d.")
            raise UserError(message % {"named": len(named), "names": ", ".join(named[:20]), "count": count})
        given = self._resolver.give_names(mentions, count=count)
        # By position, and empty for a team without a name of its own.
        self.names = [given.get(position, "") for position in range(count)]

    def locked(self, player: ReadPlayer) -> int | None:
        return self._existing(player, player.lock) if player.lock else None

    def announced(self, player: ReadPlayer) -> int | None:
        return self._existing(player, player.team) if player.team else None

    def kept_off(self, player: ReadPlayer) -> tuple[int, ...]:
        return tuple(self._existing(player, text) for text in player.keep_off)

    def _existing(self, player: ReadPlayer, text: str) -> int:
        team = self._resolver.find(text)
        if team is None or not 0 <= team < len(self.names):
            message = gettext(
                "Line %(line)d, %(player)s: there is no team “%(team)s”. The teams run from 1 to %(count)d."
            )
            raise UserError(
                message % {"line": player.line, "player": player.name, "team": text, "count": len(self.names)}
            )
        return team


def _mentions(player: ReadPlayer, repairing: bool) -> Iterator[str]:
    return filter(None, (player.lock, *player.keep_off, player.team if repairing else ""))
