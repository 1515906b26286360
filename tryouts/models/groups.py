from django.db import models
from django.utils.formats import time_format
from django.utils.translation import gettext_lazy as _

from tryouts.models.evaluators import Assignment
from tryouts.models.tryouts import Day

NAME_LENGTH = 60


class Group(models.Model):
    """Players who are out together on one day. `tryouts.scores.membership` says who they are."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="groups")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    time = models.TimeField(_("time"), null=True, blank=True)
    place = models.CharField(_("place"), max_length=100, blank=True)
    # Whoever wears one of these ("1-24, 30") is in it, unless they were put in another.
    bibs = models.CharField(_("bibs"), max_length=200, blank=True)
    assignments = models.ManyToManyField(Assignment, related_name="groups", blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def when_and_where(self) -> str:
        return " · ".join(filter(None, [time_format(self.time, "H:i") if self.time is not None else "", self.place]))

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [self.name, self.when_and_where]))
