"""Whom and what an evaluator is asked to score."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from tryouts.models import Assignment

# What `scope_of` reads: prefetch these to ask it about many assignments.
SCOPE_RELATIONS = ("station", "group", "evaluator__own_children")

_BIB = re.compile(r"([^\W\d_]*)(\d{1,8})")


@dataclass(frozen=True)
class BibRange:
    prefix: str
    first: int
    last: int

    def __contains__(self, bib: str) -> bool:
        parts = _BIB.fullmatch(bib)
        return parts is not None and parts[1] == self.prefix and self.first <= int(parts[2]) <= self.last


@dataclass(frozen=True)
class Scope:
    station: frozenset[int]
    group: frozenset[int]
    bibs: tuple[BibRange, ...]
    own_children: frozenset[int]

    def has_criterion(self, criterion_id: int) -> bool:
        return not self.station or criterion_id in self.station

    def has_player(self, player_id: int, bib: str) -> bool:
        if player_id in self.own_children:
            return False
        is_everyone = not self.group and not self.bibs
        return is_everyone or player_id in self.group or any(bib in bibs for bibs in self.bibs)


def scope_of(assignment: Assignment) -> Scope:
    return Scope(
        station=frozenset(criterion.pk for criterion in assignment.station.all()),
        group=frozenset(player.pk for player in assignment.group.all()),
        bibs=bib_ranges(assignment.group_bibs),
        own_children=frozenset(child.pk for child in assignment.evaluator.own_children.all()),
    )


def bib_ranges(text: str) -> tuple[BibRange, ...]:
    """Read a list such as `1-24, 30, R1-R12`."""
    joined = re.sub(r"\s*(?:[-\u2013\u2014]|\bTO\b)\s*", "-", text.upper())
    return tuple(_bib_range(part) for part in re.split(r"[,;\s]+", joined) if part)


def _bib_range(text: str) -> BibRange:
    start, dash, end = text.partition("-")
    first, last = _BIB.fullmatch(start), _BIB.fullmatch(end if dash else start)
    if not first or not last or last[1] not in ("", first[1]) or int(last[2]) < int(first[2]):
        raise UserError(_("“%(text)s” is not a bib or a run of bibs. Write them like 1-24, 30.") % {"text": text})
    return BibRange(first[1], int(first[2]), int(last[2]))
