import re
from collections import Counter

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from rosters.common.text import fold
from rosters.models import Player, Roster

BIB_LENGTH = 8
FEWEST_TO_BEGIN = 3


class Tryout(models.Model):
    roster = models.OneToOneField(Roster, models.CASCADE, related_name="tryout")
    drop_extremes = models.BooleanField(_("Drop the highest and lowest score"), default=False)
    correct_evaluators = models.BooleanField(_("Correct for harsh and lenient evaluators"), default=False)
    bibs_only = models.BooleanField(_("Evaluators see bibs only"), default=False)
    cards_wanted = models.PositiveSmallIntegerField(_("cards wanted for each player"), default=2)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.roster)

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    def current_day(self) -> "Day | None":
        """The latest day that has begun. Of several on one date, one early arrival does not begin the next."""
        days = list(self.days.all())
        begun = [day for day in days if day.date <= timezone.localdate()] or days[:1]
        latest = [day for day in begun if day.date == begun[-1].date]
        if len(latest) < 2:
            return latest[0] if latest else None
        here = Counter(Attendance.objects.filter(day__in=latest, present=True).values_list("day", flat=True))
        scored = set(self.days.filter(cards__scores__value__isnull=False).distinct().values_list("pk", flat=True))
        current = latest[0]
        for day in latest[1:]:
            if day.pk in scored or here[day.pk] >= max(here[current.pk] / 2, FEWEST_TO_BEGIN):
                current = day
        return current


class Day(models.Model):
    tryout = models.ForeignKey(Tryout, models.CASCADE, related_name="days")
    date = models.DateField(_("date"), default=timezone.localdate)
    name = models.CharField(_("name"), max_length=60, blank=True)

    class Meta:
        ordering = ["date", "pk"]

    def __str__(self) -> str:
        return self.name or date_format(self.date, "D j M")


class Attendance(models.Model):
    """A bib can be given before its wearer arrives. No row means absent, with no bib."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    present = models.BooleanField(default=False)
    bib = models.CharField(_("bib"), max_length=BIB_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "player"], name="one_attendance_a_day"),
            models.UniqueConstraint(fields=["day", "bib"], condition=~models.Q(bib=""), name="one_player_a_bib"),
        ]

    def __str__(self) -> str:
        return f"Attendance {self.pk}"


def bib_order(bib: str) -> tuple[bool, str]:
    """A sort key that puts 9 before 10, R9 before R10, and no bib last."""
    return not bib, re.sub(r"\d+", lambda digits: digits[0].zfill(BIB_LENGTH), bib)


class CriterionQuerySet(models.QuerySet["Criterion"]):
    def active(self) -> "CriterionQuerySet":
        return self.filter(archived=False)


class Criterion(models.Model):
    tryout = models.ForeignKey(Tryout, models.CASCADE, related_name="criteria")
    name = models.CharField(_("name"), max_length=60)
    weight = models.PositiveSmallIntegerField(_("weight"), choices=[(1, "1"), (2, "2"), (3, "3")], default=1)
    looks_like_1 = models.CharField(_("a 1 looks like"), max_length=200, blank=True)
    looks_like_3 = models.CharField(_("a 3 looks like"), max_length=200, blank=True)
    looks_like_5 = models.CharField(_("a 5 looks like"), max_length=200, blank=True)
    role = models.CharField(_("only for the role"), max_length=60, blank=True)
    position = models.PositiveSmallIntegerField(default=0)
    archived = models.BooleanField(default=False)

    objects = CriterionQuerySet.as_manager()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.CheckConstraint(condition=models.Q(weight__range=(1, 3)), name="weight_from_1_to_3")]

    def __str__(self) -> str:
        return self.name

    def applies_to(self, role: str) -> bool:
        """Whether a player with this role, or these roles as in `F/D`, is scored on the criterion."""
        return not self.role or not _roles(self.role).isdisjoint(_roles(role))


def _roles(text: str) -> set[str]:
    return {fold(role) for role in re.split(r"[/,;]", text) if role.strip()}
