"""The folder that holds the SQLite database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

SECRET_FILE = "secret-key"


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
    secret = folder / SECRET_FILE
    if secret.exists() and secret.read_bytes().strip():
        return
    # Written aside and then renamed, so that a crash never leaves half a key.
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=folder, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    Path(draft.name).replace(secret)
