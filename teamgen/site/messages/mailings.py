"""One message and all whom it would go to, as the page previews it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, urlencode

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from rosters.common.spreadsheets import Rows
from rosters.leagues.models import User
from rosters.models import Roster, Team
from rosters.web.guards import mark_of
from teamgen.draws.publications import published_revision
from teamgen.draws.sharing import links
from teamgen.site.messages.fields import FIELDS, fields_in, filled, filled_subject
from teamgen.site.messages.notices import Notice
from teamgen.site.messages.record import Standing, standings_in
from teamgen.site.models import Letter, Message


@dataclass(frozen=True)
class TeamMail:
    roster: Roster
    team: Team
    count: int
    address: str


@dataclass
class Mailing:
    # Not yet saved.
    message: Message
    rosters: Sequence[Roster]
    site: str
    to_everyone: bool

    @cached_property
    def standings(self) -> list[Standing]:
        return [each for roster in self.rosters for each in standings_in(roster, self.message.audience, self.site)]

    @cached_property
    def recipients(self) -> list[Standing]:
        return [each for each in self.standings if each.is_owed or (self.to_everyone and not each.is_on_its_way)]

    @cached_property
    def letters(self) -> list[tuple[Notice, str]]:
        """A notice once for each address, so that two parents do not see each other's."""
        return [
            (each.notice, address)
            for each in self.recipients
            for address in (each.notice.addresses if self.to_everyone else each.untold)
        ]

    @property
    def owed(self) -> list[Notice]:
        return [each.notice for each in self.standings if each.is_owed]

    @property
    def without_an_address(self) -> list[Notice]:
        return [notice for notice in self.owed if not notice.addresses]

    @property
    def told_count(self) -> int:
        return sum(each.is_told for each in self.standings)

    @property
    def failures(self) -> list[Standing]:
        return [each for each in self.standings if each.error and each.is_owed]

    @property
    def lacking_a_link(self) -> list[Notice]:
        needs_one = "link" in fields_in(self.message.subject + self.message.body)
        return [each.notice for each in self.recipients if needs_one and not each.notice.values["link"]]

    @cached_property
    def state(self) -> str:
        """Differs whenever the preview would, and after anything has been sent."""
        last = Letter.objects.filter(team__roster__in=self.rosters).aggregate(last=Max("pk"))["last"]
        whom = [(each.notice.recipient, each.notice.values, each.notice.addresses) for each in self.recipients]
        return mark_of(self.message.subject, self.message.body, self.to_everyone, whom, last)

    def text_for(self, notice: Notice, **values: str) -> tuple[str, str]:
        """The subject and the body."""
        values = notice.values | values
        return filled_subject(self.message.subject, values), filled(self.message.body, values)

    @property
    def samples(self) -> list[tuple[Notice, str, str]]:
        """The first of each division."""
        firsts = {each.notice.roster: each.notice for each in reversed(self.recipients)}
        return [(notice, *self.text_for(notice)) for notice in reversed(firsts.values())]

    def merge_rows(self) -> Rows:
        """A row for each address, and one with none for those who have none."""
        names = FIELDS[self.message.audience]
        letters = [*self.letters, *((notice, "") for notice in self.without_an_address)]
        rows = [
            [address, *(notice.values[name] for name in names), *self.text_for(notice)] for notice, address in letters
        ]
        return [["email", *names, "subject", "message"], *rows]

    @property
    def team_mails(self) -> list[TeamMail]:
        """For the coordinator's own mail program, with every address under Bcc."""
        by_team = defaultdict(list)
        for notice, address in self.letters:
            by_team[notice.team].append((notice, address))
        is_for_families = self.message.audience == Message.Audience.FAMILIES
        nobody_named = {"child": _("Your child")} if is_for_families else {"coach": _("coach")}
        mails = []
        for team, letters in by_team.items():
            notice, addresses = letters[0][0], dict.fromkeys(address for _notice, address in letters)
            subject, body = self.text_for(notice, **nobody_named)
            query = {"bcc": ",".join(addresses), "subject": subject, "body": body.replace("\n", "\r\n")}
            mails.append(
                TeamMail(notice.roster, team, len(addresses), "mailto:?" + urlencode(query, quote_via=quote, safe="@,"))
            )
        return mails


@transaction.atomic
def make_missing_links(*, mailing: Mailing, author: User | None) -> None:
    teams = defaultdict(list)
    for notice in mailing.lacking_a_link:
        teams[notice.roster].append(notice.team)
    for roster, own in teams.items():
        if (revision := published_revision(roster)) is None:
            continue
        if mailing.message.audience == Message.Audience.FAMILIES:
            links.make_family_link(revision=revision, author=author)
        else:
            links.make_coach_links(revision=revision, teams=list(dict.fromkeys(own)), author=author)
