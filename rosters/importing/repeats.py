"""Tells a line that was entered twice from two children with one name."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Protocol

from rosters.importing.messages import Message, gettext_noop
from rosters.importing.names import fold
from rosters.importing.reading import Problem, ReadPlayer


class Identified(Protocol):
    @property
    def platform_id(self) -> str: ...
    @property
    def birth_date(self) -> date | None: ...


def are_different_people(one: Identified, other: Identified) -> bool:
    ids = one.platform_id and other.platform_id and fold(one.platform_id) != fold(other.platform_id)
    return bool(ids or (one.birth_date and other.birth_date and one.birth_date != other.birth_date))


def sort_out_repeats(
    players: Sequence[ReadPlayer], *, keep_both: bool
) -> tuple[list[ReadPlayer], list[ReadPlayer], list[Problem]]:
    """The players to keep, those to skip, and a remark on each line whose name came before."""
    namesakes: dict[tuple[str, str], list[ReadPlayer]] = defaultdict(list)
    kept, skipped, remarks = [], [], []
    for player in players:
        earlier = namesakes[player.division, fold(player.name)]
        same = next((other for other in earlier[-20:] if _could_be_one(player, other)), None)
        if earlier:
            if same is None:
                template = gettext_noop(
                    "line %(line)d has this name too, with another id or birth date. Both were kept."
                )
            elif keep_both:
                template = gettext_noop("line %(line)d has this name too. Both were kept.")
            else:
                template = gettext_noop("skipped, because line %(line)d has this name too.")
            remarks.append(Problem(player.line, Message(template, line=(same or earlier[0]).line), player.name))
        if same is None or keep_both:
            earlier.append(player)
            kept.append(player)
        else:
            skipped.append(player)
    return kept, skipped, remarks


def _could_be_one(one: ReadPlayer, other: ReadPlayer) -> bool:
    return not are_different_people(one, other) and len({one.birth_year, other.birth_year} - {""}) < 2
