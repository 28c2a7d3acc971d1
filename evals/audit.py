"""Whether a proved answer confirms or contradicts a claim. In doubt it does neither."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from wordstep.evals.case import Attempt
from wordstep.evals.claims.amounts import VERDICT_FAMILIES, Claim
from wordstep.evals.claims.finding import find_claims
from wordstep.evals.claims.words import number_at, numbers_in, values_in, words_of
from wordstep.evals.editing import apply_edits
from wordstep.evals.matching import exact, is_stored_form, same_words
from wordstep.lexicon.agreement import with_unit
from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.numbers import format_number, read_number
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.units import conversion, unit_of
from wordstep.lexicon.vocabulary import Lexicon

MOST_READINGS = 4
_PERCENT = frozenset({"%", "percent"})
_NAMES_NOTHING = frozenset({"more", "fewer", "less", "left", "remaining", "in", "now", "altogether", "total"})
# A bare number is often in one of these even when the problem never names it.
_USUAL_UNITS = ("dollar", "cent", "hour", "minute")


class Finding(NamedTuple):
    verdict: Literal["confirmed", "contradicted", "undecided"]
    claim: str | None
    reason: str


class _Scale(NamedTuple):
    """One way to take the claim: times `factor`, it is in the answer's unit."""

    factor: Fraction
    note: str = ""
    stated: bool = True  # False when it is a guess at what the claim left unsaid
    exhaustive: bool = True  # False when a claim that does not fit this way may be right in a unit that is not known


def audit(problem: str, cell: str, attempt: Attempt, lexicon: Lexicon) -> Finding:
    claims = find_claims(cell, problem)
    if not claims:
        return Finding("undecided", None, "Found no claim: it neither marks an answer nor ends with one.")
    if len(claims) > 1:
        return Finding("undecided", None, f"It makes several claims: {'; '.join(claim.text for claim in claims)}.")
    claim = claims[0]
    if attempt.answer is None:
        cause = attempt.refusal.message if attempt.refusal else ""
        return Finding("undecided", claim.text, f"The problem was refused. {cause}")
    proved = f"The proof gives {with_unit(attempt.answer, attempt.unit)}"
    if (value := exact(attempt.answer)) is None:
        return _audit_words(claim, attempt.answer, proved)
    if claim.value is None:
        return Finding("undecided", claim.text, f"{proved}, and the claim is not one amount.")
    finding = _audit_amount(claim, claim.value, value, _scales(claim, attempt.unit or "", problem, lexicon), proved)
    if finding.verdict != "contradicted":
        return finding
    if value in claim.rivals:
        return Finding("undecided", claim.text, f"{proved}, and the reply may also be read as claiming that.")
    if claim.in_passing and abs(claim.value) in _values_on_the_way(problem, attempt):
        return Finding("undecided", claim.text, f"{proved}, and the reply may have stopped at a step on the way.")
    return finding


def other_readings(problem: str) -> Iterator[str]:
    """The problem with "3 times more" as four times as many, which some take it for: in each place, and in all."""
    words, edits = words_of(problem), []
    for place, _ in numbers_in(words):
        value, end = number_at(words, place) or (None, place)
        following = [word.norm for word in words[end : end + 8]]
        if value is not None and following[:1] == ["times"] and _compares_by_excess(following[1:]):
            edits.append(((words[place].start, words[end - 1].end), format_number(value + 1)))
    if edits:
        choices = [edits, *([edit] for edit in edits[:MOST_READINGS])]
        yield from dict.fromkeys(apply_edits(problem, choice) for choice in choices)


def _compares_by_excess(after: Sequence[str]) -> bool:
    """As in "more figs" and "longer than", but not "as many" or "per day"."""
    first = after[0] if after else ""
    return first == "more" or (first.endswith("er") and not closed_classes(first))


def _values_on_the_way(problem: str, attempt: Attempt) -> set[Fraction]:
    return values_in(" ; ".join([problem, *(step.equation or "" for step in attempt.steps)]))


def _audit_amount(claim: Claim, claimed: Fraction, true: Fraction, ways: Iterator[_Scale], proved: str) -> Finding:
    scales = list(ways)
    for scale in scales:
        if fit := _fit(claim, claimed, true / scale.factor):
            sure, how = fit
            notes = " and ".join(filter(None, (scale.note, how)))
            if sure and scale.stated:
                return Finding("confirmed", claim.text, f"{proved}{f'; the claim is that, {notes}' if notes else ''}.")
            return Finding("undecided", claim.text, f"{proved}; the claim may be that, {notes}.")
    if not any(scale.stated and scale.exhaustive for scale in scales):
        return Finding("undecided", claim.text, f"{proved}, and the claim is in a unit that does not convert to it.")
    return Finding("contradicted", claim.text, f"{proved}, not {claim.text}.")


