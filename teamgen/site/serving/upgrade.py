"""Bringing the database up to this release."""

from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from teamgen.site.backups.backup import keep_safety_copy
from teamgen.site.backups.ids import keeping_ids
from teamgen.site.backups.schema import applied_migrations, refuse_later_release, schema_lock


def upgrade_database() -> Path | None:
    """Migrate, one process at a time. Returns the backup taken first, if SQLite had anything to lose."""
    with schema_lock():
        applied = applied_migrations()
        refuse_later_release(applied, "The database")
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        backup = None
        if applied and connection.vendor == "sqlite":
            # Named for the schema, so that restarts over a failing upgrade do not push out the copy from before it.
            backup = keep_safety_copy("before-upgrade", f"{len(applied):03}")
        with keeping_ids():
            call_command("migrate", interactive=False, verbosity=0)
        return backup
