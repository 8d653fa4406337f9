"""Makes a database in memory from SQLite, SQL and CSV files."""

import csv
import re
import sqlite3
from contextlib import closing
from pathlib import Path

# A number with a leading zero, or too many digits to keep, is an identifier and stays text.
_WHOLE = r"-?(0|[1-9][0-9]{0,17})"
_TYPES = {"INTEGER": re.compile(_WHOLE), "REAL": re.compile(rf"({_WHOLE}(\.[0-9]*)?|-?\.[0-9]+)([eE][-+]?[0-9]+)?")}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def open_database(files: list[str]) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    # ATTACH, which VACUUM INTO uses too, would write files anywhere.
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else 0)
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
            raise ValueError(f"{name}: {error}") from None
    return database


def _load_table(database: sqlite3.Connection, path: Path) -> None:
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = filter(None, csv.reader(file, "excel-tab" if path.suffix.lower() == ".tsv" else "excel"))
    for number, row in enumerate(rows, 2):
        if len(row) != len(header):
            raise ValueError(f"row {number} has {len(row)} values for {len(header)} columns")
    columns = []
    for index, name in enumerate(header):
        cells = {row[index] for row in rows} - {""}
        kind = next((kind for kind, pattern in _TYPES.items() if all(map(pattern.fullmatch, cells))), "TEXT")
        columns.append(f"{quoted(name.strip())} {kind}")
    table, marks = quoted(path.stem), ", ".join("?" * len(header))
    database.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    database.executemany(f"INSERT INTO {table} VALUES ({marks})", ([cell or None for cell in row] for row in rows))
