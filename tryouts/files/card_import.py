"""Brings the cards of a score file into a tryout: all of them or none."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rosters.common.errors import StaleError, UserError
from rosters.common.messages import Message, UnreadableError, quoted
from rosters.common.text import fold, tidy
from rosters.examples import remove_examples
from rosters.imports.read_jobs import parse
from rosters.leagues.models import User
from rosters.web.stored_text import checked_text
from tryouts.evaluators.assignments import add_evaluators
from tryouts.files.columns import Field
from tryouts.files.criterion_columns import Expected, FileCriterion, without_aside
from tryouts.files.reader import BadLinesError, FileCard, ScoreFile, read_score_file
from tryouts.files.row_matcher import CardKey, Matcher
from tryouts.groups.changes import take_groups
from tryouts.models import Card, Criterion, Day, Score, Tryout
from tryouts.models.cards import values_of
from tryouts.models.criteria import UNIT_LENGTH
from tryouts.rating.gauges import HALF, MOST_ATTEMPTS, QUARTER, WHOLE, Measure, Values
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
        expected = Expected({criterion.name: criterion.gauge for criterion in tryout.criteria.active()})
        work = partial(
            read_score_file, content, sheet=choices.sheet or None, encoding=choices.encoding, expected=expected
        )
        file = parse(work, content, league=tryout.roster.league)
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
    _check_scales(criteria, file)
    standing = _standing(tryout)
    changes, clashes, misfits = [], [], []
    for (name, day, player), card in cards.items():
        change = partial(log.Change, evaluator_id=evaluators[name], day_id=day, player_id=player)
        contents: list[tuple[Criterion | None, Any]] = [
            *zip(criteria, card.values, strict=True),
            (None, tidy(card.note)),
        ]
        for criterion, value in contents:
            old = standing.get((evaluators[name], day, player, criterion.pk if criterion else None))
            if not value:
                continue
            if old == value:
                imported.unchanged += 1
            elif criterion and not criterion.gauge.offers(value):
                misfits.append((card.line, _misfit(card, criterion, value)))
            elif old and not choices.overwrite:
                clashes.append((card.line, _clash(card, criterion, old, value)))
            else:
                changes.append(change(criterion_id=criterion.pk, values=value) if criterion else change(note=card.note))
    if misfits:
        raise BadLinesError(misfits)
    if clashes:
        advice = _("To replace them, tick “Replace scores that differ”.")
        raise UserError(f"{BadLinesError(clashes).message.render(_)}\n{advice}")
    imported.written = len(log.record(changes=changes, source=log.Source.FILE, author=author))
    imported.notes += take_groups(
        tryout=tryout, names={key[1:]: card.group for key, card in cards.items() if card.group}
    )
    return imported


def _check_scales(criteria: list[Criterion], file: ScoreFile) -> None:
    """One can have changed while the file was being read, or before the cards were locked."""
    in_use = Criterion.objects.active().filter(pk__in=[criterion.pk for criterion in criteria]).count()
    if in_use < len(criteria) or [each.gauge.key for each in criteria] != [each.gauge.key for each in file.criteria]:
        raise StaleError(_("The criteria have just changed, so nothing was imported. Try again."))


def _misfit(card: FileCard, criterion: Criterion, values: Values) -> Message:
    template = gettext_noop(
        "%(player)s has %(value)s for %(criterion)s, whose cards take %(what)s. Change that under Set-up."
    )
    what = criterion.gauge.description
    if isinstance(criterion.gauge, Measure):
        what = Message(gettext_noop("up to %(limit)d attempts"), limit=MOST_ATTEMPTS)
    elif criterion.gauge.step == WHOLE:
        what = Message(gettext_noop("only whole scores from %(span)s"), span=what)
    return Message(template, player=card.player, value=criterion.gauge.text(values), criterion=criterion, what=what)


def _clash(card: FileCard, criterion: Criterion | None, old: Any, new: Any) -> Message:
    whose = {"evaluator": card.evaluator, "player": card.player}
    if criterion is None:
        return Message(gettext_noop("%(evaluator)s has another note on %(player)s already."), **whose)
    template = gettext_noop("%(evaluator)s gave %(player)s %(old)s for %(criterion)s, and the file says %(new)s.")
    return Message(template, **whose, criterion=criterion, old=criterion.gauge.text(old), new=criterion.gauge.text(new))


def _standing(tryout: Tryout) -> dict[tuple[int | None, ...], Values | str]:
    """Scores and notes by evaluator, day, player and criterion."""
    scores = Score.objects.filter(card__day__tryout=tryout)
    rows = scores.values_list("card__evaluator", "card__day", "card__player", "criterion", "value", "later_attempts")
    notes = Card.objects.filter(day__tryout=tryout).values_list("evaluator", "day", "player", "note")
    return {**{row[:4]: values_of(*row[4:]) for row in rows}, **{(*row[:3], None): tidy(row[3]) for row in notes}}


def _criteria(tryout: Tryout, file: ScoreFile, choices: ImportChoices, imported: Imported) -> list[Criterion]:
    known = {fold(criterion.name): criterion for criterion in tryout.criteria.active()}
    if missing := [criterion for criterion in file.criteria if fold(criterion.name) not in known]:
        names = quoted(criterion.name for criterion in missing)
        if known and not choices.add_missing:
            template = gettext_noop(
                "This tryout has no criterion %(missing)s; it has %(known)s. "
                "Change the header, or tick “Add players and criteria that are not here yet”."
            )
            raise UnreadableError(Message(template, missing=names, known=quoted(map(str, known.values()))))
        known |= {fold(criterion.name): _new_criterion(tryout, file, criterion) for criterion in missing}
        imported.notes.append(Message(gettext_noop("New criteria: %(names)s."), names=names).render(_))
    return [known[fold(name)] for name in file.criterion_names]


def _new_criterion(tryout: Tryout, file: ScoreFile, read: FileCriterion) -> Criterion:
    """With room on its cards for what the file holds."""
    place, gauge = file.criteria.index(read), read.gauge
    cells = {card.values[place] for card in file.cards}
    if isinstance(gauge, Measure):
        unit = checked_text(gauge.unit, what=_("A unit"), limit=UNIT_LENGTH)
        gauge = replace(gauge, unit=unit, attempts=min(max([1, *map(len, cells)]), MOST_ATTEMPTS))
    else:
        finer = (replace(gauge, step=step) for step in (WHOLE, HALF, QUARTER))
        gauge = next((scale for scale in finer if all(map(scale.offers, cells))), gauge)
    criterion = Criterion(tryout=tryout, name=read.name)
    if read.is_from_the_header:
        criterion.name = without_aside(read.name) or read.name
    criterion.gauge = gauge
    return save_criterion(criterion=criterion)


def _evaluators(tryout: Tryout, cards: dict[CardKey, FileCard], imported: Imported) -> dict[str, int]:
    known = {fold(name): pk for pk, name in tryout.assignments.values_list("evaluator", "evaluator__name")}
    if new := {key[0]: card.evaluator for key, card in cards.items() if key[0] not in known}:
        added = add_evaluators(tryout=tryout, names=new.values())
        known |= {name: assignment.evaluator_id for name, assignment in zip(new, added, strict=True)}
        imported.notes.append(Message(gettext_noop("New evaluators: %(names)s."), names=quoted(new.values())).render(_))
    return known
