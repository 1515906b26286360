"""Takes an evaluator's taps: checks that they are theirs to make, and hands them to the score log."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.leagues.errors import UserError
from rosters.leagues.models import League, User
from rosters.models import Player
from tryouts import scoring
from tryouts.assignments import Scope, scope_of
from tryouts.field.fixes.forwarding import forwarded
from tryouts.field.taps import MAX_TAPS_A_FILE, Tap, read_parcel
from tryouts.models import Assignment, Attendance, Criterion, Evaluator
from tryouts.scoring import Change, Hold, Receipt, Source

REFUSED = "refused"
SEEN_WITHIN = timedelta(minutes=1)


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
    with transaction.atomic():
        # The lock keeps cards from moving between finding a tap's place and writing it.
        moves = Evaluator.objects.select_for_update(no_key=True).values_list("moves", flat=True).get(pk=evaluator.pk)
        landed = forwarded(evaluator, taps, moves=moves)
        remit = _Remit(evaluator, [*taps, *landed])
        allowed = [(made, tap) for made, tap in zip(taps, landed, strict=True) if remit.allows(made, tap)]
        changes = [_change(evaluator, tap, hold=remit.hold(made, tap)) for made, tap in allowed]
        receipts = scoring.record(changes=changes, source=source, author=author)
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


def _change(evaluator: Evaluator, tap: Tap, *, hold: str) -> Change:
    return Change(
        evaluator_id=evaluator.pk,
        day_id=tap.day,
        player_id=tap.player,
        criterion_id=tap.criterion,
        value=tap.value,
        note=tap.note,
        based_on=tap.based_on,
        client_id=tap.id,
        device=tap.device,
        sequence=tap.sequence,
        hold=hold,
    )


class _Remit:
    """What an evaluator may write. Each question takes a tap as it was made and as it landed after any move."""

    def __init__(self, evaluator: Evaluator, taps: Sequence[Tap]) -> None:
        days, players = {tap.day for tap in taps}, {tap.player for tap in taps}
        theirs = Assignment.objects.filter(evaluator=evaluator, tryout__days__in=days)
        self.assignments = {
            assignment.day_id: assignment
            for assignment in theirs.select_related("tryout").annotate(day_id=F("tryout__days"))
        }
        self.scopes: dict[int, Scope] = {}
        for day, assignment in self.assignments.items():
            assignment.evaluator = evaluator
            self.scopes[day] = scope_of(assignment)
        self.rosters = dict(Player.objects.filter(pk__in=players).values_list("pk", "roster"))
        criteria = Criterion.objects.filter(pk__in={tap.criterion for tap in taps})
        self.tryouts = dict(criteria.order_by().values_list("pk", "tryout"))
        self.bibs: dict[tuple[int, int], str] = {}
        if any(scope.bibs for scope in self.scopes.values()):
            worn = Attendance.objects.filter(day__in=days, player__in=players).values_list("day", "player", "bib")
            self.bibs = {(day, player): bib for day, player, bib in worn}

    def allows(self, made: Tap, tap: Tap) -> bool:
        if made.day not in self.assignments or tap.day not in self.assignments:
            return False
        tryout = self.assignments[tap.day].tryout
        has_criterion = tap.criterion is None or self.tryouts.get(tap.criterion) == tryout.pk
        return has_criterion and self.rosters.get(tap.player) == tryout.roster_id

    def hold(self, made: Tap, tap: Tap) -> str:
        """The coordinator may have narrowed the evaluator's part while the phone was out of touch."""
        assignment, scope = self.assignments[made.day], self.scopes[made.day]
        if made == tap:
            has_player = scope.has_player(tap.player, self.bibs.get((tap.day, tap.player), ""))
        else:
            has_player = tap.player not in scope.own_children
        has_criterion = made.criterion is None or scope.has_criterion(made.criterion)
        if assignment.archived or not has_player or not has_criterion:
            return Hold.UNASSIGNED
        return "" if assignment.tryout.is_open and self.assignments[tap.day].tryout.is_open else Hold.LATE
