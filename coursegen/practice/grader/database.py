"""Makes a database in memory from SQLite, SQL and CSV files."""

import csv
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from .spreadsheet import read_columns


def quoted(name: str) -> str:
    """A table's or a column's name, as SQL spells it."""
    return '"' + name.replace('"', '""') + '"'


def open_database(files: list[str]) -> sqlite3.Connection:
    """Loads SQLite files first, and then the others. A `ValueError` names the file at fault."""
    database = sqlite3.connect(":memory:", isolation_level=None)
    # WebKit can stop an endless query only when it calls JavaScript, as reading the clock does.
    database.set_progress_handler(lambda: time.monotonic() < 0, 10_000)
    database.set_authorizer(_deny_attaching)
    stored = [name for name in files if Path(name).read_bytes().startswith(b"SQLite format 3\0")]
    others = [name for name in files if name not in stored]
    for name in stored + others:
        path = Path(name)
        try:
            if name in stored:
                _load_stored(database, path, is_first=name == stored[0])
            elif path.suffix.lower() == ".csv":
                _load_table(database, path, separators=",;\t")
            elif path.suffix.lower() == ".tsv":
                _load_table(database, path, separators="\t")
            else:
                database.executescript(path.read_text("utf-8-sig"))
        except (sqlite3.Error, csv.Error, ValueError) as error:
            database.close()
            reason = str(error)
            if isinstance(error, UnicodeError):
                reason = "it is not UTF-8 text; save it again as UTF-8"
            raise ValueError(f"{name}: {reason}") from None
    return database


def _deny_attaching(action: int, *_: object) -> int:
    """ATTACH, which VACUUM INTO uses too, would write files anywhere."""
    if action == sqlite3.SQLITE_ATTACH:
        return sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK


def _load_stored(database: sqlite3.Connection, path: Path, *, is_first: bool) -> None:
    """A backup is exact but replaces everything, so any further file comes in as SQL."""
    with closing(sqlite3.connect(path.absolute())) as stored:
        if is_first:
            stored.backup(database)
        else:
            database.executescript("\n".join(stored.iterdump()))


def _load_table(database: sqlite3.Connection, path: Path, separators: str) -> None:
    columns = read_columns(path.read_text("utf-8-sig"), separators)
    table = quoted(path.stem)
    definitions = ", ".join(f"{quoted(column.name)} {column.type}" for column in columns)
    database.execute(f"CREATE TABLE {table} ({definitions})")
    with_nulls = [[cell or None for cell in column.cells] for column in columns]
    rows = zip(*with_nulls, strict=True)
    placeholders = ", ".join("?" for _ in columns)
    database.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
