import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from teamgen.site.backups.archive import Manifest, Table, write_manifest, write_table
from teamgen.site.backups.schema import BackupError, applied_migrations, models_at, refuse_later_release

SAFETY_COPIES_KEPT = 3


def write_backup(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        # Beside the target, since a rename is atomic only within one disk.
        with tempfile.TemporaryDirectory(prefix=".teamgen-", dir=path.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive, one_moment():
                    manifest = _fill(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return manifest


def keep_safety_copy(occasion: str, mark: str) -> Path:
    """A backup in the data folder, where the newest few of each occasion stay."""
    folder: Path = settings.TEAMGEN_DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{occasion}-{mark}.zip"
    write_backup(path)
    others = [copy for copy in folder.glob(f"{occasion}-*.zip") if copy != path]
    for old in sorted(others, key=lambda copy: copy.stat().st_mtime, reverse=True)[SAFETY_COPIES_KEPT - 1 :]:
        old.unlink()
    return path


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read sees the database as it stood at the first. Unlike `atomic` on SQLite, it holds up no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _fill(archive: ZipFile) -> Manifest:
    migrations = applied_migrations()
    if not migrations:
        raise BackupError(
            "There is nothing to back up: the database is empty. Check TEAMGEN_DATA_DIR and DATABASE_URL."
        )
    refuse_later_release(migrations, "The database")
    tables = {}
    for label, model in models_at(migrations).items():
        columns = [field.attname for field in model._meta.local_concrete_fields if not field.generated]
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator()
        tables[label] = Table(columns, write_table(archive, label, rows))
    manifest = Manifest(version("teamgen"), timezone.now().isoformat(timespec="seconds"), migrations, tables)
    write_manifest(archive, manifest)
    return manifest
