"""Puts a backup in place of the database, in one step that either happens or does not."""

import errno
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.utils import timezone

from rosters.leagues.models import League, User
from teamgen.site.backups.archive import Manifest, open_backup
from teamgen.site.backups.backup import keep_safety_copy
from teamgen.site.backups.ids import last_ids
from teamgen.site.backups.loader import load
from teamgen.site.backups.schema import BackupError, LaterReleaseError, refuse_later_release, schema_lock
from teamgen.site.backups.scratch import scratch_folder

SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
SQLITE_DISK_TROUBLE = ("SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
# As SQLite, PostgreSQL and the system say it.
DISK_FULL = {"SQLITE_FULL", "53100", errno.ENOSPC}


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    # Where what the database held before has gone, if it held anything that could be saved.
    earlier: Path | None


def restore(path: Path, *, overwrite: bool) -> Restored:
    with open_backup(path) as (archive, manifest), schema_lock():
        refuse_later_release(manifest.migrations, "The backup")
        if not overwrite and (_is_damaged() or _holds_data()):
            raise BackupError("The database already holds data. To replace all of it with the backup, add --overwrite.")
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
        try:
            return Restored(manifest, replace(archive, manifest))
        except (DatabaseError, sqlite3.Error, OSError, ValidationError, ValueError, TypeError) as error:
            raise BackupError(_why_not(error)) from error


def _why_not(error: Exception) -> str:
    said = str(error).splitlines()[0]
    causes = (error, error.__cause__)
    codes = {getattr(cause, name, None) for cause in causes for name in ("sqlite_errorname", "sqlstate", "errno")}
    if codes & DISK_FULL:
        return "The disk is full. A restore needs room for the database twice over."
    if isinstance(error, OSError) or any(str(code).startswith(SQLITE_DISK_TROUBLE) for code in codes):
        return f"The disk could not be written to, and may be full or read-only: {said}."
    return f"The backup does not fit this database: {said}."


def _holds_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, League))


def _is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=30)) as database:
        try:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(SQLITE_DAMAGE):
                return True
            raise


def _save_what_is_there() -> Path | None:
    if not _holds_data():
        return None
    try:
        return keep_safety_copy("before-restore", f"{timezone.now():%Y%m%d-%H%M%S}")
    except LaterReleaseError:
        # Going back to an earlier release, which cannot read the later one's tables.
        return None


def _replace_postgresql(archive: ZipFile, manifest: Manifest) -> Path | None:
    earlier, given = _save_what_is_there(), last_ids()
    own = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(own):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        load(archive, manifest, given=given)
    return earlier


def _replace_sqlite(archive: ZipFile, manifest: Manifest) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    with scratch_folder(settings.TEAMGEN_DATA_DIR) as folder:
        built = folder / live.name
        _build(built, archive, manifest, {} if _is_damaged() else last_ids())
        earlier = _set_aside(live) if _is_damaged() else _save_what_is_there()
        # SQLite's own copy is one transaction, and safe while a server has the file open.
        with closing(sqlite3.connect(built)) as source, closing(sqlite3.connect(live, timeout=30)) as target:
            source.backup(target)
            target.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return earlier


def _build(file: Path, archive: ZipFile, manifest: Manifest, given: dict[str, int]) -> None:
    """Under the default alias, so that a migration that names no database cannot reach the live one."""
    live = connections[DEFAULT_DB_ALIAS]
    scratch = live.copy()
    scratch.settings_dict["NAME"] = file
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        load(archive, manifest, given=given)
    finally:
        scratch.close()
        connections[DEFAULT_DB_ALIAS] = live


def _set_aside(live: Path) -> Path:
    connection.close()
    aside = live.with_name(f"damaged-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    return aside
