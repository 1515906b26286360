"""A family's name and addresses, from the columns that were kept for them."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from rosters.common.text import fold, tidy
from rosters.models import Player, Roster
from rosters.parsing.columns.headers import header_words
from rosters.parsing.columns.uses import Use
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.households import is_placeholder

MOST_ADDRESSES = 4
_LONGEST = 254


def addresses_in(text: str) -> list[str]:
    """Those that mail could go to. People put two in one cell, and "none@none.com" where they have none."""
    words = (word.strip(".") for word in re.split(r'[\s,;<>()"/:]+', text[:1000]))
    return [word for word in words if _is_an_address(word) and not is_placeholder(fold(word))]


def addresses_of(player: Player, roster: Roster) -> list[str]:
    cells = (player.kept.get(header, "") for header in roster.headers_for(Use.EMAIL))
    return list(dict.fromkeys(address.lower() for cell in cells for address in addresses_in(cell)))[:MOST_ADDRESSES]


def parent_of(player: Player, roster: Roster) -> str:
    """From one column, or from a first and a last name."""
    headers = roster.headers_for(Use.PARENT_NAME)
    parts = [next((each for each in headers if part in header_words(each)), "") for part in ("first", "last")]
    cells = (player.kept.get(header, "") for header in (dict.fromkeys(parts) if all(parts) else headers[:1]))
    return tidy(" ".join(cell for cell in cells if not is_blank(cell)))[:100]


def _is_an_address(word: str) -> bool:
    try:
        validate_email(word)
    except ValidationError:
        return False
    domain = word.rpartition("@")[2]
    # A mail program would decode what stands between "=?" and "?=".
    return len(word) <= _LONGEST and "=?" not in word and "." in domain and "[" not in domain
