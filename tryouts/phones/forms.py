from django import forms
from django.utils.translation import gettext_lazy as _

from rosters.web.forms import ActionForm, Text


class PhoneFileForm(forms.Form):
    file = forms.FileField(label=_("The file from the phone"))


class AddressForm(ActionForm):
    address = Text()
