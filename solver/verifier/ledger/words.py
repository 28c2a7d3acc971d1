"""In a clause that counts, each word that could change an amount is interpreted, or is listed as harmless."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.syntax import Part, Word
from wordstep.lexicon.harmless import (
    GROUPS,
    HARMLESS,
    INTERPRETED,
    INTERPRETED_IF_ASKED,
    INTERPRETED_IF_MONEY,
    INTERPRETED_IF_VERB,
)
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.contrasts import dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, judged, unspent
from wordstep.solver.verifier.ledger.story import Story


def spend_laden_words(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    """The words of the lexicon's tables, outside the idle clauses."""
    names = story.proof.names
    tables = [INTERPRETED, INTERPRETED_IF_MONEY] if "money" in story.dimensions else [INTERPRETED]
    words = {word.span[0]: word for saying in story.sayings for word in saying.words}
    for place, token in enumerate(story.text.tokens):
        saying = story.owners[place]
        if place in story.given_at or saying in idle:
            continue
        word = words.get(token.span[0])
        if word and "name" in word.traits and token.text.istitle():
            continue
        if saying and saying not in story.live and (saying.numbered or saying.link == "than"):
            continue  # Its numbers must be excused, and its words go with them.
        span, forms = (word.span, (word.norm, word.lemma)) if word else (token.span, (token.norm,))
        asks = saying is not None and saying.asks and story.counted_lemmas.isdisjoint(forms)
        is_verb = saying is not None and word is not None and word is saying.verb
        rows = [
            table[form]
            for table in (*tables, *[INTERPRETED_IF_ASKED] * asks, *[INTERPRETED_IF_VERB] * is_verb)
            for form in forms
            if form in table
        ]
        if rows:
            is_interpreted = any(not names.isdisjoint(row) for row in rows)
            yield judged(span, "interpreted" * is_interpreted, "laden_word", "cue")


def spend_words(story: Story) -> Iterator[WordUse]:
    for saying in story.sayings:
        if saying in story.live:
            yield from _verb_group(story, saying)
            for part in saying.parts:
                if part.word is not None and part.kind in _PARTS:
                    yield judged(part.word.span, _PARTS[part.kind](story, saying, part, part.word), "unlisted")
            for mention in saying.mentions:
                yield from _phrase(story, mention)


def _listed(name: str, *forms: str) -> str:
    return "" if HARMLESS[name].isdisjoint(forms) else "listed"


def _verb_group(story: Story, saying: Saying) -> Iterator[WordUse]:
    clause = saying.clause
    if clause.verb and _embeds(story, saying):
        yield judged(clause.verb.span, _listed("embedding_verbs", saying.lemma), "embedding_verb")
    if saying not in story.counted and not saying.asks and not _embeds(story, saying):
        return
    for word in clause.joiners:
        yield judged(word.span, _listed("joiners", word.norm), "unlisted")
    for word in clause.auxiliaries:
        if word.sense == "maybe":
            yield unspent(word.span, "hedge")
    if clause.negation:
        yield judged(clause.negation.span, _negation(story, saying), "negation", "cue")


def _embeds(story: Story, saying: Saying) -> bool:
    """Whether the verb says how a counted clause is meant: "tries to sell 5", "asks Bo to buy 3", "says she has 4"."""
    if saying.numbered or saying.asks or saying.lemma == "be" or saying in story.unknown_sayings:
        return False
    for inner in saying.dependents:
        if inner.link != "than" and inner.link != "gap" and not story.counted.isdisjoint(_chain(inner)):
            told = [each for each in saying.mentions if each.outer is None and each.slot not in ("subject", "time")]
            told = [each for each in told if each.phrase.span[0] > saying.verb.span[0]] if saying.verb else told
            if not told or (inner.link == "to" and saying.lemma in GROUPS["urging"]):
                return True
    return False


def _chain(saying: Saying) -> list[Saying]:
    return [saying] if saying.numbered else [saying, *saying.dependents]


