"""Finds a name in what people wrote, whatever the case, accents and punctuation."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from rosters.importing.names import fold

BLANK = "[…]"
# Thai, Lao, Khmer, Japanese and Chinese are written without spaces, and Korean joins particles to a name.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W_{_UNSPACED}]"
_BETWEEN = r"[\s,._'\"()-]*"


@cache
def _fold_letter(letter: str) -> str:
    return " " if letter.isspace() else fold(letter)


def words_of(name: str) -> list[str]:
    return [word for word in re.split(r"[\s,._\"()-]+", "".join(map(_fold_letter, name))) if word]


def spellings(name: str) -> list[list[str]]:
    """The name as given, with the family name first, and without the middle ones."""
    words = words_of(name)
    if len(words) < 2:
        return [words]
    return [words, [words[-1], *words[:-1]], [*words[1:], words[0]], [words[0], words[-1]], [words[-1], words[0]]]


class Mentions:
    def __init__(self, phrases: Iterable[list[str]], *, capitalised: Iterable[str] = ()) -> None:
        """Words in `capitalised` are ordinary words too, perhaps: "Will" is a name where "will" is not."""
        self.capitalised = set(capitalised)
        every = {tuple(phrase) for phrase in phrases if phrase} | {(word,) for word in self.capitalised}
        longest_first = sorted(every, key=lambda phrase: (-len("".join(phrase)), phrase))
        self.pattern = re.compile("|".join(map(_pattern, longest_first)) or "(?!)")

    def blank(self, text: str) -> str:
        folded = [_fold_letter(letter) for letter in text]
        found = list(self.pattern.finditer("".join(folded)))
        origins = [index for index, letters in enumerate(folded) for _ in letters] if found else []
        for match in reversed(found):
            start, end = origins[match.start()], origins[match.end() - 1] + 1
            if not (match[0] in self.capitalised and text[start].islower()):
                text = text[:start] + BLANK + text[end:]
        return text

    def blank_within(self, value: Any) -> Any:
        """The same for every text in a JSON value. Keys are the code's own, or a file's headers."""
        if isinstance(value, dict):
            return {key: self.blank_within(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.blank_within(each) for each in value]
        return self.blank(value) if isinstance(value, str) else value


def _pattern(words: tuple[str, ...]) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, words[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, words[-1][-1]) else ""
    return before + _BETWEEN.join(re.escape(word).replace("'", "'?") for word in words) + after
