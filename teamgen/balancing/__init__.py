"""The engine: whole numbers in, whole numbers out. It knows players and teams only by position."""

from teamgen.balancing.errors import CannotSplitError, GaveUpError, RulesConflictError
from teamgen.balancing.explanations.causes import explain
from teamgen.balancing.explanations.request_costs import explain_request
from teamgen.balancing.figures import Figures, TeamFigures, Verdict, measure
from teamgen.balancing.problem import Apart, Assignment, KeepOff, Lock, Method, Problem, Rule, Together
from teamgen.balancing.repairs.choices import repair
from teamgen.balancing.repairs.suggestions import suggest
from teamgen.balancing.results import (
    Cause,
    CauseKind,
    Note,
    NoteKind,
    Repair,
    Request,
    RequestCost,
    RequestKind,
    Split,
    Suggestion,
)
from teamgen.balancing.rules.breaches import Breach, players_of
from teamgen.balancing.splitter import line_ups, notes_on, split

# Goes up whenever the same problem and seed could give other teams than before.
ENGINE_VERSION = 1

__all__ = [
    "ENGINE_VERSION",
    "Apart",
    "Assignment",
    "Breach",
    "CannotSplitError",
    "Cause",
    "CauseKind",
    "Figures",
    "GaveUpError",
    "KeepOff",
    "Lock",
    "Method",
    "Note",
    "NoteKind",
    "Problem",
    "Repair",
    "Request",
    "RequestCost",
    "RequestKind",
    "Rule",
    "RulesConflictError",
    "Split",
    "Suggestion",
    "TeamFigures",
    "Together",
    "Verdict",
    "explain",
    "explain_request",
    "line_ups",
    "measure",
    "notes_on",
    "players_of",
    "repair",
    "split",
    "suggest",
]
