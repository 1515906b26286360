from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from rosters.common.errors import UserError
from rosters.forms import OptionsForm
from rosters.models import Roster
from rosters.web.guards import GuardedForm
from teamgen.draws.options import MOST_MIXED_UP, More, usable_columns
from tryouts.lookups import tryout_of

MOST_MEASURES = 40


def number_from(data: QueryDict, name: str) -> int:
    """A position, an id or a revision's number, which only the page itself ever sends."""
    return _number(data.get(name, ""))


def moves_from(data: QueryDict) -> dict[int, int]:
    pairs = (pair.partition(":") for pair in data.get("moves", "").split(","))
    return {_number(player): _number(team) for player, _colon, team in pairs}


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise UserError(gettext("Something is missing from that choice. Reload the page and try again."))
    return int(text)


class SplitForm(OptionsForm):
    """The number of teams, which a page without the other options may send along with "Make teams"."""

    class Meta(OptionsForm.Meta):
        fields = ["split_by", "split_number", "rating_source"]


def _ticks(label: Any, help_text: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, help_text=help_text, required=False, widget=forms.CheckboxSelectMultiple
    )


class MoreForm(GuardedForm, forms.Form):
    criteria = _ticks(_("Tryout criteria"), _("So that no team gets all the speed, and another all the passing."))
    numbers = _ticks(_("Kept columns of numbers"), _("Players with an empty cell do not count in that column's gap."))
    age = forms.BooleanField(label=_("Age"), help_text=_("In years, from the birth dates."), required=False)
    within_gender = forms.BooleanField(
        label=_("The rating within each gender"),
        help_text=_("The girls of each team are as strong as those of the others, and so are the boys."),
        required=False,
    )
    within_role = forms.BooleanField(
        label=_("The rating within each role"),
        help_text=_("Every team gets real pitching, and not just its share of pitchers."),
        required=False,
    )
    categories = _ticks(_("Kept columns to spread like a role"), _("Such as school, or parents who can referee."))
    nobody_alone = forms.BooleanField(
        label=_("Nobody alone"),
        help_text=_("No team has exactly one player of a gender. This takes the place of spreading genders evenly."),
        required=False,
    )
    mix_up = forms.TypedChoiceField(
        label=_("Avoid the teammates of"),
        help_text=_("Each “Make teams” counts once, with the split that you kept last."),
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, roster: Roster, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=More.from_json(roster.more).to_json())
        tryout = tryout_of(roster)
        numbers, categories = usable_columns(roster)
        self._offer("criteria", [(each.pk, each.name) for each in tryout.criteria.active()] if tryout else [])
        for name, offered in (("numbers", numbers), ("categories", categories)):
            self._offer(name, [(text, text) for text in dict.fromkeys(offered)])
        self._offer("mix_up", [(count, self._draws(count)) for count in range(MOST_MIXED_UP + 1)])
        if not (self.initial["age"] or roster.players.listed().filter(birth_date__isnull=False).exists()):
            del self.fields["age"]

    def clean(self) -> None:
        if sum(len(self.cleaned_data.get(name, ())) for name in ("criteria", "numbers", "categories")) > MOST_MEASURES:
            raise forms.ValidationError(
                _("Choose up to %(limit)d criteria and columns."), params={"limit": MOST_MEASURES}
            )

    def more(self) -> More:
        criteria = [int(pk) for pk in self.cleaned_data.get("criteria", ())]
        return More.from_json({**self.cleaned_data, "criteria": criteria, "mix_up": self.cleaned_data["mix_up"] or 0})

    def _offer(self, name: str, choices: list[Any]) -> None:
        if choices:
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields[name]

    @staticmethod
    def _draws(count: int) -> str:
        if not count:
            return gettext("No earlier draw")
        return ngettext("The last draw", "The last %(count)d draws", count) % {"count": count}
