from django import forms
from django.utils.translation import gettext_lazy as _

from rosters.web.forms import ActionForm, IfSent, SeenForm, Text
from rosters.web.guards import GuardedForm
from tryouts.models import Criterion, Day, Tryout
from tryouts.rating.score_table import WEIGHTS

MOST_CARDS_WANTED = 20


class CriterionForm(GuardedForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Criterion
        fields = ["name", "weight", "looks_like_1", "looks_like_3", "looks_like_5", "role"]
        widgets = {"role": forms.TextInput({"list": "roles"})}
        help_texts = {
            "weight": _("A criterion of weight 2 counts twice as much as one of weight 1."),
            "looks_like_5": _("Evaluators see these three on their cards. Name things that can be seen."),
            "role": _("Such as Goalkeeper. Leave it empty to score everyone on this."),
        }


class WeightForm(forms.Form):
    weight = forms.TypedChoiceField(choices=[(weight, weight) for weight in WEIGHTS], coerce=int)


class DayForm(GuardedForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Day
        fields = ["date", "name"]
        labels = {"name": _("Name (optional)")}
        widgets = {"date": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}


class TryoutOptionsForm(forms.ModelForm):  # type: ignore[type-arg]
    cards_wanted = forms.IntegerField(
        label=_("Cards wanted for each player"),
        min_value=1,
        max_value=MOST_CARDS_WANTED,
        help_text=_("Progress lists the players who have fewer."),
    )

    class Meta:
        model = Tryout
        fields = ["drop_extremes", "cards_wanted"]
        widgets = {"drop_extremes": forms.CheckboxInput({"role": "switch"})}
        help_texts = {"drop_extremes": _("Wherever four or more evaluators scored a player on a criterion.")}


class StartForm(ActionForm):
    sport = Text()
    # The id of a tryout to copy.
    earlier = Text()


class ChangedOptionForm(ActionForm):
    changed = IfSent()


class StateForm(ActionForm):
    state = Text()


class MoveForm(SeenForm):
    to = Text()
