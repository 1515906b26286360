"""Rates the players of a score file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rosters.common.messages import Message, UnreadableError, gettext_noop, listed, quoted
from rosters.common.text import fold
from rosters.parsing.columns.vocabulary import mentions_skill
from rosters.parsing.values.last_name_first import turned_round
from tryouts.files.columns import Field
from tryouts.files.reader import FileCard, ScoreFile
from tryouts.rating.certainty import measure_certainty
from tryouts.rating.leniency import Leniency, measure_leniency
from tryouts.rating.overlap import separate_groups
from tryouts.rating.ratings import Rating, rate
from tryouts.rating.score_table import WEIGHTS, Sheet, evaluators_of, tabulate


@dataclass(frozen=True)
class RatedPlayer:
    name: str
    player_id: str
    gender: str
    role: str
    evaluator_count: int
    rating: Rating


@dataclass(frozen=True)
class RatedFile:
    criteria: list[str]
    # In the file's order.
    players: list[RatedPlayer]
    # By evaluator, in hundredths of a score.
    leans: dict[str, int]
    noise: float | None
    notes: list[Message]


def weights_from(flags: Sequence[str], criteria: Sequence[str]) -> dict[int, int]:
    """Each criterion's weight, from flags such as `passing=2`."""
    weights = dict.fromkeys(range(len(criteria)), 1)
    # "Speed (1-5)" answers to "speed" too.
    places = {fold(re.sub(r"[(\[].*", "", name)): place for place, name in enumerate(criteria)}
    places |= {fold(name): place for place, name in enumerate(criteria)}
    for flag in flags:
        name, _, weight = flag.rpartition("=")
        if not name or weight.strip() not in map(str, WEIGHTS):
            template = gettext_noop("--weight takes a criterion and 1, 2 or 3, as in passing=2, not “%(flag)s”.")
            raise UnreadableError(Message(template, flag=flag))
        if fold(name) not in places:
            template = gettext_noop("No criterion is called “%(name)s”. The file has %(criteria)s.")
            raise UnreadableError(Message(template, name=name, criteria=quoted(criteria)))
        weights[places[fold(name)]] = int(weight)
    return weights


def rate_file(file: ScoreFile, weights: Mapping[int, int], *, drop_extremes: bool, correct: bool) -> RatedFile:
    if (drop_extremes or correct) and Field.EVALUATOR not in file.fields:
        _ask_for_evaluators(file)
    players = _cards_by_player(file.cards)
    evaluators = sorted({card.evaluator for card in file.cards if card.is_scored})
    number_of = {name: number for number, name in enumerate(evaluators)}
    sheet = tabulate(
        (player, criterion, number_of[card.evaluator], value)
        for player, cards in enumerate(players.values())
        for card in cards
        for criterion, value in enumerate(card.values)
        if value is not None
    )
    leniency = measure_leniency(sheet)
    certainty = measure_certainty(sheet, weights, leniency)
    # As `split` reads them, so that both name a player alike.
    turned = turned_round({name for name, _ in players})
    rated = []
    for player, ((name, player_id), cards) in enumerate(players.items()):
        scores = sheet.get(player, {})
        rating = rate(scores, weights, drop_extremes=drop_extremes, leans=leniency.leans if correct else None)
        gender, role = max(card.gender for card in cards), max(card.role for card in cards)
        rated.append(RatedPlayer(turned.get(name, name), player_id, gender, role, len(evaluators_of(scores)), rating))

    notes = [
        *file.notes,
        *_notes_on_rows(file, players),
        *_notes_on_players(rated),
        *_notes_on_groups(sheet, evaluators),
    ]
    if correct:
        notes.append(_note_on_correction(leniency, evaluators))
    elif certainty and certainty.correction_helps:
        notes.append(
            Message(gettext_noop("Some evaluators are clearly harsher than others. Try --correct-evaluators."))
        )
    notes += file.account
    leans = {evaluators[number]: lean for number, lean in leniency.leans.items()}
    noise = (certainty.corrected if correct else certainty.plain) if certainty else None
    return RatedFile(file.criteria, rated, leans, noise, notes)


def _ask_for_evaluators(file: ScoreFile) -> None:
    """Both options compare evaluators, so columns with people's names over them are likely theirs."""
    if len(file.criteria) > 1 and not any(map(mentions_skill, file.criteria)):
        template = gettext_noop(
            "No column is headed “evaluator”, so there are no evaluators to compare. "
            "If %(headers)s are evaluators, say so with --column evaluator=HEADER for each."
        )
        raise UnreadableError(Message(template, headers=quoted(file.criteria)))


def _cards_by_player(cards: Sequence[FileCard]) -> dict[tuple[str, str], list[FileCard]]:
    """Keyed by name and id. Without ids, namesakes give themselves away by wearing two bibs on one day."""
    ids, bibs = defaultdict(set), defaultdict(set)
    for card in cards:
        if card.player_id:
            ids[card.player].add(card.player_id)
        if card.bib:
            bibs[card.player, card.day].add(card.bib)
    two_bibs = {name for (name, _), worn in bibs.items() if len(worn) > 1}
    players = defaultdict(list)
    for card in cards:
        known = ids[card.player]
        if (len(known) > 1 and not card.player_id) or (not known and card.player in two_bibs):
            template = gettext_noop(
                "Line %(line)d: %(player)s has several bibs or ids. Say who is who in a “player id” column."
            )
            raise UnreadableError(Message(template, line=card.line, player=card.player))
        players[card.player, card.player_id or min(known, default="")].append(card)
    return players


def _notes_on_rows(file: ScoreFile, players: dict[tuple[str, str], list[FileCard]]) -> Iterator[Message]:
    if Field.EVALUATOR not in file.fields:
        yield Message(gettext_noop("No column is headed “evaluator”, so all scores count as one evaluator's."))
    repeated = [name for (name, _), cards in players.items() if _has_a_repeat(cards)]
    if repeated:
        template = gettext_noop("Scored more than once by one evaluator, whose cards were averaged first: %(names)s.")
        yield Message(template, names=listed(repeated))


def _has_a_repeat(cards: Sequence[FileCard]) -> bool:
    given = [(card.evaluator, card.day, at) for card in cards for at, value in enumerate(card.values) if value]
    return len(set(given)) < len(given)


def _notes_on_players(players: Sequence[RatedPlayer]) -> Iterator[Message]:
    if names := [player.name for player in players if not player.rating.scored]:
        yield Message(gettext_noop("Not scored: %(names)s."), names=listed(names))
    if names := [player.name for player in players if player.rating.partly_scored]:
        yield Message(gettext_noop("Partly scored: %(names)s."), names=listed(names))


def _notes_on_groups(sheet: Sheet, evaluators: Sequence[str]) -> Iterator[Message]:
    if groups := separate_groups(sheet):
        template = gettext_noop("These groups of evaluators share too few players to be compared: %(groups)s.")
        yield Message(template, groups=listed(f"({', '.join(evaluators[each] for each in group)})" for group in groups))


def _note_on_correction(leniency: Leniency, evaluators: Sequence[str]) -> Message:
    if leniency.scatter is None:
        return Message(gettext_noop("Too few players were scored by two evaluators, so nothing was corrected."))
    if not any(leniency.leans.values()):
        return Message(gettext_noop("The evaluators differ no more than by chance, so nothing was corrected."))
    changes = (f"{evaluators[number]} {-lean / 100:+.2f}" for number, lean in leniency.leans.items() if lean)
    return Message(gettext_noop("Added to each evaluator's scores: %(changes)s."), changes=listed(changes))
