"""The backup file: a zip with `manifest.json`, and for each table a line of JSON a row. Later releases must read it."""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import date, time
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from teamgen.site.backups.schema import BackupError, Migration

KIND = "teamgen backup"
FORMAT = 1
MANIFEST = "manifest.json"
# What zipfile, zlib and json raise between them for bytes that are not what was written.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    release: str
    made_at: str
    migrations: list[Migration]
    tables: dict[str, Table]

    def summary(self) -> str:
        named = {"account": "leagues.user", "league": "leagues.league", "player": "rosters.player"}
        counts = {word: self.tables[label].rows for word, label in named.items() if label in self.tables}
        return ", ".join(f"{count:,} {word}{'' if count == 1 else 's'}" for word, count in counts.items())


def as_json(value: object) -> str:
    return json.dumps(value, default=_as_text, separators=(",", ":"))


def _as_text(value: object) -> str:
    # Django's own encoder would cut times to the millisecond.
    if isinstance(value, date | time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def write_table(archive: ZipFile, label: str, rows: Iterable[Sequence[object]]) -> int:
    count = 0
    with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as member:
        for row in rows:
            member.write(as_json(row).encode() + b"\n")
            count += 1
    return count


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, json.dumps({"kind": KIND, "format": FORMAT, **asdict(manifest)}, indent=1))


def read_table(archive: ZipFile, label: str) -> Iterator[list[Any]]:
    with archive.open(f"tables/{label}.jsonl") as member:
        yield from map(json.loads, member)


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Reads the file through once, so that damage shows before anything is done with it."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        try:
            archive = ZipFile(file)
            manifest = _read_manifest(archive)
            for label, table in manifest.tables.items():
                if sum(len(row) == len(table.columns) for row in read_table(archive, label)) != table.rows:
                    raise ValueError(label)
        except DAMAGE as error:
            raise BackupError(f"{path} is damaged, or was not made by `teamgen backup`.") from error
        yield archive, manifest


def _read_manifest(archive: ZipFile) -> Manifest:
    found = json.loads(archive.read(MANIFEST))
    if found["kind"] != KIND or not found["migrations"]:
        raise ValueError(MANIFEST)
    if found["format"] > FORMAT:
        raise BackupError("The backup comes from a later release of teamgen, with a newer format. Upgrade teamgen.")
    return Manifest(
        release=found["release"],
        made_at=found["made_at"],
        migrations=[(str(app), str(name)) for app, name in found["migrations"]],
        tables={label: Table(**table) for label, table in dict(found["tables"]).items()},
    )
