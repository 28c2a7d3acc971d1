"""Subjects and finite clauses."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.grammar.features import has_trait, is_asked, is_quantified, is_time, number_of
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family, Marked

RULES = Family()

FINITE = ("base", "s", "present", "past", "modal")
_NUMBER_OF_FORM = {"s": "singular", "base": "plural"}
_NUMBER_OF_BE = {"is": "singular", "are": "plural"}
_OBJECT_PRONOUNS = {"him", "her", "them", "me", "us"}


def is_pronoun(phrase: Phrase) -> bool:
    return has_trait(phrase, "pronoun")


def disagreement(subject: Phrase, clause: Clause) -> int:
    """The mark for a verb that does not agree with its subject; people do slip, so it is not fatal."""
    first = clause.auxiliaries[0] if clause.auxiliaries else clause.verb
    if first is None or first.norm in ("there", "was", "am"):
        return 0
    wanted = _NUMBER_OF_FORM.get(clause.form) or _NUMBER_OF_BE.get(first.norm)
    return 4 if wanted and number_of(subject) not in (wanted, "both") and not has_trait(subject, "unit", "group") else 0


@RULES.rule("Subject -> NP|List", good=["Noor and Ravi"], bad=["them"])
def subject(phrase: Phrase) -> Phrase | Marked | None:
    if phrase.head is not None and (phrase.head.norm in _OBJECT_PRONOUNS or phrase.head.sense == "self"):
        return None
    return Marked(phrase, 2) if is_time(phrase) else phrase


def _takes_more(phrase: Phrase) -> bool:
    return not phrase.relative and not is_pronoun(phrase)


@RULES.rule("Subject -> Subject PP", good=["the shells in the box"], bad=["she in the box"])
def located_subject(phrase: Phrase, part: Part) -> Phrase | None:
    opens_a_clause = (
        part.word is not None
        and part.word.norm in ("after", "before")
        and part.phrase is not None
        and is_pronoun(part.phrase)
        and is_quantified(phrase)
    )
    if not _takes_more(phrase) or opens_a_clause:
        return None
    return replace(phrase, span=(phrase.span[0], part.span[1]), parts=(*phrase.parts, part))


@RULES.rule("Subject -> Subject left|remaining", mark=1, good=["the shells left"])
def remaining_subject(phrase: Phrase, word: Word) -> Phrase | None:
    return located_subject(phrase, Part("adverb", replace(word, sense="left")))


@RULES.rule("Subject -> Subject DAY|Time", mark=1, good=["the price last year"])
def dated_subject(phrase: Phrase, time: Word | Part) -> Phrase | None:
    if isinstance(time, Word):
        time = Part("time", phrase=Phrase(time.span, replace(time, traits=frozenset({"time", "day"}))))
    return located_subject(phrase, time)


@RULES.rule("Time -> this|last|next|each|every NOUN")
def short_time(word: Word, noun: Word) -> Part | None:
    span = word.span[0], noun.span[1]
    phrase = Phrase(span, noun, (word,)) if word.norm in ("last", "next") else Phrase(span, noun, (), word)
    return Part("time", phrase=phrase) if "time" in noun.traits else None


def _with_relative(phrase: Phrase, clause: Clause, link: str, word: Word | None = None) -> Phrase | None:
    if not _takes_more(phrase):
        return None
    relative = replace(clause, link=link, joiners=(word,) if word else ())
    return replace(phrase, span=(phrase.span[0], clause.span[1]), relative=relative)


@RULES.rule("Subject -> Subject RELATIVE|where Predicate|Plain", good=["the pupils who swim", "the figs that Noor ate"])
def relative_subject(phrase: Phrase, word: Word, clause: Clause) -> Phrase | None:
    return _with_relative(phrase, clause, "relative", word) if clause.form in FINITE else None


@RULES.rule("Subject -> Subject , RELATIVE Predicate|Plain ,", good=["Noor, who has 5 shells,"])
def aside_relative(phrase: Phrase, _open: Word, word: Word, clause: Clause, _close: Word) -> Phrase | None:
    return relative_subject(phrase, word, clause)


@RULES.rule("Subject -> Subject Plain", mark=2, good=["the figs she ate"], bad=["she she ate"])
def contact_relative(phrase: Phrase, clause: Clause) -> Phrase | Marked | None:
    if has_trait(phrase, "name") or clause.subject is None or is_asked(phrase):
        return None
    built = _with_relative(phrase, clause, "relative")
    return built if built is None or has_trait(clause.subject, "pronoun", "name") else Marked(built, 2)


@RULES.rule("Subject -> Subject Predicate", mark=2, good=["the figs sold on Monday", "the pupils riding the bus"])
def participle_subject(phrase: Phrase, clause: Clause) -> Phrase | Marked | None:
    if clause.form not in ("participle", "ing") or has_trait(phrase, "name") or clause.auxiliaries:
        return None
    passive = clause.form == "participle"
    if passive and any(part.kind == "object" for part in clause.parts):
        return None
    return _with_relative(phrase, replace(clause, passive=passive), "relative")


@RULES.rule("Subject -> Subject , NP ,", mark=1, good=["Noor, a baker,", "her dog, Rex,"])
@RULES.rule("Subject -> Subject , NP", mark=6, good=["Noor, a baker"])
def apposition(phrase: Phrase, _open: Word, other: Phrase, _close: Word | None = None) -> Phrase | None:
    if _close is None and (other.amount or not has_trait(phrase, "name") or not has_trait(other, "person")):
        return None
    return located_subject(phrase, Part("apposition", phrase=other))


@RULES.rule("Subject -> Subject , Gerund ,", mark=2, good=["Noor, riding her bike,"])
def aside_participle(phrase: Phrase, _open: Word, clause: Clause, _close: Word) -> Phrase | None:
    return _with_relative(phrase, clause, "relative")


@RULES.rule("Subject -> Gerund", mark=3, good=["painting a wall"])
def gerund_subject(clause: Clause) -> Phrase:
    return Phrase(clause.span, relative=replace(clause, link="ing"))


@RULES.rule("Gerund -> Predicate")
def gerund(clause: Clause) -> Clause | None:
    return clause if clause.form == "ing" else None


@RULES.rule("Subject -> there", good=["there"])
def existential(word: Word) -> Phrase:
    return Phrase(word.span, replace(word, sense="there", traits=frozenset({"pronoun", "label"})))


@RULES.rule("Plain -> Subject Predicate", good=["Noor has 7 shells", "there are 5"], bad=["Noor eating"])
def plain_clause(phrase: Phrase, clause: Clause) -> Marked | None:
    if clause.form not in FINITE or is_asked(phrase) or clause.verb is None:
        return None
    if (
        phrase.head is not None
        and phrase.head.norm == "there"
        and clause.verb.lemma not in ("be", "remain", "have", "need", "use")
    ):
        return None
    mark = disagreement(phrase, clause)
    if phrase.head is None and phrase.of is None and not phrase.conjuncts and clause.form in ("base", "s"):
        mark += 2 * (not clause.auxiliaries and clause.verb.lemma not in ("have", "do"))  # "4 perch" are fish
    elif (
        clause.form in ("base", "s")
        and not clause.auxiliaries
        and not any(part.kind == "object" for part in clause.parts)
    ):
        mark += clause.verb.lemma not in ("be", "have")
    if (
        clause.verb.norm == "left"
        and not clause.parts
        and phrase.head is not None
        and not has_trait(phrase, "person", "animal", "vehicle", "name", "pronoun", "group")
    ):
        mark += 3  # "had 5 pens and 3 pencils left"
    if (
        clause.verb.lemma == "have"
        and len(clause.parts) == 1
        and clause.parts[0].word
        and clause.parts[0].word.norm == "left"
    ):
        mark += 3  # "5 guests had left"
    if clause.verb.norm in ("combined", "totaled") and not clause.parts and not clause.auxiliaries:
        return None
    if clause.verb.norm == "'s" and (
        not clause.parts
        or (clause.parts[0].phrase and clause.parts[0].phrase.head and clause.parts[0].phrase.head.norm == "cost")
    ):
        return None
    if (
        clause.form in ("base", "s")
        and not clause.auxiliaries
        and clause.verb.lemma not in ("be", "have", "cost")
        and has_trait(phrase, "unit")
    ):
        mark += 2
    return Marked(replace(clause, span=(phrase.span[0], clause.span[1]), subject=phrase), mark)


@RULES.rule(
    "Finite -> of|Among Subject ,? Plain", good=["Of the 20 cups, 5 are red"], bad=["Of the 20 cups, she has red"]
)
def whole_first(_of: Word, whole: Phrase, _comma: Word | None, clause: Clause) -> Clause | None:
    part = clause.subject
    if part is None or part.amount is None or part.of is not None:
        return None
    narrowed = replace(whole, modifiers=whole.modifiers + part.modifiers) if part.head else whole
    return replace(
        clause, span=(_of.span[0], clause.span[1]), subject=replace(part, head=None, modifiers=(), of=narrowed)
    )


@RULES.rule("Among -> out of", mark=-3)
def out_of(out: Word, _of: Word) -> Word:
    return out


@RULES.rule("Finite -> PP BE|VERB NP|List", mark=2, good=["On the tray are 16 cups"], bad=["On the tray ate 16 cups"])
def place_first(place: Part, verb: Word, things: Phrase) -> Marked | None:
    if (
        verb.lemma not in ("be", "hang", "sit", "stand", "lie", "live")
        or verb.sense not in FINITE
        or not is_quantified(things)
    ):
        return None
    clause = Clause((place.span[0], things.span[1]), subject=things, verb=verb, form=verb.sense, fronted=(place,))
    return Marked(clause, 4 * (verb.norm == "stand"))  # "At a lemonade stand 12 children ..."


@RULES.rule("Finite -> Front? Plain|Question", good=["On Monday, Noor ate 3 figs"])
def fronted(front: Parts | None, clause: Clause) -> Clause | Marked:
    if front is None:
        return clause
    built = replace(clause, span=(front[0].span[0], clause.span[1]), fronted=front + clause.fronted)
    # A capital "How" opens a sentence of its own, though the stop before it is missing.
    phrases = (clause.subject, *(part.phrase for part in clause.parts)) if clause.question else ()
    opens = any(
        phrase and phrase.amount and phrase.amount.asked and phrase.amount.cues[0].text == "How" for phrase in phrases
    )
    return Marked(built, 3) if opens else built
