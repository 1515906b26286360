"""What a list already holds, which settles some lines that could be read two ways."""

from dataclasses import dataclass, field

from rosters.matching.players import Directory


@dataclass(frozen=True)
class Known:
    players: Directory = field(default_factory=Directory)
    # Folded.
    roles: frozenset[str] = frozenset()
    # The text picks among the players, so "Ana, Bo" is two of them.
    picking: bool = False


NOTHING = Known()
