"""Angles that make up a known whole: a right angle, a straight line, a turn, or the corners of a polygon."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.lexicon.shapes import POLYGONS, REGULAR
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import constant
from wordstep.reader import labels
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, is_asked, is_each, is_named, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics.wordings import known, noted, numbers_told, within, words_of, worked

_DEGREES = unit_kind("degree")
_WHOLES = (
    ("right_angle", 90, "Complementary angles add up to 90 degrees."),
    ("straight_angle", 180, "Angles that make a straight line add up to 180 degrees."),
    ("full_angle", 360, "The angles around a point add up to 360 degrees."),
)


def angle(draft: Draft, predication: Predication) -> bool:
    """Takes every sentence about angles that compares none."""
    phrases = within(predication)
    is_asking = predication.question and any(map(is_asked, phrases))
    if not shows(draft.signs, "angle") or predication.standard or predication.lemma not in _SIZING:
        return False
    if any(is_named(each) and number(each) and not _is_angle(noun(each)) and not has(each, "unit") for each in phrases):
        return False
    for phrase in (each for each in phrases if number(each) and noun(each) == "degree"):
        label = labels.named("one angle", _DEGREES)
        give(draft, worked(draft, _DEGREES, label, predication.span, "angle"), phrase)
    return not is_asking or _ask(draft, predication)


_SIZING = ("be", "measure", "have", "form", "make", "equal", "meet")


def _is_angle(word: str) -> bool:
    return word in ("angle", "side", "corner")


def _ask(draft: Draft, predication: Predication) -> bool:
    span, words = predication.span, words_of(predication)
    told = [each.id for each in numbers_told(draft) if each.amount.rule == "angle"]
    if (whole := _whole(draft, span)) is None:
        return False
    total, note, count = whole
    if not told and not words.isdisjoint(("sum", "total")):
        draft.ask(total, span)
        return True
    is_right = count == 3 and not draft.signs.isdisjoint(("right", "right-angled"))
    if is_right and all(draft.value(each) != 90 for each in told):
        told.append(known(draft, "number/90", span, _DEGREES))
    is_each_asked = any(map(is_each, within(predication))) or not REGULAR.isdisjoint(draft.signs)
    missing = 1 if count is None else count - len(told)
    weights = [1] * len(told) + [missing]
    if shows(draft.signs, "isosceles") and len(told) == 1 and "base" not in words and "vertex" in words:
        weights = [2, 1]
    elif missing < 1 or (missing > 1 and not is_each_asked and not (shows(draft.signs, "isosceles") and "base" in words)):
        return False
    label = labels.named("each angle that is left" if told and weights[-1] > 1 else "the angle", _DEGREES)
    asked = draft.ask(worked(draft, _DEGREES, label, span, "angle"), span)
    draft.equate("sum", "formula", "angles", total, [*told, asked], span, weights)
    noted(draft, note)
    return True


def _whole(draft: Draft, span: Span) -> tuple[int, str, int | None] | None:
    """What the angles add up to, why, and how many they are, where that is fixed."""
    wholes = [(size, note) for sign, size, note in _WHOLES if shows(draft.signs, sign)]
    polygons = sorted({POLYGONS[word] for word in draft.signs if constant(f"{POLYGONS.get(word)}/side")})
    if len(wholes) + len(polygons) != 1:
        return None
    if wholes:
        size, note = wholes[0]
        return known(draft, f"number/{size}", span, _DEGREES), note, 2 if size == 90 else None
    name = polygons[0]
    count, label = int(constant(f"{name}/side") or 0), labels.named(f"the sum of the angles of the {name}", _DEGREES)
    if count <= 4:
        total = known(draft, f"number/{180 * (count - 2)}", span, _DEGREES)
        draft.revise(total, label=label)
        return total, f"The angles of a {name} add up to {180 * (count - 2)} degrees.", count
    triangles = worked(draft, NUMBER, replace(labels.FACTOR, subject="the number of triangles"), span, "angles")
    sides = (known(draft, f"{name}/side", span), known(draft, "number/2", span))
    draft.equate("sum", "formula", "angles", triangles, sides, span, (1, -1))
    noted(draft, "A polygon splits into 2 triangles fewer than it has sides.")
    total = worked(draft, _DEGREES, label, span, "angles")
    draft.equate("product", "formula", "angles", total, (triangles, known(draft, "number/180", span, _DEGREES)), span)
    noted(draft, "The angles of each triangle add up to 180 degrees.")
    return total, "", count
