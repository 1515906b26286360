"""Reading and writing the cells of one evaluator's grid for one day."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError
from rosters.leagues.models import User
from tryouts.models import Assignment, Card, Day, Score
from tryouts.scores import log

NOTE = "note"
# By player, and then by the criterion's id or NOTE: the text, and its revision.
Cells = dict[int, dict[int | str, tuple[str, int]]]


@dataclass(frozen=True)
class Entry:
    player: int
    # None for the note.
    criterion: int | None
    value: int | None
    note: str
    based_on: int
    # The text that it was typed over. Cards that are swapped can have equal revisions.
    seen: str | None = None


def cells_of(assignment: Assignment, day: Day) -> Cells:
    cells: Cells = defaultdict(dict)
    cards = Card.objects.filter(evaluator=assignment.evaluator_id, day=day)
    for player, note, revision in cards.values_list("player", "note", "revision"):
        cells[player][NOTE] = note, revision
    scores = Score.objects.filter(card__in=cards)
    for player, criterion, value, revision in scores.values_list("card__player", "criterion", "value", "revision"):
        cells[player][criterion] = str(value or ""), revision
    return dict(cells)


def save_entries(*, assignment: Assignment, day: Day, entries: Sequence[Entry], author: User) -> list[log.Receipt]:
    """An entry takes effect only if the coordinator saw the score that it replaces."""
    # An open grid asks every few seconds with none, which must not take the write lock.
    return _save(assignment, day, entries, author) if entries else []


@transaction.atomic
def _save(assignment: Assignment, day: Day, entries: Sequence[Entry], author: User) -> list[log.Receipt]:
    log.lock_cards_of([assignment.evaluator_id])
    tryout, cells = assignment.tryout, cells_of(assignment, day)
    players = set(tryout.roster.players.values_list("pk", flat=True))
    criteria = {None, *tryout.criteria.values_list("pk", flat=True)}
    if any(entry.player not in players or entry.criterion not in criteria for entry in entries):
        raise StaleError(_("A player or criterion here is no longer in this tryout, so that was not saved. Reload."))
    changes = [
        log.Change(
            evaluator_id=assignment.evaluator_id,
            day_id=day.pk,
            player_id=entry.player,
            criterion_id=entry.criterion,
            value=entry.value,
            note=entry.note,
            based_on=entry.based_on if _was_seen(entry, cells) else 0,
        )
        for entry in entries
    ]
    return log.record(changes=changes, source=log.Source.GRID, author=author)


def _was_seen(entry: Entry, cells: Cells) -> bool:
    text, _revision = cells.get(entry.player, {}).get(entry.criterion or NOTE, ("", 0))
    return entry.seen is None or "".join(entry.seen.split()) == "".join(text.split())
