"""Who has been told what stands now, and who has not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from rosters.models import Roster
from teamgen.site.messages.notices import Notice, notices_for, recipient_of
from teamgen.site.models import Letter


@dataclass(frozen=True)
class Standing:
    notice: Notice
    # The addresses that are still to be written to.
    untold: list[str]
    is_told: bool
    is_on_its_way: bool
    # Why the last try did not work.
    error: str

    @property
    def is_owed(self) -> bool:
        return not (self.is_told or self.is_on_its_way) or bool(self.untold)


def standings_in(roster: Roster, audience: str, site: str = "") -> list[Standing]:
    notices = notices_for(roster, audience, site)
    letters = defaultdict(list)
    for letter in Letter.objects.filter(team__roster=roster).order_by("pk") if notices else ():
        letters[recipient_of(letter.player_id, letter.coach_id, letter.team_id)].append(letter)
    return [_standing(notice, letters[notice.recipient]) for notice in notices]


def _standing(notice: Notice, letters: Sequence[Letter]) -> Standing:
    """Only the latest counts: a child who moves and moves back was last told of the other team."""
    untold, statuses, errors = [], set(), []
    for address in notice.addresses or [""]:
        own = [letter for letter in letters if not address or letter.address in (address, "")]
        latest = next((letter for letter in reversed(own) if letter.status != Letter.Status.FAILED), None)
        if latest and latest.mark == notice.mark:
            statuses.add(latest.status)
        else:
            untold.append(address)
        if own and own[-1].error and own[-1].status != Letter.Status.SENT:
            errors.append(own[-1].error)
    is_on_its_way = Letter.Status.WAITING in statuses
    is_told = not untold and not is_on_its_way
    return Standing(notice, list(filter(None, untold)), is_told, is_on_its_way, " ".join(dict.fromkeys(errors)))


@transaction.atomic
def note_told(*, notices: Sequence[Notice]) -> None:
    """By phone, or from the coordinator's own mail."""
    Letter.objects.bulk_create(
        Letter(team=each.team, player=each.player, coach=each.coach, mark=each.mark, status=Letter.Status.BY_HAND)
        for each in notices
    )
