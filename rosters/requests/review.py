"""A roster's requests, laid out for the review page."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator

from rosters.common.text import fold
from rosters.matching.players import Directory
from rosters.models import Coach, Player, Request, Roster, Rule, Team
from rosters.requests.quotations import as_written
from rosters.requests.siblings import sibling_groups
from rosters.requests.teams import CoachesAndTeams

PAGE_SIZE = 50


@dataclass(frozen=True)
class Open:
    request: Request
    written: str
    players: list[Player]
    coaches: list[Coach]
    teams: list[Team]

    @property
    def has_suggestions(self) -> bool:
        return bool(self.players or self.coaches or self.teams)


@dataclass(frozen=True)
class Decided:
    request: Request
    written: str
    is_rule: bool = False
    mutual: bool = False


def review_of(roster: Roster, *, open_page: str | None, taken_page: str | None) -> dict[str, Any]:
    players = {player.pk: player for player in roster.players.defer("imported").order_by("pk")}
    finder = CoachesAndTeams(roster)
    coaches = {coach.pk: coach for coach in roster.coaches.prefetch_related("teams")}
    listed = sorted((each for each in players.values() if not each.withdrawn), key=lambda each: fold(each.name))
    by_status = defaultdict(list)
    for request in Request.objects.filter(player__roster=roster, player__withdrawn=False).order_by("pk"):
        request.player, request.other = players[request.player_id], players.get(request.other_id or 0)
        request.coach, request.team = coaches.get(request.coach_id or 0), finder.teams.get(request.team_id or 0)
        # The friend may have moved to another division since.
        found = request.wanted or request.status != Request.Status.TAKEN
        by_status[request.status if found else Request.Status.OPEN].append(request)
    for requests in by_status.values():
        requests.sort(key=lambda request: fold(request.player.name))
    waiting = Paginator(by_status[Request.Status.OPEN], PAGE_SIZE).get_page(open_page)
    taken = Paginator(by_status[Request.Status.TAKEN], PAGE_SIZE).get_page(taken_page)
    looked_up = _with_suggestions(roster, list(waiting), listed, finder, coaches)
    siblings = sibling_groups(roster)
    return {
        "roster": roster,
        "players": listed,
        "teams": list(finder.teams.values()),
        "open_page": waiting,
        "suggested": [each for each in looked_up if each.has_suggestions],
        "unmatched": [each for each in looked_up if not each.has_suggestions],
        "taken_page": taken,
        "taken": _with_rules(roster, list(taken), by_status[Request.Status.TAKEN]),
        "set_aside": [Decided(each, _written(each, roster)) for each in by_status[Request.Status.DISMISSED][-200:]],
        "siblings": siblings[:PAGE_SIZE],
        "siblings_count": len(siblings),
    }


def _written(request: Request, roster: Roster) -> str:
    return as_written(request, roster, request.player.kept)


def _with_suggestions(
    roster: Roster, requests: list[Request], players: list[Player], finder: CoachesAndTeams, coaches: dict[int, Coach]
) -> list[Open]:
    by_id = {player.pk: player for player in players}
    directory = Directory((player.pk, player.name, player.platform_id) for player in players)
    found = []
    for request in requests:
        likely = directory.suggest(request.text, but=request.player_id)
        people = [by_id[pk] for pk in likely if pk != request.ruled_out_id]
        others = finder.suggest(request.text)
        # Families write coaches under friends and friends under coaches, but the column is the better guess.
        if request.kind == Request.Kind.COACH and others:
            people = []
        elif people and "coach" not in fold(request.text) and not finder.named(request.text):
            others = []
        likely_coaches = [coaches[each.pk] for each in others if isinstance(each, Coach)]
        teams = [each for each in others if isinstance(each, Team)]
        found.append(Open(request, _written(request, roster), people, likely_coaches, teams))
    return found


def _with_rules(roster: Roster, shown: list[Request], every: list[Request]) -> list[Decided]:
    rules = defaultdict(set)
    memberships = Rule.players.through.objects.filter(rule__roster=roster)
    for player_id, kind, rule_id in memberships.values_list("player", "rule__kind", "rule"):
        rules[player_id, kind].add(rule_id)
    kept_off = set(Player.kept_off.through.objects.filter(player__roster=roster).values_list("player", "team"))
    pairs = {(request.player_id, request.other_id, request.kind) for request in every}

    def is_rule(request: Request) -> bool:
        apart = request.kind == Request.Kind.NOT_WITH
        if not request.other_id:
            teams = [team.pk for team in request.teams_meant()]
            is_kept_off = all((request.player_id, team) in kept_off for team in teams)
            holds = is_kept_off if apart else request.player.locked_to_id in teams
            return request.is_rule and (holds or not teams)
        kind = Rule.Kind.APART if apart else Rule.Kind.TOGETHER
        return bool(rules[request.player_id, kind] & rules[request.other_id or 0, kind])

    return [
        Decided(each, _written(each, roster), is_rule(each), (each.other_id, each.player_id, each.kind) in pairs)
        for each in shown
    ]
