"""What people type into a required contact field when they have nothing to give."""

import re

_WORDS = (
    r"(?:none|no|na|n/a|noemail|nomail|noreply|donotreply|nobody|noone|null|unknown|test|fake|dummy|placeholder|"
    r"email|example|sample|blank|declined|refused|notprovided|missing|tbd|asdf|abc|x+)"
)
_ADDRESS = re.compile(rf"{_WORDS}\d*@.+|.+@(?:none|noemail|nomail|unknown|na)\.?(?:com|org|net)?")
_COUNTING = "01234567890123456789"


def is_placeholder(text: str) -> bool:
    """True of none@none.com, 000-000-0000 and "not provided". The text must be folded."""
    plain = re.sub(r"[ ._()+-]", "", text)
    if plain.isdecimal():
        is_phone = len(plain) >= 7
        return not int(plain[-9:]) or (is_phone and (len(set(plain[-7:])) == 1 or plain in _COUNTING))
    return bool(_ADDRESS.fullmatch(plain) or re.fullmatch(_WORDS, plain))
