"""Finds the player or team that a coordinator has typed or clicked."""

import re

from django.utils.translation import gettext as _

from rosters.importing.names import tidy
from rosters.leagues.errors import UserError
from rosters.models import Player, Roster, Team
from rosters.requests.teams import TeamFinder
from rosters.teams import teams_of
from rosters.typed_names import find_players


def typed_player(roster: Roster, text: str) -> Player:
    if player := _player(roster, text):
        return player
    raise UserError(_("Nobody in this list is called “%(name)s”.") % {"name": tidy(text)[:100]})


def typed_player_or_team(roster: Roster, text: str) -> Player | Team:
    teams_of(roster)
    finder = TeamFinder(roster.teams.all())
    if wanted := _player(roster, text) or finder.named(text):
        return wanted
    raise UserError(_("No player, coach or team is called “%(name)s”.") % {"name": tidy(text)[:100]})


def _player(roster: Roster, text: str) -> Player | None:
    players = list(roster.players.listed().defer("kept", "imported"))
    # The menu of names tells namesakes apart as "Emi Alder #17".
    numbered = re.search(r" #(\d{1,18})$", text.strip())
    if numbered and (player := next((each for each in players if each.pk == int(numbered[1])), None)):
        return player
    found = find_players(tidy(text), players)
    if found.unclear:
        raise UserError(_("“%(name)s” fits several players. Choose one from the menu.") % {"name": tidy(text)[:100]})
    return found.players[0] if len(found.players) == 1 and not found.unknown else None