def _negation(story: Story, saying: Saying) -> str:
    """It picks out the rest of a whole, or the same amount in the question as in the text."""
    if any(each.place == "object" and each.phrase.of is None for each in saying.numbered) and not saying.asks:
        return "echoed" if any(each.clause.negation for each in story.question) else ""
    if any(each.clause.negation and each.asks != saying.asks for each in story.live):
        return "echoed"
    return "interpreted" if "subtraction" in story.proof.names or not saying.asks else ""


def _adverb(story: Story, saying: Saying, part: Part, word: Word) -> str:
    is_loose_in_scene = saying not in story.counted and not saying.asks and word.sense != "unsure"
    return _listed("adverb_senses", word.sense) or _listed("adverbs", word.norm) or "description" * is_loose_in_scene


def _particle(story: Story, saying: Saying, part: Part, word: Word) -> str:
    if word.norm in story.lexicon.particles(saying.lemma):
        return "phrasal_verb"
    return _listed("particles", word.norm, word.sense)


def _preposition(story: Story, saying: Saying, part: Part, word: Word) -> str:
    return _listed("prepositions", word.norm, word.sense)


def _degree(story: Story, saying: Saying, part: Part, word: Word) -> str:
    return "interpreted" if story.proof.computes and (saying.numbered or saying.asks or saying in story.counted) else ""


_PARTS = {"adverb": _adverb, "manner": _adverb, "particle": _particle, "preposition": _preposition, "degree": _degree}


def _phrase(story: Story, mention: Mention) -> Iterator[WordUse]:
    phrase, saying = mention.phrase, mention.saying
    amount = phrase.amount
    if amount and amount.degree and story.is_used(mention):
        yield WordUse(amount.degree.span, "cue", "interpreted")
    if amount and amount.hedge and story.is_used(mention):
        yield judged(amount.hedge.span, _listed("hedges", amount.hedge.norm), "hedge")
    if phrase.conjunction and phrase.conjunction.sense == "or" and not saying.asks:
        yield unspent(phrase.conjunction.span, "alternative")
    if (
        (vague := mention.vague)
        and not mention.is_asked
        and vague.norm != "enough"
        and not saying.asks
        and saying in story.counted
        and _may_count(story, mention)
    ):
        yield judged(vague.span, "interpreted" * _is_settled(story, mention), "vague_amount", "cue")
    for word in phrase.modifiers:
        if saying.asks and _singles_out(story, word):
            yield judged(word.span, "echoed" * (word.lemma in story.counted_lemmas), "selector")
        elif (
            mention.numbers and unit_of(mention.noun) and "unit" in mention.traits and "conversion" in story.proof.names
        ):
            yield judged(
                word.span, _listed("unit_qualifiers", word.lemma) or _listed("modifiers", word.lemma), "unlisted"
            )


def _may_count(story: Story, mention: Mention) -> bool:
    return mention.kind in story.kinds or not mention.kind or dimension_of(mention.noun) in story.dimensions


def _is_settled(story: Story, mention: Mention) -> bool:
    """The proof solves for it, and the text tells an outcome from which it can."""
    if mention not in story.unknowns.values():
        return False
    if "multiplication" in story.proof.names or "comparison" in story.proof.names or "shortfall" in story.proof.names:
        return True
    if not any(each.says("start", "earlier") for each in story.question) and mention.phrase.of is None:
        return True
    later = [each.saying for each in story.terms.values() if each.phrase.span > mention.phrase.span]
    return any(each.lemma in GROUPS["stative"] or each.says("left", "total", "now") or story.verb_class(each) == "remain" or "total" in each.lemmas for each in later)


def _singles_out(story: Story, word: Word) -> bool:
    """A superlative or an ordinal."""
    if read_ordinal(word.norm) or word.norm in GROUPS["ordinals"]:
        return story.proof.names.isdisjoint(("subtraction", "division", "level", "pattern"))
    return any(
        found.form == "superlative" for found in story.lexicon.analyses(word.norm)
    ) and story.proof.names.isdisjoint(INTERPRETED_IF_ASKED["most"])
