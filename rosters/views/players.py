from functools import partial
from urllib.parse import parse_qsl

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from rosters import examples, players
from rosters.forms import ExamplesForm, PlayingForm, WithdrawForm
from rosters.leagues.access import Audience, audience
from rosters.lookups import player_or_404, roster_or_404
from rosters.models import Roster
from rosters.requests.from_files import match_open_requests
from rosters.table import PlayerTable, player_table
from rosters.tonight import settle_names, tick_names
from rosters.web.forms import ControlForm
from rosters.web.guards import edit_value, with_stored_value
from rosters.web.requests import WebRequest


def table_as_asked(request: WebRequest, roster: Roster) -> PlayerTable:
    """With the search, order and page of this request, or else of the page that sent it."""
    sender_query = (request.htmx.current_url or "").partition("#")[0].partition("?")[2]
    sender = dict(parse_qsl(sender_query))
    asked = request.GET.dict() if request.method == "GET" else sender
    return player_table(roster, **{name: asked.get(name, "") for name in ("search", "order", "only", "page")})


def _changed(response: HttpResponse) -> HttpResponse:
    return trigger_client_event(response, "players-changed")


def changed_table(request: WebRequest, roster: Roster, **outcome: object) -> HttpResponse:
    context = {"roster": roster, "table": table_as_asked(request, roster), **outcome}
    return _changed(render(request, "rosters/_table.html", context))


@audience(Audience.OWNER)
@require_GET
def table(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    response = render(request, "rosters/_table.html", {"roster": roster, "table": table_as_asked(request, roster)})
    response["HX-Replace-Url"] = f"{roster.get_absolute_url()}?{request.GET.urlencode()}"
    return response


@audience(Audience.OWNER)
@require_POST
def edit(request: WebRequest, player_id: int) -> HttpResponse:
    player = player_or_404(request, player_id)
    column = request.htmx.trigger_name or ""
    sent = ControlForm.read(request, name=column)
    stored = edit_value(
        within=player.roster,
        read=partial(players.cell_text, player, column),
        write=partial(players.edit_cell, player=player, column=column, text=sent["value"] or ""),
        seen=sent["seen"],
    )
    if column == "name":
        match_open_requests(roster=player.roster)
    return _changed(with_stored_value(HttpResponse(status=204), stored))


@audience(Audience.OWNER)
@require_POST
def withdraw(request: WebRequest, player_id: int) -> HttpResponse:
    player = player_or_404(request, player_id)
    players.set_withdrawn(player=player, withdrawn=not WithdrawForm.read(request)["undo"])
    return changed_table(request, player.roster, toggled=player)


@audience(Audience.OWNER)
@require_POST
def playing(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    sent = PlayingForm.read(request)
    if sent["names"] is not None:
        return changed_table(request, roster, tonight=tick_names(roster=roster, text=sent["names"]))
    if sent["line"]:
        answers = list(zip(sent["line"], sent["choice"], strict=False))
        settle_names(roster=roster, answers=answers, only_these=sent["only_these"])
    else:
        players.set_playing(roster=roster, players=roster.players.listed() if sent["who"] == "all" else [])
    return changed_table(request, roster)


@audience(Audience.OWNER)
@require_POST
def example_players(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    change = examples.remove_examples if ExamplesForm.read(request)["remove"] else examples.add_examples
    change(roster=roster)
    return changed_table(request, roster)
