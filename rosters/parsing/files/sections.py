"""What a heading says about the players below it: "Goalies", "Girls", "Out"."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from rosters.common.text import fold
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.files.titles import NOT_PLAYING, is_heading
from rosters.parsing.results import FileRow
from rosters.parsing.values.genders import is_gender
from rosters.parsing.values.role_words import is_role

_PLACES = {Meaning.GENDER: 2, Meaning.ROLE: 3, Meaning.PLAYING: 4}
_OUT = re.compile(rf"(?:no|{NOT_PLAYING})(?: (?:tonight|today|this week|\w+day))?")


def is_out_heading(key: str) -> bool:
    return bool(_OUT.fullmatch(key))


def said_by_heading(heading: str) -> dict[Meaning, str]:
    key = re.sub(r"^\W+|\W*\d*\W*$", "", fold(heading[:100]))
    if is_out_heading(key):
        return {Meaning.PLAYING: "no"}
    if is_gender(key):
        return {Meaning.GENDER: key}
    return {Meaning.ROLE: role} if is_role(role := key.removesuffix("s")) else {}


def under_headings(rows: Sequence[FileRow], asides: Sequence[FileRow]) -> list[FileRow]:
    """Takes rows of name, rating, gender, role and playing, and fills their gaps."""
    headings = sorted((row for row in asides if is_heading(row.opening)), key=lambda row: row.line)
    lines = [heading.line for heading in headings]
    said = [{}, *(said_by_heading(heading.opening) for heading in headings)]
    sections = [bisect(lines, row.line) for row in rows]
    filled = []
    for row, section in zip(rows, sections, strict=True):
        cells = list(row.cells)
        for meaning, value in said[section].items():
            # A heading over the whole list tells nobody apart.
            if meaning == Meaning.PLAYING or sections[0] != sections[-1]:
                cells[_PLACES[meaning]] = cells[_PLACES[meaning]] or value
        filled.append(replace(row, cells=tuple(cells)))
    if not any(row.cells[-1] == "no" for row in filled):
        return [replace(row, cells=(*row.cells[:-1], "")) for row in filled]
    return [replace(row, cells=(*row.cells[:-1], row.cells[-1] or "yes")) for row in filled]
