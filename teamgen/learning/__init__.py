"""Ratings learned from the results of games. Needs no Django, and knows players only by their position."""

from teamgen.learning.chances import LARGEST_SIDE, Odds, chance_of_winning
from teamgen.learning.games import Outcome, Played
from teamgen.learning.learner import MOST_LEARNED, Learned, learn

__all__ = ["LARGEST_SIDE", "MOST_LEARNED", "Learned", "Odds", "Outcome", "Played", "chance_of_winning", "learn"]
