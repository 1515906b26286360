"""Deleted rows can linger in SQLite's file and its write-ahead log."""

import logging

from django.db import OperationalError, connection, transaction

# Rewriting a larger file would hold up score cards. There, `secure_delete` alone overwrites what was deleted.
MOST_BYTES_TO_REWRITE = 100 * 1024 * 1024
MILLISECONDS_TO_WAIT = 2000

logger = logging.getLogger(__name__)


def wipe_after_commit() -> None:
    if connection.vendor == "sqlite":
        transaction.on_commit(_wipe)


def _wipe() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if cursor.fetchone()[0] <= MOST_BYTES_TO_REWRITE:
            try:
                cursor.execute("VACUUM")
            except OperationalError:
                logger.exception("The rows are deleted, but the database file could not be rewritten.")
    empty_the_log()


def empty_the_log() -> None:
    """Gives way to a long reader, such as a backup. Housekeeping tries again within the hour."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout")
        usual = cursor.fetchone()[0]
        cursor.execute(f"PRAGMA busy_timeout={MILLISECONDS_TO_WAIT}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
