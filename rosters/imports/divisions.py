"""Which roster each of a file's divisions goes to."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rosters.common.text import fold
from rosters.models import Player, Roster
from rosters.parsing.results import Reading, ReadPlayer

NEW, SKIP = "new", "skip"


@dataclass
class Division:
    name: str
    rows: list[ReadPlayer]
    # A roster's id, NEW or SKIP.
    target: str = NEW

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def field(self) -> str:
        return "division-" + hashlib.sha256(self.key.encode()).hexdigest()[:12]


class Destinations:
    """`roster` is the one whose page the file was brought to. Others of its season are updated with it.

    For a file that was brought to the league, it is an unsaved one that only names the league and the season.
    """

    def __init__(self, roster: Roster, reading: Reading, chosen: Mapping[str, object]) -> None:
        self.roster = roster
        self.rosters = {_target(each): each for each in roster.league.rosters.divisions().order_by("pk")}
        if roster.pk:
            self.rosters[_target(roster)] = roster
        self.divisions = _divisions_in(reading)
        self._season = _season_around(roster, self.rosters.values())
        self._imported = _players_imported(self._season) if reading.divisions else Counter()
        self._suggest()
        self._follow(chosen)

    @property
    def is_a_choice(self) -> bool:
        return self.roster.pk is None or any(division.name for division in self.divisions)

    @property
    def imported_divisions(self) -> set[str]:
        """Folded."""
        return {division.key for division in self.divisions if division.target != SKIP}

    def rows_by_roster(self, *, unnamed: str) -> list[tuple[Roster, list[ReadPlayer]]]:
        """A roster that is to be made is not yet saved."""
        rows: dict[str, list[ReadPlayer]] = defaultdict(list)
        new = []
        for division in self.divisions:
            if division.target == NEW:
                name = division.name or unnamed
                fresh = Roster(league=self.roster.league, name=name, season=self.roster.season, division=division.name)
                new.append((fresh, division.rows))
            elif division.target != SKIP:
                rows[division.target] += division.rows
        existing = [(self.rosters[target], found) for target, found in rows.items()]
        return existing + new

    def goes_where_it_went(self, name: str) -> bool:
        namesakes = [division for division in self.divisions if division.key == fold(name)]
        return any(division.target == self._usual_target(division.name) for division in namesakes)

    def other_rosters(self) -> list[Roster]:
        """List the season's rosters that the file is not about, without the copies of those that it is about."""
        targets = {division.target for division in self.divisions}
        in_file = {division.key for division in self.divisions if division.key}
        others = []
        for roster in self._season:
            is_in_file = _target(roster) in targets or fold(roster.division) in in_file
            if not is_in_file and not self._is_a_copy(roster):
                others.append(roster)
        return others

    def missing(self) -> list[Roster]:
        """List those of the season's divisions that a file of divisions has no row for."""
        if not any(division.name for division in self.divisions):
            return []
        return [roster for roster in self.other_rosters() if roster.division]

    def _is_a_copy(self, roster: Roster) -> bool:
        return bool(roster.division) and self._usual_target(roster.division) != _target(roster)

    def _suggest(self) -> None:
        for division in self.divisions:
            division.target = self._usual_target(division.name) or NEW
        if self.roster.pk is None:
            return
        here, has_a_division = _target(self.roster), bool(self.roster.division)
        only = self.divisions[0] if len(self.divisions) == 1 else None
        if only and not (only.name and has_a_division):
            only.target = here
        elif not has_a_division and all(division.target != here for division in self.divisions):
            self._take_one_here([division for division in self.divisions if division.target == NEW])

    def _follow(self, chosen: Mapping[str, object]) -> None:
        allowed = (*self.rosters, NEW, SKIP)
        for division in self.divisions:
            has_a_menu = division.name or len(self.divisions) > 1 or self.roster.pk is None
            wanted = chosen.get(division.field)
            if has_a_menu and wanted in allowed:
                division.target = str(wanted)

    def _take_one_here(self, candidates: list[Division]) -> None:
        """A roster takes the division that has most of its players. An empty one goes by its name, or takes any."""
        if not candidates:
            return
        own_names = self.roster.players.filter(is_example=False).values_list("name", flat=True)
        names = set(map(fold, own_names))

        def shared(division: Division) -> int:
            return sum(fold(row.name) in names for row in division.rows)

        best = max(candidates, key=lambda division: (shared(division), fold(self.roster.name) in division.key))
        if shared(best) * 2 >= len(names):
            best.target = _target(self.roster)

    def _usual_target(self, division: str) -> str | None:
        """Find the roster that stands for this division, or else has most of its players, or else bears its name."""
        key = fold(division)

        def players_held(roster: Roster) -> int:
            return self._imported[roster.pk, key]

        by_division = [roster for roster in self._season if key and fold(roster.division) == key]
        by_players = sorted(filter(players_held, self._season), key=players_held, reverse=True)
        by_name = [roster for roster in self._season if fold(roster.name) == key]
        found = by_division or by_players or by_name
        return _target(found[0]) if found else None


def _target(roster: Roster) -> str:
    return str(roster.pk)


def _divisions_in(reading: Reading) -> list[Division]:
    """By name, with the rows that name none last. In a file of one division, those belong to it."""
    has_several = len(set(reading.divisions) - {""}) > 1
    the_only_one = "".join(reading.divisions)
    rows = defaultdict(list)
    for row in reading.players:
        rows[row.division if has_several else the_only_one].append(row)
    names = sorted(rows, key=lambda name: (not name, fold(name)))
    return [Division(name, rows[name]) for name in names]


def _season_around(roster: Roster, rosters: Iterable[Roster]) -> list[Roster]:
    """A copy has its original's division. Of two such rosters, the one made nearest in time to this one is meant."""
    season = [other for other in rosters if other.season == roster.season]
    return sorted(season, key=lambda other: (other != roster, abs(other.created_at - roster.created_at)))


def _players_imported(rosters: list[Roster]) -> Counter[tuple[int, str]]:
    """Count players by their roster's id and the folded division that their last import gave them."""
    last_imports = Player.objects.filter(roster__in=rosters).values_list("roster", "imported__division")
    return Counter((pk, fold(str(name))) for pk, name in last_imports if name is not None)
