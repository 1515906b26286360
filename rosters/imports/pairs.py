"""Which of a file's rows is which player."""

from collections import defaultdict
from collections.abc import Sequence

from rosters.common.text import fold
from rosters.matching.names import name_key, name_words
from rosters.models import Player
from rosters.parsing.repeats import are_different_people
from rosters.parsing.results import ReadPlayer


def certain_pairs(rows: Sequence[ReadPlayer], players: Sequence[Player]) -> dict[int, Player]:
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
        named = [player for player in alike if name_key(row.name) in _names(player)]
        renamed = len(alike) == 1 and name_key(row.name) not in by_name and not _names(alike[0]) & in_file
        return named or (alike if renamed and _resembles(row, alike[0]) else [])

    def with_name(row: ReadPlayer) -> list[Player]:
        namesakes = by_name.get(name_key(row.name), [])[:50]
        return [player for player in namesakes if not are_different_people(row, player)]

    def with_same_row(row: ReadPlayer) -> list[Player]:
        # Namesakes with no id can come in another order, or one of them can have left.
        return [player for player in with_name(row) if row.kept and row.kept.items() <= player.kept.items()]

    in_file = {name_key(row.name) for row in rows}
    pairs: dict[int, Player] = {}
    taken: set[int] = set()
    for find in (with_id, with_same_row, with_name):
        for at, row in enumerate(rows):
            if at not in pairs and (free := [each for each in find(row) if each.pk not in taken]):
                pairs[at] = max(free, key=lambda player: _cells_in_common(row, player))
                taken.add(pairs[at].pk)
    return pairs


def _names(player: Player) -> set[str]:
    return {name_key(player.name), name_key(player.imported.get("name", player.name))}


def _resembles(row: ReadPlayer, player: Player) -> bool:
    same_birthday = row.birth_date is not None and row.birth_date == player.birth_date
    written = (player.name, player.imported.get("name", ""))
    return same_birthday or any(set(name_words(name)) & set(name_words(row.name)) for name in written)


def _cells_in_common(row: ReadPlayer, player: Player) -> int:
    return len(row.kept.items() & player.kept.items())
