"""What every shared type has in common: it is frozen, and it has one byte form."""

from __future__ import annotations

from fractions import Fraction

import msgspec

Span = tuple[int, int]
"""A half-open range of code points in the text as the user gave it."""


def encode_fraction(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(f"cannot encode {type(value).__name__}")


_ENCODER = msgspec.json.Encoder(enc_hook=encode_fraction, order="sorted")


class Frozen(msgspec.Struct, frozen=True):
    def canonical_bytes(self) -> bytes:
        """JSON with sorted keys: equal values give equal bytes."""
        return _ENCODER.encode(self)
