"""Finds the team that a family means by a coach's or a team's name."""

from collections.abc import Iterable

from rosters.importing.directory import Directory, name_words
from rosters.importing.names import terms
from rosters.models import Team

_TITLES = terms("coach|coaches|team|mr|mrs|ms|miss|dr|the|please|with|on|and|or")


class TeamFinder:
    def __init__(self, teams: Iterable[Team]) -> None:
        self._teams = {team.pk: team for team in teams}
        self._names = [
            (team, words)
            for team in self._teams.values()
            for text in (team.coach, str(team))
            if (words := _words(text))
        ]
        self._coaches = Directory((pk, " ".join(_words(team.coach)), "") for pk, team in self._teams.items())

    def named(self, text: str) -> Team | None:
        """The one team whose whole name, or whose coach's whole name, this is."""
        wanted = _words(text)
        teams = {team for team, words in self._names if words == wanted}
        return teams.pop() if len(teams) == 1 else None

    def suggest(self, text: str) -> list[Team]:
        wanted = _words(text)
        shared = {
            team: len(set(words) & set(wanted)) for team, words in reversed(self._names) if set(words) & set(wanted)
        }
        likely = sorted(shared, key=lambda team: (-shared[team], team.position))
        return likely[:4] or [self._teams[pk] for pk in self._coaches.suggest(" ".join(wanted))]


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in name_words(text) if word not in _TITLES)
