from django.utils.crypto import get_random_string

TOKEN_LENGTH = 24


def new_token() -> str:
    """The secret in a link: 142 random bits, in letters and digits because chat apps trim a final `_` or `-`."""
    return get_random_string(TOKEN_LENGTH)
