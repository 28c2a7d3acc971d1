"""Reading the files in `data/`: the compiled tables and the TOML written for this project."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import tomli  # It is `tomllib` compiled, which takes a tenth off the command's start.

DATA = Path(__file__).parent / "data"
FORMAT_VERSION = 1
TABLE_HEADER = f"#wordstep-table\t{FORMAT_VERSION}\n"
_BLOCK_BYTES = 2048  # Scanned in a microsecond or two, and few enough that indexing them takes under a millisecond.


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

    @cached_property
    def _blocks(self) -> tuple[list[bytes], list[int]]:
        """The first key of each block of lines, and where the blocks begin: at the line feed before that key."""
        lines = self._lines
        starts = [lines.index(b"\n", offset) for offset in range(0, len(lines), _BLOCK_BYTES)]
        starts = [start for start in starts if start < len(lines) - 1]
        return [lines[start + 1 : lines.index(b"\t", start)] for start in starts], [*starts, len(lines)]

    def fields(self, key: str) -> list[str]:
        """The fields that follow `key` on its line; none when the table lacks it."""
        lines, wanted = self._lines, key.encode(errors="replace")
        first_keys, starts = self._blocks
        block = bisect_right(first_keys, wanted)
        if block == 0 or "\t" in key:
            return []
        start = lines.find(b"\n%b\t" % wanted, starts[block - 1], starts[block])
        return [] if start < 0 else lines[start + 1 : lines.index(b"\n", start + 1)].decode().split("\t")[1:]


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
    tables = tomli.loads((DATA / name).read_text(encoding="utf-8"))
    if tables.pop("version", None) != FORMAT_VERSION:
        raise ValueError(f"{DATA / name} is not lexicon data of version {FORMAT_VERSION}")
    return tables


def phrases(listed: str) -> list[str]:
    """The items of a comma-separated list. Long lists are strings because arrays are slow to parse."""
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
