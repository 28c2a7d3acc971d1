"""The one attachment step: it gives gaps, infinitives, relatives and standards their hosts."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word, cover
from wordstep.lexicon.meanings import EMBEDDING, NOUNS, VERBS
from wordstep.reader.compose.phrases import (
    adverbs,
    as_object,
    has,
    has_number,
    is_asked,
    is_attribute,
    is_each,
    is_measured,
    is_named,
    is_person,
    is_single,
    is_time,
    is_what,
    modifiers,
    norm,
    noun,
    sense,
)
from wordstep.reader.compose.predications import Predication, predication_of

_SEQUENCE = ("after", "before", "since", "while", "when", "upon")
_DEPENDENT = ("to", "ing", "relative")


def attach(sentence: Sentence) -> list[Predication]:
    """The predications of a sentence, in the order that they happen."""
    row = _Row()
    for clause in _with_amounts_named(sentence):
        _LINKS.get(clause.link, _Row.coordinate)(row, clause)
    return row.finished()


class _Row:
    def __init__(self) -> None:
        self.all: list[Predication] = []  # in the order of the text, standards too
        self.told: list[Predication] = []

    def finished(self) -> list[Predication]:
        """Dependents take their host's subject, and those with no number only describe it."""
        main = next((each for each in self.told if each.link not in _DEPENDENT), None)
        for each in self.told:
            if each.link in ("to", "ing") and each.subject is None and (owner := each.host or main):
                each.subject = _doer(owner)
                each.cues |= owner.cues & {"past", "future"}
            if each.link == "to" and each.host is None:
                each.host = main
            if each.host is not None:
                each.host.asides.append(each)
        return [each for each in self.told if each.host is None or _tells_amount(each)]

    def add(self, predication: Predication) -> None:
        self.told.append(predication)
        for phrase in list(predication.phrases):
            if phrase.relative is not None and phrase.relative.span[0] >= predication.span[0]:
                self._relative_to(predication, replace(phrase, relative=None, parts=()), phrase.relative)
                if phrase is predication.subject and _sets_the_scene(self.told[-1], predication):
                    self.told[-1].host = None
                    self.told[-1].cues |= {"start"} if "past" in self.told[-1].cues else set()
                    self.told.insert(self.told.index(predication), self.told.pop())
        self.all.append(predication)

    def coordinate(self, clause: Clause) -> None:
        predication = predication_of(clause)
        if clause.link == "embedded" and self.all and _only_introduces(self.all[-1]):
            self.told = [each for each in self.told if each is not self.all[-1]]
        if clause.subject is None and clause.link != "command":
            self._share_subject(predication, clause)
        previous = self.told[-1] if self.told else None
        if previous is not None:
            _share_times(previous, predication, clause)
        self.add(predication)
        if previous is not None:
            _each_time(previous, predication, clause)
        if previous is not None and not predication.question:
            self._order(previous.host or previous, predication, clause.link)

    def _order(self, previous: Predication, predication: Predication, link: str) -> None:
        """ "A after B" and "Before A, B" both tell B first."""
        if previous.question and link == "before" and previous.lemma in ("have", "be") and not predication.is_measured:
            previous.cues |= {"start"}
        if previous not in self.told or previous.question:
            return
        if link == "after" or previous.link == "before":
            self.told.remove(predication)
            self.told.insert(self.told.index(previous), predication)
        earlier = predication if previous.link == "before" else previous if link == "before" else None
        later = previous if link == "after" else predication if previous.link == "after" else None
        if earlier is not None and earlier.lemma in ("have", "be"):
            earlier.cues |= {"start"}
        if later is not None:
            later.cues |= {"now"}

    def _share_subject(self, predication: Predication, clause: Clause) -> None:
        sharers = [each for each in self.all if each.subject is not None and each.link not in ("relative", "than")]
        if sharers:
            predication.subject = _shared(sharers[-1], predication)
            predication.parts[:0] = _each_before_verbs(sharers[-1], predication)
        if sharers and clause.form in ("base", "ing", "participle") and not clause.auxiliaries:
            predication.mode, predication.cues = sharers[-1].mode, sharers[-1].cues
            predication.passive = sharers[-1].passive and clause.form == "participle"

    def gap(self, clause: Clause) -> None:
        """The parts stand in for their likes in the last predication that has an amount."""
        if self.all and _says_how_often(clause.parts) and not _says_how_often(self.all[-1].parts):
            last = self.all[-1]
            last.parts += [replace(part, kind="extent") if part.kind == "object" else part for part in clause.parts]
            last.span = cover(last.span, clause.span)
            return
        model = self._model(clause)
        subject, parts = model.subject, list(clause.parts)
        objects = [part for part in parts if part.kind == "object"]
        if objects and _opens_with_subject(parts, objects, model):
            subject = objects[0].phrase
            parts.remove(objects[0])
        elif any(map(is_measured, model.objects)):
            subject = _shared(model)
        kept = model.adjuncts if _restates(clause) else [part for part in model.parts if _is_shared(part, model, parts)]
        twin = model.but(span=clause.span, subject=subject, parts=kept + parts, standard=None, asides=[])
        twin.denied, twin.question = twin.denied or clause.negation is not None, False
        if parts:
            self._share_backward(twin, parts[-1], any(map(_says_when, parts[:-1])))
        follows = self.told.index(model) + 1 if model in self.told and model.link == "ing" else len(self.told)
        self.add(twin)
        if self.told[-1] is twin:  # "After giving 9 to Al and 3 to Bo": both come before what they lead to.
            self.told.insert(follows, self.told.pop())

    def _model(self, gap: Clause) -> Predication:
        """A dependent is the model only if its amount is more like the gap's than its host's is."""
        models = [each for each in self.all if each.is_measured and each.link != "than"] or self.all
        last, own = models[-1], [part.phrase for part in gap.parts if part.kind == "object"]
        if last.host is None or last.host not in models or not own:
            return last
        is_like = any(has_number(each) and has(each, "unit") == has(own[-1], "unit") for each in last.objects)
        return last if is_like and noun(own[-1]) not in ("", *map(noun, last.host.objects)) else last.host

    def _share_backward(self, twin: Predication, last: Part, is_timed: bool) -> None:
        """ "3 for rent and 2 for food each month": a closing period holds of the whole list."""
        if last.kind in ("time", "period") and not has_number(last.phrase):
            for earlier in self.all:
                if earlier.verb is twin.verb and is_timed == any(map(_says_when, earlier.parts)):
                    earlier.parts.append(last)

    def dependent(self, clause: Clause) -> None:
        predication = predication_of(clause)
        host = self.all[-1] if self.all else None
        joiner = norm(clause.joiners[-1]) if clause.joiners else ""
        if host is not None and joiner in ("", "to") and _hands_on(host, predication):
            _merge(host, predication)
            return
        if host is not None and joiner in ("and", "then") and host.link == predication.link:
            predication.host, predication.mode = host.host, host.mode
        elif host is not None and joiner not in _SEQUENCE:
            predication.host, predication.mode = host.host or host, host.mode
        self.add(predication)
        if host is not None and joiner in ("after", "before"):
            self._order(host.host or host, predication, joiner)

    def relative(self, clause: Clause) -> None:
        host = self.all[-1]
        described = next((part.phrase for part in reversed(host.parts) if part.phrase is not None), None)
        is_report = host.verb is not None and "clause_takers" in host.verb.traits and not host.objects
        if described is None or (is_report and clause.subject is not None):
            self.coordinate(replace(clause, link="embedded"))
        else:
            self._relative_to(host, described, clause)

    def _relative_to(self, host: Predication, described: Phrase, clause: Clause) -> None:
        predication = predication_of(clause)
        predication.link, predication.question = "relative", False
        if clause.subject is None and _compares_the_whole(host, described, predication):
            predication.subject = Phrase(
                described.span, determiner=Word(described.span, "that", "that", "that", "definite")
            )
        elif clause.subject is None:
            predication.subject = _taken_up(described)
        elif not predication.objects:
            predication.parts.append(as_object(_taken_up(described)))
        if host.link != "than" or not predication.is_measured:
            predication.host = host.host or host
        self.add(predication)

    def standard(self, clause: Clause) -> None:
        predication = predication_of(clause)
        comparing = [each for each in self.all if each.standard is None and _compares(each)]
        last = (comparing or self.all)[-1]
        for each in (last, *(twin for twin in comparing if _shares_standard(twin, last, predication))):
            each.standard = predication
        self.all.append(predication)


