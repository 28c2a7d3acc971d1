"""Packs: TOML files that extend the lexicon without code.

    version = 1

    [[entry]]
    word = "snaffle"
    pos = "verb"
    status = "proposed"
    class = "get"

`Entry` lists the fields. An entry has no effect until its status is "ratified".
"""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from pathlib import Path

import msgspec
import tomli

from wordstep.lexicon.entries import Entry, PackError, verb_classes
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon

__all__ = ["PACK_VERSION", "Entry", "Pack", "PackError", "load_lexicon", "pack_text", "read_pack", "verb_classes"]

PACK_VERSION = 1
_ENTRY_HEADER = "[[entry]]"

PackPath = str | os.PathLike[str]


class Pack(msgspec.Struct, frozen=True):
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        numbers: dict[tuple[str, ...], int] = {}
        for number, entry in enumerate(self.entries, 1):
            if (first := numbers.setdefault(entry.key, number)) != number:
                raise PackError(f"entries {first} and {number} are both for the {entry.pos} {entry.word!r}")

    @property
    def proposed(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.status == "proposed")

    def with_entry(self, entry: Entry) -> Pack:
        """This pack with one more entry, which takes the place of any that has its key."""
        return Pack(tuple({each.key: each for each in (*self.entries, entry)}.values()))

    def ratified(self, chosen: Collection[Entry] | None = None) -> Pack:
        """This pack with the chosen entries ratified, or with all."""
        return Pack(
            tuple(
                msgspec.structs.replace(entry, status="ratified") if chosen is None or entry in chosen else entry
                for entry in self.entries
            )
        )


def load_lexicon(paths: Iterable[PackPath] = (), *, include_proposed: bool = False) -> Lexicon:
    """The built-in lexicon with the ratified entries of each pack, and for a trial the proposed ones too."""
    packs = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    entries = [
        entry for path in packs for entry in read_pack(path).entries if include_proposed or entry.status == "ratified"
    ]
    try:
        return Lexicon(dict.fromkeys(entries)) if entries else default_lexicon()
    except PackError as error:
        raise PackError(f"{', '.join(os.fspath(path) for path in packs)}: {error}") from None


def read_pack(path: PackPath) -> Pack:
    try:
        return _parse(_read_text(Path(path)))
    except PackError as error:
        raise PackError(f"{os.fspath(path)}: {error}") from None


def pack_text(pack: Pack, earlier: PackPath | None) -> bytes:
    """The file for a pack. An entry of the `earlier` file that changes only its status keeps its comments."""
    try:
        return _render(pack, _read_text(Path(earlier)) if earlier else "").encode()
    except UnicodeError:
        raise PackError("an entry holds bytes that are not text") from None


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PackError(f"cannot read the pack: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PackError("the pack is not UTF-8 text") from None


def _parse(text: str) -> Pack:
    try:
        tables = tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise PackError(f"the pack is not valid TOML: {error}") from None
    version, rows = tables.pop("version", None), tables.pop("entry", [])
    if version is None:
        raise PackError(f"the pack has no version: begin it with `version = {PACK_VERSION}`")
    if type(version) is not int or version != PACK_VERSION:
        raise PackError(f"the pack has version {version!r}, and this wordstep reads version {PACK_VERSION}")
    if tables:
        raise PackError(f"unknown key {min(tables)!r}: a pack holds `version` and {_ENTRY_HEADER} tables")
    if not isinstance(rows, list):
        raise PackError(f"each entry must begin with {_ENTRY_HEADER}")
    entries = []
    for number, row in enumerate(rows, 1):
        try:
            entries.append(msgspec.convert(row, Entry))
        except msgspec.ValidationError as error:
            raise PackError(f"entry {number}: {error}") from None
    return Pack(tuple(entries))


def _render(pack: Pack, old_text: str) -> str:
    """The text of a pack, reusing what the user wrote. A file that is no pack is an error, lest it be lost."""
    head = f"version = {PACK_VERSION}\n"
    fresh = "\n".join([head, *map(_render_entry, pack.entries)])
    if not old_text.strip():
        return fresh
    old_entries = _parse(old_text).entries
    head, *blocks = _split_entries(old_text)
    if len(blocks) != len(old_entries):
        return fresh
    written = {
        msgspec.structs.replace(old, status=status): block if status == old.status else _with_status(block, status)
        for old, block in zip(old_entries, blocks, strict=True)
        for status in ("proposed", "ratified")
    }
    parts = [head, *(written.get(entry) or _render_entry(entry) for entry in pack.entries)]
    edited = "\n".join(part.rstrip("\n") + "\n" for part in parts)
    try:
        return edited if _parse(edited) == pack else fresh
    except PackError:  # The line-by-line edit does not follow every layout that TOML allows.
        return fresh


def _split_entries(text: str) -> list[str]:
    """The text before the first entry, then that of each entry with the comments just above it."""
    blocks: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line.lstrip().startswith(_ENTRY_HEADER):
            previous = blocks[-1]
            blocks.append([])
            while previous and previous[-1].lstrip().startswith("#"):
                blocks[-1].insert(0, previous.pop())
        blocks[-1].append(line)
    return ["\n".join(block) for block in blocks]


def _with_status(block: str, status: str) -> str:
    lines = block.rstrip("\n").split("\n")
    for index, line in enumerate(lines):
        if line.partition("=")[0].strip() == "status":
            _, mark, comment = line.partition("#")
            lines[index] = f'status = "{status}"' + (f"  #{comment}" if mark else "")
            return "\n".join(lines)
    return "\n".join([*lines, f'status = "{status}"'])


def _render_entry(entry: Entry) -> str:
    fields = {
        field.encode_name: getattr(entry, field.name)
        for field in msgspec.structs.fields(entry)
        if field.name == "status" or getattr(entry, field.name) != field.default
    }
    # A JSON string or list of strings is valid TOML, but for DEL, which TOML wants escaped.
    lines = [f"{name} = {msgspec.json.encode(value).decode()}" for name, value in fields.items()]
    return "\n".join([_ENTRY_HEADER, *lines, ""]).replace("\x7f", "\\u007f")
