"""Forms for what a page's buttons and controls send. Their fields only give shape: the services judge the values."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.web.requests import WebRequest

# Any longer and it would not fit the database's integers.
MOST_DIGITS = 18


def posted(request: WebRequest, *, having: str = "") -> QueryDict | None:
    """The data to bind a form to. On a page of several forms, each names a field that only it has."""
    is_sent = request.method == "POST" and (not having or having in request.POST)
    return request.POST if is_sent else None


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])


def whole_number(text: str | None) -> int:
    """Read a position, an id or a revision's number, which only the page itself ever sends."""
    if text is None or not _is_a_number(text):
        raise UserError(_("Something is missing from that choice. Reload the page and try again."))
    return int(text)


def id_in(text: str) -> int:
    """Read an id. Any other text gives 0, which no row has."""
    return int(text) if _is_a_number(text) else 0


def _is_a_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS


class IfSent(forms.Field):
    """The text as it came, or None if the page did not send the field."""

    def __init__(self) -> None:
        super().__init__(required=False)


class Text(IfSent):
    def to_python(self, value: str | None) -> str:
        return value or ""


class Texts(IfSent):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        return value or []


class Pressed(IfSent):
    """Whether the field came at all. A button sends its name with no value."""

    def to_python(self, value: str | None) -> bool:
        return value is not None


class Number(IfSent):
    def to_python(self, value: str | None) -> int:
        return whole_number(value)


class NumberIfSent(IfSent):
    def to_python(self, value: str | None) -> int | None:
        return None if value is None else whole_number(value)


class IdIfSent(IfSent):
    def to_python(self, value: str | None) -> int | None:
        return None if value is None else id_in(value)


class ActionForm(forms.Form):
    """A form that is never shown with its errors, so the first one is raised for the page to announce."""

    @classmethod
    def read(cls, request: WebRequest, **arguments: Any) -> dict[str, Any]:
        form = cls(request.POST, **arguments)
        if not form.is_valid():
            raise UserError(first_error(form))
        return form.cleaned_data


class SeenForm(ActionForm):
    """Names the state that its author saw. See `guards`."""

    seen = IfSent()


class ControlForm(SeenForm):
    """One control that saves itself. Its `value` arrives under the control's own name."""

    value = IfSent()

    def __init__(self, data: QueryDict, *, name: str) -> None:
        super().__init__(data)
        self._name = name

    def add_prefix(self, field_name: str) -> str:
        return self._name if field_name == "value" else field_name
