"""The preview's controls, as the reader's choices. Their fields depend on the file, so they are read by hand."""

import hashlib
import json
from decimal import Decimal

from django.http import QueryDict

from rosters.common.text import tidy_lines
from rosters.imports.comparison import Answers
from rosters.parsing.choices import Choices
from rosters.parsing.columns.headers import header_words
from rosters.parsing.columns.meanings import REPEATABLE, Meaning
from rosters.parsing.columns.uses import Use, suggested_uses
from rosters.parsing.results import Table

WEIGHTS = ("1", "2", "3", "4", "5")
# Choosing one of these takes the others away from whichever columns had them.
_RIVALS: dict[Meaning, set[str]] = {
    Meaning.NAME: {Meaning.FIRST_NAME, Meaning.LAST_NAME},
    Meaning.FIRST_NAME: {Meaning.NAME},
}


def signature(table: Table) -> str:
    """Choices made for one set of columns must not be applied to another."""
    return hashlib.sha256(json.dumps(table.headers).encode()).hexdigest()[:16]


def posted_choices(post: QueryDict, table: Table) -> Choices | None:
    if post.get("signature") != signature(table):
        return None
    menus = _menus(post, table)
    uses = {header: menu for header, menu in menus.items() if menu in set(Use)}
    columns = {header: Meaning.OTHER if header in uses else Meaning(menu) for header, menu in menus.items()}
    if Meaning.HOUSEHOLD not in columns.values():
        columns |= dict.fromkeys(_telling_of_a_household(uses), Meaning.HOUSEHOLD)
    rated = [(at, header) for at, header in enumerate(table.headers) if menus.get(header) == Meaning.RATING]
    return Choices(
        columns=columns,
        kept=frozenset(uses),
        uses=uses,
        word_orders={
            header: tuple(map(tidy_lines, post.getlist(f"word-{at}")))
            for at, header in rated
            if f"ordered-{at}" in post and f"word-{at}" in post
        },
        weights={header: Decimal(weight) for at, header in rated if (weight := post.get(f"weight-{at}")) in WEIGHTS},
        lower_is_stronger={
            header: way == "lower"
            for at, header in rated
            if (way := post.get(f"direction-{at}")) in ("lower", "higher")
        },
        day_first={"day": True, "month": False}.get(post.get("dates", "")),
        keep_both="keep_both" in post,
    )


def first_choices(table: Table) -> Choices:
    """For a file that the league has not seen. A parent's name is left to the reader, who may find siblings by it."""
    uses = suggested_uses(table)
    columns = {header: Meaning.OTHER for header, use in uses.items() if use is not Use.PARENT_NAME}
    return Choices(columns=columns, kept=frozenset(uses), uses=uses)


def _telling_of_a_household(uses: dict[str, str]) -> list[str]:
    """One address, or else a parent's name in all its parts."""
    addresses = [header for header, use in uses.items() if use == Use.EMAIL]
    names = [header for header, use in uses.items() if use == Use.PARENT_NAME]
    is_a_part = len(names) == 1 and {"first", "last"}.intersection(header_words(names[0]))
    return addresses[:1] or ([] if is_a_part else names)


def posted_answers(post: QueryDict) -> Answers:
    """The page lists the boxes that it showed, since a browser sends only those that are ticked."""
    same, withdraw = set(post.getlist("same")), set(post.getlist("withdraw"))
    return Answers(
        same={key: key in same for key in post.get("suggested", "").split()},
        withdraw={key: key in withdraw for key in post.get("shown", "").split()},
        overrule="overrule" in post,
    )


def _menus(post: QueryDict, table: Table) -> dict[str, str]:
    menus = {f"column-{at}": post.get(f"column-{at}", "") for at in range(len(table.headers))}
    # An answer such as "rating 3 4 / 7" fills in the menus that were left open, but 7, which another question is about.
    answer, _, still_open = post.get("answer", "").partition("/")
    meaning, *chosen = answer.split() or [""]
    if meaning in set(Meaning):
        spared = {f"column-{at}" for at in still_open.split()}
        menus |= {name: Meaning.OTHER for name in menus if post.get(name) == "" and name not in spared}
        menus |= {f"column-{at}": meaning for at in chosen if f"column-{at}" in menus}
    if meaning == Use.EMAIL:
        menus |= {f"column-{at}": meaning for at in chosen if f"column-{at}" in menus}
    changed = post.get("changed", "")
    if (taken := menus.get(changed)) in set(Meaning) - REPEATABLE:
        rivals = {taken} | _RIVALS.get(Meaning(str(taken)), set())
        menus = {name: Meaning.OTHER if menu in rivals and name != changed else menu for name, menu in menus.items()}
    valid = {*Use, *Meaning}
    return {header: menu for header, menu in zip(table.headers, menus.values(), strict=True) if menu in valid}
