"""Whether a line equates ratios that are not equal."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.evals.claims.lines import asserted, clauses_of
from wordstep.evals.claims.words import Word
from wordstep.lexicon.numbers import read_numeral

_EQUATING = (("=",), ("simplifies", "to"), ("reduces", "to"), ("is", "equivalent", "to"))
_NAMING = frozenset({"the", "ratio", "fraction", "and"})


def has_false_ratio(line: str) -> bool:
    return any(map(_is_false, clauses_of(asserted(line))))


def _is_false(clause: Sequence[Word]) -> bool:
    norms = tuple(word.norm for word in clause)
    while norms and norms[0] in _NAMING:
        norms = norms[1:]
    for link in _EQUATING:
        if link[0] in norms and norms[(at := norms.index(link[0])) :][: len(link)] == link:
            # "1/4 = 30" names a share, so only words say that two fractions are one.
            stroke = ":" if link == ("=",) or ":" in norms else "/"
            return _differ(_parts(norms[:at], stroke), _parts(norms[at + len(link) :], stroke), link == ("=",))
    return False


def _parts(norms: Sequence[str], stroke: str) -> list[str]:
    """Each a number or a letter; none if the words are more than a ratio."""
    parts = [part.strip() for part in " ".join(norms).split(stroke)]
    is_ratio = all(read_numeral(part) or (len(part) == 1 and part.isalpha()) for part in parts)
    return parts if is_ratio and len(parts) > 1 else []


def _differ(left: Sequence[str], right: Sequence[str], may_be_times: bool) -> bool:
    if len(left) != len(right) or (may_be_times and _is_time(left) and _is_time(right)):
        return False
    columns = zip(map(read_numeral, left), map(read_numeral, right), strict=True)
    scales = [one / other for one, other in columns if one and other]
    return bool(scales) and max(scales) > min(scales) * Fraction(11, 10)  # Parts may be rounded.


def _is_time(parts: Sequence[str]) -> bool:
    return all(len(part) == 2 and part < "60" for part in parts[1:])
