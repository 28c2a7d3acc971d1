"""Bytes to text: UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark."""

from __future__ import annotations

WIDE = ("utf_16", "utf_32")
MARK = 4  # bytes that hold any byte-order mark
_KNOWN = ["utf_8", "cp1252", "latin_1", *WIDE]  # Latin-1 decodes anything, so there is always a match.


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library takes the symbols of arithmetic for signs of a wrong encoding. With no sample to judge, it goes by
    # the mark and by what decodes.
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_KNOWN, preemptive_behaviour=False).best()
    assert match is not None
    return match.encoding


def decode(data: bytes) -> str:
    """One whole text, with its line ends as they are."""
    return data.decode(encoding_of(data)).removeprefix("\ufeff")
