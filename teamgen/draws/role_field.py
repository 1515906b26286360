"""A form field with a number for each of a roster's roles."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

Counts = Sequence[tuple[str, Any]]

MOST = 99


class _CountsInput(forms.Widget):
    """Each box is named for its role, so a list that has changed meanwhile cannot give a number to another."""

    template_name = "teamgen/draws/making/_counts_by_role.html"
    use_fieldset = True
    roles: Sequence[str] = ()

    def get_context(self, name: str, value: Counts | None, attrs: dict[str, Any] | None) -> dict[str, Any]:
        given = dict(value or ())
        return {"boxes": [(role, f"{name}-{role}", given.get(role, "")) for role in self.roles], "most": MOST}

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Counts:
        typed = [(role, data.get(f"{name}-{role}", "").strip()) for role in self.roles]
        return [(role, text) for role, text in typed if text]


class CountsByRole(forms.Field):
    widget = _CountsInput

    def _offer(self, roles: Sequence[str]) -> None:
        self.widget.roles = roles

    # Named as on Django's own choice fields.
    choices = property(fset=_offer)

    def to_python(self, value: Counts | None) -> list[tuple[str, int]]:
        counts = []
        for role, text in value or ():
            if not (str(text).isascii() and str(text).isdigit() and len(str(text)) <= len(str(MOST))):
                message = _("For %(role)s, give a whole number up to %(most)d, or leave it blank.")
                raise forms.ValidationError(message % {"role": role, "most": MOST})
            if int(text):
                counts.append((role, int(text)))
        return counts