def _opens_with_subject(parts: list[Part], objects: list[Part], model: Predication) -> bool:
    """Whether the first noun phrase of a gapped clause stands for the model's subject: "and Bo 3 figs"."""
    first = objects[0].phrase
    if is_measured(model.subject) and not any(map(is_measured, model.objects)):
        return True
    if len(objects) == 2:
        is_like_subject = is_person(first) or not (is_person(model.subject) or is_measured(first))
        return is_like_subject and len(model.objects) < 2
    is_valued_apart = len(objects) == 1 and not model.objects and any(has_number(part.phrase) for part in parts[1:])
    return is_valued_apart and not is_measured(first)


def _taken_up(phrase: Phrase) -> Phrase:
    """A phrase as a relative clause takes it up: the same thing, with its count left where it was told."""
    if phrase.conjuncts:
        return _taken_up(phrase.conjuncts[-1])
    if phrase.of is not None and (
        phrase.head is None or is_attribute(phrase) or (is_asked(phrase) and not phrase.amount)
    ):
        return _taken_up(phrase.of)
    if has(phrase, "unit") and phrase.of is None:
        return Phrase(phrase.span, determiner=Word(phrase.span, "that", "that", "that", "definite"))
    return replace(phrase, amount=None, size=None, parts=(), of=None if is_measured(phrase.of) else phrase.of)


