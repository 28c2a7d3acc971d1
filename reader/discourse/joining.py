"""Turns a sentence's row of clauses into predications: one verb each, with shared subjects and gaps filled in."""

from __future__ import annotations

from dataclasses import replace

from msgspec.structs import replace as changed

from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word, cover
from wordstep.reader.discourse.dependents import merge_activity, take_dependent
from wordstep.reader.discourse.predications import (
    OWN_TIME,
    Predication,
    absorb,
    has_amount,
    holds_a_comparison,
    own_clause,
    predication_of,
)
from wordstep.reader.discourse.relatives import DESCRIBING, take_relative
from wordstep.reader.grammar.features import has_trait, is_money, is_quantified, numeral_of


def predications_of(sentence: Sentence) -> list[Predication]:
    found: list[Predication] = []
    for clause in sentence:
        last = found[-1] if found else None
        if last is None:
            found.append(predication_of(clause))
        elif clause.link == "than" or (
            last.standard and clause.link in ("relative", "to", "ing") and not _is_new(clause)
        ):
            compared = next((earlier for earlier in reversed(found) if holds_a_comparison(earlier)), last)
            compared.standard.append(_without_shared_time(compared, clause))
            compared.spans.append(cover(clause.joiners[0].span, clause.span) if clause.joiners else clause.span)
            compared.cues += clause.joiners
            if (
                compared.parallel
                and len(found) > 1
                and found[-1] is compared
                and holds_a_comparison(found[-2])
                and not found[-2].standard
            ):
                found[-2].standard = compared.standard  # "3 fewer figs but 2 more plums than Ravi"
        elif (
            clause.verb is None
            and last.question
            and (last.standard or not any(part.kind == "object" for part in clause.parts))
        ):
            _join_circumstances(last, clause)
        elif clause.verb is None:
            found.append(_fill_gap(_parallel_to(found, clause), clause))
        elif clause.link in ("to", "ing") and last.parallel and not has_amount(clause):
            merge_activity(last, predication_of(clause))
        elif (
            clause.link == "ing"
            and not clause.joiners
            and clause.verb.lemma in DESCRIBING
            and last.objects()
            and has_amount(clause)
            and not clause.subject
        ):
            take_relative(found, changed(clause, link="relative"))  # "opened a sack containing 6 kilograms"
        elif clause.link in ("to", "ing"):
            take_dependent(found, clause)
        elif (
            clause.joiners
            and clause.joiners[-1].norm in ("every time", "each time", "whenever")
            and not has_amount(clause)
            and has_amount(last)
        ):
            _repeat_each_time(last, clause)
        elif clause.link == "relative":
            take_relative(found, clause)
        else:
            found.append(own_clause(found, clause))
    _give_opening_a_subject(found)
    _share_the_day(found)
    _share_the_period(found)
    return found


def _join_circumstances(question: Predication, clause: Clause) -> None:
    """ "... on Monday and on Tuesday?" asks about both together."""
    part = clause.parts[0]
    if question.standard:
        raise refuse("ambiguous", "This may add to either side of the comparison. Reword the question.", clause.span)
    place = max((n for n, own in enumerate(question.parts) if own.kind == part.kind and own.phrase), default=None)
    earlier = question.parts[place].phrase if place is not None else None
    if place is None or earlier is None or part.phrase is None or len(clause.parts) > 1:
        raise refuse(
            "unsupported", "I cannot tell what this adds to the question. Reword it more directly.", clause.span
        )
    both = Phrase(cover(earlier.span, part.phrase.span), conjuncts=(*(earlier.conjuncts or (earlier,)), part.phrase))
    question.parts[place] = changed(question.parts[place], phrase=both)
    question.span = cover(question.span, clause.span)
    question.spans.append(clause.span)


def _is_new(clause: Clause) -> bool:
    return clause.link == "relative" and has_amount(clause)


def _repeat_each_time(host: Predication, clause: Clause) -> None:
    """ "earns $5 every time he cuts the grass" is $5 per time."""
    word = changed(clause.joiners[-1], sense="per")
    host.parts.append(
        Part(
            "preposition",
            word,
            Phrase(word.span, Word(word.span, "time", "time", "time", "singular", frozenset({"time"}))),
        )
    )
    inner = predication_of(changed(clause, joiners=()))
    absorb(host, inner)