def _audit_words(claim: Claim, answer: str, proved: str) -> Finding:
    if same_words(claim.verdict or claim.text, answer):
        return Finding("confirmed", claim.text, f"{proved}.")
    if any({claim.verdict, answer.casefold()} <= family for family in VERDICT_FAMILIES):
        return Finding("contradicted", claim.text, f"{proved}, not {claim.text}.")
    return Finding("undecided", claim.text, f"{proved}, and the claim is not an answer of that kind.")


def _scales(claim: Claim, unit: str, problem: str, lexicon: Lexicon) -> Iterator[_Scale]:
    """The stated ways come first. There is none when the claim's unit does not convert to the answer's."""
    words = [word for word in claim.unit_words if _names_something(word, lexicon)]
    if claim.unit_words == ("in",):  # inches, unlike the "in" of "in all"
        words = ["inch"]
    if not words:
        yield from _bare_scales(unit, problem)
    elif _PERCENT.intersection(words):
        if unit == "percent":
            yield _Scale(Fraction(1))
            yield _Scale(Fraction(100), "as a fraction with a stray percent sign", stated=False)
        yield _Scale(Fraction(1, 100), "as a percentage", stated=not unit)
    elif (named := _unit_named(words)) and (wanted := _unit_named(unit.split())):
        per, proved_per = _denominator(claim.unit_words), _denominator(unit.split())
        if (factor := conversion(named, wanted)) is not None and (per == proved_per or not (per and proved_per)):
            yield _Scale(factor, "" if factor == 1 else "in another unit", exhaustive=per in (None, proved_per))
    elif not unit or _same_things(words, unit.split(), lexicon):
        yield _Scale(Fraction(1), exhaustive=not (named or _denominator(claim.unit_words)))
    yield _Scale(Fraction(1), "with another unit", stated=False)


def _names_something(word: str, lexicon: Lexicon) -> bool:
    if word in _NAMES_NOTHING:
        return False
    is_adverb = {found.pos for found in lexicon.analyses(word)} == {"adv"}
    return bool(unit_of(word)) or word in _PERCENT or not (closed_classes(word) or is_adverb)


def _bare_scales(unit: str, problem: str) -> Iterator[_Scale]:
    yield _Scale(Fraction(1))
    if unit == "percent":
        yield _Scale(Fraction(100), "as a fraction")
    elif not unit:
        yield _Scale(Fraction(1, 100), "as a percentage", stated=False)
    elif wanted := _unit_named(unit.split()):
        for word in dict.fromkeys([*(token.norm for token in tokenize(problem)), *_USUAL_UNITS]):
            if (other := unit_of(word)) and (factor := conversion(word, wanted)):
                yield _Scale(factor, f"in {other.plural}", stated=False)


def _unit_named(words: Sequence[str]) -> str | None:
    """The unit that the words open with: "square feet of cloth" is in square feet."""
    found = unit_of(" ".join(words[:2])) or unit_of(" ".join(words[:1]))
    return found.name if found else None


def _denominator(words: Sequence[str]) -> str | None:
    """What a rate is for each of: "hour" in "miles per hour" and in "dollars an hour"."""
    for link, word in pairwise(words):
        if link in ("per", "/", "a", "an", "each"):
            return _unit_named([word]) or word
    return None


def _same_things(claimed: Sequence[str], proved: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether a word of the claim names the answer's things, and none a group or a measure that may hold them."""
    ours = {lexicon.singular(word) for word in proved}
    theirs = {lexicon.singular(word) for word in claimed}
    if any(unit_of(word) or lexicon.noun_classes(word) & {"container", "group"} for word in theirs - ours):
        return False
    return any(a == b or lexicon.same_noun(a, b) or lexicon.is_a(a, b) for a in ours for b in theirs)


def _fit(claim: Claim, claimed: Fraction, true: Fraction) -> tuple[bool, str] | None:
    """Whether the claim is surely the true value, and how it differs; None when no rounding explains it."""
    gap = abs(claimed - true)
    digits = claim.numeral[0].replace(",", "")
    if is_stored_form(digits, gap, true):
        return True, ""
    whole, _, decimals = digits.lstrip("-").partition(".")
    if "/" in "".join(claim.numeral):
        return None
    if not (whole + decimals).isdigit():
        return (False, "rounded") if gap < 1 and claimed.denominator == 1 else None
    scale = read_number(("1", *claim.numeral[1:])) or Fraction(1)  # "1.2 million" is good to 100,000
    if len(decimals) >= 2 and scale == 1 and gap <= Fraction(1, 2 * 10 ** len(decimals)):
        return True, f"rounded to {len(decimals)} places"
    if gap < scale / 10 ** len(decimals.rstrip("0")):
        return False, "rounded"
    # 20 for 19 is a slip, and 1,200 for 1,234 a rounding; so is 20 when it says "about".
    zeros = 0 if decimals else len(whole) - len(whole.rstrip("0"))
    if (claim.rough or (zeros >= 2 and len(whole) - zeros >= 2)) and 2 * gap <= scale * 10**zeros:
        return False, "rounded"
    return None
