from django import forms
from django.utils.translation import gettext_lazy as _


class PhoneFileForm(forms.Form):
    file = forms.FileField(label=_("The file from the phone"))
