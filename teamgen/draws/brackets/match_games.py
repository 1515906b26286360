"""A bracket's results as games, so that they count in the history and the learning."""

from django.utils import timezone

from teamgen.draws.brackets.knockout import Knockout, Match
from teamgen.draws.games.results import Result, sides_in, store_games
from teamgen.draws.models import Bracket, Draw, Game
from teamgen.draws.revisions import latest_revision
from teamgen.learning import Outcome


def keep_games_in_step(bracket: Bracket, knockout: Knockout, draw: Draw) -> None:
    """A new result is played by the line-ups that `draw` now has. A game whose result is gone goes too."""
    played = [match for matches in knockout.rounds() for match in matches if match.can_be_played]
    decided = {_client_id(bracket, match): match for match in played if match.winner is not None}
    bracket.games.exclude(client_id__in=decided).delete()
    stored = set(bracket.games.values_list("client_id", flat=True))
    revision, teams = latest_revision(draw), list(draw.teams.all())
    games = []
    for client_id, match in decided.items():
        if client_id in stored:
            continue
        sides = [side for side in match.sides if side is not None]
        first, second = sides_in(revision, sides)
        game = Game(roster=draw.roster, client_id=client_id, draw=draw, bracket=bracket)
        game.first_team, game.second_team = (teams[side] for side in sides)
        outcome = Outcome.WON if match.winner == sides[0] else Outcome.LOST
        if first and second:
            games.append((game, Result(timezone.localdate(), first, second, outcome)))
    store_games(draw.roster, games)


def _client_id(bracket: Bracket, match: Match) -> str:
    return f"bracket-{bracket.pk}-{match.round}-{match.place}-{match.state}"
