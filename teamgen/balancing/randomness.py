"""Random numbers that are the same for one seed on every machine and every version of Python."""

import hashlib
import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Randomness:
    """Everything derives from `Random.random`, the only method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        digest = hashlib.sha256(seed.encode("utf-8", "surrogatepass")).digest()
        # Also fit to seed NumPy's PCG64, whose raw integers are just as stable.
        self.number = int.from_bytes(digest[:16], "big")
        self.fraction = random.Random(self.number).random

    def fork(self, label: str | int) -> "Randomness":
        """An independent stream, which does not depend on how much of this one has been used."""
        return Randomness(f"{self._seed}\0{label}")

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
