"""Ticks who is playing, by tapping, typing, or from the names in a chat."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError, UserError
from rosters.imports.pastes import add_paste
from rosters.imports.single_line import add_line
from rosters.models import Player, Roster
from rosters.players import set_playing, set_withdrawn
from rosters.typed_names import Found, find_players
from rosters.web.stored_text import checked_text

NEW = "new"
MOST_CHARACTERS = 100_000


def tick_only(*, roster: Roster, ids: Collection[int]) -> None:
    """So that teams are made of just those whom a page showed as ticked, whatever another page has done."""
    players = list(roster.players.listed().filter(pk__in=ids).only("pk", "roster"))
    set_playing(roster=roster, players=players)
    if len(players) < len(set(ids)):
        raise StaleError(_("One of those players is no longer in this list. Look at the ticks, and try again."))


@transaction.atomic
def arrive(*, roster: Roster, line: str) -> list[Player]:
    """Tick whoever a typed line names, and add them first if they are new."""
    newest = roster.players.aggregate(pk=Max("pk", default=0))["pk"]
    removed = list(roster.players.filter(withdrawn=True).values_list("pk", flat=True))
    paste = add_line(roster=roster, line=line, keep_both=False, bring_back=True)
    listed = roster.players.listed().defer("kept", "imported").order_by("pk")
    known = find_players("\n".join(paste.repeated_names), listed) if paste.repeats else Found()
    if known.unsettled:
        raise UserError(_("Several players have that name. Tap the one who has come."))
    arrived = listed.filter(Q(pk__gt=newest) | Q(pk__in=[*removed, *(player.pk for player in known.players)]))
    arrived.update(playing=True)
    return list(arrived)


def tick_names(*, roster: Roster, text: str) -> Found:
    """A text that says only who is out leaves the other ticks as they are."""
    text = checked_text(text, what=_("The list of names"), limit=MOST_CHARACTERS)
    found = find_players(text, roster.players.defer("kept", "imported").order_by("pk"))
    with transaction.atomic():
        if found.players:
            set_playing(roster=roster, players=found.players)
        roster.players.filter(pk__in=[player.pk for player in found.out]).update(playing=False)
    # Somebody who is out, and like nobody in the list, needs no decision.
    return replace(found, unsettled=[each for each in found.unsettled if each.is_playing or each.candidates])


@transaction.atomic
def settle_names(*, roster: Roster, answers: Sequence[tuple[str, str]], only_these: bool) -> None:
    """Each answer has a name's line, and for it NEW, a player's id, or nothing."""
    checked_text("".join(line for line, _choice in answers), what=_("The list of names"), limit=MOST_CHARACTERS // 4)
    players = {str(player.pk): player for player in roster.players.defer("kept", "imported")}
    if any(choice not in (NEW, "", *players) for _line, choice in answers):
        raise StaleError(_("One of those players is no longer in this list. Paste the names again."))
    chosen = [players[choice] for _line, choice in answers if choice in players]
    lines = [line for line, choice in answers if choice == NEW]
    if only_these and (chosen or lines):
        set_playing(roster=roster, players=[])
    for player in chosen:
        set_withdrawn(player=player, withdrawn=False)
    paste = add_paste(roster=roster, text="\n".join(lines), bring_back=False)
    if paste.error or paste.faults or paste.needs_preview:
        raise UserError(paste.error or " ".join(paste.faults) or _("Add those players under “Paste a list”."))
    # After a double tap, the new ones are in the list already.
    chosen += find_players("\n".join(row.name for row in paste.repeats), players.values()).players
    roster.players.filter(pk__in=[player.pk for player in chosen]).update(playing=True)
