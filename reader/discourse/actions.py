"""What a predication's verb does: its class, given its particle, its voice and what it is said of."""

from __future__ import annotations

from dataclasses import replace

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.grammar.features import has_trait, is_money, is_person, is_quantified

# Intransitive verbs that only say that something is somewhere.
_POSTURES = {"be", "sit", "stand", "lie", "live", "hang", "perch", "wait", "exist", "remain", "stay", "park", "fit"}
_MEASURING = {"weigh": "weight", "measure": "", "last": "duration", "total": "", "equal": ""}
_HAVING_WITH = {"start": "start", "begin": "start", "end": "end", "finish": "end", "wind": "end", "come": "harmless"}
_TRAVELLING_WITH = {
    "leave": "start",
    "set": "start",
    "go": "start",
    "arrive": "harmless",
    "return": "end",
    "come": "end",
}
_PRICED = {"sell", "price", "go", "retail", "value"}
_PLAIN_PARTICLES = {
    "up",
    "back",
    "home",
    "there",
    "here",
    "along",
    "around",
    "over",
    "online",
    "inside",
    "outside",
    "in",
    "on",
    "down",
}


def in_active_voice(predication: Predication) -> Predication:
    if not predication.passive or predication.subject is None:
        return predication
    agent = next(
        (
            p
            for p in predication.parts
            if p.word and p.word.norm == "by" and p.phrase and not has_trait(p.phrase, "time", "unit")
        ),
        None,
    )
    parts = [part for part in predication.parts if part is not agent]
    if predication.objects():  # "He was given 7 shells"
        moved = Part("preposition", changed(predication.verb, norm="to", text="to", sense="goal"), predication.subject)
    else:
        moved = Part("object", phrase=predication.subject)
    return replace(predication, subject=agent.phrase if agent else None, parts=[moved, *parts], shares_subject=False)


def as_condition(predication: Predication, lexicon: Lexicon) -> Predication:
    """ "4 were broken" tells how they are, not what was done, unless the verb plainly moves things."""
    verb = predication.verb
    if (
        not predication.passive
        or any(part.kind != "adverb" for part in predication.parts)
        or predication.mode != "actual"
    ):
        return predication
    if (
        predication.subject is None
        or not is_quantified(predication.subject)
        or (lexicon.verb_class(verb.lemma) not in (None, "act") and verb.lemma != "break")
    ):
        return predication
    if not any(analysis.pos == "adj" for analysis in lexicon.analyses(verb.norm)) or (
        predication.question and verb.lemma != "break" and not predication.negation and predication.tense == "past"
    ):
        return predication
    return replace(
        predication, verb=changed(verb, lemma="be"), passive=False, parts=[*predication.parts, Part("adjective", verb)]
    )


def as_having(predication: Predication) -> Predication:
    """ "starts with 7" and "is left with 7" are ways to have 7; "sells for $3" is a way to cost it."""
    verb, parts = predication.verb, predication.parts
    words = {
        part.word.norm: part
        for part in parts
        if part.word and part.kind in ("preposition", "particle", "adverb", "adjective")
    }
    asked = next((part for part in parts if part.kind == "asked"), None)
    objects = [part for part in parts if part.kind == "object"]
    left_with = (
        verb.lemma == "be"
        and "left" in words
        and predication.subject is not None
        and not is_quantified(predication.subject)
    )
    if (verb.lemma in _HAVING_WITH or left_with) and not objects and "with" in words:
        held = words["with"].phrase or (asked and asked.phrase)
        if (
            held
            and is_quantified(held)
            and not (verb.lemma == "come" and (has_trait(held, "person") or "home" in words or "back" in words))
        ):
            cue = Part("adverb", changed(verb, sense=_HAVING_WITH.get(verb.lemma, "left")))
            kept = [part for part in parts if part not in (words["with"], asked) and part.kind != "particle"]
            return replace(
                predication, verb=changed(verb, lemma="have"), parts=[*kept, cue, Part("object", phrase=held)]
            )
    done = objects[0].phrase.relative if verb.lemma == "have" and len(objects) == 1 and objects[0].phrase else None
    if (
        done is not None
        and done.passive
        and done.verb is not None
        and any(p.word and p.word.norm == "off" for p in done.parts)
        and objects[0].phrase
    ):
        cut = Part("object", phrase=changed(objects[0].phrase, relative=None))  # "had 2 inches cut off"
        return replace(
            predication, verb=done.verb, parts=[cut, *done.parts, *(part for part in parts if part is not objects[0])]
        )
    along = words.get("with")
    if (
        verb.lemma in _TRAVELLING_WITH
        and along
        and along.phrase
        and is_quantified(along.phrase)
        and not any(is_quantified(p.phrase) for p in objects if p.phrase)
    ) and (
        is_money(along.phrase)
        or not has_trait(predication.subject or along.phrase, "person", "name", "pronoun")
        or not has_trait(along.phrase, "person")
    ):
        cue = Part("adverb", changed(verb, sense=_TRAVELLING_WITH[verb.lemma]))
        kept = [part for part in parts if part is not along and part.kind not in ("particle", "object", "preposition")]
        return replace(
            predication, verb=changed(verb, lemma="have"), parts=[Part("object", phrase=along.phrase), *kept, cue]
        )
    if verb.lemma == "keep" and (objects or asked) and not words.keys() - {"for", "still", "only"}:
        rest = any(
            (p.phrase and p.phrase.head and p.phrase.head.lemma in ("rest", "remainder"))
            or (p.phrase and p.phrase.amount and not p.phrase.amount.asked and (p.phrase.of or p.phrase.amount.factor))
            for p in objects
        )
        if not rest:
            return replace(
                predication,
                verb=changed(verb, lemma="have"),
                parts=[*(p for p in parts if p is not words.get("for")), Part("adverb", changed(verb, sense="left"))],
            )
    if (
        verb.lemma == "leave"
        and verb.sense == "ing"
        and not predication.ongoing
        and len(objects) == 1
        and objects[0].phrase
        and is_quantified(objects[0].phrase)
    ):
        return replace(
            predication,
            verb=changed(verb, lemma="be"),
            subject=None,
            parts=[*parts, Part("adverb", changed(verb, sense="left"))],
        )
    wanted = words.get("for")
    if (
        verb.lemma in ("call", "ask")
        and not objects
        and wanted
        and (wanted.phrase or asked)
        and predication.subject is not None
    ):
        kept = [
            Part("object", phrase=part.phrase) if part is wanted else part
            for part in parts
            if part is not wanted or wanted.phrase
        ]
        return replace(predication, verb=changed(verb, lemma="need" if verb.lemma == "call" else "request"), parts=kept)
    if (
        verb.lemma in ("have", "consist")
        and not objects
        and not asked
        and (held := words.get("with"))
        and held.phrase
        and is_quantified(held.phrase)
    ):
        return replace(
            predication, parts=[Part("object", phrase=held.phrase) if part is held else part for part in parts]
        )
    price = words.get("for") or words.get("at")
    if (
        verb.lemma in (*_PRICED, "be")
        and not objects
        and price
        and price.phrase
        and is_money(price.phrase)
        and predication.subject is not None
        and not has_trait(predication.subject, "person", "name")
    ):
        kept = [Part("object", phrase=price.phrase) if part is price else part for part in parts]
        return replace(predication, verb=changed(verb, lemma="cost"), parts=kept, passive=False)
    if verb.lemma == "be" and "worth" in words:
        priced = not objects or objects[0].phrase is None or is_money(objects[0].phrase)
        return replace(
            predication,
            verb=changed(verb, lemma="cost" if priced else "have"),
            parts=[p for p in parts if p is not words["worth"]],
        )
    return predication


