"""Finds a name in what people wrote, whatever the case, accents and punctuation."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Any

from rosters.importing.names import fold

Words = list[str]

BLANK = "[…]"
# Thai, Lao, Khmer, Japanese and Chinese are written without spaces, and Korean joins particles to a name.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_BETWEEN = r"[\s,._'\"()-]*"


@cache
def _fold_letter(letter: str) -> str:
    return " " if letter.isspace() else fold(letter)


def words_of(name: str) -> Words:
    return [word for word in re.split(r"[\s,._\"()-]+", "".join(map(_fold_letter, name))) if word]


def spellings(name: str) -> list[Words]:
    """The name as given, with the family name first, and without the middle ones."""
    words = words_of(name)
    if len(words) < 2:
        return [words]
    return [words, [words[-1], *words[:-1]], [*words[1:], words[0]], [words[0], words[-1]], [words[-1], words[0]]]


class Mentions:
    def __init__(
        self, phrases: Iterable[Words], *, capitalised: Iterable[str] = (), spared: Iterable[Words] = ()
    ) -> None:
        """Words in `capitalised` may be ordinary words too: "Will" is a name where "will" is not.

        The names in `spared` are other people's, and stay whole even where a phrase is part of one.
        """
        self.capitalised = set(capitalised)
        sought = {tuple(phrase) for phrase in phrases if phrase} | {(word,) for word in self.capitalised}
        longer = {name for name in map(tuple, spared) if name not in sought and _holds_one_of(name, sought)}
        self.pattern = re.compile(f"(?P<spared>{_any_of(longer)})|{_any_of(sought)}")

    def blank(self, text: str) -> str:
        folded = [_fold_letter(letter) for letter in text]
        found = list(self.pattern.finditer("".join(folded)))
        origins = [index for index, letters in enumerate(folded) for _ in letters] if found else []
        for match in reversed(found):
            start, end = origins[match.start()], origins[match.end() - 1] + 1
            if not (match["spared"] or (match[0] in self.capitalised and text[start].islower())):
                text = text[:start] + BLANK + text[end:]
        return text

    def blank_within(self, value: Any) -> Any:
        """The same for every text in a JSON value. Keys are the code's own, or a file's headers."""
        if isinstance(value, dict):
            return {key: self.blank_within(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.blank_within(each) for each in value]
        return self.blank(value) if isinstance(value, str) else value


def _holds_one_of(name: tuple[str, ...], phrases: set[tuple[str, ...]]) -> bool:
    return any(name[start:end] in phrases for start, end in combinations(range(len(name) + 1), 2))


def _any_of(phrases: Iterable[tuple[str, ...]]) -> str:
    return "|".join(map(_pattern, sorted(phrases, key=lambda words: (-len("".join(words)), words)))) or "(?!)"


def _pattern(words: tuple[str, ...]) -> str:
    middle = _BETWEEN.join(re.escape(word).replace("'", "'?") for word in words)
    return f"(?<!{_running_on(words[0][0])}){middle}(?!{_running_on(words[-1][-1])})"


def _running_on(edge: str) -> str:
    """What, beside this first or last character, would make the match part of a longer word or number."""
    if edge.isdigit():
        return rf"(?:\d|{_LETTER})"
    return _LETTER if re.match(_LETTER, edge) else r"[^\s\S]"
