"""Finds the player and the day that each row of a score file is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rosters.common.limits import ID_LENGTH, NAME_LENGTH
from rosters.common.messages import Message, UnreadableError, listed, quoted
from rosters.common.text import fold
from rosters.matching.names import name_key
from rosters.matching.players import Directory
from rosters.models import Player
from rosters.players import check_room
from rosters.web.stored_text import checked_text
from tryouts.files.card_export import day_labels, namesake_ids
from tryouts.files.reader import BadLinesError, FileCard
from tryouts.models import Attendance, Day, Tryout
from tryouts.models.cards import NOTE_LENGTH

# The evaluator's folded name, the day's id and the player's.
CardKey = tuple[str, int, int]
# A spreadsheet saves dates in its own country's order. One that fits two days is asked about.
_DATE_FORMATS = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y", "%m-%d-%y")


class Matcher:
    """`day` and `evaluator` stand in where a row names none."""

    def __init__(self, tryout: Tryout, *, day: Day, evaluator: str) -> None:
        self.roster, self.day, self.evaluator = tryout.roster, day, evaluator
        self.days = list(tryout.days.all())
        self.day_ids: defaultdict[str, set[int]] = defaultdict(set)
        for number, each in enumerate(self.days, 1):
            for spelling in (str(each), str(number), f"day {number}", *map(each.date.strftime, _DATE_FORMATS)):
                self.day_ids[_day_key(spelling)].add(each.pk)
        self.day_ids |= {_day_key(label): {pk} for pk, label in day_labels(self.days).items()}
        attendances = Attendance.objects.filter(day__tryout=tryout).exclude(bib="")
        self.wearers = {
            (day, fold(bib)): player for day, bib, player in attendances.values_list("day", "bib", "player")
        }
        players = list(self.roster.players.listed())
        self.ids = {text: pk for pk, text in namesake_ids(players).items()}
        self.names: dict[int, str] = {}
        self._learn(players)

    def add_players(self, cards: Sequence[FileCard]) -> int:
        """Adds those whom the roster lacks, and returns how many."""
        new = {
            (name_key(card.player), card.player_id): card
            for card in cards
            if not any(self._candidates(card, day.pk) for day in self.days) and card.player != card.bib
        }
        with_ids = {name for name, player_id in new if player_id}
        players = [
            Player(
                roster=self.roster,
                name=checked_text(card.player, what=_("A name"), limit=NAME_LENGTH),
                platform_id=checked_text(player_id, what=_("A player id"), limit=ID_LENGTH),
            )
            for (name, player_id), card in new.items()
            if player_id or name not in with_ids
        ]
        check_room(self.roster, adding=len(players))
        self._learn(Player.objects.bulk_create(players))
        return len(players)

    def match(self, cards: Sequence[FileCard]) -> dict[CardKey, FileCard]:
        matched: dict[CardKey, FileCard] = {}
        first_cards: dict[tuple[int, int], FileCard] = {}
        problems: dict[str, tuple[int, Message]] = {}
        for row in cards:
            card = replace(row, evaluator=row.evaluator or self.evaluator)
            if not card.evaluator or not (card.is_scored or card.note):
                continue
            try:
                _check_storable(card)
                day = self._day(card)
                key = fold(card.evaluator), day, self._player(card, day)
                _check_one_child(card, first_cards.setdefault(key[1:], card))
                _check_repeat(card, matched.setdefault(key, card))
            except UnreadableError as error:
                problems.setdefault(str(error), (card.line, error.message))
        if problems:
            raise BadLinesError(list(problems.values()))
        return matched

    def _learn(self, players: Sequence[Player]) -> None:
        for player in players:
            self.names[player.pk] = player.name
            if player.platform_id:
                self.ids[player.platform_id] = player.pk
        self.directory = Directory((pk, name, "") for pk, name in self.names.items())

    def _day(self, card: FileCard) -> int:
        found = self.day_ids[_day_key(card.day)] if card.day else {self.day.pk}
        if len(found) != 1:
            template = gettext_noop("Which day is “%(day)s”? Write one of %(days)s, or add the day under Set-up.")
            raise UnreadableError(Message(template, day=card.day, days=quoted(day_labels(self.days).values())))
        return min(found)

    def _player(self, card: FileCard, day: int) -> int:
        found = self._candidates(card, day)
        if len(found) == 1:
            return found[0]
        if found:
            template = gettext_noop("Several players are called %(player)s. Add a “bib” or a “player id” column.")
        elif alike := [self.names[pk] for pk in self.directory.suggest(card.player)]:
            template = gettext_noop(
                "%(player)s is not on this roster, which has %(alike)s. Correct the name, or add them."
            )
            raise UnreadableError(Message(template, player=card.player, alike=listed(alike)))
        else:
            template = gettext_noop(
                "%(player)s is not on this roster. Correct the name, or have missing players added."
            )
        raise UnreadableError(Message(template, player=card.player))

    def _candidates(self, card: FileCard, day: int) -> list[int]:
        if card.player_id in self.ids:
            return [self.ids[card.player_id]]
        # Without a comma, Thomas James need not be James Thomas, and nobody looks at this match.
        named = (self.directory.exactly if "," in card.player else self.directory.named)(card.player)
        if not named:
            # The player column may hold bibs.
            return [self.wearers[key]] if (key := (day, fold(card.player))) in self.wearers else []
        wearer = self.wearers.get((day, fold(card.bib)))
        exact = [pk for pk in named if self.names[pk] == card.player]
        return [pk for pk in named if pk == wearer] or exact or named


def _day_key(text: str) -> str:
    return re.sub(r"\b0(?=\d)", "", re.sub(r"(?<=\d)[./](?=\d)", "-", fold(text)))


def _check_storable(card: FileCard) -> None:
    if len(card.note) > NOTE_LENGTH:
        template = gettext_noop("The note on %(player)s is longer than %(limit)d characters.")
        raise UnreadableError(Message(template, player=card.player, limit=NOTE_LENGTH))


def _check_one_child(card: FileCard, first: FileCard) -> None:
    marks = ((card.player_id, first.player_id), (card.bib, first.bib))
    if any(mine and theirs and mine != theirs for mine, theirs in marks):
        template = gettext_noop(
            "%(player)s has another bib or id on line %(line)d. If these are two children, put both on the roster."
        )
        raise UnreadableError(Message(template, player=card.player, line=first.line))


def _check_repeat(card: FileCard, first: FileCard) -> None:
    if (card.values, card.note) != (first.values, first.note):
        template = gettext_noop(
            "%(evaluator)s has another card for %(player)s on line %(line)d. Keep one, or give each its “day”."
        )
        raise UnreadableError(Message(template, evaluator=card.evaluator, player=card.player, line=first.line))
