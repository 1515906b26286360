"""Deleting a roster, a league or an account, with everything that hangs on it."""

from django.db import transaction
from django.db.models import QuerySet

from rosters.leagues.models import Invitation, League, User
from rosters.models import Roster
from teamgen.site.erasing.players import drawn_only_elsewhere, erase_rows
from teamgen.site.erasing.traces import wipe_after_commit


@transaction.atomic
def delete_roster(*, roster: Roster) -> None:
    erase_rows(copies=list(drawn_only_elsewhere(roster)))
    roster.delete()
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
