"""Angles that make up a known whole: a right angle, a straight line, a turn, or the corners of a polygon."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.lexicon.meanings import VERBS
from wordstep.lexicon.shapes import POLYGONS, REGULAR
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import constant
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import is_each, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import equate, known, numbers_told, within, words_of, worked

_DEGREES = unit_kind("degree")
_BASE = "a base angle"
_WHOLES = (
    ("right_angle", 90, "Complementary angles add up to 90 degrees."),
    ("straight_angle", 180, "Angles that make a straight line add up to 180 degrees."),
    ("full_angle", 360, "The angles around a point add up to 360 degrees."),
)


class Whole(NamedTuple):
    total: int
    note: str
    angles: int | None  # how many, where that is fixed


def angle(draft: Draft, predication: Predication) -> bool:
    """Takes each sentence that gives or asks for the size of an angle, and compares none."""
    is_about_angles = "angle" in draft.signs or (shows(draft.signs, "angle") and "degree" in draft.said)
    if not is_about_angles or predication.lemma not in VERBS["sizing"] | VERBS["forming"] | VERBS["asking"]:
        return False
    if wordings.has_degree(predication):
        return False
    sizes = [each for each in within(predication) if number(each) and noun(each) == "degree"]
    name = _BASE if "base" in words_of(predication) and not predication.question else "one angle"
    for phrase in sizes:
        give(draft, worked(draft, name, _DEGREES, predication.span, "angle"), phrase)
    if wordings.asks_amount(predication) or predication.link == "command":
        draft.ask(_missing(draft, predication), predication.span)
    return True


def _missing(draft: Draft, predication: Predication) -> int:
    span, words = predication.span, words_of(predication)
    told = [each.id for each in numbers_told(draft) if each.amount.rule == "angle"]
    whole = _whole(draft, span)
    if whole is not None and not told and shows(words, "total"):
        return whole.total
    if (
        whole is not None
        and whole.angles == 3
        and "right" in draft.signs
        and all(draft.value(each) != 90 for each in told)
    ):
        told.append(known(draft, "number/90", span, _DEGREES))
        draft.revise(told[-1], label=wordings.label("the right angle", _DEGREES))
    weights = _weights(draft, predication, len(told), whole.angles) if whole else None
    if whole is None or weights is None or shows(words, "total"):
        raise wordings.beyond("the one angle that a line, a turn or a polygon still lacks", span)
    asked = worked(draft, "each of the equal angles" if weights[-1] > 1 else "the missing angle", _DEGREES, span)
    draft.revise(asked, signed=False)
    equate(draft, "sum", whole.total, [*told, asked], "angles", whole.note, weights)
    return asked


def _weights(draft: Draft, predication: Predication, told: int, count: int | None) -> list[int] | None:
    """How many times each told angle, and then the asked one, is there."""
    words, missing = words_of(predication), 1 if count is None else count - told
    is_base_told = any(each.label.subject == _BASE for each in draft.amounts)
    if shows(draft.signs, "isosceles") and missing == 2 and is_base_told != ("base" in words):
        return [1, 2] if "base" in words else [2, 1]
    are_equal = any(map(is_each, within(predication))) or not REGULAR.isdisjoint(draft.signs)
    return [1] * told + [missing] if (missing == 1 and told) or (missing > 1 and are_equal) else None


def _whole(draft: Draft, span: Span) -> Whole | None:
    wholes = [(size, note) for sign, size, note in _WHOLES if shows(draft.signs, sign)]
    polygons = sorted({POLYGONS[word] for word in draft.signs if constant(f"{POLYGONS.get(word)}/side")})
    if len(wholes) + len(polygons) != 1 or "exterior" in draft.signs:
        return None
    if wholes:
        size, note = wholes[0]
        return Whole(known(draft, f"number/{size}", span, _DEGREES), note, 2 if size == 90 else None)
    name = polygons[0]
    count, called = int(constant(f"{name}/side") or 0), f"the sum of the angles of the {name}"
    if count <= 4:
        total = known(draft, f"number/{180 * (count - 2)}", span, _DEGREES)
        draft.revise(total, label=wordings.label(called, _DEGREES))
        return Whole(total, f"The angles of a {name} add up to {180 * (count - 2)} degrees.", count)
    triangles, total = worked(draft, "the number of triangles", NUMBER, span), worked(draft, called, _DEGREES, span)
    sides = (known(draft, f"{name}/side", span), known(draft, "number/2", span))
    equate(
        draft, "sum", triangles, sides, "angles", "A polygon splits into 2 triangles fewer than it has sides.", (1, -1)
    )
    each = (triangles, known(draft, "number/180", span, _DEGREES))
    equate(draft, "product", total, each, "angles", "The angles of each triangle add up to 180 degrees.")
    return Whole(total, "", count)
