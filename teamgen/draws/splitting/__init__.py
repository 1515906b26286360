"""Joins named players to the engine, and puts its answers into words. It needs no models and no database."""

from teamgen.draws.splitting.entrants import MAX_TEAMS, TRYOUT_VERY_EVEN, Entrant, FurtherNumber, Missing, Options
from teamgen.draws.splitting.phrases import figure, verdict_words
from teamgen.draws.splitting.preparing import Prepared, prepare
from teamgen.draws.splitting.seeds import fresh_seed, next_seed
from teamgen.draws.splitting.setups import Legend, Setup
from teamgen.draws.splitting.storing import (
    causes_from_json,
    causes_to_json,
    cost_from_json,
    cost_to_json,
    notes_from_json,
    notes_to_json,
    setup_from_json,
    setup_to_json,
)
from teamgen.draws.splitting.summaries import MeasureSummary, Summary, TeamSummary, shown_gap, summarise
from teamgen.draws.splitting.wording import Wording

__all__ = [
    "MAX_TEAMS",
    "TRYOUT_VERY_EVEN",
    "Entrant",
    "FurtherNumber",
    "Legend",
    "MeasureSummary",
    "Missing",
    "Options",
    "Prepared",
    "Setup",
    "Summary",
    "TeamSummary",
    "Wording",
    "causes_from_json",
    "causes_to_json",
    "cost_from_json",
    "cost_to_json",
    "figure",
    "fresh_seed",
    "next_seed",
    "notes_from_json",
    "notes_to_json",
    "prepare",
    "setup_from_json",
    "setup_to_json",
    "shown_gap",
    "summarise",
    "verdict_words",
]
