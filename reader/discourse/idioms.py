"""Ways of saying "have", "cost" and the like in other words. Each rule rewords one; `plainly` tries them in turn."""

from __future__ import annotations

from dataclasses import replace

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Amount, Clause, Part, Phrase
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.grammar.features import (
    asks_how_much,
    has_trait,
    is_asked,
    is_definite,
    is_money,
    is_quantified,
    number_of,
    numeral_of,
)

_HAVING_WITH = {
    "start": "start",
    "begin": "start",
    "open": "start",
    "close": "end",
    "end": "end",
    "finish": "end",
    "wind": "end",
    "come": "harmless",
}
_TRAVELLING_WITH = {
    "leave": "start",
    "set": "start",
    "take": "start",
    "go": "start",
    "arrive": "harmless",
    "return": "end",
    "come": "end",
}
_PRICED = {"sell", "price", "go", "retail", "value", "be"}


def plainly(clause: Predication) -> Predication:
    for rule in _RULES:
        if (reworded := rule(clause)) is not None:
            return reworded
    return clause


def _part(clause: Predication, *words: str) -> Part | None:
    kinds = ("preposition", "particle", "adverb", "adjective")
    for part in clause.parts:
        if part.word and part.word.norm in words and part.kind in kinds:
            return part
    return None


def _objects(clause: Predication) -> list[Phrase]:
    return [part.phrase for part in clause.parts if part.kind == "object" and part.phrase]


def _amount_after(clause: Predication, *words: str) -> Phrase | None:
    """What the preposition governs, or the asked phrase that it was left behind by."""
    if (part := _part(clause, *words)) is None:
        return None
    phrase = part.phrase or next((part.phrase for part in clause.parts if part.kind == "asked"), None)
    return phrase if phrase is not None and is_quantified(phrase) else None


def _with_verb(
    clause: Predication, lemma: str, amount: Phrase | None = None, cue: str = "", dropping: tuple[str, ...] = ()
) -> Predication:
    """The clause with another verb, whose object is `amount` in place of the part that held it."""
    parts = [
        part for part in clause.parts if (amount is None or part.phrase is not amount) and part.kind not in dropping
    ]
    parts += [Part("object", phrase=amount)] if amount else []
    parts += [Part("adverb", changed(clause.verb, sense=cue))] if cue else []
    return replace(clause, verb=changed(clause.verb, lemma=lemma), parts=parts)


def _start_with(clause: Predication) -> Predication | None:
    """ "starts with 7", "began the day with 7", "is left with 7"."""
    lemma, held = clause.verb.lemma, _amount_after(clause, "with")
    left_with = (
        lemma == "be" and _part(clause, "left") and clause.subject is not None and not is_quantified(clause.subject)
    )
    if (
        held is None
        or not (lemma in _HAVING_WITH or left_with)
        or any(thing.amount or (is_quantified(thing) and lemma not in ("start", "begin")) for thing in _objects(clause))
    ):
        return None
    if lemma in ("open", "close") and _objects(clause):
        return None
    if lemma == "come" and (has_trait(held, "person") or _part(clause, "home", "back")):
        return None
    return _with_verb(clause, "have", held, _HAVING_WITH.get(lemma, "left"), dropping=("particle", "object"))


def _set_out_with(clause: Predication) -> Predication | None:
    """ "set out with $20", "came home with 8", "the tram left with 34 riders"."""
    lemma, held = clause.verb.lemma, _amount_after(clause, "with")
    if (
        held is None
        or clause.passive
        or lemma not in _TRAVELLING_WITH
        or any(map(is_quantified, _objects(clause)))
        or (lemma == "take" and _objects(clause))
    ):
        return None
    if has_trait(held, "person") and has_trait(clause.subject or held, "person", "name", "pronoun"):
        return None
    when = "end" if _part(clause, "home", "back") else _TRAVELLING_WITH[lemma]
    return _with_verb(clause, "have", held, when, dropping=("particle", "object", "preposition"))


