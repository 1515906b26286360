from decimal import Decimal

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from rosters.parsing.values.decimals import parse_number
from rosters.web.forms import ActionForm, IfSent, Pressed, Text
from rosters.web.guards import GuardedForm
from tryouts.results.corrections import FIELDS
from tryouts.results.overrides import REASON_LENGTH


class OverrideForm(GuardedForm, forms.Form):
    rating = forms.CharField(
        label=_("Rating, from 0 to 100"), max_length=10, widget=forms.TextInput({"inputmode": "decimal"})
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        help_text=_("Such as “Missed the tryout; a strong player last spring”. Only coordinators see it."),
    )

    def clean_rating(self) -> Decimal:
        rating = parse_number(self.cleaned_data["rating"])
        if rating is None or not 0 <= rating <= 100:
            raise forms.ValidationError(
                _("Type a number from 0 to 100. A player with middle scores throughout has 50.")
            )
        return rating


class DecisionForm(forms.Form):
    """Which held changes to decide on: those up to the last one that the page showed, of one card or all."""

    accept = forms.BooleanField(required=False)
    up_to = forms.IntegerField(min_value=0)
    card = forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT, required=False)


class CorrectionForm(ActionForm):
    correct = Text()
    switch = forms.ChoiceField(choices=[(switch, switch) for switch in FIELDS], required=False)


class LeftOutForm(ActionForm):
    left_out = Text()


class LiftForm(ActionForm):
    # The id of the one that the page showed.
    override = IfSent()


class PhonesForm(ActionForm):
    stop = Pressed()