def _compares(predication: Predication) -> bool:
    parts = [*predication.parts, *(part for phrase in predication.phrases for part in phrase.parts)]
    amounts = [phrase.amount for phrase in predication.phrases if phrase.amount is not None]
    return any(part.kind == "degree" for part in parts) or any(each.degree or each.factor for each in amounts)


def _says_when(part: Part) -> bool:
    return part.kind in ("time", "period") or is_time(part.phrase)


def _is_shared(part: Part, model: Predication, own: list[Part]) -> bool:
    """Whether a part of the model holds of its gapped twin: it sets the scene, and the twin has no like of it."""
    if part.kind == "object":
        return not is_measured(part.phrase) and sum(each.kind == "object" for each in own) < len(model.objects)
    if part.kind == "particle":
        return all(each.kind != "particle" for each in own)
    if _floats_from_subject(part, model) and not any(sense(each.word) == "each" for each in own):
        return True
    is_fronted = model.verb is not None and part.span[1] <= model.verb.span[0]
    if is_fronted and part.kind == "adverb" and sense(part.word) == "each":
        return True
    likes = [each for each in own if _says_when(each) == _says_when(part) and each.kind not in ("object", "adverb")]
    return is_fronted and not likes and not has_number(part.phrase)


def _hands_on(host: Predication, inner: Predication) -> bool:
    """Whether the host only says how the inner verb is meant: "wants to buy", "goes fishing"."""
    if host.lemma not in EMBEDDING and host.lemma not in VERBS["asking"]:
        return False
    if not host.objects:
        is_located = host.lemma == "be" and bool(host.parts) and not _is_able(host)
        return not is_located and not any(has_number(part.phrase) for part in host.parts)
    takes_asked = all(map(is_asked, host.objects)) and not inner.objects
    has_own_object = "left" in adverbs(host.parts) or host.lemma in ("use", "be", "get", "keep")
    return takes_asked and (_is_able(host) or not has_own_object)


def _is_able(host: Predication) -> bool:
    return any(norm(part.word) == "able" for part in host.parts)


def _merge(host: Predication, inner: Predication) -> None:
    is_past = "past" in host.cues
    if not is_past and (_is_able(host) or (host.lemma in ("go", "be") and inner.link == "to")):
        host.cues |= {"able" if _is_able(host) else "future"}
    mode = EMBEDDING.get(host.lemma, "actual")
    was_done = host.lemma == "have" and is_past and not host.question  # "had to throw away 3"
    host.cues |= {"obliged"} if was_done else set()
    if mode in ("planned", "needed") and not was_done:
        host.mode = "planned" if mode == "planned" else "needed"
    able = [part.word for part in host.parts if part.word and part.word.norm == "able"]
    to = [Word(inner.span, "to", "to", "to")] if inner.link == "to" else []
    host.group = (*host.group, *able, *to, *inner.group)
    host.parts = [part for part in host.parts if norm(part.word) != "able"] + inner.parts
    host.verb, host.passive = inner.verb, inner.passive
    host.denied = (host.denied or inner.denied) != (mode == "denied")
    host.span = cover(host.span, inner.span)


def _tells_amount(dependent: Predication) -> bool:
    """ "To buy some toys" only says what for, and so does the "to make one pie" of a rule."""
    if _says_of_any_one(dependent):
        return False
    is_vague = all(
        each.amount is not None and each.amount.quantifier for each in dependent.phrases if is_measured(each)
    )
    return dependent.is_measured and not (
        is_vague and dependent.link == "to" and not any(map(has_number, dependent.phrases))
    )