def _have_cut_off(clause: Predication) -> Predication | None:
    """ "had 2 inches cut off"."""
    objects = _objects(clause)
    done = objects[0].relative if clause.verb.lemma in ("have", "get") and len(objects) == 1 else None
    if (
        done is None
        or not done.passive
        or done.verb is None
        or not any(p.word and p.word.norm == "off" for p in done.parts)
    ):
        return None
    others = [part for part in clause.parts if part.phrase is not objects[0]]
    return replace(
        clause, verb=done.verb, parts=[Part("object", phrase=changed(objects[0], relative=None)), *done.parts, *others]
    )


def _keep(clause: Predication) -> Predication | None:
    """ "kept 5" is to have 5 left, but "kept 5 of them" only sets a part aside."""
    words = {part.word.norm for part in clause.parts if part.word and part.kind != "activity"}
    if (
        (clause.verb.lemma == "raise" or (clause.verb.lemma == "keep" and clause.tense == "present"))
        and clause.mode == "actual"
        and not clause.passive
        and any(has_trait(things, "animal") for things in clause.objects())
        and (clause.verb.lemma == "raise" or not any(part.kind == "preposition" for part in clause.parts))
        and not clause.question
    ):
        return _with_verb(clause, "have")  # To keep hens is to have them.
    if (
        clause.verb.lemma != "keep"
        or not clause.objects()
        or words - {"for", "still", "only"}
        or clause.passive
        or any(part.kind == "preposition" and part.phrase and part.phrase.amount for part in clause.parts)
    ):
        return None
    for things in _objects(clause):
        if (things.head and things.head.lemma in ("rest", "remainder")) or (
            things.amount and (things.of or things.amount.factor)
        ):
            return None
    kept = _with_verb(clause, "have", cue="left", dropping=("preposition",))
    return replace(kept, parts=[*kept.parts, Part("adverb", changed(clause.verb, sense="kept"))])


def _leaving(clause: Predication) -> Predication | None:
    """ "..., leaving 78", "that left her with 6"."""
    objects, subject = _objects(clause), clause.subject
    if clause.verb.lemma != "leave" or len(objects) != 1:
        return None
    that = subject is not None and subject.head is None and subject.amount is None
    if not (that or (clause.verb.sense == "ing" and not clause.ongoing)):
        return None
    if (held := _amount_after(clause, "with")) is not None and not is_quantified(objects[0]):
        return replace(_with_verb(clause, "have", held, "left", dropping=("object",)), subject=objects[0])
    return replace(_with_verb(clause, "be", cue="left"), subject=None) if is_quantified(objects[0]) else None


def _call_for(clause: Predication) -> Predication | None:
    """ "calls for 3 cups", "asked for 2"."""
    wanted = _part(clause, "for")
    if clause.verb.lemma not in ("call", "ask") or _objects(clause) or wanted is None or clause.subject is None:
        return None
    return _with_verb(
        replace(clause, parts=[p for p in clause.parts if p is not wanted]),
        "need" if clause.verb.lemma == "call" else "request",
        wanted.phrase,
    )


def _have_room_for(clause: Predication) -> Predication | None:
    """ "has room for 9"."""
    objects, held = _objects(clause), _amount_after(clause, "for")
    if clause.verb.lemma not in ("have", "be") or len(objects) != 1 or held is None or objects[0].amount:
        return None
    if objects[0].head is None or objects[0].head.norm not in ("room", "space"):
        return None
    return replace(_with_verb(clause, "hold", held, dropping=("object",)), mode="able")


def _be_filled_with(clause: Predication) -> Predication | None:
    """ "is home to 34 frogs", "consists of 5 boys"."""
    lemma = clause.verb.lemma
    held = (
        _amount_after(clause, "to")
        if lemma == "be" and _part(clause, "home")
        else _amount_after(clause, "with")
        if lemma in ("have", "consist")
        else None
    )
    if held is None or clause.objects():
        return None
    return _with_verb(clause, "have", held, dropping=("particle",))