def _fill_gap(last: Predication, clause: Clause) -> Predication:
    """ "and 4 to Ravi" repeats the verb of the clause before, and whatever stood before its amount."""
    parts = list(clause.parts)
    subject, shares = last.subject, True
    objects = [part for part in parts if part.kind == "object"]
    if len(objects) == 2 and len(last.objects()) == 1:
        subject, shares = objects[0].phrase, False
        parts.remove(objects[0])
    place = next((n for n, part in enumerate(last.parts) if part.phrase and is_quantified(part.phrase)), 0)
    model = last.parts[place] if last.parts else None
    first = next((part for part in parts if part.kind == "object"), None)
    if model and model.kind == "preposition" and first and not last.objects():
        parts[parts.index(first)] = changed(model, phrase=first.phrase)
    own = {_slot(part) for part in parts} - {"object"}
    replaces_object = len(objects) == 2 or (
        first is not None and first.phrase is not None and not is_quantified(first.phrase)
    )
    second_verb = next((n for n, part in enumerate(last.parts) if part.kind == "activity"), len(last.parts))
    kept = [
        part
        for n, part in enumerate(last.parts)
        if (
            n < place
            and _slot(part) not in own
            and (part.kind != "adverb" or (shares and part.word is not None and part.word.sense == "each"))
            and not (part.kind == "object" and replaces_object)
        )
        or (place < n < second_verb and part.kind == "particle" and "particle" not in own and "to" not in own)
    ]
    kept = [part for part in kept if part.kind != "activity" and not (part.word and part.word.sense == "aim")]
    if first is None:  # "on Monday and on Tuesday": the amounts are not told twice.
        kept = [part for part in kept if not (part.phrase and is_quantified(part.phrase))]
    days = [part for part in parts if part.kind == "time" and part.phrase and has_trait(part.phrase, "day")]
    if (
        days
        and len([p for p in parts if p.kind in ("time", "preposition")]) > 1
        and not any(p.phrase and has_trait(p.phrase, "day") for p in last.parts)
    ):
        last.parts += days  # "9 at lunch and 6 at dinner today"
    span = cover(clause.joiners[0].span, clause.span) if clause.joiners else clause.span
    cues = [*clause.joiners, *filter(None, [clause.negation])]
    link = "or" if clause.link == "or" else last.link
    filled = replace(
        last, span=span, link=link, subject=subject, parts=kept + parts, standard=[], cues=cues, spans=[span]
    )
    filled.shares_subject, filled.parallel, filled.question = shares, True, False
    filled.negation = clause.negation or last.negation
    return filled


def _slot(part: Part) -> str:
    if part.phrase is not None and part.kind != "object" and has_trait(part.phrase, "time"):
        return "period" if part.phrase.determiner is not None and part.phrase.determiner.sense == "each" else "time"
    return part.word.sense if part.kind == "preposition" and part.word else part.kind


def _give_opening_a_subject(found: list[Predication]) -> None:
    """ "After eating 3, she ..." borrows the subject that follows; "To bake a cake, ..." becomes its circumstance."""
    host = next((later for later in found if later.subject is not None and not later.shares_subject), None)
    for opening in [earlier for earlier in found if earlier.subject is None and earlier.link in ("to", "ing")]:
        if host is None:
            return
        joiner = next((word for word in opening.cues if word.sense in OWN_TIME), None)
        if opening.link == "to" and has_amount(host):
            found.remove(opening)
            merge_activity(host, opening)
            continue
        there = host.subject is not None and host.subject.head is not None and host.subject.head.norm == "there"
        opening.subject = None if there or (host.subject and is_quantified(host.subject)) else host.subject
        opening.tense, opening.shares_subject = host.tense, True
        opening.ongoing = opening.link == "to" or joiner is None or joiner.sense in ("while", "when")
        opening.link = joiner.sense if joiner else "while"


def _share_the_day(found: list[Predication]) -> None:
    """ "got 21 and sent 34 on Monday", "5 rowed and 6 hiked in the morning": the time is that of both."""
    if len(found) != 2 or found[1].link != "and" or found[1].parallel or found[0].verb.lemma in ("have", "be"):
        return
    first, second = (
        [
            part
            for part in one.parts
            if (part.phrase and has_trait(part.phrase, "time")) or (part.word and part.word.sense == "later")
        ]
        for one in found
    )
    if (
        first
        or len(second) != 1
        or second[0].phrase is None
        or second[0] is not found[1].parts[-1]
        or second[0].phrase.amount
    ):
        return
    counted = (
        all(numeral_of(one.subject) and one.subject and one.subject.head for one in found)
        and found[0].verb.lemma != found[1].verb.lemma
    )
    if (found[1].shares_subject and has_trait(second[0].phrase, "day")) or (counted and not found[1].shares_subject):
        found[0].parts += second


def _parallel_to(found: list[Predication], gap: Clause) -> Predication:
    """In "has 5 tables that seat 6 and 2 tables ..." the gap repeats "has"."""
    nouns = {part.phrase.head.lemma for part in gap.parts if part.kind == "object" and part.phrase and part.phrase.head}
    if (
        found[-1].link == "relative"
        and len(found) > 1
        and not any(thing.head and thing.head.lemma in nouns for thing in found[-1].objects())
    ):
        return (
            found[-2] if any(thing.head and thing.head.lemma in nouns for thing in found[-2].objects()) else found[-1]
        )
    return found[-1]


def _without_shared_time(compared: Predication, standard: Clause) -> Clause:
    """In "how many more does A make than B in 8 minutes?" the minutes belong to both."""
    last = standard.parts[-1] if standard.parts else None
    timed = any(part.phrase and has_trait(part.phrase, "time") for part in compared.parts)
    if (
        not compared.question
        or timed
        or last is None
        or last.kind != "preposition"
        or last.phrase is None
        or not (is_quantified(last.phrase) and has_trait(last.phrase, "time"))
        or (len(standard.parts) == 1 and standard.verb is None)
    ):
        return standard
    compared.parts.append(last)
    return changed(standard, parts=standard.parts[:-1])


def _share_the_period(found: list[Predication]) -> None:
    """In "3 miles out and 3 miles back each day", the period is that of the whole list. A fee may be paid just once."""
    last = next((n for n in reversed(range(len(found))) if found[n].parallel), 0)
    if not last or not found[last].parts or _slot(period := found[last].parts[-1]) != "period":
        return
    for earlier in reversed(found[:last]):
        if any(_slot(p) in ("time", "period", "per") or (p.phrase and is_money(p.phrase)) for p in earlier.parts):
            return
        earlier.parts.append(period)
        if not earlier.parallel:
            return
