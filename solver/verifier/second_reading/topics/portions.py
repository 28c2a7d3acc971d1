"""Questions that ask what fraction or what percent of a whole something is."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.script import Figure, Script, inside, outside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    as_asked,
    in_question,
    in_unit,
    measuring,
    set_aside,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue
from wordstep.solver.verifier.second_reading.topics.tallies import Tally, content_words, own_words, picked


def _portion_asked(script: Script) -> Phrase | None:
    phrases = (phrase for _, phrase in script.question.phrases) if script.question else ()
    named = (one for one in phrases if one.head and one.head.lemma in cue("portion") and not one.amount)
    found = next((one for one in named if _is_asked(one, script)), None)
    asked = script.asked_phrase
    is_of_a_whole = asked and asked.of and not asked.head and script.asks({"much"}) and not kind_of(asked).dimension
    return found or (asked if is_of_a_whole and _is_in_fractions(script) else None)


def _is_in_fractions(script: Script) -> bool:
    return all(each.value < 1 for each in script.figures)


def _is_asked(phrase: Phrase, script: Script) -> bool:
    """ "What part", or "the fraction of"; not "each part"."""
    if phrase.determiner and phrase.determiner.norm == "what":
        return True
    is_named = phrase.head and phrase.head.sense != "plural" and phrase.head.lemma not in ("part", "portion")
    return bool(is_named and phrase.of and not script.asks({"how"}))


def portions(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    asked = _portion_asked(script)
    if asked is None or not script.figures:
        return None
    if any(lot.is_compared or (lot.is_rate and script.figures[2:]) for lot in sheet.lots):
        raise Stuck  # its figures are not the sizes of the parts
    share = _share(sheet, asked.of)
    return as_asked(script, share) if share else None


def _share(sheet: Sheet, whole: Phrase | None) -> Term | None:
    script = sheet.story.script
    figures, words = script.figures, content_words(outside(script.asking, [whole.span] if whole else []))
    if script.has(cue("sharing")) and script.asks({"each"}) and len(figures) <= 2:
        return _each_share(whole, figures)
    if whole and _is_one(whole) and kind_of(whole).dimension:
        return _of_a_unit(sheet, kind_of(whole))
    if len(measuring(figures, "time")) == 2 == len(figures) and in_question(script, figures) == figures[1:]:
        return in_unit(figures[1], figures[0].kind) / figures[0].term
    shares = [each for each in figures if each.value < 1]
    if shares and len(figures) - len(shares) < 2 and figures[-1] in shares:
        set_aside(sheet, without(figures, shares))
        return _of_one(sheet, shares, words)
    if shares:
        raise Stuck
    return _of_tally(Tally(sheet, [each for each in script.numbers if each in figures or _counts_one(each)]), words)


def _of_a_unit(sheet: Sheet, unit: Kind) -> Term | None:
    """ "What fraction of an hour is 20 minutes?" Another figure may say how many make the unit."""
    figures = sheet.story.script.figures
    own = figures if len(figures) == 1 else in_question(sheet.story.script, figures)
    if len(own) != 1 or len(figures) > 2:
        return None
    set_aside(sheet, without(figures, own))
    return in_unit(own[0], unit)


def _of_tally(tally: Tally, words: frozenset[str]) -> Term:
    is_restated = not tally.hits(words) and _is_the_only_part(tally, words)
    part = tally.term(tally.parts[0]) if is_restated else tally.amount(words)
    if part == tally.whole:
        raise Stuck
    return part / tally.whole


def _is_one(phrase: Phrase) -> bool:
    return bool(phrase.determiner and phrase.determiner.sense == "indefinite")


def _counts_one(figure: Figure) -> bool:
    return figure.is_listed or figure.key == "object" or figure.phrase.of is not None


def _is_the_only_part(tally: Tally, words: frozenset[str]) -> bool:
    """Whether the question's words, though new, are no opposite of what is told."""
    told = frozenset().union(*(each.passage.words for each in tally.parts))
    is_opposed = bool(words & cue("denial")) != bool(told & cue("denial"))
    is_sorted = any(each.passage.verb in ("be", *cue("outcomes")) and each.phrase.head is None for each in tally.parts)
    return len(tally.parts) == 1 and not is_opposed and not (is_sorted and not told & cue("denial") and words - told)


def _each_share(whole: Phrase | None, figures: list[Figure]) -> Term:
    noun = kind_of(whole).noun if whole else ""
    shared = [each for each in figures if each.kind.noun == noun or each.value < 1]
    sharers = [each for each in figures if each not in shared]
    if len(sharers) != 1:
        raise Stuck
    return (shared[0].term if shared else ONE) / sharers[0].term


def _base(figure: Figure, earlier: list[tuple[Figure, Term]], held: Term) -> Term:
    """What a fraction is taken of: the whole, what is left of it, or an earlier share."""
    if figure.phrase.of is None or not earlier:
        return ONE
    of, passage = figure.phrase.of, figure.passage
    words = content_words(inside(passage.spots, of.span))
    if words & cue("remainder"):
        return held
    first, share = earlier[0]
    if any(spot.forms & {"those", "these"} for spot in inside(passage.spots, of.span)):
        return earlier[-1][1]
    is_held = _is_held(first) and (words & cue("that") or not words) and not _is_one(of)
    own = content_words(first.passage.spots) - set(first.called) - {first.passage.verb}
    is_named = first.passage.verb == "be" and bool(words & own) and first.key == "subject"
    return share if is_held or is_named else ONE


def _is_held(figure: Figure) -> bool:
    return figure.passage.verb in cue("holding") and (figure.key != "subject" or "left" in figure.passage.words)


def _of_one(sheet: Sheet, figures: list[Figure], words: frozenset[str]) -> Term:
    """When every amount is itself a fraction, the whole is 1."""
    shares: list[tuple[Figure, Term]] = []
    held, is_nested = ONE, False
    for figure in figures:
        base = _base(figure, shares, held)
        is_nested |= base is not ONE
        share = figure.term * base
        is_gain = figure.passage.verb in cue("adding")
        held = share if not shares and _is_held(figure) else held + share if is_gain else held - share
        shares.append((figure, share))
    names = list(map(own_words, figures))
    hits = picked(names, words)
    if words & cue("gap") and len(shares) == 2:
        return apply("abs", shares[0][1] - shares[1][1])
    is_kept = bool(words & cue("keeping")) and not hits
    if (
        is_kept
        or words & (cue("denial") | {"now"})
        or (not hits[: len(names) - 1] and _names_another(sheet, names, words))
    ):
        return held
    if is_nested and hits in ([], [len(shares) - 1]) and not words & cue("in_all"):
        return shares[-1][1]
    if hits and not (words & cue("in_all") and len(hits) == 1):
        set_aside(sheet, figures)
        return total(shares[index][1] for index in hits)
    return total(share for _, share in shares)


def _names_another(sheet: Sheet, names: list[frozenset[str]], words: frozenset[str]) -> bool:
    """ "The rest chose coffee. What fraction chose coffee?" """
    rests = [each for each in sheet.story.script.passages if each.words & cue("remainder") and not each.figures]
    return any(words & content_words(each.spots) - frozenset().union(*names) for each in rests)
