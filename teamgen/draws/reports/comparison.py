"""Two draws side by side."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from rosters.common.numerals import figure, in_a_column
from rosters.common.text import fold
from rosters.models import Roster
from rosters.namesakes import told_apart
from teamgen.draws.lineups import LineUps, Member, TeamLineUp
from teamgen.draws.reports.requests import requests_in
from teamgen.draws.wording.phrases import so_many_of


@dataclass(frozen=True)
class Side:
    line_up: TeamLineUp
    tier: str
    average: str
    # Those who are not on the other side's team.
    only_here: list[str]


@dataclass(frozen=True)
class Pair:
    sides: tuple[Side | None, Side | None]
    in_both: list[str]


@dataclass(frozen=True)
class Comparison:
    figures: list[tuple[str, str, str]]
    pairs: list[Pair]
    # For each draw, those whom the other does not leave out. Then those whom both do.
    not_placed: tuple[list[str], list[str], list[str]]
    # Who asked, for what, and whether each draw grants it. Only where the draws differ.
    requests: list[tuple[str, str, bool, bool]]
    players_who_differ: int


def compare(left: LineUps, right: LineUps) -> Comparison:
    ours, theirs = _figures(left), _figures(right)
    figures = [(label, ours.get(label, "–"), theirs.get(label, "–")) for label in ours | theirs]
    pairs = [_pair(*teams, left, right) for teams in _matched(left, right)]
    everyone = {member.person for teams in (left, right) for member in teams.members}
    granted = _granted(right)
    requests = [
        (name, text, here, not here)
        for key, (name, text, here) in _granted(left).items()
        if key in granted and granted[key][2] != here
    ]
    not_placed = _not_placed(left, right)
    alike = sum(len(pair.in_both) for pair in pairs) + len(not_placed[-1])
    return Comparison(figures, pairs, not_placed, requests, len(everyone) - alike)


def _not_placed(left: LineUps, right: LineUps) -> tuple[list[str], list[str], list[str]]:
    both = {each.person for each in left.not_placed} & {each.person for each in right.not_placed}
    ours, theirs = (
        _names([m for m in teams.not_placed if m.person not in both], left.draw.roster) for teams in (left, right)
    )
    return ours, theirs, _names([member for member in left.not_placed if member.person in both], left.draw.roster)


def _figures(teams: LineUps) -> dict[str, str]:
    summary, draw = teams.summary, teams.draw
    asking, granted = len(summary.asking_for_a_friend), sum(granted for _request, granted in summary.requests)
    figures = {
        draw.gap_name: figure(teams.gap),
        _("Verdict"): teams.verdict,
        **{_("Gap in tier %s") % tier.name: figure(own.gap) for tier, own in teams.tiers if len(tier.teams) > 1},
        _("Not placed"): str(len(summary.not_placed)) if draw.tiers else "",
        **{_("Gap in %s") % each.label: figure(each.gap) for each in summary.measures},
        _("Players with a friend"): so_many_of(len(summary.with_a_friend), asking) if asking else "",
        _("Requests granted"): so_many_of(granted, len(summary.requests)) if summary.requests else "",
        _("Rules broken"): str(len(summary.broken)),
        _("Head counts"): _("Uneven") if summary.uneven_heads or summary.missized_teams else _("Even"),
        _("Players"): str(len(teams.members)),
        _("Teams"): str(len(teams.teams)),
        _("Method"): draw.method_name,
        _("Seed"): draw.seed,
    }
    return {label: text for label, text in figures.items() if text}


def _matched(left: LineUps, right: LineUps) -> list[tuple[TeamLineUp | None, TeamLineUp | None]]:
    """Each team beside the one most like it: two draws may have the same line-up under different names."""
    team_of = {member.person: member.team for member in right.members if member.is_placed}
    shared = Counter(
        (member.team, team_of[member.person])
        for member in left.members
        if member.is_placed and member.person in team_of
    )
    partner: dict[int, TeamLineUp] = {}
    free = dict(enumerate(right.teams))
    for ours, theirs in sorted(shared, key=lambda teams: (-shared[teams], teams[0] != teams[1], teams)):
        if ours not in partner and theirs in free:
            partner[ours] = free.pop(theirs)
    rest = iter(free.values())
    pairs = [(line_up, partner.get(position) or next(rest, None)) for position, line_up in enumerate(left.teams)]
    return [*pairs, *((None, line_up) for line_up in rest)]


def _pair(ours: TeamLineUp | None, theirs: TeamLineUp | None, left: LineUps, right: LineUps) -> Pair:
    roster = left.draw.roster
    both = (
        {each.person for each in ours.members} & {each.person for each in theirs.members} if ours and theirs else set()
    )

    def side(line_up: TeamLineUp | None, teams: LineUps) -> Side | None:
        if line_up is None:
            return None
        tier = teams.draw.tier_of(line_up.team.position)
        return Side(
            line_up,
            tier.name if tier else "",
            in_a_column(line_up.average),
            _names([m for m in line_up.members if m.person not in both], roster),
        )

    return Pair(
        (side(ours, left), side(theirs, right)),
        _names([m for m in ours.members if m.person in both], roster) if ours else [],
    )


def _names(members: list[Member], roster: Roster) -> list[str]:
    return sorted((told_apart(member, roster) for member in members), key=fold)


def _granted(teams: LineUps) -> dict[tuple[UUID, str], tuple[str, str, bool]]:
    return {
        (line.member.person, line.text): (teams.wording.name(line.member.position), line.text, line.granted)
        for line in requests_in(teams)
    }
