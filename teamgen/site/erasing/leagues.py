"""Deleting a roster, a league or an account, with everything that hangs on it."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet
from django.db.models.deletion import Collector

from rosters.leagues.models import Invitation, League, User
from rosters.models import Player, Roster
from teamgen.site.erasing.players import drawn_only_elsewhere, erase_rows
from teamgen.site.erasing.traces import wipe_after_commit


class RosterCollector(Collector):
    """Finds what hangs on the players by their roster. Listing thousands of ids for each table held up every score."""

    def __init__(self, roster: Roster) -> None:
        super().__init__(using=DEFAULT_DB_ALIAS, origin=roster)
        self.players = roster.players.values("pk")

    def get_del_batches(self, objs: Any, fields: Any) -> Any:
        return [self.players] if isinstance(objs[0], Player) else super().get_del_batches(objs, fields)


@transaction.atomic
def delete_roster(*, roster: Roster) -> None:
    erase_rows(copies=list(drawn_only_elsewhere(roster)))
    collector = RosterCollector(roster)
    collector.collect([roster])
    collector.delete()
    wipe_after_commit(by_a_guest=roster.league.is_guest)


@transaction.atomic
def delete_leagues(*, leagues: QuerySet[League]) -> None:
    are_guests = not leagues.filter(guest_token=None).exists()
    deleted, _by_model = leagues.delete()
    if deleted:
        wipe_after_commit(by_a_guest=are_guests)


def leagues_run_alone(user: User) -> QuerySet[League]:
    others = User.objects.exclude(pk=user.pk)
    return League.objects.filter(members=user).exclude(members__in=others)


@transaction.atomic
def delete_account(*, user: User) -> None:
    """Leagues with another coordinator stay, and their records no longer say who did what."""
    # Two last coordinators who leave at once must not each count on the other.
    list(League.objects.filter(members=user).order_by("pk").select_for_update(of=["self"]))
    leagues_run_alone(user).delete()
    # They have seen the open invitations, and could let themselves back in.
    Invitation.objects.filter(league__members=user).delete()
    user.delete()
    wipe_after_commit(by_a_guest=False)
