"""The life of a job: it joins the line, a thread sees its work through in a process of its own, and its row goes."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import connection
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from rosters.common.errors import BusyError
from rosters.jobs import turns
from rosters.jobs.worker import WorkerDiedError, run_apart
from rosters.leagues.models import Job, League

Result = TypeVar("Result")
# Takes the subject's id, and a function to call now and then to show that the work is alive.
Task = Callable[[int, Callable[[], None]], None]

# A job that starts at once and ends within this is shown with no page of progress in between.
SECONDS_TO_WAIT = 1.5
SECONDS_A_REQUEST_STANDS_IN_LINE = 20
SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_SIGNS = 0.05, 5

logger = logging.getLogger(__name__)


def can_queue() -> bool:
    """No other connection could see rows that are not yet committed."""
    return not connection.in_atomic_block


def submit(task: Task, subject: int, *, league: League) -> None:
    """Returns within moments. The task stores its own result."""
    job = turns.join_the_line(task=_name_of(task), subject=subject, league=league)
    start_workers()
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while time.monotonic() < deadline and Job.objects.filter(pk=job.pk, is_running=True).exists():
        time.sleep(SECONDS_BETWEEN_LOOKS)


def job_for(task: Task, subject: int) -> Job | None:
    """The one that is waiting or running. Asking also sets the line moving again after a restart."""
    start_workers()
    return turns.live_jobs().filter(task=_name_of(task), subject=subject).first()


def wait_for(work: Callable[[], Result], *, league: League | None) -> Result:
    """For work on what only the request holds, such as an upload, which is never stored."""
    if not can_queue():
        return run_apart(work)
    job = turns.join_the_line(task=turns.IN_A_REQUEST, subject=0, league=league)
    deadline = time.monotonic() + SECONDS_A_REQUEST_STANDS_IN_LINE
    try:
        while not (turns.next_in_line() == job and turns.take_turn(job)):
            if time.monotonic() > deadline:
                raise BusyError(_("The server is busy with other people's teams. Please try again in a minute."))
            start_workers()
            time.sleep(4 * SECONDS_BETWEEN_LOOKS)
        return run_apart(work, while_waiting=_sign_of_life(job))
    finally:
        Job.objects.filter(pk=job.pk).delete()
        start_workers()


def start_workers() -> None:
    while can_queue() and (job := turns.next_in_line()) and job.task != turns.IN_A_REQUEST:
        if turns.take_turn(job):
            threading.Thread(target=_see_through, args=[job], name=f"job-{job.pk}", daemon=True).start()


def _see_through(job: Job) -> None:
    try:
        import_string(job.task)(job.subject, _sign_of_life(job))
    except WorkerDiedError:
        logger.error("The process of job %d ended without an answer.", job.pk)
    except Exception:
        logger.exception("Job %d failed.", job.pk)
    try:
        Job.objects.filter(pk=job.pk).delete()
        start_workers()
    finally:
        connection.close()


def _sign_of_life(job: Job) -> Callable[[], None]:
    last = time.monotonic()

    def give_sign() -> None:
        nonlocal last
        if time.monotonic() - last > SECONDS_BETWEEN_SIGNS:
            last = time.monotonic()
            Job.objects.filter(pk=job.pk).update(heard_at=timezone.now())

    return give_sign


def _name_of(task: Task) -> str:
    return f"{task.__module__}.{task.__name__}"
