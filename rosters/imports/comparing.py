"""Who is new, changed and gone, worked out before anything is stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rosters.importing.directory import Directory, name_words
from rosters.importing.meanings import WISHES, Meaning
from rosters.importing.names import fold
from rosters.importing.reading import Reading, ReadPlayer
from rosters.importing.repeats import are_different_people
from rosters.imports import fields
from rosters.models import Player, Roster

MOST_SUGGESTIONS = 100


@dataclass(frozen=True)
class Change:
    field: str
    old: Any
    new: Any
    # The old value was put there by hand, and stays.
    held: bool = False

    @property
    def label(self) -> str:
        return str(fields.LABELS.get(self.field, self.field))

    @property
    def old_text(self) -> str:
        return _shown(self.old)

    @property
    def new_text(self) -> str:
        return _shown(self.new)


@dataclass
class Match:
    row: ReadPlayer
    player: Player
    changes: list[Change] = field(default_factory=list)
    # The headers of the other kept columns whose cells differ.
    other_columns: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Suggestion:
    row: ReadPlayer
    player: Player
    accepted: bool

    @property
    def key(self) -> str:
        return f"{self.player.pk}-{self.row.line}"


@dataclass
class Comparison:
    # Not yet saved if it is to be made.
    roster: Roster
    new: list[ReadPlayer] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    gone: list[Player] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.matches if match.changes or match.other_columns]

    @property
    def unchanged_count(self) -> int:
        return len(self.matches) - len(self.changed)


def compare(
    *, roster: Roster, rows: Sequence[ReadPlayer], reading: Reading, answers: dict[str, bool] | None = None
) -> Comparison:
    """`answers` says of each suggestion, by its key, whether the two are one child."""
    players = list(roster.players.filter(is_example=False).order_by("withdrawn", "pk")) if roster.pk else []
    pairs = _certain_pairs(rows, players)
    paired = {player.pk for player in pairs.values()}
    left = [player for player in players if player.pk not in paired and not player.withdrawn]
    suggestions = _suggestions([row for at, row in enumerate(rows) if at not in pairs], left, answers or {})
    by_row = {id(each.row): each.player for each in suggestions if each.accepted}
    by_row |= {id(rows[at]): player for at, player in pairs.items()}
    paired |= {player.pk for player in by_row.values()}
    unread = {fold(problem.player) for problem in reading.problems}
    return Comparison(
        roster=roster,
        new=[row for row in rows if id(row) not in by_row],
        matches=[_match(row, by_row[id(row)], reading) for row in rows if id(row) in by_row],
        gone=[
            player
            for player in left
            if player.pk not in paired and player.imported and not player.walk_on and fold(player.name) not in unread
        ],
        suggestions=suggestions,
    )


def _certain_pairs(rows: Sequence[ReadPlayer], players: Sequence[Player]) -> dict[int, Player]:
    """By the row's position: first by id, then by a name that nothing contradicts."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for player in players:
        by_id[fold(player.platform_id)].append(player)
        if not player.walk_on:
            for name in _names(player):
                by_name[name].append(player)

    def with_id(row: ReadPlayer) -> list[Player]:
        # Some files number their rows afresh, and some give a family one id: the name must not point elsewhere.
        alike = by_id.get(fold(row.platform_id), []) if row.platform_id else []
        named = [player for player in alike if fold(row.name) in _names(player)]
        renamed = len(alike) == 1 and fold(row.name) not in by_name and not _names(alike[0]) & in_file
        return named or (alike if renamed and _resembles(row, alike[0]) else [])

    def with_name(row: ReadPlayer) -> list[Player]:
        return [player for player in by_name.get(fold(row.name), [])[:50] if not are_different_people(row, player)]

    in_file = {fold(row.name) for row in rows}
    pairs: dict[int, Player] = {}
    taken: set[int] = set()
    for find in (with_id, with_name):
        for at, row in enumerate(rows):
            if at not in pairs and (free := [each for each in find(row) if each.pk not in taken]):
                pairs[at] = free[0]
                taken.add(free[0].pk)
    return pairs


def _names(player: Player) -> set[str]:
    return {fold(player.name), fold(player.imported.get("name", player.name))}


def _resembles(row: ReadPlayer, player: Player) -> bool:
    same_birthday = row.birth_date is not None and row.birth_date == player.birth_date
    return same_birthday or any(set(name_words(name)) & set(name_words(row.name)) for name in _names(player))


def _suggestions(rows: Sequence[ReadPlayer], players: Sequence[Player], answers: dict[str, bool]) -> list[Suggestion]:
    """Walk-ons, and players whose name or id has changed, who look like one of the new rows."""
    directory = Directory((at, row.name, row.platform_id) for at, row in enumerate(rows))
    suggestions: list[Suggestion] = []
    used_rows: set[int] = set()
    for player in sorted(players, key=lambda player: not player.walk_on)[: MOST_SUGGESTIONS * 5]:
        matched = False
        candidates = directory.suggest(player.name) or directory.with_id(fold(player.platform_id))[:1]
        for at in candidates:
            row = rows[at]
            birth_dates = {day for day in (row.birth_date, player.birth_date) if day}
            likely = len(candidates) == 1 and fold(row.name) == fold(player.name) and len(birth_dates) < 2
            accepted = answers.get(f"{player.pk}-{row.line}", likely) and not matched and at not in used_rows
            if accepted:
                matched = True
                used_rows.add(at)
            suggestions.append(Suggestion(row, player, accepted))
        if len(suggestions) >= MOST_SUGGESTIONS:
            break
    return suggestions


def _match(row: ReadPlayer, player: Player, reading: Reading) -> Match:
    values = fields.in_file(row, reading)
    changes = [change for name, value in values.items() if (change := _change(player, name, value))]
    others = [
        column.header
        for column in reading.columns
        if column.kept and column.meaning in (Meaning.OTHER, Meaning.TEAM, *WISHES)
        if player.kept.get(column.header, "") != row.kept[column.header]
    ]
    return Match(row, player, changes, others)


def _change(player: Player, name: str, new: Any) -> Change | None:
    """A value that the file has not changed is left alone, and so is one that was edited by hand."""
    last = player.imported.get(name)
    if new == last:
        return None
    if name not in fields.OWN:
        return Change(name, last or type(new)(), new) if last or new else None
    current = fields.in_roster(player, name)
    if current == new:
        return None
    if last is None:
        # Never imported: the file fills a gap, and gives a walk-on their registered name.
        by_hand = current != "" and name not in ("name", "platform_id", "playing")
        return None if by_hand and new == "" else Change(name, current, new, held=by_hand)
    return Change(name, current, new, held=current != last)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return ("; ".join(value) if isinstance(value, list) else value) or _("blank")
