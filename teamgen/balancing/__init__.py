"""The engine: whole numbers in, whole numbers out. It knows players and teams only by position.

The rest of the project imports from here alone.
"""

from teamgen.balancing.errors import CannotSplitError, GaveUpError, RulesConflictError
from teamgen.balancing.explanations.causes import explain
from teamgen.balancing.explanations.request_costs import explain_request
from teamgen.balancing.fairness import Rank, goals_of, has_ratings, rank, very_even_average, very_even_mark
from teamgen.balancing.figures import Figures, TeamFigures, Verdict, leaves_a_choice, measure, rating_gap, snake_order
from teamgen.balancing.goal_kinds import averages
from teamgen.balancing.problem import (
    NOT_SET,
    Apart,
    Assignment,
    Cover,
    Goals,
    KeepOff,
    Lock,
    Measure,
    Method,
    Player,
    Problem,
    Rule,
    Together,
)
from teamgen.balancing.repairs.choices import repair
from teamgen.balancing.repairs.ladder import describe_repairs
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
from teamgen.balancing.rules.breaches import Breach, breaches, players_of
from teamgen.balancing.rules.layout import Group, grouped, size_limits, together_groups
from teamgen.balancing.rules.solver_use import with_solver_use
from teamgen.balancing.sizes import planned_sizes, team_sizes, teams_needed
from teamgen.balancing.small_numbers import LARGEST_VALUE
from teamgen.balancing.splitter import line_ups, notes_on, split

# Goes up whenever the same problem and seed could give other teams than before.
ENGINE_VERSION = 2

__all__ = [
    "ENGINE_VERSION",
    "LARGEST_VALUE",
    "NOT_SET",
    "Apart",
    "Assignment",
    "Breach",
    "CannotSplitError",
    "Cause",
    "CauseKind",
    "Cover",
    "Figures",
    "GaveUpError",
    "Goals",
    "Group",
    "KeepOff",
    "Lock",
    "Measure",
    "Method",
    "Note",
    "NoteKind",
    "Player",
    "Problem",
    "Rank",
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
    "averages",
    "breaches",
    "describe_repairs",
    "explain",
    "explain_request",
    "goals_of",
    "grouped",
    "has_ratings",
    "leaves_a_choice",
    "line_ups",
    "measure",
    "notes_on",
    "planned_sizes",
    "players_of",
    "rank",
    "rating_gap",
    "repair",
    "size_limits",
    "snake_order",
    "split",
    "suggest",
    "team_sizes",
    "teams_needed",
    "together_groups",
    "very_even_average",
    "very_even_mark",
    "with_solver_use",
]
