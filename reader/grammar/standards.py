"""The standard of a comparison: "than Ravi", "as she did on Monday", "compared to Noor"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.features import degree_of, is_bare, lemma_is, objects_of, verb_is, word_is
from wordstep.reader.grammar.parts import Parts, counts_times
from wordstep.reader.grammar.sentences import linked
from wordstep.reader.rules import Family, Marked

RULES = Family()


@RULES.rule("Than -> than|as")
@RULES.rule("Than -> compared to|with", mark=-2)
def than(*words: Word) -> Word:
    return replace(words[-1], span=(words[0].span[0], words[-1].span[1]))


def _compares(chain: Sentence, word: Word) -> bool:
    """Has the sentence a comparison that this "than" or "as" can complete?"""
    takes = _takes_as if word.norm == "as" else _takes_than
    for clause in chain:
        if word.norm != "as" and any(part.kind == "degree" for part in clause.parts):
            return True
        if any(takes(phrase, word) for phrase in (clause.subject, *(part.phrase for part in clause.parts)) if phrase):
            return True
    return False


def _takes_than(phrase: Phrase, word: Word) -> bool:
    more_left_out = word.norm == "than" and phrase.amount is not None and phrase.amount.asked and phrase.scale is None
    multiple = word.norm == "than" and phrase.amount is not None and phrase.amount.factor is not None
    return (
        more_left_out
        or multiple
        or degree_of(phrase) is not None
        or any(modifier.norm == "different" for modifier in phrase.modifiers)
        or any(part.kind == "degree" for part in phrase.parts)
    )


def _takes_as(phrase: Phrase, _word: Word) -> bool:
    amount, degree = phrase.amount, degree_of(phrase)
    if degree is not None and degree.sense == "as":
        return True
    if amount is not None and phrase.head is None and phrase.of is not None:
        return bool(amount.factor or (amount.number and amount.number.value < 1))
    return any(modifier.norm in ("same", "equal") for modifier in phrase.modifiers)


@RULES.rule(
    "Chain -> Chain ,? Than Parts",
    mark=-1,
    good=["She has 3 more than Ravi", "She ran twice as far as on Monday"],
    bad=["She has 3 than Ravi"],
)
def phrasal_standard(chain: Sentence, _comma: Word | None, word: Word, parts: Parts) -> Sentence | None:
    span = parts[0].span[0], parts[-1].span[1]
    if parts[0].kind == "particle" and len(parts) > 1:
        return None
    if any(map(is_bare, objects_of(parts)[1:])):
        return None
    if word.norm == "as" and (
        word_is(parts[0], "well", *NOUN_FRAMES["extents"]) or any(map(counts_times, chain[-1].parts[-1:]))
    ):
        return None  # It opens "as long as", or is part of "3 times as".
    return (*chain, Clause(span, "than", (word,), parts=parts)) if _compares(chain, word) else None


@RULES.rule(
    "Chain -> Chain ,? Than what? Plain|Predicate",
    mark=-1,
    good=["She has 3 more than Ravi has", "More came than left"],
)
def clausal_standard(
    chain: Sentence, _comma: Word | None, word: Word, what: Word | None, clause: Clause
) -> Marked | None:
    if not _compares(chain, word):
        return None
    if clause.subject is None:
        mark = _subjectless_mark(chain, clause)
    else:
        # In "more than Ben and his aunt raked 2", a new clause begins at "and".
        counts = any(part.phrase.amount for part in clause.parts if part.phrase and part.kind in ("object", "extent"))
        mark = None if clause.subject.conjuncts and counts else 3 * _describes_a_count(clause.subject, clause)
    return None if mark is None else Marked((*chain, linked(clause, "than", word)), mark - bool(what))


@RULES.rule("Chain -> Chain than if|when|before|after Plain", good=["She has 3 more than when she started"])
def circumstance_as_standard(chain: Sentence, word: Word, when: Word, clause: Clause) -> Sentence | None:
    return (*chain, linked(clause, "than", word, when)) if _compares(chain, word) else None


@RULES.rule("Chain -> Chain than to Predicate", mark=-1, good=["It takes longer to walk than to cycle"])
def infinitive_as_standard(chain: Sentence, word: Word, to: Word, clause: Clause) -> Sentence | None:
    parallel = clause.form == "base" and chain[-1].link == "to" and _compares(chain, word)
    return (*chain, linked(clause, "than", word, to)) if parallel else None


def _describes_a_count(subject: Phrase, clause: Clause) -> bool:
    """In "than the number of tickets sold", the number sold nothing."""
    counts = lemma_is(subject, "number", "amount") or lemma_is(subject.of, "number", "amount")
    return counts and clause.form == "past" and not clause.auxiliaries and not verb_is(clause, "be", "do", "have")


def _subjectless_mark(chain: Sentence, clause: Clause) -> int | None:
    last = chain[-1]
    if verb_is(clause, "be") and not clause.parts:
        return None
    if clause.form == "base":  # "did he win than lose"
        return 5 if last.question and any(auxiliary.lemma == "do" for auxiliary in last.auxiliaries) else None
    if clause.form == "ing":
        return 1 if any(earlier.form == "ing" for earlier in chain) else 3
    return 2 + (clause.form == "participle")


@RULES.rule("Chain -> Chain Than he|she|they|we|i", good=["She has 3 more than he"])
def pronoun_standard(chain: Sentence, word: Word, pronoun: Word) -> Sentence | None:
    phrase = Phrase(pronoun.span, replace(pronoun, traits=frozenset({"pronoun"})))
    return phrasal_standard(chain, None, word, (Part("object", phrase=phrase),))


@RULES.rule("Chain -> Chain Than Subject MODAL", mark=-1, good=["She runs faster than he can"])
def modal_standard(chain: Sentence, word: Word, subject: Phrase, modal: Word) -> Marked | None:
    if modal.text.istitle():
        return None  # It ends a name.
    clause = Clause((subject.span[0], modal.span[1]), subject=subject, verb=modal, form="modal")
    return clausal_standard(chain, None, word, None, clause)


@RULES.rule("Chain -> compared to|with Parts , Finite", good=["Compared to Ravi, she has 3 more"])
def standard_first(compared: Word, to: Word, parts: Parts, _comma: Word, clause: Clause) -> Sentence | None:
    return phrasal_standard((clause,), None, than(compared, to), parts)
