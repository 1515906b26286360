"""What a coordinator chooses for a draft. Players are known by their `person`, and teams by position."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

VERSION = 1


@dataclass(frozen=True)
class DraftSettings:
    snake: bool = True
    # Empty for an order by lot.
    order: tuple[int, ...] = ()
    seed: str = ""
    # For a turn. None is no clock.
    seconds: int | None = None
    show_ratings: bool = True
    options_lapse: bool = False
    # By which round a coach's child is taken: by hand, or else by their age, or else the usual one.
    # By hand, any player who is locked to a team can have a round, and 0 puts them on it without a turn.
    rounds_by_hand: dict[str, int] = field(default_factory=dict)
    rounds_by_age: dict[int, int] = field(default_factory=dict)
    usual_round: int = 3
    most_of_one_age: int | None = None
    required_ages: tuple[int, ...] = ()
    required: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **msgspec.to_builtins(self, str_keys=True)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "DraftSettings":
        return msgspec.convert(stored, cls, str_keys=True)


PRESETS: dict[str, dict[str, Any]] = {
    "little-league": {
        "options_lapse": True,
        "rounds_by_age": {12: 3, 11: 4, 10: 5, 9: 5},
        "usual_round": 5,
        "most_of_one_age": 8,
    },
}
