"""Tells a line that was entered twice from two children with one name."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Protocol

from rosters.common.messages import Message, gettext_noop
from rosters.common.text import fold
from rosters.matching.names import name_key
from rosters.parsing.results import Fault, ReadPlayer

_OTHER_CHILD = gettext_noop("line %(line)d has this name too, with another id or birth date. Both were kept.")
_BOTH_KEPT = gettext_noop("line %(line)d has this name too. Both were kept.")
_SKIPPED = gettext_noop("skipped, because line %(line)d has this name too.")
_OVERRULED = gettext_noop("skipped, because line %(line)d has this name too, and decides whether they are playing.")


class Identified(Protocol):
    @property
    def platform_id(self) -> str: ...
    @property
    def birth_date(self) -> date | None: ...


def are_different_people(one: Identified, other: Identified) -> bool:
    ids = one.platform_id and other.platform_id and fold(one.platform_id) != fold(other.platform_id)
    return bool(ids or (one.birth_date and other.birth_date and one.birth_date != other.birth_date))


def sort_out_repeats(
    players: Sequence[ReadPlayer], *, keep_both: bool, are_orders: bool
) -> tuple[list[ReadPlayer], list[ReadPlayer], list[Fault]]:
    """The players to keep, those to skip, and a remark on each line whose name is repeated.

    A child plays if any of their orders stands. Of answers that differ, the last one counts.
    """
    namesakes: dict[tuple[str, str], list[int]] = defaultdict(list)
    kept: list[ReadPlayer] = []
    skipped, remarks = [], []
    for player in players:
        earlier = namesakes[player.division, name_key(player.name)]
        same = next((at for at in earlier[-20:] if _could_be_one(player, kept[at])), None)
        if same is None or keep_both:
            if earlier:
                template = _OTHER_CHILD if same is None else _BOTH_KEPT
                remarks.append(_remark(player, template, kept[earlier[0] if same is None else same]))
            earlier.append(len(kept))
            kept.append(player)
            continue
        stays, goes = kept[same], player
        if goes.playing != stays.playing and (goes.playing or not are_orders):
            stays, goes = goes, stays
        kept[same] = stays
        skipped.append(goes)
        remarks.append(_remark(goes, _SKIPPED if goes.playing == stays.playing else _OVERRULED, stays))
    if are_orders:
        transfers = _transfers(kept)
        remarks += [_remark(kept[at], _OVERRULED, active) for at, active in transfers.items()]
        kept = [player for at, player in enumerate(kept) if at not in transfers]
    return kept, skipped, remarks


def _transfers(players: Sequence[ReadPlayer]) -> dict[int, ReadPlayer]:
    """By the place of each cancelled order, the same child's order in another division."""
    active = defaultdict(list)
    for player in players:
        if player.playing and (player.platform_id or player.birth_date):
            active[name_key(player.name)].append(player)
    transfers = {}
    for at, player in enumerate(players):
        for other in [] if player.playing else active[name_key(player.name)][:20]:
            is_same = (other.platform_id, other.birth_date) == (player.platform_id, player.birth_date)
            if is_same and other.division != player.division:
                transfers[at] = other
    return transfers


def _remark(player: ReadPlayer, template: str, other: ReadPlayer) -> Fault:
    return Fault(player.line, Message(template, line=other.line), player.name)


def _could_be_one(one: ReadPlayer, other: ReadPlayer) -> bool:
    return not are_different_people(one, other) and len({one.birth_year, other.birth_year} - {""}) < 2
