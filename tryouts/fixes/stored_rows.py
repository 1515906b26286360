"""The words in which undo records name rows and their values. Stored records hold them, so they never change.

When a model is renamed, change its label here. When a field is, keep its word and add it to `renamed`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Model

Values = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    name: str
    model_label: str
    # With spaces between. A kind that a fix can delete needs a word for every field.
    words: str
    # The field that a word now stands for.
    renamed: Mapping[str, str] = field(default_factory=dict)

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.model_label)

    @cached_property
    def columns(self) -> dict[str, str]:
        """By word."""
        by_field = {each.name: each.attname for each in self.model._meta.concrete_fields}
        return {word: by_field[self.renamed.get(word, word)] for word in ("id", *self.words.split())}

    def to_stored(self, row: Values) -> Values:
        word_for = {column: word for word, column in self.columns.items()}
        return {word_for[column]: value for column, value in row.items()}

    def from_stored(self, stored: Values) -> Values:
        return {self.columns[word]: value for word, value in stored.items()}


KINDS = (
    Kind(
        "player",
        "rosters.Player",
        "roster person name rating previous_rating gender role birth_date playing withdrawn walk_on "
        "is_example locked_to platform_id imported kept waived_nights holds_place",
    ),
    Kind("keep_off", "rosters.Player_kept_off", "player team"),
    Kind("coach_child", "rosters.Coach_children", "coach player"),
    Kind("rule_member", "rosters.Rule_players", "rule player"),
    Kind(
        "request",
        "rosters.Request",
        "player kind status text other coach team rule is_rule reopened ruled_out imported_as",
    ),
    Kind("placement", "rosters.Request_placed", "request team"),
    Kind("attendance", "tryouts.Attendance", "day player present client_id bib group"),
    Kind("card", "tryouts.Card", "revision device sequence day player evaluator note"),
    Kind("score", "tryouts.Score", "revision device sequence card criterion value later_attempts"),
    Kind("score_event", "tryouts.ScoreEvent", "card"),
    Kind("own_child", "tryouts.Evaluator_own_children", "evaluator player"),
    Kind("group_member", "tryouts.Assignment_group", "assignment player"),
    Kind("override", "tryouts.Override", "tryout player rating reason author created_at"),
    Kind("fix", "tryouts.Fix", "player other"),
    Kind("drawn_player", "draws.DrawPlayer", "player person"),
    Kind("appearance", "draws.Appearance", "player"),
    Kind("letter", "site.Letter", "player"),
)


def kind_named(name: str) -> Kind:
    return next(kind for kind in KINDS if kind.name == name)


def kind_of(model: type[Model]) -> Kind:
    for kind in KINDS:
        if kind.model is model:
            return kind
    raise LookupError(f"Undo records have no word for {model._meta.label}. Add it to KINDS.")
