import re
import secrets


def fresh_seed() -> str:
    """Short enough to read out over the phone."""
    return str(100_000 + secrets.randbelow(900_000))


def next_seed(seed: str) -> str:
    """Counts on: 7 gives 8, and "spring" gives "spring 2"."""
    counted = re.fullmatch(r"(.*?)([0-9]{1,18})", seed, re.DOTALL)
    return f"{counted[1]}{int(counted[2]) + 1}" if counted else f"{seed} 2"
