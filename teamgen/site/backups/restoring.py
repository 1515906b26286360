"""Puts a backup in place of the database, in one step that either happens or does not."""

import sqlite3
import tempfile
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
from teamgen.site.backups.loading import load
from teamgen.site.backups.schema import BackupError, LaterReleaseError, refuse_later_release, schema_lock
from teamgen.site.backups.writing import keep_safety_copy

SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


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
        except (DatabaseError, sqlite3.Error, ValidationError, ValueError, TypeError) as error:
            raise BackupError(f"The backup does not fit this database: {str(error).splitlines()[0]}.") from error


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
    earlier = _save_what_is_there()
    own = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(own):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        load(archive, manifest)
    return earlier


def _replace_sqlite(archive: ZipFile, manifest: Manifest) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.TEAMGEN_DATA_DIR) as folder:
        built = Path(folder) / live.name
        _build(built, archive, manifest)
        earlier = _set_aside(live) if _is_damaged() else _save_what_is_there()
        # SQLite's own copy is one transaction, and safe while a server has the file open.
        with closing(sqlite3.connect(built)) as source, closing(sqlite3.connect(live, timeout=30)) as target:
            source.backup(target)
            target.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return earlier


def _build(file: Path, archive: ZipFile, manifest: Manifest) -> None:
    """Under the default alias, so that a migration that names no database cannot reach the live one."""
    live = connections[DEFAULT_DB_ALIAS]
    scratch = live.copy()
    scratch.settings_dict["NAME"] = file
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        load(archive, manifest)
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
