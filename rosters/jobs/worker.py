"""Long work in a process of its own, so that it never holds up the server's threads.

The process knows nothing of Django. It reads one call from its input, and writes how far it is until it can write
the result. When nobody reads any more, because the server has stopped, it ends.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

Result = TypeVar("Result")
Progress = Callable[[float], None]

SECONDS_BETWEEN_REPORTS = 0.5
# A sixth of a core that the server also wants. With much less, a draw takes minutes while every core is busy.
NICENESS = 7
# Read now, since the server later keeps to one of them.
CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))
_PACKAGES = str(Path(__file__).resolve().parents[2])


class WorkerDiedError(Exception):
    pass


def run_apart(
    work: Callable[..., Result], *, progress: Progress | None = None, while_waiting: Callable[[], None] | None = None
) -> Result:
    """Returns or raises what `work` does. With `progress`, `work` is given a function of that name to report to.

    Both functions are called twice a second whether or not the work has moved on, and stop the process by raising.
    """
    with _start() as process:
        assert process.stdin
        assert process.stdout
        try:
            _send(process.stdin, (work, progress is not None))
            while isinstance(message := _receive(process.stdout), float):
                if while_waiting:
                    while_waiting()
                if progress:
                    progress(message)
        finally:
            process.kill()
    failed, value = message
    if failed:
        raise value
    result: Result = value
    return result


def _start() -> "subprocess.Popen[bytes]":
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), _PACKAGES]))
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        creationflags=flags,
    )
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setaffinity(process.pid, CORES)
    return process


def _send(pipe: IO[bytes], message: object) -> None:
    try:
        pipe.write(pickle.dumps(message))
        pipe.flush()
    except OSError as error:
        raise WorkerDiedError from error


def _receive(pipe: IO[bytes]) -> Any:
    try:
        return pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError) as error:
        raise WorkerDiedError from error


class _Reporter:
    def __init__(self) -> None:
        # Whatever a library prints must not get between the messages.
        self.pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        self.lock = threading.Lock()
        self.share = 0.0

    def note(self, share: float) -> None:
        self.share = max(self.share, float(share))

    def keep_reporting(self) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_REPORTS)
            self.send(self.share)

    def send(self, message: object) -> None:
        with self.lock:
            try:
                _send(self.pipe, message)
            except WorkerDiedError:
                os._exit(1)


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    reporter = _Reporter()
    threading.Thread(target=reporter.keep_reporting, daemon=True).start()
    work, reports = _receive(sys.stdin.buffer)
    try:
        reporter.send((False, work(progress=reporter.note) if reports else work()))
    except Exception as error:
        reporter.send((True, error))


if __name__ == "__main__":
    _serve()
