"""Turns a sentence's row of clauses into predications: one verb each, with its subject filled in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as changed

from wordstep.frames.base import Span
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word, cover
from wordstep.reader.grammar.features import has_trait, is_definite, is_money, is_quantified, number_of, numeral_of

# Verbs that only colour the infinitive or participle after them, with the mode that they give it.
_MODES = {
    "need": "need", "have": "need", "require": "need", "suppose": "need", "ought": "need", "task": "need",
    "want": "wish", "plan": "wish", "hope": "wish", "try": "wish", "wish": "wish", "intend": "wish", "aim": "wish",
    "decide": "actual", "manage": "actual", "start": "actual", "begin": "actual", "go": "actual", "get": "actual",
    "end": "actual", "finish": "actual", "keep": "actual", "continue": "actual", "choose": "actual", "like": "actual",
    "love": "actual", "enjoy": "actual", "use": "actual", "happen": "actual", "afford": "able", "help": "actual",
    "fail": "undone", "forget": "undone", "refuse": "undone", "neglect": "undone", "practice": "actual",
    "agree": "wish", "set": "wish", "expect": "wish",
}  # fmt: skip
_DESCRIBING = {"contain", "hold", "weigh", "cost", "measure", "have", "carry"}
_OWN_TIME = ("after", "before", "when", "while")
_THAT = Word((0, 0), "the", "the", "the", "definite")


@dataclass(slots=True)
class Predication:
    span: Span
    link: str
    subject: Phrase | None
    verb: Word
    parts: list[Part]
    mode: str = "actual"
    tense: str = "present"
    ongoing: bool = False
    negation: Word | None = None
    question: bool = False
    passive: bool = False
    shares_subject: bool = False  # its subject is the very phrase of an earlier predication
    parallel: bool = False  # it was a gap
    standard: list[Clause] = field(default_factory=list)
    cues: list[Word] = field(default_factory=list)  # the words that gave it its link, mode and polarity
    spans: list[Span] = field(default_factory=list)

    def objects(self) -> list[Phrase]:
        return [part.phrase for part in self.parts if part.kind in ("object", "asked") and part.phrase]


def phrases_in(phrase: Phrase | None) -> Iterator[Phrase]:
    if phrase is not None:
        yield phrase
        if phrase.of or phrase.size or phrase.conjuncts or phrase.parts:
            for inner in (phrase.of, phrase.size, *phrase.conjuncts, *(part.phrase for part in phrase.parts)):
                yield from phrases_in(inner)
        if phrase.relative:
            yield from clause_phrases(phrase.relative)


def clause_phrases(clause: Clause | Predication) -> Iterator[Phrase]:
    yield from phrases_in(clause.subject)
    for part in (*getattr(clause, "fronted", ()), *clause.parts):
        yield from phrases_in(part.phrase)


def has_amount(clause: Clause | Predication) -> bool:
    return any(p.amount and (p.amount.number or p.amount.factor or p.amount.asked) for p in clause_phrases(clause))


def predication_of(clause: Clause, subject: Phrase | None = None) -> Predication:
    if clause.joiners and clause.joiners[-1].norm == "until" and clause.form == "past":
        clause = changed(
            clause, link="before", joiners=(*clause.joiners[:-1], changed(clause.joiners[-1], sense="before"))
        )
    assert clause.verb is not None
    mode, tense = "actual", "past" if clause.form == "past" else "present"
    for word in clause.auxiliaries or (clause.verb,):
        if word.sense == "future":
            tense = "future"
        elif word.sense in ("able", "need", "maybe"):
            mode = word.sense
        elif word.lemma == "have" and word is not clause.verb and tense == "present":
            tense = "past"
    joined = [Part("adverb", word) for word in clause.joiners if word.sense in ("later", "also", "end", "now")]
    span = cover(clause.joiners[0].span, clause.span) if clause.joiners else clause.span
    return Predication(
        span,
        clause.link,
        clause.subject or subject,
        clause.verb,
        [*joined, *clause.fronted, *clause.parts],
        mode,
        tense,
        ongoing=clause.verb.sense == "ing" and bool(clause.auxiliaries),
        negation=clause.negation,
        question=clause.question,
        passive=clause.passive,
        shares_subject=clause.subject is None and subject is not None,
        cues=[*clause.joiners, *clause.auxiliaries, *filter(None, [clause.negation])],
        spans=[span],
    )


def predications_of(sentence: Sentence) -> list[Predication]:
    found: list[Predication] = []
    for clause in sentence:
        last = found[-1] if found else None
        if last is None:
            found.append(predication_of(clause))
        elif clause.link == "than" or (
            last.standard and clause.link in ("relative", "to", "ing") and not _is_new(clause)
        ):
            compared = next((earlier for earlier in reversed(found) if _compares(earlier)), last)
            compared.standard.append(_without_shared_time(compared, clause))
            compared.spans.append(cover(clause.joiners[0].span, clause.span) if clause.joiners else clause.span)
            compared.cues += clause.joiners
            if (
                compared.parallel
                and len(found) > 1
                and found[-1] is compared
                and _compares(found[-2])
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
            _merge_activity(last, predication_of(clause))
        elif (
            clause.link == "ing"
            and not clause.joiners
            and clause.verb.lemma in _DESCRIBING
            and last.objects()
            and has_amount(clause)
            and not clause.subject
        ):
            _take_relative(found, changed(clause, link="relative"))  # "opened a sack containing 6 kilograms"
        elif clause.link in ("to", "ing"):
            _take_dependent(found, clause)
        elif (
            clause.joiners
            and clause.joiners[-1].norm in ("every time", "each time", "whenever")
            and not has_amount(clause)
            and has_amount(last)
        ):
            _repeat_each_time(last, clause)
        elif clause.link == "relative":
            _take_relative(found, clause)
        else:
            found.append(_own_clause(found, clause))
    _give_opening_a_subject(found)
    _share_the_day(found)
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
    _absorb(host, inner)


def _compares(predication: Predication) -> bool:
    phrases = clause_phrases(predication)
    return any(part.kind == "degree" for part in predication.parts) or any(
        p.amount and p.amount.degree for p in phrases
    )


def _own_clause(found: list[Predication], clause: Clause) -> Predication:
    if clause.subject is not None or clause.link in ("command", "embedded"):
        return predication_of(clause)
    host = next((earlier for earlier in reversed(found) if earlier.link != "relative"), found[-1])
    own = predication_of(clause, host.subject)
    if clause.form in ("ing", "participle") or (clause.form == "base" and host.verb.sense == "base"):
        own.mode, own.tense, own.ongoing = host.mode, host.tense, host.ongoing
        own.passive = own.passive or (host.passive and clause.form == "participle")
    if host.link in ("if", "command", "to", "ing", *_OWN_TIME) and clause.link == "and":
        own.link = host.link
    return own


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
    kept = [
        part
        for n, part in enumerate(last.parts)
        if (
            n < place
            and _slot(part) not in own
            and part.kind != "adverb"
            and not (part.kind == "object" and replaces_object)
        )
        or (n > place and part.kind == "particle" and "particle" not in own and "to" not in own)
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


def _take_dependent(found: list[Predication], clause: Clause) -> None:
    host = found[-1]
    inner = predication_of(clause, host.subject)
    joiner = clause.joiners[0] if clause.joiners else None
    if (
        host.verb.lemma in ("let", "make")
        and clause.link == "to"
        and joiner is None
        and not any(part.kind == "activity" for part in host.parts)
    ):
        gone = inner.verb.lemma in ("go", "vanish", "disappear") and not inner.parts  # "let 15 go"
        host.verb = changed(host.verb, lemma="discard" if gone else "cause")
        if gone:
            _absorb(host, inner)
            return
    mode = _catenative_mode(host, clause)
    if mode is not None:
        _flatten(host, inner, mode)
        return
    counted = [phrase for phrase in inner.objects() if phrase.amount and not is_money(phrase)]
    host_counts = has_amount(host) or host.link in ("to", "ing")
    if joiner is not None and joiner.sense in _OWN_TIME and joiner.norm not in ("as", "since", "because"):
        inner.link, inner.tense = joiner.sense, host.tense
        found.append(inner)
    elif (
        clause.link == "ing"
        and joiner is None
        and has_amount(clause)
        and not any(p.amount for p in host.objects())
        and not host.question
    ):
        inner.parts += [
            part for part in host.parts if part.phrase and part.phrase.amount
        ]  # "trained for 9 days, running 8 miles a day"
        host.parts = [part for part in host.parts if not (part.phrase and part.phrase.amount)]
        inner.tense, inner.mode, inner.link, host.ongoing = host.tense, host.mode, "and", True
        inner.spans += host.spans
        inner.cues += host.cues
        found[-1] = inner
    elif clause.link == "ing" and joiner is None and inner.verb.lemma == "leave" and has_amount(clause):
        inner.tense, inner.link = host.tense, "and"  # "..., leaving 78"
        found.append(inner)
    elif (
        clause.link == "ing"
        and joiner is None
        and inner.verb.lemma in ("use", "put", "place", "charge")
        and has_amount(clause)
        and _has_a_denominator(clause)
    ):
        inner.tense, inner.mode, inner.link = host.tense, host.mode, "and"  # "..., using 5 for each"
        found.append(inner)
    elif host.verb.lemma == "come" and has_amount(clause) and not host.parts:
        inner.tense, inner.link, inner.mode = host.tense, host.link, host.mode  # "another friend came to add 17"
        _absorb(inner, host)
        found[-1] = inner
    elif (
        has_amount(clause) and not host_counts and not (host.objects() and counted and is_quantified(host.objects()[0]))
    ):
        # "She went to the shop to buy 5 pens", "He asked Ravi to bring 3": the amount is the dependent verb's.
        doer = next((phrase for phrase in host.objects() if has_trait(phrase, "person", "name", "pronoun")), None)
        inner.subject = doer or host.subject
        inner.tense, inner.link = host.tense, "and"
        inner.mode = (
            host.mode
            if clause.link == "ing" or host.mode != "actual"
            else "wish"
            if doer and clause.joiners
            else "actual"
        )
        inner.negation = inner.negation or host.negation
        found.append(inner)
    else:
        _merge_activity(host, inner)


def _has_a_denominator(clause: Clause) -> bool:
    return any(
        (part.word and part.word.sense in ("per", "each"))
        or (part.phrase and part.phrase.determiner and part.phrase.determiner.sense == "each")
        for part in clause.parts
    )


def _catenative_mode(host: Predication, clause: Clause) -> str | None:
    lemma = host.verb.lemma
    words = [part.word.norm for part in host.parts if part.word and part.kind in ("adjective", "particle")]
    if (
        any(part.kind == "object" for part in host.parts)
        or (clause.link == "ing" and clause.joiners)
        or (lemma in ("go", "get") and words)
    ):
        return None
    if lemma == "be" and {"able", "supposed"} & set(words):
        return "need" if "supposed" in words else "actual" if host.tense == "past" and not host.question else "able"
    if (
        lemma == "be"
        and clause.link == "to"
        and not words
        and not any(part.kind == "preposition" for part in host.parts)
    ):
        return (
            None
            if host.objects() or (host.subject and host.subject.head and host.subject.head.norm == "there")
            else "need"
        )
    if any(part.kind == "preposition" and part.span[0] > host.verb.span[0] for part in host.parts):
        return None
    senses = {part.word.sense for part in host.parts if part.word}
    if lemma == "have" and (clause.link == "ing" or "left" in senses):
        return None
    asked = host.objects()
    has_own_object = any(
        part.kind == "object" and part.phrase and not has_trait(part.phrase, "name") for part in clause.parts
    )
    if lemma in ("use", "get", "keep", "help", "choose", "need", "require", "have") and (
        host.passive or (asked and has_own_object)
    ):
        return None if lemma != "have" or not (clause.verb and "two_objects" in clause.verb.traits) else "need"
    if lemma == "help" and clause.link == "to" and not clause.joiners and host.link == "to":
        return "actual"
    if lemma == "use" and asked:
        return None
    if lemma == "like" and host.tense == "future":
        return "wish"
    return _MODES.get(lemma)


def _flatten(host: Predication, inner: Predication, mode: str) -> None:
    if host.verb.lemma == "go" and host.ongoing:
        host.tense = "future"
    if host.verb.lemma in ("decide", "like", "love", "enjoy", "go", "help") and not has_amount(inner):
        host.ongoing = True  # It announces an activity; with no amount it is no completed change.
    if host.verb.lemma == "use":
        host.tense = "past"
        host.parts.append(Part("adverb", changed(host.verb, sense="start")))
    kept = [part for part in host.parts if part.kind not in ("adjective", "particle")]
    host.verb, host.parts, host.passive = inner.verb, kept + inner.parts, inner.passive
    if mode == "undone":
        inner.negation = None if host.negation else inner.negation or changed(inner.verb, sense="not")
        host.negation, mode = None, "actual"
    host.mode = mode if mode != "actual" else host.mode
    host.negation = host.negation or inner.negation
    _absorb(host, inner)


def _absorb(host: Predication, inner: Predication) -> None:
    host.span = cover(host.span, inner.span)
    host.spans += inner.spans
    host.cues += inner.cues


def _merge_activity(host: Predication, inner: Predication) -> None:
    """ "needs 3 eggs to make a cake": the second verb and its objects are circumstances of the first."""
    host.parts.append(
        Part("activity", inner.verb if inner.negation is None else changed(inner.verb, lemma=f"not {inner.verb.lemma}"))
    )
    for part in inner.parts:
        is_object = part.kind == "object"
        host.parts.append(Part("preposition", changed(inner.verb, sense="aim"), part.phrase) if is_object else part)
    _absorb(host, inner)


def _take_relative(found: list[Predication], clause: Clause) -> None:
    host = found[-1]
    places = [n for n, part in enumerate(host.parts) if part.phrase and part.span[0] > host.verb.span[0]]
    antecedent: Phrase | None
    if host.standard and host.standard[-1].parts and host.standard[-1].parts[-1].phrase:
        antecedent = host.standard[-1].parts[-1].phrase
    elif (
        "clause_takers" in host.verb.traits
        and clause.subject
        and not any(is_quantified(p) for p in host.objects())
        and (
            not places or has_trait(host.parts[places[-1]].phrase, "person", "name", "pronoun")  # type: ignore[arg-type]
        )
    ):
        reported = predication_of(clause)
        reported.link = host.link
        if host.negation or host.verb.lemma in (
            "think",
            "believe",
            "estimate",
            "expect",
            "hope",
            "guess",
            "wish",
            "feel",
        ):
            reported.mode = "maybe"
        found.append(reported)
        return
    elif not places:
        found.append(_own_clause(found, clause))
        return
    else:
        counted = (
            [n for n in places if numeral_of(host.parts[n].phrase)]
            if clause.verb and clause.verb.lemma == "be" and _compares(predication_of(clause))
            else []
        )
        antecedent = host.parts[(counted or places)[-1]].phrase
    assert antecedent is not None
    if (
        clause.passive
        and not has_amount(clause)
        and not clause.auxiliaries
        and is_quantified(antecedent)
        and _has_a_denominator(clause)
    ):
        host.parts += clause.parts  # "with 8 cars parked in each"
        _absorb(host, predication_of(clause))
        return
    if not has_amount(clause):
        # It restricts the nearest object: "the number of pages in the book that she read".
        place = (
            next((n for n in reversed(places) if host.parts[n].kind == "object"), places[-1])
            if host.question
            else places[-1]
        )
        phrase = host.parts[place].phrase
        assert phrase is not None
        if phrase.relative is None:
            host.parts[place] = changed(host.parts[place], phrase=changed(phrase, relative=clause))
            _absorb(host, predication_of(clause))
            return
    own = predication_of(clause)
    if own.subject is None:
        own.subject = _referring_back(host, antecedent, own)
        own.shares_subject = own.subject is host.subject
    elif not own.objects() and not (clause.joiners and clause.joiners[0].sense != "relative"):
        own.parts.append(Part("object", phrase=_referring_back(host, antecedent, own)))
    found.append(own)


def _referring_back(host: Predication, antecedent: Phrase, own: Predication) -> Phrase | None:
    compares = (
        own.verb.lemma == "be"
        and _compares(own)
        and antecedent.amount is not None
        and antecedent.amount.number is not None
    )
    if compares and not has_trait(antecedent, "unit"):
        return Phrase(
            antecedent.span, determiner=changed(_THAT, norm="that", span=antecedent.span)
        )  # "76 points, which is 18 more than"
    if has_trait(antecedent, "unit") and antecedent.of is None and own.verb.lemma == "be":
        return host.subject  # "costs $60, which is 25% more than ..."
    while antecedent.conjuncts:
        antecedent = antecedent.conjuncts[-1]
    if antecedent.of is not None and (antecedent.head is None or has_trait(antecedent, "unit")):
        antecedent = antecedent.of
    if has_trait(antecedent, "name", "pronoun"):
        return antecedent
    opening = changed(
        _THAT,
        span=antecedent.span,
        sense="each" if _is_said_of_each(antecedent, own, host.verb.lemma in ("spend", "pay")) else "definite",
    )
    return changed(antecedent, amount=None, size=None, determiner=opening)


def _give_opening_a_subject(found: list[Predication]) -> None:
    """ "After eating 3, she ..." borrows the subject that follows; "To bake a cake, ..." becomes its circumstance."""
    host = next((later for later in found if later.subject is not None and not later.shares_subject), None)
    for opening in [earlier for earlier in found if earlier.subject is None and earlier.link in ("to", "ing")]:
        if host is None:
            return
        joiner = next((word for word in opening.cues if word.sense in _OWN_TIME), None)
        if opening.link == "to" and has_amount(host):
            found.remove(opening)
            _merge_activity(host, opening)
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


def _is_said_of_each(things: Phrase, own: Predication, host_pays: bool) -> bool:
    """ "tables that seat 6" and "pieces that are 5 feet long" tell the size of one."""
    sizes = [phrase for phrase in own.objects() if numeral_of(phrase) and not (phrase.amount and phrase.amount.degree)]
    marked = any(
        (part.word and part.word.sense in ("each", "total", "per"))
        or (part.phrase and part.phrase.determiner and part.phrase.determiner.sense == "each")
        for part in own.parts
    )
    if (
        number_of(things) != "plural"
        or len(sizes) != 1
        or marked
        or is_definite(things)
        or any(part.kind == "degree" for part in own.parts)
    ):
        return False
    return (
        own.verb.lemma in ("seat", "hold")
        or (own.verb.lemma == "be" and has_trait(sizes[0], "length"))
        or (things.amount is None and own.verb.lemma in ("cost", "weigh") and host_pays)
    )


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
