"""Setups, notes, causes and costs as JSON. What one release stores, every later one must read."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

import msgspec

from teamgen.balancing import (
    Apart,
    Cause,
    Goals,
    KeepOff,
    Lock,
    Method,
    Note,
    Player,
    Problem,
    RequestCost,
    Rule,
    Tier,
    Together,
)
from teamgen.draws.inputs.setups import Legend, Setup

Json = dict[str, Any]
Stored = TypeVar("Stored")

VERSION = 1
RULE_TYPES: dict[str, type[Rule]] = {"together": Together, "apart": Apart, "lock": Lock, "keep_off": KeepOff}
_RULE_NAMES = {rule_type: name for name, rule_type in RULE_TYPES.items()}
_USUAL_PLAYER = vars(Player())


def to_json(**parts: object) -> Json:
    """Give a document of these parts and the version. A fraction is written as "7/2"."""
    stored: Json = msgspec.json.decode(msgspec.json.encode({"version": VERSION, **parts}, enc_hook=str))
    return stored


def from_json(stored: Json, part: str, shape: type[Stored]) -> Stored:
    if stored["version"] > VERSION:
        raise ValueError(f"This draw was stored by a later release, in format {stored['version']}.")
    return msgspec.convert(stored[part], shape, dec_hook=lambda kind, text: kind(text))


def setup_to_json(setup: Setup) -> Json:
    problem = setup.problem
    return to_json(
        method=setup.method,
        players=[_unusual_fields(player) for player in problem.players],
        team_count=problem.team_count,
        team_size=problem.team_size,
        rules=[{"kind": _RULE_NAMES[type(rule)], **vars(rule)} for rule in problem.rules],
        goals=problem.goals,
        very_even=problem.very_even,
        legend=setup.legend,
        **({"tiers": problem.tiers} if problem.tiers else {}),
    )


def setup_from_json(stored: Json) -> Setup:
    problem = Problem(
        players=from_json(stored, "players", tuple[Player, ...]),
        team_count=stored["team_count"],
        team_size=stored["team_size"],
        rules=tuple(msgspec.convert(rule, RULE_TYPES[rule["kind"]]) for rule in stored["rules"]),
        goals=from_json(stored, "goals", Goals),
        very_even=None if stored["very_even"] is None else Fraction(stored["very_even"]),
        tiers=msgspec.convert(stored.get("tiers", []), tuple[Tier, ...]),
    )
    return Setup(problem, from_json(stored, "legend", Legend), Method(stored["method"]))


def notes_to_json(notes: Iterable[Note]) -> Json:
    return to_json(notes=list(notes))


def notes_from_json(stored: Json) -> tuple[Note, ...]:
    return from_json(stored, "notes", tuple[Note, ...])


def causes_to_json(causes: Iterable[Cause]) -> Json:
    return to_json(causes=list(causes))


def causes_from_json(stored: Json) -> tuple[Cause, ...]:
    return from_json(stored, "causes", tuple[Cause, ...])


def cost_to_json(cost: RequestCost) -> Json:
    """Without the second draw's line-ups, which nothing shows."""
    return to_json(cost=replace(cost, assignment=None))


def cost_from_json(stored: Json) -> RequestCost:
    return from_json(stored, "cost", RequestCost)


def _unusual_fields(player: Player) -> Json:
    """Most players have few, which keeps a large draw's document small."""
    return {name: value for name, value in vars(player).items() if value != _USUAL_PLAYER[name]}
