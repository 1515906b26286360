from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rosters.parsing.files.plain_text import ENCODINGS
from tryouts.files.card_import import ImportChoices
from tryouts.models import Tryout


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A CSV file or a workbook"))
    overwrite = forms.BooleanField(label=_("Replace scores that differ"), required=False)
    add_missing = forms.BooleanField(label=_("Add players and criteria that are not here yet"), required=False)
    evaluator = forms.CharField(label=_("Evaluator, if the file names none"), max_length=100, required=False)
    sheet = forms.CharField(label=_("Sheet, in a workbook with several"), max_length=100, required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding, if names come out wrong"),
        choices=[("", _("Detected")), *((name, _(label)) for name, label in ENCODINGS.items())],
        required=False,
    )

    def __init__(self, *args: Any, tryout: Tryout) -> None:
        super().__init__(*args)
        self.fields["day"] = forms.ModelChoiceField(
            tryout.days.all(), label=_("Day, if the file names none"), initial=tryout.current_day(), empty_label=None
        )

    def choices(self) -> ImportChoices:
        return ImportChoices(**{name: value for name, value in self.cleaned_data.items() if name != "file"})
