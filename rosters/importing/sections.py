"""What a heading in a typed list says about the players below it: "Goalies", "Girls", "Out"."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from rosters.importing.genders import is_gender
from rosters.importing.names import fold
from rosters.importing.reading import Row
from rosters.importing.roles import is_role
from rosters.importing.titles import is_heading

_GENDER, _ROLE = 2, 3
_NOT_PLAYING = re.compile(
    r"outs?|no|maybes?|absent|away|injured|unavailable|not (?:playing|coming|available)|can'?t (?:make it|come|play)|"
    r"wait ?(?:ing )?list"
)


def under_headings(rows: Sequence[Row], asides: Sequence[Row]) -> list[Row]:
    """Takes rows of name, rating, gender and role. Fills their gaps, and adds "yes" or "no" if anybody is out."""
    headings = sorted((row for row in asides if is_heading(row.opening)), key=lambda row: row.line)
    lines = [heading.line for heading in headings]
    keys = ["", *(re.sub(r"\W*\d*\W*$", "", fold(heading.opening)) for heading in headings)]
    sections = [keys[bisect(lines, row.line)] for row in rows]
    if len(set(sections)) < 2:
        return list(rows)
    anybody_out = any(map(_NOT_PLAYING.fullmatch, sections))
    filled = []
    for row, section in zip(rows, sections, strict=True):
        cells = list(row.cells)
        if is_gender(section):
            cells[_GENDER] = cells[_GENDER] or section
        elif is_role(role := section.removesuffix("s")):
            cells[_ROLE] = cells[_ROLE] or role
        if anybody_out:
            cells.append("no" if _NOT_PLAYING.fullmatch(section) else "yes")
        filled.append(replace(row, cells=tuple(cells)))
    return filled
