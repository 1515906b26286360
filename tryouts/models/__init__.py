from tryouts.models.cards import Card, Score, ScoreEvent
from tryouts.models.erased import ErasedName
from tryouts.models.evaluators import Assignment, Evaluator
from tryouts.models.fixes import Fix, Forwarding
from tryouts.models.overrides import Override
from tryouts.models.tryouts import Attendance, Criterion, Day, Tryout

__all__ = [
    "Assignment",
    "Attendance",
    "Card",
    "Criterion",
    "Day",
    "ErasedName",
    "Evaluator",
    "Fix",
    "Forwarding",
    "Override",
    "Score",
    "ScoreEvent",
    "Tryout",
]