_LINKS: dict[str, Callable[[_Row, Clause], None]] = {
    "gap": _Row.gap,
    "to": _Row.dependent,
    "ing": _Row.dependent,
    "relative": _Row.relative,
    "than": _Row.standard,
}


def _says_how_often(parts: Sequence[Part]) -> bool:
    """ "4 days a week" and "twice a day"."""
    counted = [noun(part.phrase) for part in parts if has_number(part.phrase)]
    return (
        len(counted) == 1
        and counted[0] in NOUNS["occasion"] | {"day"}
        and any(sense(part.word) == "per" for part in parts)
    )


def _shared(sharer: Predication, then: Predication | None = None) -> Phrase | None:
    """A subject as the next verb takes it up: it is counted only once."""
    subject = sharer.subject
    if subject is not None and then is not None and has_number(subject) and not (then.is_measured or is_named(subject)):
        return None  # "16 wilted and were thrown out" tells of them once.
    if (
        subject is None
        or not is_measured(subject)
        or is_asked(subject)
        or is_each(subject)
        or is_single(subject)
        or not is_named(subject.of or subject)
    ):
        return subject and replace(subject, relative=None)
    return replace(_taken_up(subject), relative=None)


def _shares_standard(twin: Predication, last: Predication, standard: Predication) -> bool:
    """ "3 more figs and 2 fewer plums than Al"; but nothing is compared with itself."""
    named = [(noun(part.phrase), modifiers(part.phrase)) for part in standard.parts if part.phrase is not None]
    own = [(noun(each), modifiers(each)) for each in twin.phrases]
    is_itself = any(
        head in ("", name) and sorts == words and (head or sorts) for head, sorts in named for name, words in own
    )
    return twin.verb is last.verb and twin.link != "than" and not is_itself


def _with_amounts_named(sentence: Sentence) -> list[Clause]:
    """ "Half of what Bo earned" is half of the amount that he earned, and "what is left" is the rest."""
    clauses: list[Clause] = []
    for clause in sentence:
        share = clause.subject if clause.subject is not None and is_what(clause.subject.of) else None
        if (
            share
            and clauses
            and "left" in adverbs(clause.parts)
            and not any(part.kind == "object" for part in clauses[-1].parts)
        ):
            parts = (as_object(_of_noun(share, "rest")), *(part for part in clause.parts if part.kind != "adverb"))
            clauses[-1] = replace(
                clauses[-1], parts=(*clauses[-1].parts, *parts), span=cover(clauses[-1].span, clause.span)
            )
            continue
        if clause.link == "relative" and clauses and clauses[-1].parts:
            *others, last = clauses[-1].parts
            if last.phrase is not None and is_what(last.phrase.of):
                name = (
                    "rest"
                    if "left" in adverbs(clause.parts) or norm(clause.verb) in ("remains", "remained")
                    else "amount"
                )
                clauses[-1] = replace(clauses[-1], parts=(*others, replace(last, phrase=_of_noun(last.phrase, name))))
                if name == "rest":
                    continue
        clauses.append(clause)
    return clauses


def _of_noun(share: Phrase, name: str) -> Phrase:
    assert share.of is not None
    span = share.of.span
    return replace(
        share, of=Phrase(span, Word(span, "what", name, name), determiner=Word(span, "", "the", "the", "definite"))
    )


def _fronted_periods(predication: Predication) -> list[Part]:
    """ "Every day, Bo finds 3 and loses 1": the period holds of the whole sentence."""
    fronted = [part for part in predication.parts if predication.verb and part.span[1] <= predication.verb.span[0]]
    return [part for part in fronted if is_time(part.phrase) and is_each(part.phrase)]


def _floats_from_subject(part: Part, predication: Predication) -> bool:
    objects = predication.objects
    return part.kind == "adverb" and sense(part.word) == "each" and bool(objects) and part.span[1] <= objects[0].span[0]


def _each_before_verbs(first: Predication, then: Predication) -> list[Part]:
    """In "Al and Bo each picked 4 and ate 1", each of them does both."""
    says_its_own = any(sense(part.word) in ("each", "total") for part in then.parts) or not then.is_measured
    return [] if says_its_own else [part for part in first.parts if _floats_from_subject(part, first)]


