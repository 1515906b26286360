"""A score file with a row for each single score, as databases and some apps export it."""

from dataclasses import replace

from rosters.common.messages import Message, UnreadableError, gettext_noop
from rosters.common.text import usual_spellings
from rosters.parsing.columns.vocabulary import CardHeader
from rosters.parsing.results import FileRow, Table
from rosters.parsing.values.decimals import parse_rating
from tryouts.rating.score_table import MAX_CRITERIA


def with_a_column_a_criterion(table: Table) -> Table:
    """The rows of one card become one, at the line of the first. Any other table comes back as it is."""
    named = [at for at, header in enumerate(table.given_headers) if CardHeader.CRITERION.fits(header)]
    scored = [at for at, header in enumerate(table.given_headers) if CardHeader.SCORE.fits(header)]
    if len(named) != 1 or len(scored) != 1:
        return table
    spelling = usual_spellings(row.cells[named[0]] for row in table.rows if row.cells[scored[0]])
    criteria = tuple(dict.fromkeys(spelling.values()))
    # Under "Skill" there can as well be scores.
    if len(criteria) < 2 or any(parse_rating(name) is not None for name in criteria):
        return table
    if len(criteria) > MAX_CRITERIA:
        template = gettext_noop("A tryout can have up to %(limit)d criteria, and this file has %(count)d.")
        raise UnreadableError(Message(template, limit=MAX_CRITERIA, count=len(criteria)))
    others = [at for at in range(len(table.given_headers)) if at not in (*named, *scored)]
    cards: list[tuple[int, tuple[str, ...], dict[str, str]]] = []
    latest: dict[tuple[str, ...], dict[str, str]] = {}
    for row in table.rows:
        whose, criterion = tuple(row.cells[at] for at in others), spelling.get(row.cells[named[0]], "")
        if whose not in latest or latest[whose].get(criterion):
            latest[whose] = {}
            cards.append((row.line, whose, latest[whose]))
        latest[whose][criterion] = row.cells[scored[0]]
    rows = (FileRow(line, (*whose, *(scores.get(name, "") for name in criteria))) for line, whose, scores in cards)
    headers = (*(table.given_headers[at] for at in others), *criteria)
    return replace(table, headers=headers, given_headers=headers, rows=tuple(rows))
