"""The report for one player's family. It holds nothing about any other child: no rank, average or name."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from rosters.importing.names import fold
from rosters.models import Player
from tryouts.models import Criterion
from tryouts.results.standings import Results
from tryouts.results.working import work_out

_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Skill:
    criterion: Criterion
    score: Fraction | None


@dataclass(frozen=True)
class Report:
    name: str
    rating: Decimal | None
    is_overridden: bool
    evaluator_count: int
    skills: list[Skill]
    notes: list[str]


def report_on(results: Results, player: Player, *, with_notes: bool) -> Report:
    working = work_out(results, player)
    counted = [row for row in working.cards if not row.left_out]
    others = Player.objects.filter(roster__league=player.roster.league_id).exclude(person=player.person)
    notes = [row.card.note for row in counted if row.card.note] if with_notes else []
    names = list(others.values_list("name", flat=True)) if notes else []
    return Report(
        name=player.name,
        rating=working.standing.rating,
        is_overridden=working.standing.override is not None,
        evaluator_count=len({row.card.evaluator_id for row in counted if any(row.values)}),
        skills=[Skill(line.criterion, line.score.mean if line.score else None) for line in working.lines],
        notes=[without_names(note, names, own=player.name) for note in notes],
    )


def without_names(note: str, names: list[str], *, own: str) -> str:
    """Takes out first names however they are typed, and later names with a capital: "strong" is not Mia Strong."""
    own_parts = set(_WORD.findall(fold(own)))
    parts = [found for name in names if (found := _WORD.findall(fold(name)))]
    first = {name[0] for name in parts if len(name[0]) > 1} - own_parts
    later = {part for name in parts for part in name[1:] if len(part) > 1} - own_parts
    for name in names:
        if fold(name) != fold(own) and (" " in name or not name.isascii()) and name.casefold() in note.casefold():
            note = re.sub(re.escape(name), "\0", note, flags=re.IGNORECASE)

    def hide(word: re.Match[str]) -> str:
        key = fold(word[0])
        return "\0" if key in first or (key in later and not word[0].islower()) else word[0]

    return re.sub(r"\0(?:[ -]\0)*", lambda _found: _("[another player]"), _WORD.sub(hide, note))
