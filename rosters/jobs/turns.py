"""Which job runs next. The line is in the database, so all server processes share it.

There are as many workers as cores. Leagues take turns, and one guest never has the last free worker of several.
"""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from rosters.jobs.worker import CORES
from rosters.leagues.models import Job, League

WORKERS = len(CORES)
SILENCE_MEANS_DEAD = timedelta(seconds=45)
# The task of a job that a request is waiting to do itself.
IN_A_REQUEST = ""


def live_jobs() -> QuerySet[Job]:
    """A job that waits for any worker has nobody to report for it."""
    return Job.objects.filter(Q(heard_at=None) | Q(heard_at__gte=timezone.now() - SILENCE_MEANS_DEAD))


@transaction.atomic
def join_the_line(*, task: str, subject: int, league: League | None) -> Job:
    """A league's second job waits behind every other league's first. Visitors who have no league count as one guest."""
    Job.objects.exclude(pk__in=live_jobs()).delete()
    owner = league.pk if league else 0
    turns = Job.objects.aggregate(now=Min("turn", default=0), own=Max("turn", filter=Q(owner=owner), default=-1))
    return Job.objects.create(
        task=task,
        subject=subject,
        owner=owner,
        is_guests=league is None or league.is_guest,
        turn=max(turns["now"], turns["own"] + 1),
        heard_at=timezone.now() if task == IN_A_REQUEST else None,
    )


def next_in_line() -> Job | None:
    """None while every worker is busy. It only reads."""
    jobs = list(live_jobs().order_by("turn", "pk"))
    running = Counter(job.owner for job in jobs if job.is_running)
    if running.total() >= WORKERS:
        return None
    most_for_a_guest = max(WORKERS - 1, 1)
    waiting = (job for job in jobs if not job.is_running)
    return next((job for job in waiting if not job.is_guests or running[job.owner] < most_for_a_guest), None)


def take_turn(job: Job) -> bool:
    """Marks the job as running, if it is still the next."""
    with transaction.atomic():
        # Whoever else is about to take a turn waits here, and then sees this one.
        list(Job.objects.select_for_update().order_by("pk").values_list("pk"))
        is_next = next_in_line() == job
        if is_next:
            Job.objects.filter(pk=job.pk).update(is_running=True, heard_at=timezone.now())
    return is_next