def _sets_the_scene(relative: Predication, host: Predication) -> bool:
    """In "a tree that had 70 pears lost 20", the pears are there before they are lost."""
    is_stock = relative.lemma == "have" and any(map(has_number, relative.objects))
    return (
        is_stock
        and not (host.question or is_measured(host.subject) or is_each(host.subject))
        and host.lemma not in ("be", "cost")
    )


def _is_done_alike(first: Predication, second: Predication, clause: Clause) -> bool:
    """In "Bo swam 4 laps and ran 9 laps", one time holds of both."""
    is_shared = clause.link == "and" and clause.subject is None and "later" not in adverbs(second.parts)
    things = [[noun(each) for each in side.objects if has_number(each)] for side in (first, second)]
    return is_shared and things[0] == things[1] != [] and "have" not in (first.lemma, second.lemma)


def _is_date(part: Part) -> bool:
    return has(part.phrase, "day") or (
        is_time(part.phrase) and not (has_number(part.phrase) or is_each(part.phrase)) and sense(part.word) != "per"
    )


def _fronted_times(predication: Predication) -> list[Part]:
    return [
        part
        for part in predication.parts
        if _is_date(part) and predication.verb and part.span[1] <= predication.verb.span[0]
    ]


def _each_time(previous: Predication, predication: Predication, clause: Clause) -> None:
    """ "$4 each time she walks the dog" is $4 a time."""
    counted, occasion = (previous, predication) if clause.link == "whenever" else (predication, previous)
    if occasion.link == "whenever" and counted.is_measured and not occasion.is_measured and occasion.verb is not None:
        span = clause.joiners[0].span if clause.joiners else occasion.verb.span
        times = Phrase(span, Word(span, "time", "time", "time", "singular"))
        counted.parts.append(Part("preposition", Word(span, "per", "per", "per", "per"), times))


def _compares_the_whole(host: Predication, described: Phrase, relative: Predication) -> bool:
    """In "Bo scored 32 in darts, which is twice as many as Al", it is the 32 that is, and not the darts."""
    is_bare = all(each.head is None for each in relative.objects) and not any(
        p.kind == "degree" for p in relative.parts
    )
    return (
        relative.lemma == "be"
        and _compares(relative)
        and is_bare
        and host.is_measured
        and not is_measured(described)
        and not is_person(described)
    )


def _only_introduces(predication: Predication) -> bool:
    return not predication.is_measured and not has(predication.subject, "name")


def _share_times(previous: Predication, predication: Predication, clause: Clause) -> None:
    """Of two joined clauses, one with no time of its own may take the other's."""
    is_alike = _is_done_alike(previous, predication, clause)
    if clause.link == "and" and not any(map(_says_when, predication.parts)):
        predication.parts += _fronted_periods(previous) or (_fronted_times(previous) if is_alike else [])
    elif is_alike and not any(map(_says_when, previous.parts)):
        previous.parts += [part for part in predication.parts[-1:] if _is_date(part)]


def _doer(host: Predication) -> Phrase | None:
    """Who does what a dependent clause tells."""
    is_impersonal = host.lemma == "take" and has(host.subject, "pronoun") and not is_person(host.subject)
    is_by_object = is_impersonal or host.lemma in VERBS["watching"]  # "It takes Bo an hour to ..."
    people = [each for each in host.objects if is_by_object and is_person(each)]
    doer = people[0] if people else None if is_impersonal else host.subject
    return None if is_measured(doer) else doer


def _restates(gap: Clause) -> bool:
    """The "34 more" of "served 156 on Monday, 34 more than on Friday" is said of Monday's."""
    amounts = [part.phrase.amount for part in gap.parts if part.phrase is not None and part.kind == "object"]
    is_joined = any(word.norm != "," for word in gap.joiners)
    return not is_joined and len(gap.parts) == len(amounts) == 1 and amounts[0] is not None and bool(amounts[0].degree)


def _says_of_any_one(purpose: Predication) -> bool:
    host, counts = purpose.host, [each for each in purpose.phrases if is_measured(each)]
    if host is None or purpose.link != "to" or host.question or not any(map(has_number, host.objects)):
        return False
    is_rule = "past" not in host.cues or host.lemma in ("take", "need")
    return is_rule and len(counts) == 1 and _is_just_one(counts[0])


def _is_just_one(phrase: Phrase) -> bool:
    """Not "another", nor "one 5-pound bag"."""
    return is_single(phrase) and phrase.size is None and not (phrase.amount and phrase.amount.degree)
