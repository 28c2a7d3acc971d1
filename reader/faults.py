"""Which word the reader did not understand, in a sentence that does not parse.

The rules of logic take almost any run of words as a term, so they keep a chart alive well past a fault in a sentence
about amounts. Such a sentence is therefore read again without them. An unknown word passes for a noun, so the chart
may stick long after it; it is the fault if the sentence reads on with a verb, or a word spelt like it, in its place.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.reading import Reading
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.closed import VERB_FRAMES
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.chart import Chart, TooManyReadingsError
from wordstep.reader.expectations import expected_after
from wordstep.reader.grammar import english
from wordstep.reader.spelling import near_words
from wordstep.reader.words import entries_of, is_unknown

_UNFINISHED = "I reached the end of the sentence without understanding it. If it is complete, try simpler wording."
_NEAR = 3  # An unknown word this close before the fault is blamed with no further trial.
_MAX_TRIALS = 2
_MAX_WORK_TO_RETRY = 5_000
_SOME_VERBS = ("takes", "take", "took")


def fault_as_amounts(tokens: Sequence[Token], lexicon: Lexicon) -> tuple[Refusal, int]:
    """For a sentence with no reading about amounts: where those rules stop, and the work that finding it took."""
    words = [token for token in tokens if token.kind != "label"]
    chart, taken = _read([[token] for token in words], lexicon)
    if taken < len(words) and any(token.kind in ("number", "symbol") for token in words[: taken + 1]):
        bare, taken_as_bare = _read([[token] for token in words], lexicon, "Exercise")
        chart, taken = (bare, taken_as_bare) if taken < taken_as_bare < len(words) else (chart, taken)
    seen = words[: taken + 1]
    refusal = stuck_at_last(seen, lexicon, chart) if taken < len(words) else unfinished(tokens, chart)
    work = chart.work
    if refusal.code == "unknown_word" or work > _MAX_WORK_TO_RETRY:
        return refusal, work
    suspects = [place for place, token in enumerate(seen) if _may_be_a_slip(token, place == 0, lexicon)]
    for place in suspects[::-1][:_MAX_TRIALS]:
        mended, trial_work = _reads_with_another_word(seen, place, lexicon)
        work += trial_work
        if mended:
            return _unknown(seen[place], lexicon, ()), work
    return refusal, work


def fault_as_logic(tokens: Sequence[Token], lexicon: Lexicon) -> Refusal:
    """For a sentence of a logic problem that only the rules of options or of bare arithmetic take."""
    words = [token for token in tokens if token.kind != "label"]
    chart, taken = _read([[token] for token in words], lexicon, "Sentence", "Statement")
    return stuck_at_last(words[: taken + 1], lexicon, chart) if taken < len(words) else unfinished(tokens, chart)


def misspelt_verb(reading: Reading, lexicon: Lexicon) -> Refusal | None:
    """A sentence parses with any word in "-ed" or "-ing" as its verb, but then nothing tells what its number does."""
    for clause in (clause for parses in reading.frames if parses for clause in parses[0]):
        verb, phrases = clause.verb, (clause.subject, *(part.phrase for part in clause.parts))
        if verb is None or not any(phrase is not None and phrase.amount is not None for phrase in phrases):
            continue
        token = Token(verb.text, verb.span, verb.norm, "word")
        if is_unknown(token, lexicon) and near_words(verb.norm, lexicon):
            return _unknown(token, lexicon, ())
    return None


def _read(choices: Sequence[Sequence[Token]], lexicon: Lexicon, *goals: str) -> tuple[Chart, int]:
    """A chart that has taken as many places as it can, each as any of its tokens, and how many that is."""
    chart = Chart(english(), goals or ["Sentence"])
    for place, tokens in enumerate(choices):
        entries = [entry for token in tokens for entry in entries_of(token, place == 0, lexicon, english())]
        if not chart.advance(entries):
            return chart, place
    return chart, len(choices)


def _may_be_a_slip(token: Token, opens_sentence: bool, lexicon: Lexicon) -> bool:
    if is_unknown(token, lexicon):
        return token.kind == "word"
    # With its capital it passes for a name, so only a slip for an instruction is suspected: "Calcualte".
    unlisted = opens_sentence and is_unknown(replace(token, text=token.norm), lexicon)
    return unlisted and not VERB_FRAMES["question_takers"].isdisjoint(near_words(token.norm, lexicon))


def _reads_with_another_word(tokens: Sequence[Token], place: int, lexicon: Lexicon) -> tuple[bool, int]:
    suspect = tokens[place]
    choices = [[token] for token in tokens]
    words = *near_words(suspect.norm, lexicon), *_SOME_VERBS
    choices[place] = [replace(suspect, text=word, norm=word) for word in words]
    try:
        chart, taken = _read(choices, lexicon)
        return taken == len(tokens) and (not tokens[-1].last or bool(chart.readings())), chart.work
    except TooManyReadingsError:
        return False, _MAX_WORK_TO_RETRY


def _unknown(token: Token, lexicon: Lexicon, expected: tuple[str, ...]) -> Refusal:
    near = [f'"{word}"' for word in near_words(token.norm, lexicon)]
    advice = f"Did you mean {' or '.join(near)}?" if near else "If it is right, try another in its place."
    message = f'"{token.text[:40]}" is not a word or a number that I know. {advice}'
    return Refusal("unknown_word", message, token.span, expected)


def stuck_at_last(tokens: Sequence[Token], lexicon: Lexicon, chart: Chart) -> Refusal:
    """The refusal when the chart has taken all the tokens but the last."""
    token, expected = tokens[-1], expected_after(chart)
    for suspect in reversed(tokens[-_NEAR:]):
        if is_unknown(suspect, lexicon):
            return _unknown(suspect, lexicon, expected)
    if token.last and token.kind == "punct":
        return Refusal("unfinished_sentence", _UNFINISHED, token.span, expected)
    message = f'I could not follow the sentence at "{token.text}". Simpler wording may help.'
    return Refusal("unexpected_word", message, token.span, expected)


def unfinished(tokens: Sequence[Token], chart: Chart) -> Refusal:
    """The refusal when the chart has taken all the tokens, and wants more."""
    return Refusal("unfinished_sentence", _UNFINISHED, tokens[-1].span, expected_after(chart))
