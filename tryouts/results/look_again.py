"""Sending the evaluators to the closest calls."""

from django.core.cache import cache
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.web.guards import lock_row
from tryouts.groups.changes import announce, put_in_groups, save_group
from tryouts.models import Day, Group, ScoreEvent, Tryout
from tryouts.results.lines import Lines
from tryouts.results.standings import Results
from tryouts.scores.membership import groups_on
from tryouts.setup import days

# Every phone asks every few seconds. A new card starts afresh at once, and any other change within this time.
KEPT_FOR_SECONDS = 30


def show_on_phones(*, tryout: Tryout, is_on: bool) -> None:
    Tryout.objects.filter(pk=tryout.pk).update(look_again=is_on)


def watched_on_phones(tryout: Tryout) -> frozenset[int]:
    """A set, so that not even an order reaches an evaluator."""
    if not tryout.look_again:
        return frozenset()
    last = ScoreEvent.objects.filter(card__day__tryout=tryout).aggregate(last=Max("pk"))["last"]
    key = f"look-again:{tryout.pk}:{tryout.created_at.timestamp()}:{last}"
    found = cache.get_or_set(key, lambda: [each.pk for each in Lines(Results(tryout)).to_watch], KEPT_FOR_SECONDS)
    return frozenset(found or ())


def next_day(tryout: Tryout) -> Day:
    """The one after the day under way. It is not saved if the tryout has none yet."""
    known, current = list(tryout.days.all()), tryout.current_day()
    later = known[known.index(current) + 1 :] if current else known
    return later[0] if later else Day(tryout=tryout, date=days.next_date(tryout))


@transaction.atomic
def make_group(*, tryout: Tryout) -> Group:
    """Asked again, it replaces the group's players with the closest calls as they then stand."""
    lock_row(tryout)
    players = Lines(Results(tryout)).to_watch
    if not players:
        raise UserError(_("Nobody is too close to call, so no group was made."))
    day = next_day(tryout)
    if day.pk is None:
        days.save_day(day=day)
    elif day.cards.scored().exists():
        raise UserError(_("%(day)s has cards already, so its groups stay as they are.") % {"day": day})
    before, name = groups_on(day), _("Look again")
    group = next((each for each in before.groups if each.name == name), None)
    if group is None:
        # Beside other groups, the coordinator says who watches which.
        group = save_group(
            group=Group(day=day, name=name), assignments=None if before.groups else tryout.assignments.active()
        )
    earlier = {pk: None for pk, own in before.group_of.items() if own == group}
    put_in_groups(day, {**earlier, **{player.pk: group for player in players}})
    # Or families would see at once who is on the bubble.
    announce(day=day, is_announced=False)
    return group
