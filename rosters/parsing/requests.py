"""Finds the people named in a request: an id, a name, a list, or a sentence."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rosters.common.text import fold, terms, tidy
from rosters.matching.names import split_words
from rosters.matching.players import Directory
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.results import ReadRequest
from rosters.parsing.values.blanks import is_blank

TEXT_LENGTH = 200
_LONGEST_CELL = 1_000
_MOST_ITEMS = 40
# Characters in one file. Searching them takes about two seconds.
_MOST_SEARCHED = 500_000
_PART_END = re.compile(r"[;；\n]")
_NOBODY = re.compile(
    r"(?:no|nope|none|nobody|no ?one|any|anyone|anybody|not really|nothing|false|0|"
    r"no (?:\w+ )?(?:requests?|preferences?))"
    r"(?: (?:thanks|thank you|is fine|in particular|at this time|needed))?"
)
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?]\s|(?<!one )(?<!body )\bbut\b|\bhowever\b", re.IGNORECASE)
_ITEM_END = re.compile(r"[,，、/&+()]|\s(?:and|or|und|et|y)\s", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:no|not|never|avoid|except|without|other than|\w+(?:one|body) but|apart|away from|separate\w*|split|"
    r"(?:different|another) team|cannot|cant|dont|\w+n['’]t)\b",
    re.IGNORECASE,
)
# Politeness, which turns nothing round.
_HEDGE = re.compile(
    r"\b(?:not (?:sure|essential|a (?:big deal|problem|must)|too much trouble|necessary|required)|"
    r"(?:if|when) not(?: possible)?|no (?:worries|problem|big deal)|do(?: not|n['’]?t) (?:care|mind))\b",
    re.IGNORECASE,
)
_LIKING = re.compile(r"\b(?:loves?|likes|happy|fine|ok|okay|wants|best friends?)\b", re.IGNORECASE)
_FILLER = terms(
    "a|able|again|all|also|always|am|an|and|any|anyone|apart|are|as|at|avoid|away|be|because|best|both|brother|buddy|but|"
    "by|can|cannot|cant|car|carpool|carpooling|child|class|classmate|could|cousin|coach|dad|daughter|do|does|doesnt|"
    "dont|drive|each|either|else|except|for|friend|friends|from|get|go|good|great|had|has|have|he|hello|her|hi|him|his|"
    "i|id|if|im|in|is|it|its|just|keep|kid|kids|last|like|live|love|may|maybe|me|mom|mum|must|my|need|needs|neighbor|"
    "neighbour|never|next|no|not|of|on|one|only|or|other|our|pair|paired|place|placed|play|played|playing|please|pls|"
    "plz|possible|practice|prefer|put|really|request|ride|rides|same|school|season|separate|share|she|should|sibling|"
    "sister|so|son|team|teammate|teammates|thank|thanks|that|the|their|them|they|this|to|together|too|twin|us|very|w|"
    "want|wants|was|we|were|who|will|with|would|year|yes|you|monday|tuesday|wednesday|thursday|friday|saturday|sunday|"
    "mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays|anybody|different|than|without"
)


def longest_to_search(cells: Iterable[str]) -> int:
    """The length up to which one file's request cells can all be searched in good time."""
    total = 0
    for length in sorted(map(len, cells)):
        if length > _LONGEST_CELL:
            break
        if (total := total + length) > _MOST_SEARCHED:
            return length - 1
    return _LONGEST_CELL


def find_requests(
    kind: Meaning, cell: str, directory: Directory, *, asker: int | None, longest: int = _LONGEST_CELL
) -> list[ReadRequest]:
    """Only a full name or id that fits one other player is matched. Whatever else is asked comes back unmatched."""
    if len(cell) > longest or len(_PART_END.findall(cell)) + len(_ITEM_END.findall(cell)) > _MOST_ITEMS:
        return [ReadRequest(kind, tidy(cell[:TEXT_LENGTH]))]
    requests: list[ReadRequest] = []
    for part in filter(_says_something, map(tidy, _PART_END.split(cell))):
        if kind == Meaning.COACH:
            requests.append(ReadRequest(kind, part[:TEXT_LENGTH]))
        elif people := directory.exactly(part):
            requests += _named(kind, part, people, asker)
        else:
            found = [
                request
                for sentence in _SENTENCE_END.split(_HEDGE.sub(" ", part))
                for request in _in_sentence(kind, sentence, directory, asker)
            ]
            requests += found or [ReadRequest(kind, part[:TEXT_LENGTH])]
    return list(
        {
            (request.kind, request.player if request.player is not None else fold(request.text)): request
            for request in requests
        }.values()
    )


