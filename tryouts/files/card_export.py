"""A tryout's cards as the rows of a score file."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rosters.common.spreadsheets import Cell
from rosters.matching.names import name_key
from rosters.models import Player
from tryouts.files.columns import Field
from tryouts.models import Attendance, Card, Day, Score
from tryouts.results.standings import Results


def card_rows(results: Results) -> list[list[Cell]]:
    """Every card, whether or not it counts. A player with none gets an empty row, to show that they exist."""
    tryout = results.tryout
    days = list(tryout.days.all())
    labels, ids = day_labels(days), namesake_ids(results.players.values())
    attendances = Attendance.objects.filter(day__tryout=tryout).values_list("player", "day", "bib")
    bibs = {(player, day): bib for player, day, bib in attendances}
    scores = Score.objects.given().filter(card__day__tryout=tryout).values_list("card", "criterion", "value")
    values = {(card, criterion): value for card, criterion, value in scores}

    by_player: defaultdict[int, list[list[Cell]]] = defaultdict(list)
    cards = Card.objects.filter(day__tryout=tryout).order_by("day__date", "day", "evaluator")
    for card, pk, evaluator, day, note in cards.values_list("pk", "player", "evaluator", "day", "note"):
        given = [values.get((card, criterion.pk)) for criterion in results.criteria]
        if note or any(given):
            by_player[pk].append([results.name_of(evaluator), *given, labels[day], bibs.get((pk, day)), note])

    headers = [Field.EVALUATOR, *(each.name for each in results.criteria), Field.DAY, Field.BIB, Field.NOTE]
    rows: list[list[Cell]] = [[Field.PLAYER, *headers, Field.ID]]
    for pk, player in results.players.items():
        rows += [[player.name, *cells, ids.get(pk)] for cells in by_player[pk] or [[None] * len(headers)]]
    return rows if ids else [row[:-1] for row in rows]


def day_labels(days: Iterable[Day]) -> dict[int, str]:
    return {day.pk: day.name or day.date.isoformat() for day in days}


def namesake_ids(players: Iterable[Player]) -> dict[int, str]:
    """An id for each player who shares their name with another."""
    names = {player.pk: name_key(player.name) for player in players}
    counts = Counter(names.values())
    return {pk: f"P{pk}" for pk, name in names.items() if counts[name] > 1}
