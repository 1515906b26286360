"""A roster's requests, laid out for the review page."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator

from rosters.importing.directory import Directory
from rosters.importing.names import fold
from rosters.models import Player, Request, Roster, Rule, Team
from rosters.requests.siblings import sibling_groups
from rosters.requests.teams import TeamFinder

PAGE_SIZE = 50


@dataclass(frozen=True)
class Open:
    request: Request
    players: list[Player]
    teams: list[Team]


@dataclass(frozen=True)
class Taken:
    request: Request
    is_rule: bool
    mutual: bool


def review(roster: Roster, *, open_page: str | None, taken_page: str | None) -> dict[str, Any]:
    players = {player.pk: player for player in roster.players.defer("kept", "imported").order_by("pk")}
    teams = {team.pk: team for team in roster.teams.all()}
    listed = sorted((each for each in players.values() if not each.withdrawn), key=lambda each: fold(each.name))
    by_status = defaultdict(list)
    for request in Request.objects.filter(player__roster=roster, player__withdrawn=False).order_by("pk"):
        request.player = players[request.player_id]
        request.other, request.team = players.get(request.other_id or 0), teams.get(request.team_id or 0)
        # The friend may have moved to another division since.
        found = request.other or request.team or request.status != Request.Status.TAKEN
        by_status[request.status if found else Request.Status.OPEN].append(request)
    for requests in by_status.values():
        requests.sort(key=lambda request: fold(request.player.name))
    waiting = Paginator(by_status[Request.Status.OPEN], PAGE_SIZE).get_page(open_page)
    taken = Paginator(by_status[Request.Status.TAKEN], PAGE_SIZE).get_page(taken_page)
    looked_up = _with_suggestions(list(waiting), listed, list(teams.values()))
    siblings = sibling_groups(roster)
    return {
        "roster": roster,
        "names": _menu_names(listed),
        "teams": list(teams.values()),
        "open_page": waiting,
        "suggested": [each for each in looked_up if each.players or each.teams],
        "unmatched": [each for each in looked_up if not (each.players or each.teams)],
        "taken_page": taken,
        "taken": _with_rules(roster, list(taken), by_status[Request.Status.TAKEN]),
        "set_aside": by_status[Request.Status.DISMISSED][-200:],
        "siblings": siblings[:PAGE_SIZE],
        "siblings_count": len(siblings),
    }


def _menu_names(players: list[Player]) -> list[tuple[str, Player | None]]:
    """A namesake gets their number, and comes with their row so that the menu can say who is who."""
    counts = Counter(fold(player.name) for player in players)
    return [
        (f"{player.name} #{player.pk}", player) if counts[fold(player.name)] > 1 else (player.name, None)
        for player in players
    ]


def _with_suggestions(requests: list[Request], players: list[Player], teams: list[Team]) -> list[Open]:
    directory = Directory((at, player.name, player.platform_id) for at, player in enumerate(players))
    positions = {player.pk: at for at, player in enumerate(players)}
    finder = TeamFinder(teams)
    found = []
    for request in requests:
        people = [players[at] for at in directory.suggest(request.text, but=positions[request.player_id])]
        coaches = finder.suggest(request.text)
        # Families write coaches under friends and friends under coaches, but the column is the better guess.
        if request.kind == Request.Kind.COACH:
            found.append(Open(request, [] if coaches else people, coaches))
        else:
            found.append(Open(request, people, coaches if not people or "coach" in fold(request.text) else []))
    return found


def _with_rules(roster: Roster, shown: list[Request], every: list[Request]) -> list[Taken]:
    rules = defaultdict(set)
    memberships = Rule.players.through.objects.filter(rule__roster=roster)
    for player_id, kind, rule_id in memberships.values_list("player", "rule__kind", "rule"):
        rules[player_id, kind].add(rule_id)
    kept_off = set(Player.kept_off.through.objects.filter(player__roster=roster).values_list("player", "team"))
    pairs = {(request.player_id, request.other_id, request.kind) for request in every}

    def is_rule(request: Request) -> bool:
        apart = request.kind == Request.Kind.NOT_WITH
        if request.team_id:
            return (
                (request.player_id, request.team_id) in kept_off
                if apart
                else request.player.locked_to_id == request.team_id
            )
        kind = Rule.Kind.APART if apart else Rule.Kind.TOGETHER
        return bool(rules[request.player_id, kind] & rules[request.other_id or 0, kind])

    return [Taken(each, is_rule(each), (each.other_id, each.player_id, each.kind) in pairs) for each in shown]
