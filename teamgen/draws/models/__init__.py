from teamgen.draws.models.brackets import Bracket
from teamgen.draws.models.crossings import Crossing
from teamgen.draws.models.drafts import Draft, DraftSeat, DraftStep
from teamgen.draws.models.draws import Draw, DrawPlayer
from teamgen.draws.models.games import Appearance, Game, HistoryLink
from teamgen.draws.models.inquiries import Inquiry
from teamgen.draws.models.revisions import Revision
from teamgen.draws.models.sharing import Publication, ShareLink

__all__ = [
    "Appearance",
    "Bracket",
    "Crossing",
    "Draft",
    "DraftSeat",
    "DraftStep",
    "Draw",
    "DrawPlayer",
    "Game",
    "HistoryLink",
    "Inquiry",
    "Publication",
    "Revision",
    "ShareLink",
]