def _says_something(text: str) -> bool:
    return not is_blank(text) and not _NOBODY.fullmatch(fold(text).replace(",", "").strip(".! "))


def _named(kind: Meaning, text: str, people: list[int], asker: int | None) -> list[ReadRequest]:
    others = [key for key in people if key != asker]
    return [ReadRequest(kind, text[:TEXT_LENGTH], others[0] if len(others) == 1 else None)] if others else []


def _in_sentence(kind: Meaning, sentence: str, directory: Directory, asker: int | None) -> Iterator[ReadRequest]:
    negated = False
    for item in _items(sentence, directory):
        negated = negated or (kind == Meaning.FRIENDS and not directory.exactly(item) and bool(_NEGATION.search(item)))
        for request in _in_item(kind, item, directory, asker):
            # "Not with Sam Reyes" in a friends column is probably a "not with", but a person should say so.
            if negated and request.kind == kind:
                yield ReadRequest(Meaning.NOT_WITH, request.text)
            elif kind == Meaning.NOT_WITH and _LIKING.search(item) and not _NEGATION.search(item):
                # "She is happy with Sam Reyes" must not keep them apart unseen.
                yield ReadRequest(kind, request.text)
            else:
                yield request


def _items(sentence: str, directory: Directory) -> list[str]:
    items: list[str] = []
    for item in filter(_says_something, map(str.strip, _ITEM_END.split(sentence))):
        # The comma in "Reyes, Sam" ends nothing.
        if items and f"{items[-1]}, {item}" in sentence and directory.exactly(f"{items[-1]}, {item}"):
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def _in_item(kind: Meaning, item: str, directory: Directory, asker: int | None) -> Iterator[ReadRequest]:
    if people := directory.exactly(item):
        yield from _named(kind, item, people, asker)
        return
    written = split_words(item)
    words = tuple(map(fold, written))
    if (
        "coach" in words
        and kind == Meaning.FRIENDS
        and not any(_match_at(words, at, directory)[0] for at in range(len(words)))
    ):
        yield ReadRequest(Meaning.COACH, item[:TEXT_LENGTH])
        return
    if _is_longer_name(written, words, directory):
        yield ReadRequest(kind, item[:TEXT_LENGTH])
        return
    rest, at = [], 0
    while at < len(words):
        people, length = _match_at(words, at, directory)
        if people:
            yield from _named(kind, " ".join(written[at : at + length]), people, asker)
        rest.append("" if people else written[at])
        at += length
    for name in _possible_names(rest, directory):
        if (people := directory.exactly(name)) or not _is_own_name(name, directory, asker):
            yield from _named(kind, name, people, asker) if people else [ReadRequest(kind, name[:TEXT_LENGTH])]


def _is_longer_name(written: list[str], words: tuple[str, ...], directory: Directory) -> bool:
    """ "Anna Lee Smith" need not be Anna Lee."""
    is_name = len(words) == 3 and all(word.isalpha() and word.istitle() for word in written)
    return (
        is_name and not _FILLER.intersection(words) and bool(directory.called(words[:2]) or directory.called(words[1:]))
    )


def _match_at(words: tuple[str, ...], at: int, directory: Directory) -> tuple[list[int], int]:
    for length in range(min(directory.longest, len(words) - at), 1, -1):
        if people := directory.called(words[at : at + length]):
            return people, length
    # A short number in a sentence is an age or a count, not an id.
    is_id = len(words[at]) > 3 or all(word.isdigit() for word in words)
    return directory.with_id(words[at]) if is_id else [], 1


def _is_own_name(name: str, directory: Directory, asker: int | None) -> bool:
    """ "Ana would like to play with…" does not ask for another Ana."""
    return asker is not None and directory.first_name(asker) == fold(name)


def _possible_names(words: list[str], directory: Directory) -> list[str]:
    """Runs of words that could be a name. In a sentence they need capitals, or to be part of some player's name."""
    keys = [fold(word) for word in words]
    is_sentence = len(words) > 4 or any(key in _FILLER or not key for key in keys[1:])

    def could_be_name(at: int) -> bool:
        word, key = words[at], keys[at]
        if key in _FILLER:
            is_initial = len(word) == 1 and at > 0 and at == len(words) - 1 and word.isupper()
            return is_initial or (word.istitle() and directory.knows(key) and len(key) > 2)
        after_with = "with" in keys[max(0, at - 2) : at]
        return bool(word) and (not is_sentence or word[0].isupper() or directory.knows(key) or after_with)

    runs = (list(run) for is_name, run in groupby(range(len(words)), could_be_name) if is_name)
    return [" ".join(words[at] for at in run) for run in runs]
