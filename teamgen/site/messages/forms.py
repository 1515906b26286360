from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rosters.common.text import tidy
from rosters.web.forms import SeenForm, Text
from teamgen.site.messages.fields import FIELDS, fields_in


class MessageForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=200)
    body = forms.CharField(label=_("Message"), max_length=5000, widget=forms.Textarea({"rows": 10}))
    to_everyone = forms.BooleanField(label=_("Also to those who have been told already"), required=False)

    def __init__(self, *args: Any, audience: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = ", ".join(f"{{{name}}}" for name in FIELDS[audience])
        self._allowed = FIELDS[audience]
        help_text = _("Each gets their own %(fields)s. A line whose fields are all empty is left out.")
        self.fields["body"].help_text = help_text % {"fields": self.names}

    def clean_subject(self) -> str:
        return self._with_known_fields(tidy(self.cleaned_data["subject"]))

    def clean_body(self) -> str:
        return self._with_known_fields("\n".join(self.cleaned_data["body"].splitlines()))

    def _with_known_fields(self, text: str) -> str:
        if unknown := [name for name in fields_in(text) if name not in self._allowed]:
            message = _("There is no field {%(name)s}. The fields are %(fields)s.")
            raise forms.ValidationError(message % {"name": unknown[0], "fields": self.names})
        return text


class StepForm(SeenForm):
    """Without an action, it asks for a preview."""

    action = Text()
