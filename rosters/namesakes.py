"""What tells players of one name apart. It can be a birth date, so it is for coordinators' pages only."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rosters.importing.numbers import format_number
from rosters.matching.names import name_key
from rosters.models import Player, Roster

_CACHE = "_namesake_details"


class Drawn(Protocol):
    """A player's copy in a draw."""

    @property
    def name(self) -> str: ...
    @property
    def player_id(self) -> int | None: ...


def told_apart(player: Player | Drawn, roster: Roster) -> str:
    """The name, and for a namesake more: "Jack Smith (born 1 Jun 2017)"."""
    detail = detail_of(player, roster)
    return f"{player.name} ({detail})" if detail else player.name


def detail_of(player: Player | Drawn, roster: Roster) -> str:
    """Empty unless the roster has another of that name. The first call for a roster object makes one query."""
    if _CACHE not in vars(roster):
        vars(roster)[_CACHE] = _details(roster)
    details: dict[int | None, str] = vars(roster)[_CACHE]
    return details.get(player.pk if isinstance(player, Player) else player.player_id, "")


def _details(roster: Roster) -> dict[int, str]:
    by_name = defaultdict(list)
    facts = ("pk", "name", "birth_date", "platform_id", "walk_on", "gender", "role", "rating")
    for row in roster.players.order_by("pk").values_list(*facts, named=True):
        by_name[name_key(row.name)].append(row)
    details: dict[int, str] = {}
    for rows in by_name.values():
        if len(rows) > 1:
            namesakes = [Player(**row._asdict()) for row in rows]
            details |= dict(zip((player.pk for player in namesakes), _distinct(namesakes), strict=True))
    return details


def _distinct(namesakes: Sequence[Player]) -> list[str]:
    """The first fact in which they all differ, or else the order in which they were added."""
    has_a_walk_on = any(player.walk_on for player in namesakes)
    for fact in (_walk_on, *_FACTS) if has_a_walk_on else _FACTS:
        texts = [fact(player) for player in namesakes]
        if len(set(texts)) == len(texts):
            return texts
    return [_("no. %(number)d of this name") % {"number": number} for number in range(1, len(namesakes) + 1)]


def _walk_on(player: Player) -> str:
    return _("walk-on") if player.walk_on else _birth_date(player) if player.birth_date else _("registered")


def _birth_date(player: Player) -> str:
    if player.birth_date is None:
        return _("no birth date")
    return _("born %(day)s") % {"day": date_format(player.birth_date, "j M Y")}


def _platform_id(player: Player) -> str:
    return _("id %(id)s") % {"id": player.platform_id} if player.platform_id else _("no id")


def _rating(player: Player) -> str:
    return _("no rating") if player.rating is None else _("rated %(rating)s") % {"rating": format_number(player.rating)}


_FACTS: tuple[Callable[[Player], str], ...] = (
    _birth_date,
    _platform_id,
    lambda player: player.gender or _("no gender"),
    lambda player: player.role or _("no role"),
    _rating,
)
