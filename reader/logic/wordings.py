"""Reads the words of a comparison or a place, before the whole text decides which scale they are on."""

from __future__ import annotations

from typing import Literal, NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.syntax import Word
from wordstep.frames.terms import id_of_words
from wordstep.lexicon.logic_words import COPULAS, FRAME_WORDS
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.scales import graded, scale_table, scale_words
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.slots import span_of, text_of
from wordstep.reader.logic.statements import Words

MIDDLE = 0
"""As a rank: the middle place, on whichever scale the text uses."""

_LESSENING = frozenset({"less", "least", "fewer", "fewest"})
_ADDS_NOTHING = (FRAME_WORDS - {"far", "farther", "further"}) | {"inside", "into", "within"}


class Wording(NamedTuple):
    verb: str  # a lemma; empty for a copula
    word: str  # the lemma of the adjective, adverb or noun; empty for a bare "more"
    sign: int  # -1 after "less" or "least"
    span: Span
    spelled_out: bool = False  # with "more", "less", "most" or "least", which shows the direction of any word
    fits: bool = False


class Degree(NamedTuple):
    """How the subject stands to the object. `>` is further in the wording's direction."""

    wording: Wording
    relation: Literal["<", ">", "="]
    negated: bool
    may_be_tie: bool = False  # a bare "as tall as" is "at least as tall", or "exactly as tall"


class Rank(NamedTuple):
    wording: Wording
    rank: int
    negated: bool


def read_degree(verb: Word, words: Words, lexicon: Lexicon) -> Degree:
    norms = [word.norm for word in words]
    negated = "not" in norms or "no" in norms
    lemma = verb_lemma(verb, lexicon)
    span = span_of(words or (verb,))
    if lemma == "fit" and {"in", "inside", "into", "within"} & set(norms):
        return Degree(Wording("", "small", 1, span, fits=True), ">", negated)
    if not set(norms) - {"not"}:
        if lemma != "beat":
            raise _unreadable((verb,))
        return Degree(Wording("finish", "beat", 1, verb.span), ">", negated)
    content = [norm for norm in norms if norm not in _ADDS_NOTHING]
    if len(content) > 1 and content[0] in ("far", "farther", "further"):
        del content[0]
    if len(content) > 1 or {"inside", "into", "within"} & set(norms):
        raise _unreadable(words)
    word = "".join(content)
    if "same" in norms:
        measured = "" if word == "time" else lemma  # "has the same height as", but "arrived at the same time as"
        lemma = "" if measured == "have" else lemma
        return Degree(_wording(lemma, scale_table().nouns.get(word, word), 1, words, lexicon), "=", negated)
    if "as" not in norms:
        sign = -1 if _LESSENING & set(norms) else 1
        return Degree(_wording(lemma, word, sign, words, lexicon), ">", negated)
    wording = _wording(lemma, word, 1, words, lexicon)
    if "exactly" in norms or "just" in norms or "equally" in norms:
        return Degree(wording, "=", negated)
    if "most" in norms:
        return Degree(wording, ">", not negated)
    return Degree(wording, "<", not negated, may_be_tie=not negated and "least" not in norms)


def read_rank(verb: Word, words: Words, lexicon: Lexicon) -> Rank:
    norms = [part for word in words for part in word.norm.replace("-most", "most", _joins(word.norm)).split("-")]
    ordinals = [2 if norm in ("next", "penultimate") else read_ordinal(norm) for norm in norms]
    ranks = [rank for rank in ordinals if rank]
    content = [n for n, rank in zip(norms, ordinals, strict=True) if not rank and n not in _ADDS_NOTHING]
    if len(content) > 1 and content[0] in ("far", "farthest", "furthest"):
        del content[0]
    if len(ranks) > 1 or len(content) > 1:
        raise _unreadable(words)
    word, rank = "".join(content), ranks[0] if ranks else 1
    if word in ("middle", "center", "centre"):
        return Rank(Wording(verb_lemma(verb, lexicon), "", 1, span_of(words)), MIDDLE, "not" in norms)
    if not word and not {"most", "least", "fewest"} & set(norms):
        word = "last" if "penultimate" in norms else "first"
    sign = -1 if _LESSENING & set(norms) else 1
    return Rank(_wording(verb_lemma(verb, lexicon), word, sign, words, lexicon), rank, "not" in norms)


def verb_lemma(verb: Word, lexicon: Lexicon) -> str:
    if verb.norm in COPULAS or verb.norm == "be":
        return ""
    return "have" if verb.norm in ("has", "had") else id_of_words([verb.norm], "action", lexicon)


def _joins(norm: str) -> int:
    """Whether "-most" is an ending, as in "left-most", and not the "most" of "second-most"."""
    return int(norm.endswith("-most") and norm.replace("-most", "most").rpartition("-")[2] in scale_words())


def _wording(verb: str, word: str, sign: int, words: Words, lexicon: Lexicon) -> Wording:
    lemma = graded(word, lexicon)[0]
    table = scale_table()
    if verb in table.posture_verbs and any(
        scale.sign(lemma) and (scale.spatial or name == "height") for name, scale in table.scales.items()
    ):
        verb = ""
    if not verb and not lemma:
        lemma = "great"
    norms = {part for word in words for part in word.norm.split("-")}
    return Wording(verb, lemma, sign, span_of(words), bool(norms & {"more", "most", *_LESSENING}))


def _unreadable(words: Words) -> RefusalError:
    return refuse("unexpected_word", f'I cannot read "{text_of(words)}" as a comparison.', span_of(words))
