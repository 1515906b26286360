from teamgen.draws.models.draws import Draw, DrawPlayer
from teamgen.draws.models.revisions import Revision

__all__ = ["Draw", "DrawPlayer", "Revision"]
