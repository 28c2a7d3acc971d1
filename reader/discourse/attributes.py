"""Nouns that name a measure: "the number of shells", "Noor's age", "the cost of 3 pens".

Each is reworded as the clause that it stands for ("Noor is ... old"), so that the rest of the reader has one form.
"""

from __future__ import annotations

from dataclasses import replace

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Amount, Part, Phrase, Word
from wordstep.reader.discourse.predications import Predication, predication_of
from wordstep.reader.grammar.features import asks_how_much, has_trait, is_asked, number_of

NUMBER_NOUNS = {"number", "amount", "total", "quantity", "count", "sum"}
PRICE_NOUNS = {"cost", "price", "value", "worth"}
_HOLDINGS = {"balance", "savings", "saving"}
_TAKINGS = {
    "revenue": "earn",
    "earning": "earn",
    "earnings": "earn",
    "takings": "earn",
    "bill": "pay",
    "expenditure": "pay",
}
ASPECTS = {
    "length": "length", "width": "length", "breadth": "length", "height": "length", "depth": "length",
    "distance": "length", "thickness": "length", "perimeter": "length", "area": "area", "weight": "mass",
    "mass": "mass", "age": "time", "duration": "time", "volume": "volume", "capacity": "any",
    "temperature": "temperature", "speed": "any", "time": "time", "side": "length", "base": "length",
}  # fmt: skip
"""The dimension of each."""

# The aspect that an adjective measures, and 1 or -1 for the end of the scale that it names.
SCALES = {
    "long": ("length", 1), "short": ("", -1), "wide": ("width", 1), "narrow": ("width", -1), "tall": ("height", 1),
    "high": ("height", 1), "low": ("", -1), "deep": ("depth", 1), "thick": ("thickness", 1), "far": ("distance", 1),
    "further": ("distance", 1), "heavy": ("weight", 1), "light": ("weight", -1), "old": ("age", 1),
    "young": ("age", -1), "big": ("", 1), "large": ("", 1), "great": ("", 1), "small": ("", -1),
    "fast": ("speed", 1), "slow": ("speed", -1), "expensive": ("price", 1), "cheap": ("price", -1),
    "warm": ("temperature", 1), "hot": ("temperature", 1), "cold": ("temperature", -1), "cool": ("temperature", -1),
}  # fmt: skip
_ORDERS = {"find", "calculate", "compute", "determine", "work", "figure"}
_CUE_MODIFIERS = {
    "total": "total", "combined": "total", "overall": "total", "original": "start", "initial": "start",
    "starting": "start", "current": "now", "present": "now", "new": "now", "final": "end", "remaining": "left",
    "greatest": "most", "maximum": "most", "largest": "most", "most": "most", "highest": "most", "biggest": "most",
    "least": "least", "minimum": "least", "smallest": "least", "fewest": "least", "lowest": "least",
    "average": "average", "possible": "harmless", "exact": "harmless", "same": "equally", "equal": "equally",
}  # fmt: skip


def is_attribute(phrase: Phrase | None) -> bool:
    if phrase is None or phrase.head is None or (phrase.amount and not phrase.amount.asked):
        return False
    lemma = phrase.head.lemma
    if lemma == "change":  # "her change"
        return phrase.of is None and (
            phrase.owner is not None or (phrase.determiner is not None and phrase.determiner.sense == "possessive")
        )
    return (
        lemma == "score"
        or lemma in _HOLDINGS
        or lemma in _TAKINGS
        or lemma in NUMBER_NOUNS
        or lemma in PRICE_NOUNS
        or lemma in ASPECTS
    )


def _verb(lemma: str, like: Word) -> Word:
    return Word(like.span, "", lemma, lemma, "base")


def _cue_parts(phrase: Phrase) -> tuple[list[Part], tuple[Word, ...]]:
    cues = [
        Part("adverb", changed(w, sense=_CUE_MODIFIERS[w.norm])) for w in phrase.modifiers if w.norm in _CUE_MODIFIERS
    ]
    if phrase.head is not None and phrase.head.lemma in ("total", "sum"):
        cues.append(Part("adverb", changed(phrase.head, sense="total")))
    return cues, tuple(word for word in phrase.modifiers if word.norm not in _CUE_MODIFIERS)


