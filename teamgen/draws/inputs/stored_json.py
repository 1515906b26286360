"""Setups, notes, causes and costs as JSON. What one release stores, every later one must read."""

from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from teamgen.balancing import Apart, Cause, CauseKind, KeepOff, Lock, Method, Note, NoteKind, Problem, Rule, Together
from teamgen.balancing.problem import Goals, Measure, Player
from teamgen.balancing.results import Request, RequestCost, RequestKind
from teamgen.draws.inputs.entrants import Missing
from teamgen.draws.inputs.scales import Scale
from teamgen.draws.inputs.setups import Legend, MeasureKind, MeasureLegend, Setup

Json = dict[str, Any]

VERSION = 1
RULE_TYPES: dict[str, type[Rule]] = {"together": Together, "apart": Apart, "lock": Lock, "keep_off": KeepOff}
_RULE_NAMES = {rule_type: name for name, rule_type in RULE_TYPES.items()}
_USUAL_PLAYER = vars(Player())


def setup_to_json(setup: Setup) -> Json:
    problem = setup.problem
    stored: Json = _plain(
        {
            "version": VERSION,
            "method": setup.method,
            "players": [{k: v for k, v in vars(p).items() if v != _USUAL_PLAYER[k]} for p in problem.players],
            "team_count": problem.team_count,
            "team_size": problem.team_size,
            "rules": [{"kind": _RULE_NAMES[type(rule)], **vars(rule)} for rule in problem.rules],
            "goals": asdict(problem.goals),
            "very_even": problem.very_even,
            "legend": asdict(setup.legend),
        }
    )
    return stored


def setup_from_json(stored: Json) -> Setup:
    _check_version(stored)
    measures = tuple(Measure(tuple(m["values"]), Fraction(m["very_even"])) for m in stored["goals"]["measures"])
    problem = Problem(
        players=tuple(Player(**_frozen(player)) for player in stored["players"]),
        team_count=stored["team_count"],
        team_size=stored["team_size"],
        rules=tuple(RULE_TYPES[rule["kind"]](**_frozen(rule, without="kind")) for rule in stored["rules"]),
        goals=Goals(**_frozen(stored["goals"], without="measures"), measures=measures),
        very_even=_fraction(stored["very_even"]),
    )
    return Setup(problem, _legend(stored["legend"]), Method(stored["method"]))


def notes_to_json(notes: Iterable[Note]) -> Json:
    return {"version": VERSION, "notes": [_plain(vars(note)) for note in notes]}


def notes_from_json(stored: Json) -> tuple[Note, ...]:
    _check_version(stored)
    return tuple(
        Note(
            NoteKind(note["kind"]), tuple(note["players"]), tuple(note["rules"]), note["number"], _fraction(note["gap"])
        )
        for note in stored["notes"]
    )


def causes_to_json(causes: Iterable[Cause]) -> Json:
    return {"version": VERSION, "causes": [_plain(vars(cause)) for cause in causes]}


def causes_from_json(stored: Json) -> tuple[Cause, ...]:
    _check_version(stored)
    return tuple(
        Cause(CauseKind(cause["kind"]), Fraction(cause["gap"]), tuple(cause["players"]), cause["number"])
        for cause in stored["causes"]
    )


def cost_to_json(cost: RequestCost) -> Json:
    """Without the second draw's line-ups, which nothing shows."""
    return {"version": VERSION, "cost": _plain({**asdict(cost), "assignment": None})}


def cost_from_json(stored: Json) -> RequestCost:
    _check_version(stored)
    cost = _frozen(stored["cost"])
    request = Request(**{**cost["request"], "kind": RequestKind(cost["request"]["kind"])})
    return RequestCost(
        **{**cost, "request": request, "gap_now": _fraction(cost["gap_now"]), "gap": _fraction(cost["gap"])}
    )


def _legend(stored: Json) -> Legend:
    return Legend(
        scale=Scale(**stored["scale"]),
        missing=Missing(stored["missing"]),
        genders=tuple(stored["genders"]),
        roles=tuple(stored["roles"]),
        codes=tuple(stored["codes"]),
        measures=tuple(
            MeasureLegend(MeasureKind(m["kind"]), m["label"], Scale(**m["scale"])) for m in stored["measures"]
        ),
        categories=tuple(stored["categories"]),
    )


def _check_version(stored: Json) -> None:
    if stored["version"] > VERSION:
        raise ValueError(f"This draw was stored by a later release, in format {stored['version']}.")


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Fraction | str) else value


def _frozen(stored: Json, without: str = "") -> Json:
    return {key: _tuples(value) for key, value in stored.items() if key != without}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _fraction(text: str | None) -> Fraction | None:
    return None if text is None else Fraction(text)