def verb_and_action(predication: Predication, lexicon: Lexicon) -> tuple[str, str]:
    """The verb, with its particle where that gives it another sense, and its class ("" for none)."""
    lemma, objects = predication.verb.lemma, predication.objects()
    transitive = bool(objects)
    subject = predication.subject
    if lemma in _MEASURING or lemma in ("be", "have") or (lemma in _POSTURES and not transitive):
        return ("have" if lemma == "have" else lemma), "have"
    after = [
        p
        for p in predication.parts
        if p.word and p.kind in ("particle", "preposition") and p.span[0] > predication.verb.span[0]
    ]
    for part in after:
        assert part.word is not None
        if (
            part.kind == "preposition"
            and part.word.norm not in ("off", "out of", "off of", "away from")
            and (transitive or part is not after[0])
        ):
            continue
        if any(map(is_money, objects)) and lemma in ("make", "earn"):
            break
        particle = part.word.norm.split()[0].removesuffix("to") if part.word.norm != "to" else "to"
        for as_transitive in (
            (transitive, False) if part.kind == "particle" and particle in ("on", "off") else (transitive,)
        ):
            if action := lexicon.verb_class(lemma, particle, as_transitive):
                return f"{lemma} {particle}", action
        if (lemma, particle) == ("throw", "back"):
            return "throw back", "consume"
        if part.kind == "particle" and part.word.sense == "particle" and particle not in _PLAIN_PARTICLES:
            gone = particle == "away" or (
                particle == "off" and transitive and any(has_trait(p, "unit") for p in objects)
            )
            return f"{lemma} {particle}", ("remove" if transitive else "leave") if gone else ""
    action = lexicon.verb_class(lemma, "", transitive) or ""
    if lemma in ("cut", "slice", "saw", "break", "sort", "arrange", "separate", "group", "organize") and any(
        p.word and p.word.norm == "into" for p in after
    ):
        return lemma, "share"
    if action == "remain":
        return lemma, "have"
    carries = lemma in ("seat", "carry", "store", "accommodate") or (lemma == "take" and predication.mode == "able")
    if (lemma == "fit" and predication.tense != "past") or (
        carries and _is_thing(subject) and not any(has_trait(p, "time") for p in objects)
    ):
        return "hold", "have"
    if lemma == "take" and (
        any(has_trait(p, "time") or (p.scale and p.scale.lemma == "long") for p in objects) or _is_thing(subject)
    ):
        return lemma, "need"
    if (
        lemma == "go"
        and not transitive
        and any(
            part.word and part.word.norm in ("inside", "outside") and part.kind == "particle"
            for part in predication.parts
        )
    ):
        return "go home", "leave"
    if lemma == "go" and not transitive:
        homeward = any(part.word and part.word.norm == "home" for part in predication.parts)
        return ("go home", "leave") if homeward else (lemma, "")
    if lemma in ("make", "raise", "collect", "gain") and any(map(is_money, objects)):
        return lemma, "get"
    return lemma, action


def _is_thing(subject: Phrase | None) -> bool:
    if subject is None:
        return False
    return (
        not is_person(subject)
        or (subject.head is not None and subject.head.norm == "it")
        or (subject.head is None and bool(subject.relative))
    )


def measured_aspect(verb: str) -> str:
    return _MEASURING.get(verb, "")
