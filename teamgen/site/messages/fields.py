"""The fields of a message, such as {child}."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from rosters.common.text import tidy
from teamgen.site.models import Message

_FIELD = re.compile(r"\{([^{}\n]{0,30})\}")
_FOR_ALL = ("team", "division", "coach", "practice", "link")
FIELDS: dict[str, tuple[str, ...]] = {
    Message.Audience.FAMILIES: ("child", *_FOR_ALL),
    Message.Audience.COACHES: _FOR_ALL,
}


def fields_in(text: str) -> list[str]:
    return _FIELD.findall(text)


def filled(text: str, values: Mapping[str, str]) -> str:
    """A line whose fields are all empty is left out, so nobody reads "Practice:" with nothing after it."""
    lines = [line for line in text.splitlines() if not fields_in(line) or any(map(values.get, fields_in(line)))]
    return "\n".join(_FIELD.sub(lambda field: values.get(field[1], ""), line) for line in lines)


def filled_subject(text: str, values: Mapping[str, str]) -> str:
    line = tidy(_FIELD.sub(lambda field: values.get(field[1], ""), text))
    # A mail program would decode what follows "=?". The word joiner shows as nothing.
    return line.replace("=?", "=\u2060?")


def usual_text(audience: str) -> dict[str, str]:
    if audience == Message.Audience.COACHES:
        body = _(
            "Hello {coach},\n\nThank you for coaching {team} in {division}.\nPractice: {practice}\n\n"
            "Your players are here. The link is for coaches, so please do not pass it on:\n{link}"
        )
        return {"subject": _("Your team in {division}: {team}"), "body": body}
    body = _(
        "Hello,\n\n{child} is on {team} in {division}.\nCoach: {coach}\nPractice: {practice}\n\n"
        "The teams are here:\n{link}"
    )
    return {"subject": _("{child} is on {team}"), "body": body}