def _sell_for(clause: Predication) -> Predication | None:
    """ "sells for $3", "is priced at $3"."""
    price = _amount_after(clause, "for", "at")
    if clause.verb.lemma not in _PRICED or _objects(clause) or price is None or not is_money(price):
        return None
    if clause.subject is None or has_trait(clause.subject, "person", "name"):
        return None
    return replace(_with_verb(clause, "cost", price), passive=False)


def _come_to(clause: Predication) -> Predication | None:
    """ "the bill came to $15", "they add up to 60"."""
    total = _amount_after(clause, "to")
    if (
        total is None
        or _objects(clause)
        or not (clause.verb.lemma == "amount" or (clause.verb.lemma in ("come", "add") and is_money(total)))
    ):
        return None
    return _with_verb(clause, "be", total, "total", dropping=("particle",))


def _be_worth(clause: Predication) -> Predication | None:
    """ "is worth $3" is to cost it, and "is worth 5 points" is to have them."""
    worth, objects = _part(clause, "worth"), _objects(clause)
    if clause.verb.lemma != "be" or worth is None:
        return None
    if (
        clause.subject is not None and is_asked(clause.subject) and len(objects) == 1
    ):  # "How many points are 7 stars worth?"
        parts = [changed(part, phrase=clause.subject) if part.phrase is objects[0] else part for part in clause.parts]
        asked, clause = clause.subject, replace(clause, subject=objects[0], parts=parts)
        objects = [asked] if asked else []
    lemma = "cost" if not objects or is_money(objects[0]) or objects[0].head is None else "have"
    return _with_verb(replace(clause, parts=[part for part in clause.parts if part is not worth]), lemma)


def _stand_tall(clause: Predication) -> Predication | None:
    """ "stands 3 feet tall"."""
    objects = _objects(clause)
    measured = len(objects) == 1 and has_trait(objects[0], "length")
    return _with_verb(clause, "be") if clause.verb.lemma == "stand" and measured else None


def _take_in(clause: Predication) -> Predication | None:
    """ "took in $40" and "is paid $15" are to earn it."""
    money = [
        phrase
        for phrase in clause.objects()
        if is_money(phrase)
        or (phrase.head.lemma in ("money", "cash") if phrase.head else phrase.amount and phrase.amount.asked)
    ]
    inward = _part(clause, "in")
    if money and clause.verb.lemma == "pay" and clause.passive and clause.subject and not _part(clause, "by"):
        return replace(_with_verb(clause, "earn"), passive=False)
    if not money or clause.verb.lemma not in ("take", "bring") or inward is None or inward.kind != "particle":
        return None
    return _with_verb(clause, "earn", dropping=("particle",)) if is_money(money[0]) or asks_how_much(money[0]) else None


def _put_on_weight(clause: Predication) -> Predication | None:
    """ "put on 3 pounds"."""
    objects, on = _objects(clause), _part(clause, "on")
    if (
        clause.verb.lemma != "put"
        or on is None
        or on.kind != "particle"
        or len(objects) != 1
        or objects[0].of
        or not has_trait(objects[0], "mass", "unit")
    ):
        return None
    return _with_verb(clause, "gain", dropping=("particle",))


def _have_to_go(clause: Predication) -> Predication | None:
    """ "how many does she have to go?" asks what is left."""
    if (
        clause.verb.lemma != "go"
        or clause.mode != "need"
        or not any(part.kind == "asked" for part in clause.parts)
        or _part(clause, "to")
    ):
        return None
    going = _with_verb(clause, "have", cue="left")
    return replace(going, mode="actual", parts=[*going.parts, Part("activity", clause.verb)])


def _have_got(clause: Predication) -> Predication | None:
    """ "has got 5" is "has 5"."""
    perfect = any(word.norm in ("has", "have", "'s") for word in clause.cues)
    return (
        replace(_with_verb(clause, "have"), tense="present")
        if clause.verb.norm == "got" and perfect and not _part(clause, "from")
        else None
    )


