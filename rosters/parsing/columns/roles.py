"""A player's roles, from a column of positions, columns of ticks, and the end of the name."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from rosters.common.messages import Message, gettext_noop, quoted
from rosters.common.text import fold, usual_spellings
from rosters.matching.names import name_key
from rosters.matching.roles import each_role, usual_roles
from rosters.parsing.columns.lookalikes import is_a_tick, ticked_role
from rosters.parsing.results import FileRow, Table
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import plain_cell
from rosters.parsing.values.role_words import is_role

_NAME_AND_ROLE = re.compile(r"(.+?)(?: ?[(\[]([^()\[\]]+)[)\]]|(?: [-–—/|] ?|: )([^-–—|:]+)| (GK))")
# A column, and the role that each of its cells gives.
RoleColumn = tuple[int, dict[str, str]]


class Roles:
    def __init__(self, table: Table, columns: Sequence[int]) -> None:
        rare: list[RoleColumn] = []
        common: list[RoleColumn] = []
        positions: list[RoleColumn] = []
        for at in columns:
            cells = [cell for cell in table.column(at) if not is_blank(cell)]
            if role := ticked_role(table.headers[at], cells):
                ticks = {cell: role for cell in set(cells) if is_a_tick(cell, table.headers[at])}
                is_rare = sum(cell in ticks for cell in cells) * 2 <= len(table.rows)
                (rare if is_rare else common).append((at, ticks))
            else:
                spellings = usual_spellings(map(plain_cell, cells))
                positions.append((at, {cell: spellings[plain_cell(cell)] for cell in set(cells)}))
        # Of several roles the first is evened out, and the scarce one matters most.
        self._columns = [*rare, *positions, *common]

    def of(self, row: FileRow, *, in_name: str = "") -> str:
        roles = [in_name, *(values.get(row.cells[at], "") for at, values in self._columns)]
        distinct = {fold(role): role for role in roles if role}
        return "/".join(distinct.values())


def roles_in_names(names: Collection[str]) -> dict[str, tuple[str, str]]:
    """Each "Sal Tovey - Goalie" with its name and role. "Sam (P)" and "Sam (C)" stay: that tells them apart."""
    found = {}
    for name in names:
        parts = _NAME_AND_ROLE.fullmatch(name) if len(name) <= 200 else None
        if parts and is_role(role := (parts[2] or parts[3] or parts[4]).strip()):
            found[name] = (parts[1], role)
    ways = defaultdict(set)
    for name in names if found else ():
        ways[name_key(found[name][0] if name in found else name)].add(name)
    return {name: parts for name, parts in found.items() if len(parts[1]) > 1 or len(ways[name_key(parts[0])]) == 1}


def same_role_notes(roles: Iterable[str]) -> list[Message]:
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for role, usual in usual_roles(role for cell in roles for role in each_role(cell)[:1]).items():
        spellings[usual][fold(role)] = role
    template = gettext_noop("%(roles)s count as one role.")
    return [Message(template, roles=quoted(sorted(ways.values()))) for ways in spellings.values() if len(ways) > 1]
