"""Finding a started draw's teams: in the request if that is quick, and else in a process of its own.

All that is known of a draw under way is in its row, so any server process can show its progress, stop it, or see
that it has died.
"""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from rosters.models import Roster
from teamgen.balancing import Assignment, GaveUpError, Repair, RulesConflictError, Split
from teamgen.balancing.figures import rating_gap
from teamgen.draws.models import Draw, Revision
from teamgen.draws.splitting import Setup, notes_to_json, setup_from_json, shown_gap
from teamgen.draws.tasks import Task, carry_out
from teamgen.draws.worker import WorkerDiedError, run_apart

QUICK_UP_TO = 32
# A draw that ends within this is shown at once, with no page of progress in between.
SECONDS_TO_WAIT = 1.5
SILENCE_MEANS_DEAD = timedelta(seconds=45)

logger = logging.getLogger(__name__)


class NotWantedError(Exception):
    """The draw was stopped, or deleted with its roster."""


def launch(draw: Draw) -> None:
    """Returns within moments. The draw's row then says how far it is."""
    set_going(draw, partial(run, draw))


def set_going(draw: Draw, job: Callable[..., None]) -> None:
    """Calls `job(apart=False)` for a small draw. For a large one, a thread goes on with `job(apart=True)`."""
    is_quick = len(draw.setup["players"]) <= QUICK_UP_TO
    # No other connection could see rows that are not yet committed.
    if is_quick or connection.in_atomic_block:
        job(apart=False)
        return
    watcher = threading.Thread(target=_watch, args=[draw, job], name=f"draw-{draw.pk}", daemon=True)
    watcher.start()
    watcher.join(SECONDS_TO_WAIT)


def work_of(draw: Draw, setup: Setup) -> "partial[Split | tuple[Repair, ...]]":
    return partial(carry_out, Task.from_json(draw.task), setup.problem, method=setup.method, seed=draw.seed)


def run(draw: Draw, *, apart: bool) -> None:
    setup = setup_from_json(draw.setup)
    work = work_of(draw, setup)
    try:
        answer = run_apart(work, progress=partial(_report, draw)) if apart else work()
    except NotWantedError:
        return
    except RulesConflictError as error:
        _end(draw, Draw.Status.CONFLICT, rules=error.rules, outright=error.outright, smallest=error.smallest)
    except GaveUpError:
        _end(draw, Draw.Status.GAVE_UP)
    except Exception:
        _end(draw, Draw.Status.FAILED)
        raise
    else:
        if isinstance(answer, Split):
            finish(draw, setup, answer, expected=Draw.Status.RUNNING)
        else:
            _end(draw, Draw.Status.CHOOSING, choices=[repair.assignment for repair in answer])


@transaction.atomic
def finish(draw: Draw, setup: Setup, split: Split, *, expected: str, **outcome: Any) -> None:
    """Give the draw its teams and make it the roster's draft, unless its status is no longer the one expected."""
    # Locked, so that two draws which end together get different numbers.
    list(Roster.objects.select_for_update().filter(pk=draw.roster_id).values_list("pk"))
    last = Draw.objects.filter(roster=draw.roster_id).aggregate(last=Max("attempt"))["last"] or 0
    fields = {
        "status": Draw.Status.READY,
        "attempt": last + 1,
        "proven": split.proven,
        "outcome": {**notes_to_json(split.notes), **outcome},
        "chosen_at": timezone.now(),
    }
    if Draw.objects.filter(pk=draw.pk, status=expected).update(**fields):
        vars(draw).update(fields)
        draw.revisions.create(
            number=0,
            action=Revision.Action.DRAW,
            assignment=list(split.assignment),
            gap=gap_of(setup, split.assignment),
            created_by_id=draw.created_by_id,
        )


def gap_of(setup: Setup, assignment: Assignment) -> float | None:
    return shown_gap(setup, rating_gap(setup.problem, assignment))


def stop(*, draw: Draw) -> None:
    _under_way(draw).update(status=Draw.Status.STOPPED)


def notice_if_dead(draw: Draw) -> None:
    """The server process that watched over it may have been stopped or killed."""
    silent_since = timezone.now() - SILENCE_MEANS_DEAD
    if draw.status == Draw.Status.RUNNING and draw.heard_at < silent_since:
        _under_way(draw).filter(heard_at__lt=silent_since).update(status=Draw.Status.FAILED)
        draw.refresh_from_db()


def _watch(draw: Draw, job: Callable[..., None]) -> None:
    try:
        job(apart=True)
    except WorkerDiedError:
        logger.error("The process of draw %d ended without an answer.", draw.pk)
    except Exception:
        logger.exception("Draw %d failed.", draw.pk)
    finally:
        connection.close()


def _report(draw: Draw, share: float) -> None:
    if not _under_way(draw).update(progress=min(round(share * 100), 99), heard_at=timezone.now()):
        raise NotWantedError


def _end(draw: Draw, status: str, **outcome: Any) -> None:
    if _under_way(draw).update(status=status, outcome={**notes_to_json(()), **outcome}):
        draw.refresh_from_db(fields=["status", "outcome"])


def _under_way(draw: Draw) -> QuerySet[Draw]:
    return Draw.objects.filter(pk=draw.pk, status=Draw.Status.RUNNING)
