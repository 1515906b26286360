"""What each family and each coach should know of the published teams. Those who have no team there get nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from rosters.common.text import fold
from rosters.contacts import addresses_of
from rosters.models import Coach, Player, Roster, Team
from rosters.web.guards import mark_of
from teamgen.balancing import NOT_PLACED
from teamgen.draws.models import Publication, ShareLink
from teamgen.draws.publications import hidden_teams, publication_of
from teamgen.draws.sharing.contacts import contacts_of
from teamgen.site.models import Message

# The ids of a player, or else of a coach and their team.
Recipient = tuple[int | None, int | None, int | None]


@dataclass(frozen=True)
class Notice:
    roster: Roster
    team: Team
    # One of the two.
    player: Player | None
    coach: Coach | None
    addresses: list[str]
    # By field. The link is empty while there is none.
    values: dict[str, str]
    # Differs whenever they should hear again.
    mark: str

    @property
    def recipient(self) -> Recipient:
        return recipient_of(
            self.player.pk if self.player else None, self.coach.pk if self.coach else None, self.team.pk
        )


def recipient_of(player: int | None, coach: int | None, team: int) -> Recipient:
    """One coach can have two teams."""
    return (player, None, None) if player else (None, coach, team)


def notices_for(roster: Roster, audience: str, site: str = "") -> list[Notice]:
    """`site` is the address that links start with."""
    publication = publication_of(roster)
    if publication is None:
        return []
    line_ups = published_line_ups(publication)
    links = {(link.kind, link.team_id): link for link in roster.share_links.live().order_by("pk")}
    build = _for_families if audience == Message.Audience.FAMILIES else _for_coaches
    return list(build(roster, line_ups, links, site))


def published_line_ups(publication: Publication) -> dict[Team, list[Player]]:
    """The teams that links show, without whoever has left since. Players are by name."""
    revision, hidden = publication.revision, {NOT_PLACED, *hidden_teams(publication)}
    seats = dict(revision.draw.players.exclude(player=None).values_list("player", "position"))
    members = defaultdict(list)
    for player in publication.roster.players.in_the_draw().defer("imported").order_by("pk"):
        if player.pk in seats:
            members[revision.assignment[seats[player.pk]]].append(player)
    teams = [team for team in revision.draw.teams.select_related("coach") if team.position not in hidden]
    return {team: sorted(members[team.position], key=lambda player: fold(player.name)) for team in teams}


Links = dict[tuple[str, int | None], ShareLink]


def _for_families(roster: Roster, line_ups: dict[Team, list[Player]], links: Links, site: str) -> Iterator[Notice]:
    link = links.get((ShareLink.Kind.FAMILY, None))
    for team, players in line_ups.items():
        contacts = contacts_of(team.coach) if roster.show_coach_contacts else ()
        coach = ", ".join(filter(None, [team.coach_name, *(contact.text for contact in contacts)]))
        values, mark = _values(roster, team, link, site) | {"coach": coach}, mark_of(*_facts(team), team.coach_id)
        for player in players:
            yield Notice(
                roster, team, player, None, addresses_of(player, roster), values | {"child": player.name}, mark
            )


def _for_coaches(roster: Roster, line_ups: dict[Team, list[Player]], links: Links, site: str) -> Iterator[Notice]:
    prefetch_related_objects(list(line_ups), "assistants")
    for team, players in line_ups.items():
        link = links.get((ShareLink.Kind.COACH, team.pk))
        mark = mark_of(*_facts(team), link and link.pk, sorted(player.pk for player in players))
        for coach in dict.fromkeys(filter(None, [team.coach, *team.assistants.all()])):
            values = _values(roster, team, link, site) | {"coach": coach.name}
            yield Notice(roster, team, None, coach, [coach.email] if coach.email else [], values, mark)


def _values(roster: Roster, team: Team, link: ShareLink | None, site: str) -> dict[str, str]:
    address = site + link.get_absolute_url() if link else ""
    return {"team": str(team), "division": roster.name, "practice": team.practice, "link": address}


def _facts(team: Team) -> tuple[object, ...]:
    """As stored, so that no language changes them."""
    return team.pk, team.name, team.night, str(team.time), team.place
