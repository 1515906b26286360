"""Answering questions that take further draws. As with a draw itself, no request waits for long work."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils import timezone

from teamgen.balancing import CannotSplitError
from teamgen.draws import advice, record, running
from teamgen.draws.models import Inquiry, Revision
from teamgen.draws.splitting import causes_to_json, cost_to_json
from teamgen.draws.worker import run_apart


def ask(*, revision: Revision, kind: Inquiry.Kind, index: int = 0) -> Inquiry:
    """An answer is kept, but a replay is run every time."""
    inquiry, _is_new = Inquiry.objects.get_or_create(revision=revision, kind=kind, index=index)
    if inquiry.failed or (kind == Inquiry.Kind.REPLAY and inquiry.answer):
        inquiry.answer, inquiry.failed = None, False
        inquiry.save(update_fields=["answer", "failed"])
    return follow_up(inquiry=inquiry)


def follow_up(*, inquiry: Inquiry) -> Inquiry:
    """Starts the work unless the roster has some under way, so a question that nobody waits for costs nothing."""
    draw, now = inquiry.revision.draw, timezone.now()
    alive = Q(heard_at__gte=now - running.SILENCE_MEANS_DEAD)
    if not inquiry.is_open or Inquiry.objects.filter(alive, revision__draw__roster=draw.roster_id).exists():
        return inquiry
    if Inquiry.objects.filter(~alive, pk=inquiry.pk, answer__isnull=True).update(heard_at=now):
        running.set_going(draw, partial(_answer, inquiry))
    # It is gone if the roster was deleted meanwhile.
    return Inquiry.objects.filter(pk=inquiry.pk).first() or inquiry


def _answer(inquiry: Inquiry, *, apart: bool) -> None:
    row = Inquiry.objects.filter(pk=inquiry.pk)

    def report(_share: float) -> None:
        if not row.update(heard_at=timezone.now()):
            raise running.NotWantedError

    try:
        work, to_json = _work(inquiry)
        answer = to_json(run_apart(work, progress=report) if apart else work())
    except running.NotWantedError:
        return
    except CannotSplitError:
        # Only a replay lets this through: the engine no longer finds the teams that it once did.
        answer = record.replayed_to_json(inquiry.revision.draw, ())
    except Exception:
        row.update(failed=True, heard_at=None)
        raise
    row.update(answer=answer, heard_at=None)


def _work(inquiry: Inquiry) -> tuple[Callable[..., Any], Callable[[Any], dict[str, Any]]]:
    """What to run, and how to store its result."""
    draw = inquiry.revision.draw
    if inquiry.kind == Inquiry.Kind.CAUSES:
        return advice.search_for_causes(draw), causes_to_json
    if inquiry.kind == Inquiry.Kind.COST:
        return advice.search_for_cost(inquiry.revision, inquiry.index), cost_to_json
    return record.rerun(draw), partial(record.replayed_to_json, draw)
