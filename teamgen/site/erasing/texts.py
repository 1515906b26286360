"""Takes a child's name out of everything that people wrote about others."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import CharField, Model, QuerySet

from rosters.importing.meanings import Meaning
from rosters.models import Coach, Player, Request, Roster, Rule, Team
from teamgen.draws.models import Draw, DrawPlayer
from teamgen.site.erasing.mentions import BLANK, Mentions, Words, spellings, words_of
from tryouts.models import Card, Fix, Override, ScoreEvent

# Each text that can speak of another child, and the way from its row to the roster.
PROSE: list[tuple[type[Model], str, str]] = [
    (Card, "note", "player__roster"),
    (ScoreEvent, "note", "card__player__roster"),
    (Override, "reason", "player__roster"),
    (DrawPlayer, "override_reason", "draw__roster"),
]
# These lose only a whole name: "Rose" or "Hill" may well mean something else there.
TITLES: list[tuple[type[Model], str, str]] = [
    (Team, "name", "roster"),
    (Coach, "name", "roster"),
    (Roster, "name", "pk"),
]
IN_UNDO_RECORDS = {"note", "reason", "text", "kept"}

REQUESTS, CODES = {Meaning.FRIENDS, Meaning.NOT_WITH}, {Meaning.TOGETHER, Meaning.APART}
# A player's own name, sex and the like stay as they are, whoever else bears them.
ABOUT_ONESELF = set(Meaning) - REQUESTS - CODES - {Meaning.COACH, Meaning.OTHER, Meaning.TEAM, Meaning.LOCK}


@dataclass(frozen=True)
class Child:
    players: set[int]
    names: set[str]
    platform_ids: set[str]
    # Where they were listed or drawn. Only there does a first name alone mean them.
    rosters: set[int]
    # What each family wrote in a request that was matched to the child, by the `person` who asked.
    nicknames: dict[UUID, list[str]]


def blank_texts(child: Child, rosters: QuerySet[Roster]) -> None:
    for roster in rosters:
        _RosterTexts(child, roster).blank()


def _names_on_own_roster(child: Child, others: list[Words]) -> tuple[list[Words], set[str]]:
    """Ways to write the whole name, and the parts of it that no other player has."""
    parts = {word for name in child.names for word in words_of(name) if _can_be_a_name(word)}
    parts -= {word for words in others for word in words}
    whole = [words for name in child.names for words in spellings(name) if _can_be_a_name("".join(words))]
    return whole, parts


def _names_elsewhere(child: Child, others: list[Words]) -> list[Words]:
    """On another roster it takes the full name, and a player of that very name there is the one who is meant."""
    names = [name for name in child.names if words_of(name) not in others]
    return [words for name in names for words in spellings(name) if len(words) > 1 or not "".join(words).isascii()]


def _can_be_a_name(word: str) -> bool:
    """A player called "A" or "7" must not take every "a" and 7 with them."""
    return len(word) > 1 and not word.isdigit()


class _RosterTexts:
    def __init__(self, child: Child, roster: Roster) -> None:
        self.roster = roster
        self.others = roster.players.exclude(pk__in=child.players)
        others = [words_of(name) for name in self.others.values_list("name", flat=True)]
        is_own = roster.pk in child.rosters
        whole, parts = _names_on_own_roster(child, others) if is_own else (_names_elsewhere(child, others), set())
        any_case = [*whole, *([part] for part in parts)]
        in_requests = [*any_case, *map(words_of, child.platform_ids if is_own else ())]

        self.whole_name = Mentions(whole, spared=others)
        self.in_prose = Mentions(whole, capitalised=parts, spared=others)
        self.in_a_code = Mentions(any_case, spared=others)
        self.in_a_request = Mentions(in_requests, spared=others)
        self.by_asker = {
            pk: Mentions([*in_requests, *map(words_of, child.nicknames[person])], spared=others)
            for pk, person in self.others.filter(person__in=child.nicknames).values_list("pk", "person")
        }

    def blank(self) -> None:
        for places, mentions in ((PROSE, self.in_prose), (TITLES, self.whole_name)):
            for model, field, to_roster in places:
                rows = model._base_manager.filter(**{to_roster: self.roster.pk}).exclude(**{field: ""})
                _rewrite(rows, field, mentions.blank)
        _rewrite(Fix.objects.filter(tryout__roster=self.roster), "before", self._blank_undo_record)
        _rewrite(Draw.objects.filter(roster=self.roster), "setup", self._blank_setup)
        self._blank_requests()
        self._blank_columns()
        self._blank_codes()

    def _written_by(self, player: int) -> Mentions:
        return self.by_asker.get(player, self.in_a_request)

    def _blank_undo_record(self, before: dict[str, Any]) -> dict[str, Any]:
        """It holds whole rows, as they were before another child's cards or entry were moved."""
        before = deepcopy(before)
        for row in (row for entry in before.get("entries", ()) for row in entry["rows"]):
            row.update({field: self.in_prose.blank_within(row[field]) for field in row.keys() & IN_UNDO_RECORDS})
        return before

    def _blank_setup(self, setup: dict[str, Any]) -> dict[str, Any]:
        if "legend" not in setup:
            return setup
        return {**setup, "legend": {**setup["legend"], "codes": self.in_a_code.blank_within(setup["legend"]["codes"])}}

    def _blank_requests(self) -> None:
        for request in Request.objects.filter(player__in=self.others):
            mentions = self.whole_name if request.kind == Request.Kind.COACH else self._written_by(request.player_id)
            if (text := mentions.blank(request.text)) == request.text:
                continue
            if not (request.other_id or request.coach_id or request.team_id) and not re.search(r"\w", text):
                request.delete()
            else:
                Request.objects.filter(pk=request.pk).update(text=_fitted(Request, "text", text))

    def _blank_columns(self) -> None:
        meanings = {column["header"]: column["meaning"] for column in self.roster.columns}
        for pk, kept, imported in self.others.values_list("pk", "kept", "imported"):
            new_kept = {header: self._blank_cell(pk, meanings.get(header), cell) for header, cell in kept.items()}
            new_imported = {field: self._blank_cell(pk, field, value) for field, value in imported.items()}
            if (new_kept, new_imported) != (kept, imported):
                Player.objects.filter(pk=pk).update(kept=new_kept, imported=new_imported)

    def _blank_cell(self, player: int, meaning: str | None, value: Any) -> Any:
        if meaning in ABOUT_ONESELF:
            return value
        if meaning in REQUESTS:
            return self._written_by(player).blank_within(value)
        if meaning in CODES:
            return self.in_a_code.blank_within(value)
        return (self.in_prose if _is_a_remark(value) else self.whole_name).blank_within(value)

    def _blank_codes(self) -> None:
        for rule in self.roster.rules.all():
            if self.in_a_code.blank(rule.code) != rule.code:
                # With its id, since two rules cannot share a code.
                Rule.objects.filter(pk=rule.pk).update(code=f"{BLANK} {rule.pk}")


def _is_a_remark(cell: Any) -> bool:
    """Not a parent's name, a school or an address, where the child's first name would be a coincidence."""
    return isinstance(cell, str) and len(cell.split()) > 3 and not re.search(r"\d", cell)


def _rewrite(rows: QuerySet[Any], field: str, blank: Callable[[Any], Any]) -> None:
    for pk, value in list(rows.values_list("pk", field)):
        if (blanked := blank(value)) != value:
            rows.model._base_manager.filter(pk=pk).update(**{field: _fitted(rows.model, field, blanked)})


def _fitted(model: type[Model], field: str, value: Any) -> Any:
    """The mark can be longer than a short name."""
    found = model._meta.get_field(field)
    return value[: found.max_length] if isinstance(found, CharField) else value
