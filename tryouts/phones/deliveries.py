"""Takes an evaluator's taps: checks that they are theirs to make, and hands them to the score log."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.leagues.models import League, User
from tryouts.models import Evaluator
from tryouts.scores import log
from tryouts.scores.forwards import forwarded
from tryouts.scores.log import Change, Receipt, Source
from tryouts.scores.permissions import Permissions
from tryouts.scores.rescaled import on_todays_scales
from tryouts.scores.taps import MAX_TAPS_A_FILE, Tap, read_parcel

REFUSED = "refused"
SEEN_WITHIN = timedelta(minutes=1)

_writing = threading.Lock()


@dataclass(frozen=True)
class Delivery:
    """Each tap that was taken, as it landed, by id. The rest were refused."""

    taken: dict[str, tuple[Tap, Receipt]]
    moves: int


@dataclass(frozen=True)
class FileSummary:
    evaluator: Evaluator
    # By outcome, with "repeat" for those that the server had already.
    counts: Counter[str]


def receive(
    *, evaluator: Evaluator, taps: Sequence[Tap], source: str = Source.PHONE, author: User | None = None
) -> Delivery:
    if not taps:
        return Delivery({}, evaluator.moves)
    with _turn(), transaction.atomic():
        # The lock keeps cards from moving between finding a tap's place and writing it.
        moves = log.lock_cards_of([evaluator.pk])[evaluator.pk]
        taps = on_todays_scales(taps)
        landed = forwarded(evaluator, taps, moves=moves)
        permissions = Permissions(evaluator.pk, [*taps, *landed])
        allowed = [(made, tap) for made, tap in zip(taps, landed, strict=True) if permissions.allows(made, tap)]
        changes = [_change(evaluator, tap, hold=permissions.hold(made, tap)) for made, tap in allowed]
        receipts = log.record(changes=changes, source=source, author=author)
    return Delivery({tap.id: (tap, receipt) for (_, tap), receipt in zip(allowed, receipts, strict=True)}, moves)


def receive_file(*, league: League, content: bytes, author: User | None) -> FileSummary:
    parcel = read_parcel(content, limit=MAX_TAPS_A_FILE)
    try:
        evaluator = league.evaluators.get(key=UUID(str(parcel.fields.get("evaluator"))))
    except (ValueError, Evaluator.DoesNotExist):
        raise UserError(_("This file was not saved by one of this league's evaluators.")) from None
    taken = receive(evaluator=evaluator, taps=parcel.taps, source=Source.PHONE_FILE, author=author).taken
    counts = Counter("repeat" if receipt.is_repeat else receipt.outcome for _tap, receipt in taken.values())
    counts[REFUSED] = len(parcel.malformed) + sum(tap.id not in taken for tap in parcel.taps)
    return FileSummary(evaluator, counts)


def note_contact(*, evaluator: Evaluator) -> None:
    now = timezone.now()
    if evaluator.last_seen_at is None or now - evaluator.last_seen_at > SEEN_WITHIN:
        Evaluator.objects.filter(pk=evaluator.pk).update(last_seen_at=now)


def _turn() -> AbstractContextManager[object]:
    """SQLite's writers wait by sleeping ever longer, so a few taps would wait for seconds. A lock wakes the next."""
    return _writing if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()


def _change(evaluator: Evaluator, tap: Tap, *, hold: str) -> Change:
    return Change(
        evaluator_id=evaluator.pk,
        day_id=tap.day,
        player_id=tap.player,
        criterion_id=tap.criterion,
        values=tap.values,
        note=tap.note,
        based_on=tap.based_on,
        client_id=tap.id,
        device=tap.device,
        sequence=tap.sequence,
        hold=hold,
    )
