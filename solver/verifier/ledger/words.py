"""In a clause that counts, each adverb, particle, preposition and modifier is interpreted, or is listed as harmless."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import GROUPS, INTERPRETED
from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, judged, listed, unspent
from wordstep.solver.verifier.ledger.story import Story

_RANKING = frozenset(name for _, names in INTERPRETED["most"] for name in names)


def spend_words(story: Story) -> Iterator[WordUse]:
    for saying in story.sayings:
        if saying not in story.live:
            continue
        for part in saying.parts:
            if part.word is not None and part.kind in _PARTS:
                yield judged(part.word.span, _PARTS[part.kind](story, saying, part.word), "unlisted")
        for mention in saying.mentions:
            yield from _quantifiers(story, mention)
            if saying.numbered and saying in story.counted and not saying.asks and _is_further_amount(story, mention):
                yield unspent(mention.phrase.span, "uncounted_thing")
            for word in mention.phrase.modifiers:
                yield from _modifier(story, mention, word)


def _adverb(story: Story, saying: Saying, word: Word) -> str:
    bears = saying in story.counted or saying.asks or saying in story.embedders or word.sense == "unsure"
    return listed("adverb_senses", word.sense) or listed("adverbs", word.norm) or "description" * (not bears)


def _particle(story: Story, saying: Saying, word: Word) -> str:
    if word.norm in story.lexicon.particles(saying.lemma):
        return "phrasal_verb"
    is_one_way = word.norm == "back" and (saying.asks or story.dimensions.isdisjoint(("length", "time")))
    return listed("particles", word.norm, word.sense) or "description" * is_one_way


def _preposition(story: Story, saying: Saying, word: Word) -> str:
    governed = [each for each in saying.mentions if each.slot == word.norm]
    is_among_them = word.norm == "among" and any(each.is_they for each in governed)
    is_range = word.norm == "through" and any(each.numbers and not each.noun for each in governed)
    if (is_among_them or is_range) and story.proof.names.isdisjoint(("subtraction", "division", "chance")):
        return ""
    return listed("prepositions", word.norm, word.sense)


def _degree(story: Story, saying: Saying, word: Word) -> str:
    return "interpreted" * (story.proof.computes and (saying.asks or saying in story.counted))


_PARTS = {"adverb": _adverb, "manner": _adverb, "particle": _particle, "preposition": _preposition, "degree": _degree}


def _is_further_amount(story: Story, mention: Mention) -> bool:
    """Beside a number there is more with none: "5 pens and a notebook", "after the first", "with their babies"."""
    phrase, outer = mention.phrase, mention.outer
    if mention.numbers or phrase.amount or phrase.size or phrase.of or story.has_given(phrase.span):
        return False
    if mention.slot == "conjunct" and outer and mention.place == "object":
        is_beside_number = any(each.amount and each.amount.number for each in outer.phrase.conjuncts)
        is_bought = story.proof.asked.dimension == "money" and not dimension_of(mention.noun)
        return is_beside_number and (is_bought or story.may_be_counted(mention))
    if mention.slot == "with" and "person" in mention.traits and mention.saying.numbered[0].slot == "subject":
        return "person" in mention.saying.numbered[0].traits and story.asks_state and bool(story.changes)
    if mention.slot == "with" and story.verb_class(mention.saying) in ("buy", "pay") and story.asks_state:
        return mention.noun in GROUPS["tokens"]
    is_elliptical = mention.noun == "other" or (phrase.head is None and bool(mention.sorts) and not phrase.conjuncts)
    return is_elliptical and mention.slot in ("after", "among", "before") and "subtraction" not in story.proof.names


def _quantifiers(story: Story, mention: Mention) -> Iterator[WordUse]:
    amount, conjunction, saying = mention.phrase.amount, mention.phrase.conjunction, mention.saying
    if conjunction and conjunction.sense == "or" and any(each.amount for each in mention.phrase.conjuncts):
        yield unspent(conjunction.span, "alternative")
    if amount is None or amount.asked:
        return
    if amount.degree and story.is_used(mention):
        yield WordUse(amount.degree.span, "cue", "interpreted")
    if amount.hedge and story.is_used(mention):
        is_capacity = amount.hedge.norm in GROUPS["capacity"] and saying.clause.form == "modal"
        yield judged(amount.hedge.span, "listed" * is_capacity, "hedge")
    if amount.quantifier and saying in story.counted and not saying.asks:
        yield from _quantifier(story, mention, amount.quantifier)


def _quantifier(story: Story, mention: Mention, word: Word) -> Iterator[WordUse]:
    if word.norm == "both" and mention.slot in ("to", "from") and mention.saying.numbered:
        yield judged(word.span, "interpreted" * ("multiplication" in story.proof.names), "rate", "cue")
    if word.norm == "both" and mention.slot == "object" and not mention.noun and not mention.phrase.conjuncts:
        yield judged(
            word.span,
            "interpreted" * ("subtraction" in story.proof.names or not mention.saying.numbered),
            "overlap",
            "cue",
        )
    may_count = mention.kind in story.kinds or not mention.kind or dimension_of(mention.noun) in story.dimensions
    if word.sense == "vague" and word.norm != "enough" and may_count:
        yield judged(word.span, "interpreted" * _is_settled(story, mention), "vague_amount", "cue")


def _is_settled(story: Story, mention: Mention) -> bool:
    """The proof solves for a vague amount. A start, or some of a whole, needs a later count to be solved from."""
    if mention not in story.unknowns.values():
        return "ratio" in story.told_lemmas
    is_start = any(each.says("start", "earlier") for each in story.question)
    if not (is_start or mention.phrase.of) or not story.proof.names.isdisjoint(("multiplication", "comparison")):
        return True
    return story.last_outcome > mention.phrase.span[0]


def _modifier(story: Story, mention: Mention, word: Word) -> Iterator[WordUse]:
    saying, names = mention.saying, story.proof.names
    is_ordinal = bool(read_ordinal(word.norm)) or word.norm in GROUPS["ordinals"]
    is_ordinal = is_ordinal or (word.norm == "final" and mention.slot in ("on", "in", "time", "during"))
    is_extreme = story.is_superlative(word)
    if saying.asks and (is_ordinal or is_extreme):
        is_interpreted = not names.isdisjoint(GROUPS["placing"] if is_ordinal else _RANKING)
        yield judged(
            word.span, "echoed" * (word.lemma in story.counted_lemmas) or "interpreted" * is_interpreted, "selector"
        )
    elif (is_ordinal or is_extreme) and _stands_for_all(story, mention):
        yield judged(word.span, "echoed" * (word.lemma in story.asked_lemmas), "selector")
    elif word.lemma in GROUPS["unequal"] and mention.noun in GROUPS["measures"] and "division" in names:
        yield unspent(word.span, "laden_word")
    elif word.lemma in GROUPS["further"] and (mention.is_each or mention.slot in ("per", "a", "an")):
        yield judged(
            word.span, "echoed" * (word.lemma in story.asked_lemmas) or "interpreted" * story.counts_further, "selector"
        )
    elif "unit" in mention.traits and "conversion" in names and (mention.numbers or mention.is_each):
        yield judged(word.span, listed("unit_qualifiers", word.lemma) or listed("modifiers", word.lemma), "unlisted")


def _stands_for_all(story: Story, mention: Mention) -> bool:
    """What is said of "the first ticket" or "every second day" is taken for a rate over all of them."""
    if mention.is_each:
        return not mention.numbers and dimension_of(mention.noun) == "time"
    is_only_one = story.singled_out[mention.noun] == 1 and mention.slot == "subject"
    return (
        is_only_one
        and any(measure.per == mention.noun for measure in story.proof.measures)
        and not mention.saying.bases
    )
