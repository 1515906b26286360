"""Which roster each of a file's divisions goes to."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rosters.importing.names import fold
from rosters.importing.reading import Reading, ReadPlayer
from rosters.models import Player, Roster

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
        same_season = Player.objects.filter(roster__league=roster.league, roster__season=roster.season)
        known = same_season.values_list("roster", "imported__division", "platform_id") if reading.divisions else []
        self._known = [(str(pk), fold(str(name)), key) for pk, name, key in known if name is not None]
        self._suggest()
        for division in self.divisions:
            if division.name or len(self.divisions) > 1:
                wanted = chosen.get(division.field)
                division.target = str(wanted) if wanted in (*self.rosters, NEW, SKIP) else division.target

    @property
    def is_a_choice(self) -> bool:
        return any(division.name for division in self.divisions)

    def rows_by_roster(self, *, unnamed: str) -> list[tuple[Roster, list[ReadPlayer]]]:
        """A roster that is to be made is not yet saved."""
        # A child whom a coordinator moved to another division stays there while the file says what it said before.
        moved = {(name, key): pk for pk, name, key in self._known if key}
        rows: dict[str, list[ReadPlayer]] = {division.target: [] for division in self.divisions}
        homes = {fold(division.name): self._home(division) for division in self.divisions}
        new = []
        for division in self.divisions:
            if division.target == NEW:
                name = division.name or unnamed
                fresh = Roster(league=self.roster.league, name=name, season=self.roster.season, division=division.name)
                new.append((fresh, division.rows))
                continue
            for row in division.rows if division.target != SKIP else []:
                usual = division.target == homes[fold(division.name)]
                now_in = (
                    moved.get((fold(division.name), row.platform_id), division.target) if usual else division.target
                )
                rows.get(now_in, []).append(row)
        return [(self.rosters[pk], found) for pk, found in rows.items() if pk in self.rosters] + new

    def _suggest(self) -> None:
        for division in self.divisions:
            division.target = self._home(division) or NEW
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

    def _home(self, division: Division) -> str | None:
        key = fold(division.name)
        holders = Counter(pk for pk, name, _ in self._known if name == key)
        season = [each for each in (self.roster, *self.rosters.values()) if each.season == self.roster.season]
        by_division = [str(each.pk) for each in season if key and fold(each.division) == key]
        by_name = [str(each.pk) for each in season if fold(each.name) == key]
        return next(iter([*by_division, *(pk for pk, _ in holders.most_common(1)), *by_name]), None)
