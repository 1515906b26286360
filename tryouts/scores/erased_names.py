"""Keeps an erased child's name out of notes and walk-ons that were still waiting on a phone.

Only keyed digests of the name's words are stored, which say nothing without the server's secret key.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.utils.crypto import salted_hmac

from rosters.matching.mentions import LONGEST_NAME, Mentions, Setting, bare_name, words_of
from rosters.matching.names import Words
from rosters.models import Player
from tryouts.models import ErasedName, Tryout

KEPT_FOR = timedelta(days=180)


def remember(*, tryouts: Iterable[Tryout], mentions: Mentions) -> None:
    digests = {_digest(phrase) for phrase in (*mentions.wholes, *((part,) for part in mentions.parts))}
    ErasedName.objects.bulk_create(ErasedName(tryout=tryout, digest=digest) for tryout in tryouts for digest in digests)


class ErasedNames:
    """Those of one day's tryout. A name that a player there has now means that player."""

    def __init__(self, day_id: int) -> None:
        self._digests = set(ErasedName.objects.filter(tryout__days=day_id).values_list("digest", flat=True))
        players = Player.objects.filter(roster__tryout__days=day_id).values_list("name", flat=True)
        self._others = set(map(bare_name, players)) if self._digests else set()
        self._others_words = {word for name in self._others for word in name}

    def has(self, name: str) -> bool:
        words = bare_name(name)
        return _digest(words) in self._digests and words not in self._others

    def blank(self, note: str) -> str:
        if not self._digests:
            return note
        found = {phrase for phrase in _phrases_in(words_of(note)) if _digest(phrase) in self._digests}
        parts = {phrase[0] for phrase in found if len(phrase) == 1} - self._others_words
        wholes = {phrase for phrase in found if len(phrase) > 1} - self._others
        return Mentions(wholes, parts, self._others).blank(note, Setting.PROSE)


def _phrases_in(words: Words) -> Collection[Words]:
    return {words[at : at + length] for at in range(len(words)) for length in range(1, LONGEST_NAME + 1)}


def _digest(phrase: Words) -> str:
    return salted_hmac("erased name", " ".join(phrase), algorithm="sha256").hexdigest()[:32]
