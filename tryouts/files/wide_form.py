"""A score file with a column for each evaluator: "Coach 1, Coach 2", or "Passing - Coach 1, Shooting - Coach 1"."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rosters.common.text import fold, tidy
from rosters.parsing.columns.contents import share
from rosters.parsing.columns.vocabulary import NAMED_EVALUATOR, NUMBERED_EVALUATOR, mentions_skill
from rosters.parsing.results import FileRow, Table
from rosters.parsing.values.decimals import looks_numeric
from tryouts.files.columns import Field, meaning_of

ONLY_CRITERION = "Score"


def with_a_row_a_card(table: Table, chosen: Mapping[str, str], known: Collection[str]) -> tuple[Table, list[str]]:
    """Also gives the headers that were taken for evaluators. Any other table comes back as it is."""
    columns = _evaluators_columns(table, chosen, set(map(fold, known)))
    evaluators = list(dict.fromkeys(evaluator for evaluator, _ in columns.values()))
    if len(evaluators) < 2:
        return table, []
    criteria = list(dict.fromkeys(criterion for _, criterion in columns.values()))
    others = [at for at in range(len(table.headers)) if at not in columns]
    places = {whose: at for at, whose in columns.items()}
    rows = []
    for row in table.rows:
        for evaluator in evaluators:
            scores = (row.cells[places[evaluator, each]] if (evaluator, each) in places else "" for each in criteria)
            rows.append(FileRow(row.line, (*(row.cells[at] for at in others), evaluator, *scores)))
    headers = (*(table.headers[at] for at in others), Field.EVALUATOR.value, *criteria)
    taken = [table.headers[at] for at in columns]
    return replace(table, headers=headers, given_headers=headers, rows=tuple(rows)), taken


def _evaluators_columns(table: Table, chosen: Mapping[str, str], known: set[str]) -> dict[int, tuple[str, str]]:
    """Each with its evaluator and its criterion."""
    named = [at for at, header in enumerate(table.headers) if chosen.get(header) == Field.EVALUATOR]
    if named or any(meaning_of(header) == Field.EVALUATOR for header in table.headers if header not in chosen):
        return {at: (table.headers[at], ONLY_CRITERION) for at in named}
    columns = {}
    for at, header in enumerate(table.headers):
        holds_scores = share(looks_numeric, filter(None, table.column(at))) > 0.5 or not any(table.column(at))
        if header not in chosen and fold(header) not in known and holds_scores and (whose := _whose(header)):
            columns[at] = whose
    return columns if len(set(columns.values())) == len(columns) else {}


def _whose(header: str) -> tuple[str, str] | None:
    if found := NUMBERED_EVALUATOR.search(header):
        criterion = tidy(header.replace(found[0], " ").replace("()", "").strip(" -–_:/"))
        return found[0], criterion or ONLY_CRITERION
    found = NAMED_EVALUATOR.fullmatch(header)
    return (header, ONLY_CRITERION) if found and not mentions_skill(found[1]) else None
