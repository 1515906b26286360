"""Keeps a roster's requests in step with the request columns of its imports."""

from collections.abc import Collection, Sequence

from django.db import transaction

from rosters.matching.names import name_key
from rosters.matching.players import Directory
from rosters.models import Player, Request, Roster
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.requests import find_requests
from rosters.parsing.results import ReadRequest
from rosters.requests.decisions import aim, keep_apart, remove
from rosters.requests.teams import CoachesAndTeams

KINDS = {
    Meaning.FRIENDS: Request.Kind.FRIEND,
    Meaning.NOT_WITH: Request.Kind.NOT_WITH,
    Meaning.COACH: Request.Kind.COACH,
}
Asked = Sequence[tuple[Meaning, str]]
# Who asked, the kind that the file gave it, and the key of its text.
Key = tuple[int, str, str]


def directory_of(roster: Roster) -> Directory:
    return Directory(roster.players.listed().order_by("pk").values_list("pk", "name", "platform_id"))


@transaction.atomic
def take_requests(
    *,
    roster: Roster,
    asked: Sequence[tuple[Player, Asked]],
    columns: Collection[Meaning],
    longest: int,
    are_typed: bool = False,
) -> None:
    """Adds what is new in these players' cells and drops what has left them. What a person decided stays."""
    directory = directory_of(roster)
    askers = {player.pk for player, _ in asked}
    requests = [request for request in Request.objects.filter(player__roster=roster) if request.player_id in askers]
    earlier = {(each.player_id, each.imported_as, name_key(each.text)): each for each in requests if each.imported_as}
    typed = {
        (each.player_id, each.kind == Request.Kind.NOT_WITH, wanted)
        for each in requests
        for wanted in (each.other_id, name_key(each.text))
        if wanted and not each.imported_as
    }
    in_cells = {
        (player.pk, KINDS[read.kind].value, name_key(read.text)): read
        for player, cells in asked
        for kind, cell in cells
        for read in find_requests(kind, cell, directory, asker=player.pk, longest=longest)
    }
    _recognise_reworded(earlier, in_cells)
    in_file = {KINDS[meaning] for meaning in columns if meaning in KINDS}
    if Meaning.FRIENDS in columns:
        # Families write coaches and "not with" under friends too. Only another file's column keeps those.
        stored = {column["meaning"] for column in roster.columns}
        in_file |= {kind for meaning, kind in KINDS.items() if meaning not in stored}
    left = [request for key, request in earlier.items() if key not in in_cells and request.imported_as in in_file]
    remove(roster=roster, requests=left)
    made: list[Request] = []
    matched: list[Request] = []
    for key, read in in_cells.items():
        player, kind, text = key
        is_typed_too = any((player, kind == Request.Kind.NOT_WITH, each) in typed for each in (read.player, text))
        if is_typed_too and key not in earlier:
            continue
        imported_as = "" if are_typed else kind
        request = earlier.get(key) or Request(player_id=player, kind=kind, imported_as=imported_as, text=read.text)
        if read.player is not None and request.status == Request.Status.OPEN and not request.reopened:
            request.other_id, request.status = read.player, Request.Status.TAKEN
            matched.append(request)
        if request.pk is None:
            made.append(request)
    Request.objects.bulk_update([request for request in matched if request.pk], ["other", "status"], batch_size=200)
    Request.objects.bulk_create(made)
    keep_apart(roster=roster, requests=[request for request in matched if request.kind == Request.Kind.NOT_WITH])


def _recognise_reworded(earlier: dict[Key, Request], in_cells: dict[Key, ReadRequest]) -> None:
    """A request can come in other words and be for the same child. It keeps what was decided about it."""
    for_child = {(*key[:2], read.player): key for key, read in in_cells.items() if read.player and key not in earlier}
    for key, request in list(earlier.items()):
        if key not in in_cells and (new_key := for_child.pop((*key[:2], request.other_id or 0), None)):
            request.text = in_cells[new_key].text
            request.save(update_fields=["text"])
            earlier[new_key] = earlier.pop(key)


@transaction.atomic
def match_open_requests(*, roster: Roster) -> None:
    """Takes the requests that now name one player, coach or team in full: the friend may have registered late."""
    waiting = Request.objects.filter(player__roster=roster, status=Request.Status.OPEN, reopened=False)
    if not (requests := list(waiting.exclude(kind=Request.Kind.NOT_WITH))):
        return
    directory, coaches = directory_of(roster), CoachesAndTeams(roster)
    for request in requests:
        is_for_a_friend = request.kind == Request.Kind.FRIEND
        others = [pk for pk in directory.exactly(request.text) if pk != request.player_id]
        # Under friends, "Mike" is a child called Mike sooner than it is the coach.
        could_be_a_child = is_for_a_friend and bool(directory.fitting(request.text))
        if len(others) == 1 and is_for_a_friend:
            request.other_id, request.status = others[0], Request.Status.TAKEN
        elif not (others or could_be_a_child or request.text.isdigit()) and (wanted := coaches.named(request.text)):
            aim(request, wanted)
    taken = [request for request in requests if request.status == Request.Status.TAKEN]
    Request.objects.bulk_update(taken, ["other", "coach", "team", "kind", "status"], batch_size=200)
