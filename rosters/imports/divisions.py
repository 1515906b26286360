"""Which roster each of a file's divisions goes to."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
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
    def field(self) -> str:
        return "division-" + hashlib.sha256(fold(self.name).encode()).hexdigest()[:12]


class Destinations:
    """`roster` is the one whose page the file was brought to. Others of its season are updated with it."""

    def __init__(self, roster: Roster, reading: Reading, chosen: Mapping[str, object]) -> None:
        self.roster = roster
        self.rosters = {str(each.pk): each for each in roster.league.rosters.order_by("pk")} | {str(roster.pk): roster}
        rows = defaultdict(list)
        for row in reading.players:
            rows[row.division if len(set(reading.divisions) - {""}) > 1 else "".join(reading.divisions)].append(row)
        self.divisions = [Division(name, rows[name]) for name in sorted(rows, key=lambda name: (not name, fold(name)))]
        # A copy has its original's division. Of two such rosters, the one made nearest in time to this one is meant.
        season = [each for each in self.rosters.values() if each.season == roster.season]
        self._season = sorted(season, key=lambda each: (each != roster, abs(each.created_at - roster.created_at)))
        same_season = Player.objects.filter(roster__in=season) if reading.divisions else Player.objects.none()
        last_imports = same_season.values_list("roster", "imported__division")
        self._holders = Counter((str(pk), fold(str(name))) for pk, name in last_imports if name is not None)
        self._suggest()
        for division in self.divisions:
            if division.name or len(self.divisions) > 1:
                wanted = chosen.get(division.field)
                division.target = str(wanted) if wanted in (*self.rosters, NEW, SKIP) else division.target

    @property
    def is_a_choice(self) -> bool:
        return any(division.name for division in self.divisions)

    @property
    def imported_divisions(self) -> set[str]:
        """Folded."""
        return {fold(division.name) for division in self.divisions if division.target != SKIP}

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
        return [(self.rosters[pk], found) for pk, found in rows.items()] + new

    def goes_where_it_went(self, name: str) -> bool:
        return any(each.target == self._home(each.name) for each in self.divisions if fold(each.name) == fold(name))

    def other_rosters(self) -> list[Roster]:
        """The season's rosters that the file is not about, without the copies of those that it is about."""
        targets = {division.target for division in self.divisions}
        in_file = {fold(division.name) for division in self.divisions} - {""}
        others = [each for each in self._season if str(each.pk) not in targets and fold(each.division) not in in_file]
        return [each for each in others if not each.division or self._home(each.division) == str(each.pk)]

    def missing(self) -> list[Roster]:
        """Those of the season's divisions that a file of divisions has no row for."""
        return [each for each in self.other_rosters() if each.division] if self.is_a_choice else []

    def _suggest(self) -> None:
        for division in self.divisions:
            division.target = self._home(division.name) or NEW
        here = str(self.roster.pk)
        if len(self.divisions) == 1 and (not self.divisions[0].name or not self.roster.division):
            self.divisions[0].target = here
        elif all(division.target != here for division in self.divisions) and not self.roster.division:
            homeless = [division for division in self.divisions if division.target == NEW]
            self._settle_here(homeless)

    def _settle_here(self, homeless: list[Division]) -> None:
        """A roster takes the division that has most of its players. An empty one goes by its name, or takes any."""
        homeless.sort(key=lambda division: fold(self.roster.name) not in fold(division.name))
        names = {fold(name) for name in self.roster.players.filter(is_example=False).values_list("name", flat=True)}
        shared = [sum(fold(row.name) in names for row in division.rows) for division in homeless]
        if homeless and (not names or max(shared) * 2 >= len(names)):
            homeless[shared.index(max(shared))].target = str(self.roster.pk)

    def _home(self, division: str) -> str | None:
        key = fold(division)
        by_division = [each for each in self._season if key and fold(each.division) == key]
        holders = [each for each in self._season if self._holders[str(each.pk), key]]
        by_players = sorted(holders, key=lambda each: -self._holders[str(each.pk), key])
        by_name = [each for each in self._season if fold(each.name) == key]
        return next((str(each.pk) for each in (*by_division, *by_players, *by_name)), None)
