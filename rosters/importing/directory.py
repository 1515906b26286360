"""Looks people up by the names and ids that others write for them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from rosters.importing.names import fold
from rosters.importing.nicknames import could_be_one_name

MOST_SUGGESTIONS = 4
_LIKENESS = 78
# Chinese and Japanese put no spaces around a name, so each character counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|(?:[^\s\x00-/:-@\[-`{-\x7f\u2000-\u206f\u3000-\u9fff\uff00-\uff65])+")

Words = tuple[str, ...]


def split_words(text: str) -> list[str]:
    """Keeps the letter case. "O'Neil" is one word, and "Sam's" is Sam."""
    return _WORD.findall(re.sub(r"['’]s\b|['’]", "", text))


def name_words(text: str) -> Words:
    return tuple(map(fold, split_words(text)))


class Directory:
    """Each person is a (key, name, id) triple."""

    def __init__(self, people: Iterable[tuple[int, str, str]]) -> None:
        self._words: dict[int, Words] = {}
        self._by_text: dict[str, list[int]] = defaultdict(list)
        self._by_words: dict[Words, list[int]] = defaultdict(list)
        self._by_part: dict[str, list[int]] = defaultdict(list)
        self._by_id: dict[str, list[int]] = defaultdict(list)
        for key, name, platform_id in people:
            words = self._words[key] = name_words(name)
            self._by_text[fold(name)].append(key)
            for order in {words, words[-1:] + words[:-1], words[1:] + words[:1]}:
                self._by_words[order].append(key)
            for word in set(words):
                self._by_part[word].append(key)
            if platform_id:
                self._by_id[fold(platform_id)].append(key)
        self.longest = min(max(map(len, self._words.values()), default=0), 8)

    def exactly(self, text: str) -> list[int]:
        """Everyone whose whole name or id this is."""
        key = fold(text)
        by_id = self._by_id.get(key) or self._by_id.get(key.lstrip("#").removesuffix(".0"))
        return self._by_text.get(key) or by_id or self.called(name_words(text))

    def called(self, words: Words) -> list[int]:
        return self._by_words.get(words, []) if words else []

    def with_id(self, word: str) -> list[int]:
        return self._by_id.get(word, [])

    def first_name(self, key: int) -> str:
        return "".join(self._words[key][:1])

    def knows(self, word: str) -> bool:
        return word in self._by_part

    def suggest(self, text: str, *, but: int | None = None) -> list[int]:
        """Who might be meant, likeliest first. For a person to confirm: Mia Lee and Mya Lee can be two children."""
        words = name_words(text[:100])
        if not words:
            return []
        found = [key for key in self.exactly(text) if key != but]
        found = found or [key for key in self._by_parts(words) if key != but]
        found = found or [key for key in self._by_spelling(words) if key != but]
        return list(dict.fromkeys(found))[:MOST_SUGGESTIONS]

    def _by_parts(self, words: Words) -> list[int]:
        """A first name alone, a nickname, an initial for the last name, or a middle name left out."""
        first, last = words[0], words[-1]
        if len(words) == 1:
            alike = (key for name in self._first_names if could_be_one_name(first, name) for key in self._by_part[name])
            return self._by_part.get(first) or [key for key in alike if could_be_one_name(first, self._words[key][0])]
        same_last = [key for key in self._by_part.get(last, []) if _could_start(first, self._words[key][0])]
        same_first = [key for key in self._by_part.get(first, []) if self._words[key][-1].startswith(last)]
        return same_last + same_first

    def _by_spelling(self, words: Words) -> list[int]:
        from rapidfuzz import fuzz, process

        if len(words) == 1:
            names = process.extract(words[0], self._first_names, scorer=fuzz.ratio, score_cutoff=_LIKENESS - 3)
            return [key for name, _, _ in names for key in self._by_part[name]]
        keys = list(self._words)
        found = process.extract(" ".join(words), self._full_names, scorer=fuzz.ratio, score_cutoff=_LIKENESS)
        return [keys[at] for _, _, at in found]

    @cached_property
    def _first_names(self) -> list[str]:
        return sorted({words[0] for words in self._words.values() if words})

    @cached_property
    def _full_names(self) -> list[str]:
        return [" ".join(words) for words in self._words.values()]


def _could_start(written: str, name: str) -> bool:
    return name.startswith(written) or could_be_one_name(written, name)
