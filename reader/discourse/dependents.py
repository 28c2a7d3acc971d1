"""Infinitives and participles: each colours its host's verb, is a circumstance of it, or is a predication itself."""

from __future__ import annotations

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Clause, Part
from wordstep.reader.discourse.predications import OWN_TIME, Predication, absorb, has_amount, predication_of
from wordstep.reader.grammar.features import has_trait, is_money, is_quantified, numeral_of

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


def take_dependent(found: list[Predication], clause: Clause) -> None:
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
            absorb(host, inner)
            return
    mode = _catenative_mode(host, clause)
    if mode is not None:
        _flatten(host, inner, mode)
        return
    counted = [phrase for phrase in inner.objects() if phrase.amount and not is_money(phrase)]
    host_counts = has_amount(host) or host.link in ("to", "ing")
    if joiner is not None and joiner.sense in OWN_TIME and joiner.norm not in ("as", "since", "because"):
        inner.link, inner.tense = joiner.sense, host.tense
        found.append(inner)
    elif clause.link == "ing" and joiner is None and has_amount(clause) and _tells_the_outcome(inner):
        inner.tense, inner.link, inner.subject = (
            host.tense,
            "and",
            inner.subject if inner.verb.lemma == "leave" else None,
        )
        found.append(inner)
    elif (
        clause.link == "ing"
        and joiner is None
        and has_amount(clause)
        and not any(p.amount for p in host.objects())
        and not numeral_of(host.subject)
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

    elif (
        clause.link == "ing"
        and joiner is None
        and (inner.verb.lemma in ("use", "put", "place", "charge") or any(map(numeral_of, host.objects())))
        and has_amount(clause)
        and has_a_denominator(clause)
    ):
        inner.tense, inner.mode, inner.link = host.tense, host.mode, "and"  # "..., using 5 for each"
        found.append(inner)
    elif host.verb.lemma == "come" and has_amount(clause) and not host.parts:
        inner.tense, inner.link, inner.mode = host.tense, host.link, host.mode  # "another friend came to add 17"
        absorb(inner, host)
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
        merge_activity(host, inner)


def has_a_denominator(clause: Clause) -> bool:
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
    if host.verb.lemma in ("like", "love", "enjoy") and not has_amount(inner) and not has_amount(host):
        mode = "wish"  # A liking is no event.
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
    absorb(host, inner)


def merge_activity(host: Predication, inner: Predication) -> None:
    """ "needs 3 eggs to make a cake": the second verb and its objects are circumstances of the first."""
    host.parts.append(
        Part("activity", inner.verb if inner.negation is None else changed(inner.verb, lemma=f"not {inner.verb.lemma}"))
    )
    for part in inner.parts:
        is_object = part.kind == "object"
        host.parts.append(Part("preposition", changed(inner.verb, sense="aim"), part.phrase) if is_object else part)
    absorb(host, inner)


def _tells_the_outcome(inner: Predication) -> bool:
    """ "..., leaving 78", "..., making 64 in all", "..., bringing the total to 19"."""
    senses = {part.word.sense for part in inner.parts if part.word}
    total = "total" in senses or any(thing.head and thing.head.lemma == "total" for thing in inner.objects())
    return inner.verb.lemma == "leave" or (inner.verb.lemma in ("make", "bring") and total)
