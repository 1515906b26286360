"""Changes to one group or a few players."""

from collections.abc import Iterable, Mapping
from itertools import product

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError, UserError
from rosters.common.text import fold, tidy
from rosters.leagues.tokens import new_token
from rosters.web.guards import lock_row
from rosters.web.stored_text import checked_text
from tryouts.models import Assignment, Attendance, Day, Group, Tryout
from tryouts.models.groups import NAME_LENGTH
from tryouts.rating.score_table import MAX_GROUPS
from tryouts.scores.bib_ranges import bib_ranges
from tryouts.scores.membership import groups_by_day, groups_on


@transaction.atomic
def save_group(*, group: Group, assignments: Iterable[Assignment] | None = None) -> Group:
    lock_row(group.day)
    group.name = checked_text(tidy(group.name), what=_("A group's name"), limit=NAME_LENGTH, required=True)
    group.place, group.bibs = tidy(group.place), checked_text(tidy(group.bibs), what=_("The list of bibs"), limit=200)
    runs = bib_ranges(group.bibs)
    for other in group.day.groups.exclude(pk=group.pk or 0):
        if fold(other.name) == fold(group.name):
            raise UserError(_("This day has a group called “%(name)s” already.") % {"name": other})
        if any(mine.overlaps(theirs) for mine, theirs in product(runs, bib_ranges(other.bibs))):
            raise UserError(_("%(mine)s and %(theirs)s share a bib.") % {"mine": group.bibs, "theirs": other.bibs})
    if group.pk is None and Group.objects.filter(day__tryout=group.day.tryout_id).count() >= MAX_GROUPS:
        raise UserError(_("A tryout can have up to %(limit)d groups over all of its days.") % {"limit": MAX_GROUPS})
    group.save()
    if assignments is not None:
        group.assignments.set(assignments)
    return group


@transaction.atomic
def move_players(*, day: Day, seen_in: Mapping[int, int | None], group: Group | None) -> list[str]:
    """`seen_in` has the group in which the page showed each player. Returns warnings for the coordinator."""
    lock_row(day)
    before = groups_on(day).group_of
    listed = set(day.tryout.roster.players.listed().values_list("pk", flat=True))
    now_in = {player: before[player].pk if player in before else None for player in listed.intersection(seen_in)}
    if now_in != seen_in:
        raise StaleError(_("Someone else has just moved one of these players, so nobody was moved. Look again."))
    put_in_groups(day, dict.fromkeys(seen_in, group))
    warnings = []
    if group is None and not groups_on(day).group_of.keys().isdisjoint(seen_in):
        warnings.append(_("Those who wear a group's bib are still in it. Change its bibs, or theirs."))
    regrouped = [player for player in seen_in if player in before and before[player] != group]
    if day.cards.scored().filter(player__in=regrouped).exists():
        warnings.append(_("Scores given earlier on this day now count as given in the new group."))
    return warnings


def put_in_groups(day: Day, groups: Mapping[int, Group | None]) -> None:
    """By the player's id."""
    rows = [Attendance(day=day, player_id=player, group=group) for player, group in groups.items()]
    Attendance.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["day", "player"], update_fields=["group"]
    )


@transaction.atomic
def take_groups(*, tryout: Tryout, names: Mapping[tuple[int, int], str]) -> list[str]:
    """The groups that a file names, by day and player. Whoever has a group already stays in it. Returns notes."""
    days = {day.pk: day for day in tryout.days.filter(pk__in={day for day, _player in names})}
    stored, differing, added = groups_by_day(days), 0, 0
    for pk, day in days.items():
        known = {fold(group.name): group for group in stored[pk].groups}
        placed: dict[int, Group | None] = {}
        for player, name in ((player, name) for (on, player), name in names.items() if on == pk):
            if own := stored[pk].group_of.get(player):
                differing += fold(own.name) != fold(name)
                continue
            if fold(name) not in known:
                known[fold(name)] = save_group(group=Group(day=day, name=name))
                added += 1
            placed[player] = known[fold(name)]
        put_in_groups(day, placed)
    notes = {
        _("New groups: %(count)d."): added,
        _("Left in the group that they have here, although the file names another: %(count)d."): differing,
    }
    return [note % {"count": count} for note, count in notes.items() if count]


@transaction.atomic
def announce(*, day: Day, is_announced: bool) -> None:
    """The first day that is announced makes the families' link."""
    Day.objects.filter(pk=day.pk).update(is_announced=is_announced)
    if is_announced:
        Tryout.objects.filter(pk=day.tryout_id, schedule_token=None).update(schedule_token=new_token())


@transaction.atomic
def revoke_schedule_link(*, tryout: Tryout) -> None:
    Tryout.objects.filter(pk=tryout.pk).update(schedule_token=None)
    tryout.days.update(is_announced=False)
