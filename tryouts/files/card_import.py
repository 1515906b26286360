"""Brings the cards of a score file into a tryout: all of them or none."""

from dataclasses import dataclass, field
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rosters.common.errors import UserError
from rosters.common.messages import Message, UnreadableError, quoted
from rosters.common.text import fold, tidy
from rosters.examples import remove_examples
from rosters.imports.read_jobs import parse
from rosters.leagues.models import User
from tryouts.evaluators.assignments import add_evaluators
from tryouts.files.columns import Field
from tryouts.files.reader import BadLinesError, FileCard, ScoreFile, read_score_file
from tryouts.files.row_matcher import CardKey, Matcher
from tryouts.models import Card, Criterion, Day, Score, Tryout
from tryouts.scores import log
from tryouts.setup.criteria import save_criterion


@dataclass(frozen=True, kw_only=True)
class ImportChoices:
    # For rows that name no day, or no evaluator.
    day: Day
    evaluator: str = ""
    sheet: str = ""
    encoding: str = ""
    overwrite: bool = False
    add_missing: bool = False


@dataclass
class Imported:
    written: int = 0
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)


def import_cards(*, tryout: Tryout, content: bytes, choices: ImportChoices, author: User) -> Imported:
    try:
        known = [criterion.name for criterion in tryout.criteria.active()]
        work = partial(read_score_file, content, sheet=choices.sheet or None, encoding=choices.encoding, known=known)
        file = parse(work, content, league=tryout.roster.league)
        if file.rescaled:
            template = gettext_noop("A card holds scores from 1 to 5, and these are on another scale: %(headers)s.")
            raise UnreadableError(Message(template, headers=quoted(file.rescaled)))
        if Field.EVALUATOR not in file.fields and not choices.evaluator:
            raise UserError(_("No column is headed “evaluator”. Say whose scores these are, under More choices."))
        with transaction.atomic():
            return _apply(tryout, file, choices, author)
    except UnreadableError as error:
        raise UserError(error.message.render(_)) from error


def _apply(tryout: Tryout, file: ScoreFile, choices: ImportChoices, author: User) -> Imported:
    imported = Imported(notes=[note.render(_) for note in (*file.notes, *file.account)])
    criteria = _criteria(tryout, file, choices, imported)
    if choices.add_missing:
        remove_examples(roster=tryout.roster)
    matcher = Matcher(tryout, day=choices.day, evaluator=choices.evaluator)
    if choices.add_missing and (added := matcher.add_players(file.cards)):
        imported.notes.append(_("New players: %(count)d.") % {"count": added})
    cards = matcher.match(file.cards)
    evaluators = _evaluators(tryout, cards, imported)
    log.lock_cards_of(evaluators.values())
    standing = _standing(tryout)
    changes, clashes = [], []
    for (name, day, player), card in cards.items():
        change = partial(log.Change, evaluator_id=evaluators[name], day_id=day, player_id=player)
        for criterion, value in (*zip(criteria, card.values, strict=True), (None, card.note)):
            old = standing.get((evaluators[name], day, player, criterion.pk if criterion else None))
            if not value:
                continue
            if tidy(str(old or "")) == tidy(str(value)):
                imported.unchanged += 1
            elif old and not choices.overwrite:
                clashes.append((card.line, _clash(card, criterion, old, value)))
            else:
                changes.append(
                    change(criterion_id=criterion.pk, value=int(value)) if criterion else change(note=card.note)
                )
    if clashes:
        advice = _("To replace them, tick “Replace scores that differ”.")
        raise UserError(f"{BadLinesError(clashes).message.render(_)}\n{advice}")
    imported.written = len(log.record(changes=changes, source=log.Source.FILE, author=author))
    return imported


def _clash(card: FileCard, criterion: Criterion | None, old: object, new: object) -> Message:
    if criterion is None:
        template = gettext_noop("%(evaluator)s has another note on %(player)s already.")
    else:
        template = gettext_noop("%(evaluator)s gave %(player)s %(old)s for %(criterion)s, and the file says %(new)s.")
    return Message(template, evaluator=card.evaluator, player=card.player, criterion=criterion, old=old, new=new)


def _standing(tryout: Tryout) -> dict[tuple[int | None, ...], object]:
    """Scores and notes by evaluator, day, player and criterion."""
    scores = Score.objects.filter(card__day__tryout=tryout)
    rows = scores.values_list("card__evaluator", "card__day", "card__player", "criterion", "value")
    notes = Card.objects.filter(day__tryout=tryout).values_list("evaluator", "day", "player", "note")
    return {**{row[:4]: row[4] for row in rows}, **{(*row[:3], None): row[3] for row in notes}}


def _criteria(tryout: Tryout, file: ScoreFile, choices: ImportChoices, imported: Imported) -> list[Criterion]:
    known = {fold(criterion.name): criterion for criterion in tryout.criteria.active()}
    if missing := [name for name in file.criteria if fold(name) not in known]:
        if known and not choices.add_missing:
            template = gettext_noop(
                "This tryout has no criterion %(missing)s; it has %(known)s. "
                "Change the header, or tick “Add players and criteria that are not here yet”."
            )
            raise UnreadableError(Message(template, missing=quoted(missing), known=quoted(map(str, known.values()))))
        known |= {fold(name): save_criterion(criterion=Criterion(tryout=tryout, name=name)) for name in missing}
        imported.notes.append(Message(gettext_noop("New criteria: %(names)s."), names=quoted(missing)).render(_))
    return [known[fold(name)] for name in file.criteria]


def _evaluators(tryout: Tryout, cards: dict[CardKey, FileCard], imported: Imported) -> dict[str, int]:
    known = {fold(name): pk for pk, name in tryout.assignments.values_list("evaluator", "evaluator__name")}
    if new := {key[0]: card.evaluator for key, card in cards.items() if key[0] not in known}:
        added = add_evaluators(tryout=tryout, names=new.values())
        known |= {name: assignment.evaluator_id for name, assignment in zip(new, added, strict=True)}
        imported.notes.append(Message(gettext_noop("New evaluators: %(names)s."), names=quoted(new.values())).render(_))
    return known