def as_clause(host: Predication, attribute: Phrase, value: Phrase, parts: list[Part]) -> Predication | None:
    """`attribute` is `value`, as a predication with the host's place, tense and standard."""
    head = attribute.head
    assert head is not None
    cues, modifiers = _cue_parts(attribute)
    parts = [*parts, *attribute.parts, *cues]
    bearer = attribute.of or attribute.owner
    if bearer is None and attribute.determiner is not None and attribute.determiner.sense == "possessive":
        bearer = possessor_pronoun(attribute.determiner)
    relative = attribute.relative or (attribute.of.relative if attribute.of and head.lemma in NUMBER_NOUNS else None)
    around = next(
        (
            part
            for part in parts
            if head.lemma == "distance" and part.word and part.word.norm == "around" and part.phrase
        ),
        None,
    )
    if around is not None:
        head, bearer, parts = (
            changed(head, lemma="perimeter"),
            around.phrase,
            [part for part in parts if part is not around],
        )
    if head.lemma in ("score", *_HOLDINGS) and modifiers:
        return None
    if head.lemma == "score":
        subject, verb = bearer, _verb("score", head)
        value = (
            value if value.head else changed(value, head=changed(head, lemma="point", norm="points", sense="plural"))
        )
    elif head.lemma == "change":
        subject, verb, value = bearer, _verb("get", head), value if value.head else changed(value, head=head)
    elif head.lemma in NUMBER_NOUNS:
        counted = _counted(attribute.of, value, modifiers)
        if counted is None:
            return None
        if attribute.of is not None and attribute.of.owner is not None:
            bearer, counted = attribute.of.owner, changed(counted, owner=None)
        elif attribute.of is not None:
            bearer = attribute.owner or (
                possessor_pronoun(attribute.determiner)
                if attribute.determiner and attribute.determiner.sense == "possessive"
                else None
            )
        subject, verb, value = bearer, _verb("have" if bearer else "be", head), counted
    elif head.lemma in _HOLDINGS:
        subject, verb = bearer, _verb("have" if bearer else "be", head)
        value = value if value.head else changed(value, head=changed(head, lemma="money", sense="singular"))
    elif head.lemma in _TAKINGS:
        if modifiers or attribute.of:
            return None
        subject, verb = bearer, _verb(_TAKINGS[head.lemma], head)
        value = value if value.head else changed(value, head=changed(head, lemma="money", sense="singular"))
    elif head.lemma in PRICE_NOUNS:
        if (
            bearer is not None
            and bearer.head is not None
            and bearer.head.lemma in ("purchase", "order", "item", "everything")
            and not bearer.amount
        ):
            bearer = None
        if bearer is None and modifiers:
            bearer = Phrase(
                attribute.span, changed(modifiers[-1], sense="singular"), modifiers[:-1], attribute.determiner
            )
        subject, verb = bearer, _verb("cost", head)
    elif bearer is not None and bearer.head is not None and bearer.head.lemma == "time":  # "the length of time"
        subject, verb = None, _verb("take", head)
        value = value if value.head else changed(value, head=bearer.head)
    else:
        if head.lemma == "side" and attribute.determiner is not None and attribute.determiner.sense == "each":
            parts.append(
                Part("adverb", changed(attribute.determiner, sense="harmless"))
            )  # The sides of a square are alike.
        if modifiers and bearer is None:
            return None
        subject, verb, value = bearer, _verb("be", head), changed(value, scale=changed(head, sense="aspect"))
    if relative is None or relative.verb is None:
        return replace(host, subject=subject, verb=verb, parts=[Part("object", phrase=value), *parts], passive=False)
    inner = predication_of(relative)
    inner = replace(
        inner, span=host.span, link=host.link, question=host.question, standard=host.standard, spans=host.spans
    )
    inner.cues += host.cues
    inner.parts += parts
    if inner.subject is None:
        inner.subject = value
    else:
        inner.parts.insert(0, Part("object", phrase=value))
    return inner


def _counted(things: Phrase | None, value: Phrase, modifiers: tuple[Word, ...]) -> Phrase | None:
    """ "the number of shells" and "5" make "5 shells"."""
    if modifiers:
        return None
    if things is None:
        return value
    things = changed(things, relative=None)
    if things.amount is not None or (
        things.head is not None
        and things.head.sense == "singular"
        and not has_trait(things, "mass", "unit")
        and things.determiner
    ):
        return None
    if value.head is None and value.of is None:
        return changed(things, span=value.span, amount=value.amount, determiner=None, parts=things.parts + value.parts)
    if (
        value.of is None
        and has_trait(value, "unit")
        and not has_trait(things, "unit")
        and things.head
        and things.head.lemma not in ("money", "time")
    ):
        return changed(value, of=changed(things, determiner=None))
    return value


def possessor_pronoun(word: Word) -> Phrase:
    senses = {"his": "male", "her": "female", "its": "thing", "their": "plural", "my": "speaker", "our": "speakers"}
    return Phrase(word.span, changed(word, sense=senses.get(word.norm, "hearer"), traits=frozenset({"pronoun"})))


def asked_value(phrase: Phrase) -> Phrase:
    """A bare "how much", at the words of `phrase`."""
    return Phrase(phrase.span, amount=Amount(asked=True))


def _what_amount(phrase: Phrase, verb: str) -> Phrase:
    """ "what amount of money" is "how much money"."""
    opening, head = phrase.determiner, phrase.head
    if (
        head is not None
        and head.norm == "what"
        and verb in ("weigh", "cost", "pay", "earn", "spend", "measure", "charge", "owe", "save")
    ):
        return Phrase(phrase.span, amount=Amount(asked=True, cues=(changed(head, norm="much"),)))
    if opening and opening.norm == "what" and head and head.lemma in ("length", "distance", "weight") and verb != "be":
        measure = changed(head, sense="aspect")  # "What length of pipe remains?"
        return Phrase(phrase.span, amount=Amount(asked=True, cues=(changed(opening, norm="much"),)), scale=measure)
    if opening is None or opening.norm != "what" or head is None or head.lemma not in NUMBER_NOUNS:
        return phrase
    return changed(phrase.of or Phrase(phrase.span), span=phrase.span, amount=Amount(asked=True), parts=phrase.parts)


