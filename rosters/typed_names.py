"""Find a roster's players from names as people type them, or paste them from a chat."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext

from rosters.common.messages import UnreadableError
from rosters.common.text import fold
from rosters.matching.players import Directory
from rosters.models import Player
from rosters.parsing.lists.known import Known
from rosters.parsing.lists.picks import Pick, read_picks
from rosters.parsing.results import ReadPlayer

# Each can take a search by spelling, and a menu on the page.
MOST_UNSETTLED = 200


@dataclass(frozen=True)
class Unsettled:
    """A name that is not plainly one listed player's."""

    name: str
    # With its details, to add as a new player.
    line: str
    candidates: list[Player]
    # It fits them all, where otherwise it only resembles them.
    is_unclear: bool = False
    is_playing: bool = True


@dataclass
class Found:
    players: list[Player] = field(default_factory=list)
    # Named as not playing.
    out: list[Player] = field(default_factory=list)
    unsettled: list[Unsettled] = field(default_factory=list)
    # Those for whom the text gives another rating, gender or role than the list has.
    differing: list[Player] = field(default_factory=list)
    # What could not be read, or was left out.
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def to_settle(self) -> list[Unsettled]:
        return [each for each in self.unsettled if each.is_playing]


def known_of(players: Iterable[Player]) -> Known:
    """The directory's keys are the players' ids."""
    players = list(players)
    roles = frozenset(fold(player.role) for player in players) - {""}
    return Known(Directory((player.pk, player.name, "") for player in players), roles)


def find_players(text: str, among: Iterable[Player]) -> Found:
    """A full name, a first or last name, or a first name and initial finds a listed player, if it fits only one."""
    players = {player.pk: player for player in among}
    known = known_of(players.values())
    try:
        picks, reading = read_picks(text, known)
    except UnreadableError as error:
        return Found(faults=[error.message.render(gettext)])
    found = Found(
        faults=[fault.message.render(gettext) for fault in reading.faults],
        notes=[note.render(gettext) for note in reading.table.notes],
    )
    mentions = Counter((pick.fitting, pick.row.playing) for pick in picks)
    playing: dict[Player, bool] = {}
    for pick in picks:
        listed = [players[pk] for pk in pick.fitting if not players[pk].withdrawn]
        # Two lines that say "Jack Smith" are both Jack Smiths.
        if len(listed) == 1 or (listed and mentions[pick.fitting, pick.row.playing] == len(listed)):
            playing |= dict.fromkeys(listed, pick.row.playing)
            if len(listed) == 1 and _differs(pick.row, listed[0]):
                found.differing += listed
        elif len(found.unsettled) < MOST_UNSETTLED:
            found.unsettled.append(_unsettled(pick, listed, players, known.players))
        else:
            found.faults = [gettext("Too many names are not in the list. Add them under “Paste a list”.")]
    found.players = [player for player, is_playing in playing.items() if is_playing]
    found.out = [player for player, is_playing in playing.items() if not is_playing]
    return found


def _unsettled(pick: Pick, listed: list[Player], players: dict[int, Player], directory: Directory) -> Unsettled:
    candidates = listed or [players[pk] for pk in pick.fitting or directory.suggest(pick.row.name)]
    return Unsettled(pick.row.name, pick.line, candidates, is_unclear=bool(listed), is_playing=pick.row.playing)


def _differs(row: ReadPlayer, player: Player) -> bool:
    labels = ((row.gender, player.gender), (row.role, player.role))
    return row.rating not in (None, player.rating) or any(new and fold(new) != fold(old) for new, old in labels)
