import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from teamgen.data_folder import SECRET_FILE, SQLITE_FILE
from teamgen.site.backups.archive import Manifest, Table, write_manifest, write_table
from teamgen.site.backups.schema import BackupError, applied_migrations, models_at, refuse_later_release
from teamgen.site.backups.scratch import scratch_folder

SAFETY_COPIES_KEPT = 3


def write_backup(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if _is_the_sites_own(path):
        raise BackupError(f"{path} is one of the files that teamgen runs on. Choose another name.")
    try:
        # Beside the target, since a rename is atomic only within one disk.
        with scratch_folder(path.parent) as folder:
            unfinished = folder / "backup"
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive, one_moment():
                    manifest = _fill(archive)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return manifest


def _is_the_sites_own(path: Path) -> bool:
    databases = {settings.TEAMGEN_DATA_DIR / SQLITE_FILE}
    if connection.vendor == "sqlite":
        databases.add(Path(connection.settings_dict["NAME"]))
    own = [Path(f"{database}{ending}") for database in databases for ending in ("", "-wal", "-shm", "-journal")]
    own.append(settings.TEAMGEN_DATA_DIR / SECRET_FILE)
    return any(
        path.resolve() == each.resolve() or (path.exists() and each.exists() and path.samefile(each)) for each in own
    )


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
