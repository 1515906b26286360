"""Numbers as pages, files and the command line show them."""

from decimal import Decimal


def format_number(number: Decimal) -> str:
    """Without exponent or trailing zeros."""
    text = f"{number:f}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text
