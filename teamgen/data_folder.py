"""The folder that holds the SQLite database and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

SECRET_FILE, SQLITE_FILE = "secret-key", "teamgen.sqlite3"


def data_folder() -> Path:
    chosen = os.environ.get("TEAMGEN_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("teamgen", appauthor=False)


def stored_secret() -> str:
    """The secret key, or nothing before the first run. Django asks for it only when it signs something."""
    try:
        return (data_folder() / SECRET_FILE).read_text(encoding="ascii").strip()
    except OSError:
        return ""


def prepare_data_folder() -> None:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in (folder, folder / SQLITE_FILE, folder / "lock"):
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(f"{path} is read-only")
    if stored_secret():
        return
    # Processes that start together must end up with one key.
    with exclusively():
        if stored_secret():
            return
        # Written aside and then renamed, so that a crash never leaves half a key.
        with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=folder, delete=False) as unfinished:
            unfinished.write(secrets.token_urlsafe(50))
        Path(unfinished.name).replace(folder / SECRET_FILE)


@contextmanager
def exclusively() -> Iterator[None]:
    """Wait until no other process is setting up this folder. One that dies lets go."""
    from django.core.files import locks

    with (data_folder() / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)