def _converts(one: Phrase, other: Phrase) -> bool:
    """ "84 inches is how many feet?"."""
    return all(has_trait(side, "unit") and side.amount and not side.determiner for side in (one, other)) and is_asked(
        one
    ) != is_asked(other)


def commanded(predication: Predication) -> Predication:
    """ "Find the total cost" is "What is the total cost?"."""
    objects = predication.objects()
    orders = predication.link == "command" or (predication.verb.sense == "base" and predication.shares_subject)
    if not orders or len(objects) != 1 or predication.verb.lemma not in _ORDERS or objects[0].amount:
        return predication
    what = Phrase(predication.verb.span, changed(predication.verb, norm="what", traits=frozenset({"pronoun"})))
    parts = [part for part in predication.parts if part.kind != "particle"]
    return replace(
        predication,
        subject=what,
        verb=_verb("be", predication.verb),
        question=True,
        link="main",
        parts=parts,
        shares_subject=False,
    )


def reworded(predication: Predication) -> Predication:
    """The predication with any attribute noun turned into a clause."""
    predication = commanded(predication)
    subject = predication.subject
    others = [part for part in predication.parts if part.kind not in ("object", "asked")]
    if subject is None:
        return predication
    predication = (
        replace(
            predication,
            subject=_what_amount(subject, ""),
            parts=[
                changed(p, phrase=p.phrase and _what_amount(p.phrase, predication.verb.lemma))
                for p in predication.parts
            ],
        )
        if predication.question
        else predication
    )
    subject, objects = predication.subject or subject, predication.objects()
    if (
        predication.verb.lemma in ("be", "equal", "make", "mean")
        and len(objects) == 1
        and predication.question
        and _converts(subject, objects[0])
    ):
        asked, told = (subject, objects[0]) if is_asked(subject) else (objects[0], subject)
        return replace(
            predication,
            subject=None,
            verb=_verb("be", predication.verb),
            parts=[
                Part("object", phrase=asked),
                Part("preposition", changed(predication.verb, norm="in", sense="place"), told),
            ],
        )
    if predication.verb.lemma in ("be", "equal") and len(objects) == 1 and not predication.passive:
        left, right = (objects[0], subject) if is_asked(subject) else (subject, objects[0])
        if is_asked(right) and right.amount is None and right.determiner is None:
            right = asked_value(right)
        if left.head is not None and left.head.lemma == "side" and right.scale is not None and right.amount is not None:
            right = changed(right, scale=None)
        if is_attribute(left) and right.amount is not None:
            return as_clause(predication, left, right, others) or predication
        if is_attribute(right) and left.amount is not None and left.amount.number:
            return as_clause(predication, right, left, others) or predication
        sort = number_of(left) == "plural" and not (
            left.determiner or left.owner or left.amount or left.conjuncts or right.scale or asks_how_much(right)
        )
        if right.amount is not None and right.amount.asked and right.head is None and right.of is None and not sort:
            return replace(predication, subject=left, parts=[Part("object", phrase=right), *others])
        if (
            right.amount is not None
            and right.amount.asked
            and (right.scale or has_trait(right, "unit") or any(part.kind == "adjective" for part in right.parts))
            and not left.amount
        ):
            return replace(predication, subject=left, parts=[*others, Part("object", phrase=right)])
    if (
        predication.verb.lemma == "be"
        and predication.question
        and len(objects) == 1
        and objects[0].head is None
        and objects[0].determiner is not None
        and objects[0].determiner.norm in ("that", "this")
    ):
        return replace(predication, parts=others)  # "How much sugar is that?"
    if is_attribute(subject) and subject.head is not None and predication.verb.lemma != "be":
        return _changing_attribute(predication, subject)
    return predication


def _changing_attribute(predication: Predication, attribute: Phrase) -> Predication:
    """ "The number of members rose by 5" is "5 members rose"; "rose to 45" is a later state."""
    for part in predication.parts:
        if part.phrase is None or part.phrase.amount is None:
            continue
        others = [other for other in predication.parts if other is not part]
        to = part.word is not None and part.word.norm == "to"
        if to:
            others.append(Part("adverb", changed(predication.verb, sense="later")))
        clause = as_clause(predication, attribute, part.phrase, others)
        if clause is not None and not to:
            if not clause.parts or clause.parts[0].kind != "object":
                return predication
            clause.verb = predication.verb
            clause.parts[0] = Part("preposition", changed(predication.verb, sense="by"), clause.parts[0].phrase)
        return clause or predication
    return predication
