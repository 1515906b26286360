"""Keeps a roster's requests in step with the request columns of its imports."""

from collections.abc import Collection, Sequence

from django.db import transaction

from rosters.importing.directory import Directory
from rosters.importing.meanings import Meaning
from rosters.importing.names import fold
from rosters.importing.wishes import find_wishes
from rosters.models import Player, Request, Roster
from rosters.requests.deciding import drop_rules_of, keep_apart
from rosters.requests.teams import TeamFinder

KINDS = {
    Meaning.FRIENDS: Request.Kind.FRIEND,
    Meaning.NOT_WITH: Request.Kind.NOT_WITH,
    Meaning.COACH: Request.Kind.COACH,
}
Asked = Sequence[tuple[Meaning, str]]


def directory_of(roster: Roster) -> Directory:
    return Directory(roster.players.listed().order_by("pk").values_list("pk", "name", "platform_id"))


@transaction.atomic
def take_requests(
    *, roster: Roster, asked: Sequence[tuple[Player, Asked]], columns: Collection[Meaning], longest: int
) -> None:
    """Adds what is new in these players' cells and drops what has left them. What a person decided stays."""
    directory = directory_of(roster)
    askers = {player.pk for player, _ in asked}
    earlier = {
        (request.player_id, request.imported_as, fold(request.text)): request
        for request in Request.objects.filter(player__roster=roster).exclude(imported_as="")
        if request.player_id in askers
    }
    wishes = {
        (player.pk, KINDS[wish.kind].value, fold(wish.text)): wish
        for player, cells in asked
        for kind, cell in cells
        for wish in find_wishes(kind, cell, directory, asker=player.pk, longest=longest)
    }
    in_file = {KINDS[meaning] for meaning in columns if meaning in KINDS}
    _remove([request for key, request in earlier.items() if key not in wishes and request.imported_as in in_file])
    made: list[Request] = []
    matched: list[Request] = []
    for key, wish in wishes.items():
        request = earlier.get(key) or Request(player_id=key[0], kind=key[1], imported_as=key[1], text=wish.text)
        if wish.player is not None and request.status == Request.Status.OPEN:
            request.other_id, request.status = wish.player, Request.Status.TAKEN
            matched.append(request)
        if request.pk is None:
            made.append(request)
    Request.objects.bulk_update([request for request in matched if request.pk], ["other", "status"], batch_size=200)
    Request.objects.bulk_create(made)
    keep_apart(roster=roster, requests=[request for request in matched if request.kind == Request.Kind.NOT_WITH])


@transaction.atomic
def match_open_requests(*, roster: Roster) -> None:
    """Takes the requests that now name one player, coach or team in full: the friend may have registered late."""
    waiting = Request.objects.filter(player__roster=roster, status=Request.Status.OPEN)
    if not (requests := list(waiting.exclude(kind=Request.Kind.NOT_WITH))):
        return
    directory, teams = directory_of(roster), TeamFinder(roster.teams.all())
    for request in requests:
        others = [pk for pk in directory.exactly(request.text) if pk != request.player_id]
        if len(others) == 1 and request.kind == Request.Kind.FRIEND:
            request.other_id, request.status = others[0], Request.Status.TAKEN
        elif not others and not request.text.isdigit() and (team := teams.named(request.text)):
            request.team, request.kind, request.status = team, Request.Kind.COACH, Request.Status.TAKEN
    taken = [request for request in requests if request.status == Request.Status.TAKEN]
    Request.objects.bulk_update(taken, ["other", "team", "kind", "status"], batch_size=200)


def _remove(requests: Sequence[Request]) -> None:
    Request.objects.filter(pk__in=[request.pk for request in requests]).delete()
    # A rule that a coordinator made of a friend request is theirs, and outlasts the request.
    drop_rules_of([request for request in requests if request.kind == Request.Kind.NOT_WITH])
