"""Makes a database in memory from SQLite, SQL and CSV files."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

from .spreadsheet import read_columns


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def open_database(files: list[str]) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    # ATTACH, which VACUUM INTO uses too, would write files anywhere.
    database.set_authorizer(
        lambda action, *_: sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else 0
    )
    is_stored = {name: Path(name).read_bytes().startswith(b"SQLite format 3\0") for name in files}
    for index, name in enumerate(sorted(files, key=lambda name: not is_stored[name])):
        path = Path(name)
        try:
            if is_stored[name]:
                with closing(sqlite3.connect(path.absolute())) as stored:
                    if index == 0:
                        stored.backup(database)
                    else:
                        database.executescript("\n".join(stored.iterdump()))
            elif path.suffix.lower() in (".csv", ".tsv"):
                _load_table(database, path)
            else:
                database.executescript(path.read_text("utf-8-sig"))
        except (sqlite3.Error, csv.Error, ValueError) as error:
            database.close()
            reason = (
                "it is not UTF-8 text; save it again as UTF-8"
                if isinstance(error, UnicodeError)
                else error
            )
            raise ValueError(f"{name}: {reason}") from None
    return database


def _load_table(database: sqlite3.Connection, path: Path) -> None:
    columns = read_columns(
        path.read_text("utf-8-sig"), "\t" if path.suffix.lower() == ".tsv" else ",;\t"
    )
    table, marks = quoted(path.stem), ", ".join("?" * len(columns))
    database.execute(
        f"CREATE TABLE {table} ({', '.join(f'{quoted(name)} {kind}' for name, kind, _ in columns)})"
    )
    rows = zip(*([cell or None for cell in column.cells] for column in columns), strict=True)
    database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
