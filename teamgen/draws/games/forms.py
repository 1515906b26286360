from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rosters.common.limits import MAX_SCORE
from rosters.common.text import fold
from rosters.models import Player, Roster
from rosters.namesakes import told_apart
from rosters.parsing.files.plain_text import ENCODINGS
from rosters.web.forms import ActionForm, Pressed, SeenForm, Text
from teamgen.draws.games.results import Place, Result
from teamgen.learning import Outcome

FIRST, SECOND, ABSENT = "first", "second", "absent"
# Of a larger roster, only the two line-ups are offered: each player is a field.
MOST_OFFERED = 200
_WINNERS = {FIRST: Outcome.WON, SECOND: Outcome.LOST, "tie": Outcome.TIED}


def _score() -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "placeholder": "–"})
    return forms.IntegerField(min_value=0, max_value=MAX_SCORE, required=False, widget=widget)


class ResultForm(forms.Form):
    first_score = _score()
    second_score = _score()
    winner = forms.ChoiceField(choices=[(key, key) for key in _WINNERS], required=False)
    day = forms.DateField(label=_("Played on"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    def __init__(
        self,
        data: QueryDict | None,
        *,
        roster: Roster,
        sides: Sequence[Sequence[Place]],
        side_names: Sequence[str],
        initial: Mapping[str, Any],
        outcome: Outcome | None = None,
    ) -> None:
        """`outcome` is that of a game with no score, which stands unless another is given."""
        super().__init__(data, initial=dict(initial))
        self._sides, self._side_names, self._outcome = sides, side_names, outcome
        self._side_of = {place.player: key for key, side in zip((FIRST, SECOND), sides, strict=True) for place in side}
        listed = roster.players.listed()
        offered = Player.objects.filter(pk__in=set(self._side_of) - {None})
        offered |= listed if listed.count() <= MOST_OFFERED else listed.none()
        self._names = {player.pk: told_apart(player, roster) for player in offered.only("name", "roster")}
        choices = [(FIRST, side_names[0]), (SECOND, side_names[1]), (ABSENT, _("Did not play"))]
        for pk, name in sorted(self._names.items(), key=lambda each: (each[0] not in self._side_of, fold(each[1]))):
            side = self._side_of.get(pk, ABSENT)
            self.fields[f"player-{pk}"] = forms.ChoiceField(label=name, choices=choices, initial=side, required=False)

    def players(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player-")]

    def columns(self) -> list[dict[str, Any]]:
        """Each side as the page shows it."""
        return [
            {"key": key, "name": name, "score": self[f"{key}_score"], "players": self._names_of(side)}
            for key, name, side in zip((FIRST, SECOND), self._side_names, self._sides, strict=True)
        ]

    def clean_day(self) -> Any:
        # Tomorrow is allowed, since the server may not know the phone's time zone.
        if self.cleaned_data["day"] > timezone.localdate() + timedelta(days=1):
            raise forms.ValidationError(_("That day has not come yet."))
        return self.cleaned_data["day"]

    def clean(self) -> None:
        if self.errors:
            return
        scores = [self.cleaned_data[f"{key}_score"] for key in (FIRST, SECOND)]
        winner = _WINNERS.get(self.cleaned_data["winner"])
        if scores.count(None) == 1:
            raise forms.ValidationError(_("Give both scores, or neither."))
        self._score = None if None in scores else (scores[0], scores[1])
        if self._score and winner not in (None, Outcome.of_score(*self._score)):
            raise forms.ValidationError(_("The score says otherwise. Change it, or clear it."))
        self._outcome = Outcome.of_score(*self._score) if self._score else self._outcome if winner is None else winner
        if self._outcome is None:
            raise forms.ValidationError(_("Give the score, or press who won."))

    def result(self) -> Result:
        assert self._outcome is not None
        first, second = (self._places(key, side) for key, side in zip((FIRST, SECOND), self._sides, strict=True))
        return Result(self.cleaned_data["day"], first, second, self._outcome, self._score)

    def _places(self, key: str, before: Sequence[Place]) -> list[Place]:
        chosen = [pk for pk in self._names if (self.cleaned_data[f"player-{pk}"] or self._side_of.get(pk)) == key]
        return [*map(Place.of, sorted(chosen)), *(place for place in before if place.player is None)]

    def _names_of(self, side: Sequence[Place]) -> list[str]:
        return sorted((self._names.get(place.player or 0) or str(_("(erased)")) for place in side), key=fold)


class NewGameForm(SeenForm):
    client_id = forms.RegexField(
        r"^[0-9a-f]{32}$", error_messages=dict.fromkeys(["required", "invalid"], _("Reload the page and try again."))
    )


class DeleteForm(SeenForm):
    undo = Pressed()


class SourceForm(ActionForm):
    source = Text()


class LinkForm(ActionForm):
    revoke = Pressed()


class BatchForm(ActionForm):
    batch = forms.UUIDField()


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A CSV file or a workbook"), required=False)
    text = forms.CharField(
        label=_("Or paste the rows, with their header"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
    )
    dates = forms.ChoiceField(
        label=_("1/3/2026 is"),
        choices=[("", _("Whichever the file shows")), ("day", _("1 March")), ("month", _("3 January"))],
        required=False,
    )
    encoding = forms.ChoiceField(
        label=_("Encoding, if names come out wrong"),
        choices=[("", _("Detected")), *((name, _(label)) for name, label in ENCODINGS.items())],
        required=False,
    )
    # What the preview showed. Without it, the answer is the preview.
    seen = forms.CharField(required=False)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("file")) == bool(self.cleaned_data.get("text", "").strip()) and not self.errors:
            raise forms.ValidationError(_("Either choose a file or paste some rows."))

    @property
    def day_first(self) -> bool | None:
        return {"day": True, "month": False}.get(self.cleaned_data["dates"])
