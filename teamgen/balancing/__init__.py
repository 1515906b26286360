"""The engine: whole numbers in, whole numbers out. It knows players and teams only by position.

The rest of the project imports from here alone.
"""

from teamgen.balancing.errors import CannotSplitError, GaveUpError, RulesConflictError
from teamgen.balancing.fairness import Rank, goals_of, has_ratings, very_even_average, very_even_mark
from teamgen.balancing.figures import Figures, TeamFigures, Verdict, snake_order
from teamgen.balancing.goal_kinds import averages
from teamgen.balancing.problem import (
    NOT_PLACED,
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
    Tier,
    Together,
)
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
from teamgen.balancing.rules.layout import Group, grouped, together_groups
from teamgen.balancing.rules.solver_use import with_solver_use
from teamgen.balancing.sizes import planned_sizes, sizes_by_tier, team_sizes, teams_needed
from teamgen.balancing.small_numbers import LARGEST_VALUE
from teamgen.balancing.splitter import line_ups
from teamgen.balancing.tiers.advice import crosses_a_line, explain, explain_request, suggest
from teamgen.balancing.tiers.figures import breaches, leaves_a_choice, measure, rank, rating_gap, size_limits
from teamgen.balancing.tiers.filling import Line, fill_tiers, fixed_tiers, lines_of
from teamgen.balancing.tiers.notes import notes_on
from teamgen.balancing.tiers.parts import Part, parts_of, teams_by_tier, tiers_in
from teamgen.balancing.tiers.repairs import describe_repairs, held_in, repair
from teamgen.balancing.tiers.splitting import split

# Goes up whenever the same problem and seed could give other teams than before.
ENGINE_VERSION = 2

__all__ = [
    "ENGINE_VERSION",
    "LARGEST_VALUE",
    "NOT_PLACED",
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
    "Line",
    "Lock",
    "Measure",
    "Method",
    "Note",
    "NoteKind",
    "Part",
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
    "Tier",
    "Together",
    "Verdict",
    "averages",
    "breaches",
    "crosses_a_line",
    "describe_repairs",
    "explain",
    "explain_request",
    "fill_tiers",
    "fixed_tiers",
    "goals_of",
    "grouped",
    "has_ratings",
    "held_in",
    "leaves_a_choice",
    "line_ups",
    "lines_of",
    "measure",
    "notes_on",
    "parts_of",
    "planned_sizes",
    "players_of",
    "rank",
    "rating_gap",
    "repair",
    "size_limits",
    "sizes_by_tier",
    "snake_order",
    "split",
    "suggest",
    "team_sizes",
    "teams_by_tier",
    "teams_needed",
    "tiers_in",
    "together_groups",
    "very_even_average",
    "very_even_mark",
    "with_solver_use",
]
