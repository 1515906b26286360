"""Whether CP-SAT had a hand in an answer. Its search can differ between machines, where the engine's own cannot."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

Result = TypeVar("Result")

_was_used: ContextVar[bool] = ContextVar("solver_was_used", default=False)


def note_use() -> None:
    _was_used.set(True)


def with_solver_use(work: Callable[..., Result], **arguments: Any) -> tuple[Result, bool]:
    _was_used.set(False)
    return work(**arguments), _was_used.get()
