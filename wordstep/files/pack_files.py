"""Changing a pack on disk, while others may be changing it too."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.files.outputs import Place, check_writable, has_content, locked, replacing
from wordstep.lexicon.packs import Pack, pack_text, read_pack

PATIENCE = 60  # seconds


def edit_pack(path: Place, change: Callable[[Pack], Pack]) -> None:
    """Write the whole changed pack or nothing. Raises PackError for a file that is no pack, and FileError."""
    check_writable(path)
    with locked(path, PATIENCE):
        exists = has_content(path)
        text = pack_text(change(read_pack(path) if exists else Pack()), path if exists else None)
        with replacing(path) as file:
            file.write(text)