def _beat_by(clause: Predication) -> Predication | None:
    """ "beat Ravi by 5 points" is to have 5 more than Ravi, and "lost to Ravi by 5" is to have 5 fewer."""
    by, to = _part(clause, "by"), _part(clause, "to")
    ahead = clause.verb.lemma in ("beat", "outscore", "defeat")
    rival = next(iter(_objects(clause)), None) if ahead else to.phrase if clause.verb.lemma == "lose" and to else None
    if (
        by is None
        or by.phrase is None
        or by.phrase.amount is None
        or by.phrase.amount.degree
        or rival is None
        or rival.amount
        or clause.passive
    ):
        return None
    more = changed(by.phrase.amount, degree=changed(clause.verb, sense="more" if ahead else "less"))
    others = [part for part in clause.parts if part is not by and part.phrase is not rival]
    standard = Clause(rival.span, "than", parts=(Part("object", phrase=rival),))
    return replace(
        clause,
        verb=changed(clause.verb, lemma="score"),
        parts=[Part("object", phrase=changed(by.phrase, amount=more)), *others],
        standard=[standard],
    )


def _be_parked(clause: Predication) -> Predication | None:
    """ "are parked at the mall" says that they are there."""
    if (
        not clause.passive
        or clause.verb.lemma not in ("park", "locate")
        or _part(clause, "by")
        or clause.subject is None
    ):
        return None
    return replace(_with_verb(clause, "be"), passive=False)


def _the_same_number(clause: Predication) -> Predication | None:
    """ "gave the same number to Ravi", with no "each", is "gave as many to Ravi"."""
    same = next(
        (
            thing
            for thing in _objects(clause)
            if thing.head
            and thing.head.lemma in ("number", "amount")
            and [word.norm for word in thing.modifiers] == ["same"]
        ),
        None,
    )
    phrases = [clause.subject, *(part.phrase for part in clause.parts)]
    each = any(part.word and part.word.sense in ("each", "per", "equally") for part in clause.parts) or any(
        p
        and (
            numeral_of(p)
            or number_of(p) == "plural"
            or (p.determiner and p.determiner.sense == "each")
            or (p.amount and p.amount.quantifier)
        )
        for p in phrases
    )
    if (
        same is None
        or each
        or (same.of is not None and same.of.conjuncts)
        or clause.question
        or clause.link not in ("main", "and")
        or clause.verb.lemma in ("be", "cost")
    ):
        return None
    as_many = changed(
        same.of or Phrase(same.span), span=same.span, amount=Amount(degree=changed(same.modifiers[0], sense="as"))
    )
    return replace(
        clause, parts=[changed(part, phrase=as_many) if part.phrase is same else part for part in clause.parts]
    )


def _making_a_total(clause: Predication) -> Predication | None:
    """ "..., making 64 in all" and "..., bringing the total to 19" tell how many there are then."""
    if clause.subject is not None or clause.verb.sense != "ing" or clause.verb.lemma not in ("make", "bring"):
        return None
    total = _amount_after(clause, "to")
    return _with_verb(clause, "be", total, "later", dropping=("object", "particle") if total else ())


def _be_made_with(clause: Predication) -> Predication | None:
    """ "A chime is made with 7 tubes"."""
    held = _amount_after(clause, "with", "from")
    if clause.verb.lemma != "make" or not clause.passive or clause.tense != "present" or held is None:
        return None
    general = clause.subject is not None and clause.subject.determiner is not None and not is_definite(clause.subject)
    return replace(_with_verb(clause, "have", held), passive=False) if general else None


_RULES = (
    _have_got, _leaving, _start_with, _set_out_with, _have_cut_off, _keep, _call_for, _have_room_for, _be_filled_with,
    _sell_for, _come_to, _be_worth, _stand_tall, _take_in, _put_on_weight, _have_to_go, _beat_by, _be_parked,
    _the_same_number, _making_a_total, _be_made_with,
)  # fmt: skip
