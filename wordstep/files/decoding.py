"""Bytes to text: UTF-8, UTF-16, UTF-32 or Windows-1252."""

from __future__ import annotations

NARROW = ["utf_8", "cp1252"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # English in these always has zero bytes.


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Arithmetic is full of symbols, so no amount of them rules an encoding out, or tells against sound UTF-8.
    fits = from_bytes(data, cp_isolation=NARROW + WIDE if 0 in data else NARROW, threshold=100)
    return next((fit.encoding for fit in fits if 0 in data or fit.encoding == "utf_8"), "cp1252")


def decode(data: bytes) -> str:
    """One whole text, with its line ends as they are."""
    if data.isascii() and 0 not in data:
        return data.decode()  # The commonest call does not pay for the import.
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
