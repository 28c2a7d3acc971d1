"""Checks what stands around a problem: that only directions, options and other questions were left out of it, and
that the answer was finished as they say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.forms import Criterion, Direction, Notation, Rounding
from wordstep.frames.graph import Several
from wordstep.frames.reading import Option, Part, Reading
from wordstep.frames.solution import Finished, InParts, Solution
from wordstep.lexicon.arithmetic import talk_senses
from wordstep.lexicon.numbers import read_number, read_numeral
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.lexicon.units import conversion, unit_of
from wordstep.solver.verifier.directions import says
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.solver.verifier.values import is_rounding

Verify = Callable[[Reading, Solution], None]

_ASKING_FOR_AN_OPTION = frozenset(
    {"which", "expression", "amount", "choice", "option", "shows", "represents", "gives", "equals", "tells"}
)
_ABOUT_THE_ANSWER = frozenset({"any", "closing", "method", "writing", "values", "solving"})


def verify_parts(reading: Reading, solution: Solution, verify: Verify) -> None:
    text, whole = TokenizedText(reading.text), (0, len(reading.text))
    if not isinstance(solution, InParts) or len(solution.parts) != len(reading.parts):
        raise VerificationError("The solution does not answer each question.", whole)
    for part, finished in zip(reading.parts, solution.parts, strict=True):
        if not isinstance(part.reading, Reading):
            raise VerificationError("A question was not read.", part.reading.span)
        verify(replace(part.reading, is_directed=bool(part.directions)), finished.exact)
        _check_left_out(text, part, part.reading)
        _check_values(part, part.reading, finished)
        if finished.answer != (_letter(text, part, finished, verify) if part.options else finished.written):
            raise VerificationError("The answer given is not the one that was proved.", whole)
    first = solution.parts[0]
    is_one_number = len(solution.parts) == 1 and len(first.values) == 1 and not reading.parts[0].options
    stated = (first.values[0], first.unit) if is_one_number else (None, None)
    assumed = {assumption for part in solution.parts for assumption in part.exact.assumptions}
    is_joined = solution.answer == "; ".join(part.answer for part in solution.parts)
    if not is_joined or (solution.value, solution.unit) != stated or set(solution.assumptions) != assumed:
        raise VerificationError("The answer given is not the one that was proved.", whole)


def _check_left_out(text: TokenizedText, part: Part, own: Reading) -> None:
    for direction in part.directions:
        if not says([text.tokens[place] for place in text.within(direction.span)], direction):
            raise VerificationError("These words do not give the direction that was followed.", direction.span)
    spans = [*(each.span for each in part.directions), *(option.span for option in part.options)]
    excused = {place for span in spans for place in text.within(span)} | _of_other_questions(text, part, own)
    senses = _ABOUT_THE_ANSWER | (
        {"rounding"} if any(isinstance(each, Rounding) for each in part.directions) else set()
    )
    for place, token in enumerate(text.tokens):
        start, end = token.span
        is_stem = bool(part.options) and token.norm in _ASKING_FOR_AN_OPTION
        is_harmless = (
            is_stem or token.norm in ("problem", "question") or (token.norm == "instead" and bool(part.others))
        )
        is_harmless = (
            is_harmless or token.kind in ("punct", "option", "label") or bool(talk_senses(token.norm) & senses)
        )
        if own.text[start:end] != text.text[start:end] and place not in excused and not is_harmless:
            raise VerificationError(f'The reading does not account for "{token.text}".', token.span, True)


def _of_other_questions(text: TokenizedText, part: Part, own: Reading) -> set[int]:
    """Of the words that the reader puts with other questions: those that come later, or in a sentence that asks."""
    claimed = {place for span in part.others for place in text.within(span)}
    asked_at, sentence = own.quantity_graphs[0].question[0], []
    found: set[int] = set()
    for place, token in enumerate(text.tokens):
        sentence.append(place)
        if token.last:
            norms = [text.tokens[at].norm for at in sentence]
            is_question = "?" in norms or any(talk_senses(norm) & {"finding", "solving", "writing"} for norm in norms)
            is_direction = "nearest" in norms or "places" in norms
            found.update(at for at in sentence if is_question or is_direction or text.tokens[at].span[0] > asked_at)
            sentence = []
    return claimed & found


def _check_values(part: Part, own: Reading, finished: Finished) -> None:
    graph, exact = own.quantity_graphs[0], finished.exact
    if graph.form is not None and not isinstance(graph.form, Several):
        is_unchanged = not finished.values and finished.written == exact.answer
        is_right = is_unchanged and all(_leaves_alone(each) for each in part.directions)
    else:
        proved = [exact.derivations[0].values[quantity] or Fraction(0) for quantity in graph.wanted]
        scale = _scale(part, exact.unit, finished.unit)
        is_written = [read_numeral(each) for each in finished.written.split("; ")] == list(finished.values)
        is_right = is_written and scale is not None and len(proved) == len(finished.values)
        for value, shown in zip(proved, finished.values, strict=False):
            is_right = is_right and _is_finished(shown, value * (scale or 1), part, finished.unit)
    if not is_right:
        raise VerificationError("The answer is not in the form that the text directs.", graph.question)


def _leaves_alone(direction: Direction) -> bool:
    if isinstance(direction, Criterion):
        return False
    return direction.way == "perhaps" if isinstance(direction, Rounding) else direction.ways == ("simplest",)


def _scale(part: Part, exact: str | None, shown: str | None) -> Fraction | None:
    notations = [each for each in part.directions if isinstance(each, Notation)]
    if wanted := [unit_of(each.unit) for each in notations if each.unit]:
        return conversion(exact or "", shown or "") if wanted[-1] == unit_of(shown or "") else None
    if any(set(each.ways) - {"simplest"} == {"percent"} for each in notations):
        return Fraction({None: 100, "percent": 1}.get(exact, 0)) or None if shown == "percent" else None
    return Fraction(1) if exact == shown else None


def _is_finished(shown: Fraction, exact: Fraction, part: Part, unit: str | None) -> bool:
    roundings = [each for each in part.directions if isinstance(each, Rounding) and each.way != "perhaps"]
    for rounding in roundings:
        is_measured = unit_of(rounding.unit) is not None and rounding.unit != "percent"
        size = conversion(rounding.unit, (unit or "").partition(" per ")[0]) if is_measured else Fraction(1)
        if size is None or (rounding.unit == "percent" and unit != "percent"):
            return False
        place = size * rounding.place
        gap = {"up": shown - exact, "down": exact - shown}.get(rounding.way)
        if not (is_rounding(shown, exact, place) if gap is None else 0 <= gap < place and shown % place == 0):
            return False
    return bool(roundings) or shown == exact


def _letter(text: TokenizedText, part: Part, finished: Finished, verify: Verify) -> str | None:
    """The letter of the one option that says what was proved."""
    options, criterion = part.options, next((each for each in part.directions if isinstance(each, Criterion)), None)
    markers = [token.span for token in text.tokens if token.kind == "option"]
    if len(finished.offers) != len(options) or [option.marker for option in options] != markers[-len(options) :]:
        return None
    fitting = []
    for option, offer in zip(options, finished.offers, strict=True):
        marker, *tokens = (text.tokens[place] for place in text.within(option.span))
        if option.reading is not None and offer is not None:
            verify(option.reading, offer)
        is_proved = _is_proved(tokens, _own_tokens(text, option, tokens), offer, finished)
        if is_proved if criterion is None else _stands_so(offer, criterion, finished) != criterion.is_denied:
            fitting.append(marker.norm.strip("()").upper())
    return fitting[0] if len(fitting) == 1 else None


def _stands_so(offer: Solution | None, criterion: Criterion, finished: Finished) -> bool:
    if offer is None or offer.value is None or len(finished.values) != 1:
        raise VerificationError("An option has no value to test.", criterion.span)
    gap, (value, standard) = offer.value - finished.values[0], (offer.value, finished.values[0])
    if criterion.relation in ("<", "=", ">"):
        return criterion.relation == ("<" if gap < 0 else ">" if gap else "=")
    part, whole = (value, standard) if criterion.relation == "factor" else (standard, value)
    return part != 0 and all(each.denominator == 1 for each in (part, whole / part))


def _own_tokens(text: TokenizedText, option: Option, tokens: Sequence[Token]) -> list[Token]:
    """The tokens of an option that its number does not cover."""
    end = len(option.reading.text) if option.reading else 0
    return [token for token in tokens if token.span[1] > end and token.kind != "punct"]


def _is_proved(tokens: Sequence[Token], after: Sequence[Token], offer: Solution | None, finished: Finished) -> bool:
    if len(finished.values) != 1:
        is_ratio = offer is not None and ":" in offer.answer and ":" in finished.written and not after
        return (is_ratio and offer is not None and offer.answer == finished.written) or _spelt(tokens) == _spelt(
            tokenize(finished.written)
        )
    if (
        offer is None
        or offer.value is None
        or any(token.kind != "word" or read_number([token.norm]) for token in after)
    ):
        return False
    if finished.unit == "percent":
        is_percentage = any(token.norm in ("%", "percent") for token in tokens)
        return offer.value == finished.values[0] / (100 if is_percentage else 1)
    if not offer.unit or not finished.unit:
        return offer.value == finished.values[0]
    return finished.values[0] * (
        conversion(finished.unit.partition(" per ")[0], offer.unit) or 0
    ) == offer.value != 0 or (offer.value == finished.values[0] == 0)


def _spelt(tokens: Sequence[Token]) -> str:
    kept = [token for token in tokens if token.kind != "punct" and token.norm not in ("the", "and")]
    return " ".join(token.norm.replace(".", "") if token.kind == "word" else token.norm for token in kept)
