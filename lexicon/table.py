"""Reading the files in `data/`: the compiled tables and the TOML written for this project."""

from __future__ import annotations

import tomllib
from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"
FORMAT_VERSION = 1
TABLE_HEADER = f"#wordstep-table\t{FORMAT_VERSION}\n"


class SortedTable:
    """Tab-separated lines sorted by their first field, searched in place so that loading is a single read."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _lines(self) -> bytes:
        content = self._path.read_bytes()
        if not content.startswith(TABLE_HEADER.encode()) or not content.endswith(b"\n"):
            raise ValueError(f"{self._path} is not a whole lexicon table of version {FORMAT_VERSION}")
        return content

    def _line_start(self, offset: int) -> int:
        return self._lines.rfind(b"\n", 0, offset) + 1

    def _key_at(self, offset: int) -> bytes:
        start = self._line_start(offset)
        return self._lines[start : self._lines.index(b"\t", start)]

    def fields(self, key: str) -> list[str]:
        """The fields that follow `key` on its line; none when the table lacks it."""
        lines, wanted = self._lines, key.encode(errors="replace")
        start = bisect_left(range(len(lines)), wanted, lo=len(TABLE_HEADER), key=self._key_at)
        if start == len(lines) or self._key_at(start) != wanted:
            return []
        return lines[start : lines.index(b"\n", start)].decode().split("\t")[1:]


WORDS = SortedTable(DATA / "words.tsv")
"""word form -> one `pos form lemma` field for each analysis; the lemma is left out when it is the word."""
INFLECTIONS = SortedTable(DATA / "inflections.tsv")
"""`lemma form` -> the word, where the regular rule would give another."""
SENSES = SortedTable(DATA / "senses.tsv")
"""noun -> the classes of its usual sense, and the ids of all its senses."""
HYPERNYMS = SortedTable(DATA / "hypernyms.tsv")
"""sense id -> the ids of the senses just above it."""

# The codes of WORDS. A part of speech in upper case is rare.
POS_CODES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv", "p": "name"}
FORM_CODES = {
    "1": "singular",
    "2": "plural",
    "b": "base",
    "s": "s",
    "d": "past",
    "n": "participle",
    "g": "ing",
    "-": "plain",
    "c": "comparative",
    "t": "superlative",
    "m": "male",
    "f": "female",
    "x": "",
}


@cache
def read_toml(name: str) -> dict[str, Any]:
    """One of the TOML files. The result is shared, so callers must not change it."""
    tables = tomllib.loads((DATA / name).read_text(encoding="utf-8"))
    if tables.pop("version", None) != FORMAT_VERSION:
        raise ValueError(f"{DATA / name} is not lexicon data of version {FORMAT_VERSION}")
    return tables


def phrases(listed: str) -> list[str]:
    """The items of a comma-separated list. Long lists are strings because `tomllib` is slow on arrays."""
    return [phrase for item in listed.split(",") if (phrase := item.strip())]


@cache
def data_digest() -> bytes:
    """A digest of every TOML file and table."""
    import hashlib

    digest = hashlib.sha256()
    for name in sorted(path.name for path in DATA.iterdir() if path.suffix in (".toml", ".tsv")):
        content = (DATA / name).read_bytes()
        digest.update(f"{name}\t{len(content)}\n".encode())
        digest.update(content)
    return digest.digest()
