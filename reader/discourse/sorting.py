"""Sorts the parts of a predication into amounts, denominators, circumstances and cues. No part is passed over."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Part, Phrase, Word
from wordstep.reader.discourse.attributes import ASPECTS, SCALES
from wordstep.reader.discourse.distribution import (
    assign_denominators,
    each_after_with,
    find_equal_amounts,
    find_frequency,
    find_one_of_each,
)
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.grammar.features import (
    has_trait,
    is_definite,
    is_money,
    is_person,
    number_of,
    numeral_of,
)

_ROLES = {"goal": "to", "source": "from", "among": "to", "topic": "about", "after": "after", "before": "before"}


_LOTS = {"collection", "group", "bunch", "variety", "supply", "assortment", "flock", "herd"}


_TOTALS = {"total", "sum", "combination"}


_HOLDERS_OF_AMOUNTS = {
    "capacity", "collection", "supply", "stock", "amount", "budget", "distance", "population", "average", "rate",
    "speed", "price", "cost", "length", "height", "weight", "depth", "width", "area", "perimeter", "salary", "wage",
    "fee", "allowance", "profit", "goal", "period", "span", "course", "balance", "deposit", "value", "volume",
}  # fmt: skip


_DUES = {"rent", "postage", "shipping", "tuition", "fare", "allowance", "change"}


def slots_of(predication: Predication) -> Slots:
    found = Slots()
    subject = predication.subject
    if predication.verb.lemma in ("remain", "survive"):
        found.cues.add("left")
    parts = list(predication.parts)
    if subject is not None and not (subject.head is not None and subject.head.norm == "there"):
        if (
            subject.head is None
            and subject.relative is not None
            and subject.relative.link == "ing"
            and subject.relative.verb
        ):
            found.activities.append(subject.relative.verb)
            parts += [
                Part("preposition", replace(subject.relative.verb, sense="aim"), p.phrase) if p.kind == "object" else p
                for p in subject.relative.parts
            ]
        else:
            _add(found, Slot("subject", subject))
            parts = [*(part for part in subject.parts if part.word and part.word.norm == "out of"), *parts]
            parts += [part for part in subject.parts if part.kind != "apposition" and part not in parts]
    asked = next((part for part in parts if part.kind == "asked"), None)
    stranded = next((part for part in parts if part.word and part.word.sense == "stranded"), None)
    if asked is not None and asked.phrase is not None:
        parts.remove(asked)
        opening = (
            Part("preposition", replace(stranded.word, sense=_stranded_sense(stranded.word)), asked.phrase)
            if stranded and stranded.word
            else asked
        )
        parts = [opening, *asked.phrase.parts, *(part for part in parts if part is not stranded)]
    by = next(
        (part for part in parts if part.word and part.word.norm == "by" and part.phrase and part.phrase.amount), None
    )
    if (
        by is not None
        and any(part.kind == "degree" for part in parts)
        and not any(part.kind == "object" for part in parts)
    ):
        parts = [Part("object", phrase=by.phrase), *(part for part in parts if part is not by)]  # "is taller by 3 feet"
    for part in each_after_with(parts):
        if (
            part.kind == "adverb"
            and part.word
            and part.word.norm == "right"
            and predication.verb.lemma in ("get", "answer", "spell", "guess")
        ):
            part = Part("manner", part.word)
        _sort_part(found, part)
        if part.kind == "object" and part.phrase is not None and part.phrase.amount and part.phrase.amount.asked:
            for inner in part.phrase.parts:
                _sort_part(found, inner)
    find_equal_amounts(found)
    find_frequency(found)
    find_one_of_each(found, predication)
    _find_out_of(found)
    objects = found.with_role("object")
    if len(objects) == 2:
        asked_first = objects[0].phrase.amount is not None and objects[0].phrase.amount.asked
        timed = next(
            (
                slot
                for slot in objects
                if has_trait(slot.phrase, "time") and "two_objects" not in predication.verb.traits
            ),
            None,
        )
        other = timed or objects[asked_first]
        lasting = (
            asked_first
            and objects[0].phrase.head is None
            and not is_person(other.phrase)
            and "two_objects" not in predication.verb.traits
        )
        other.role = (
            "time"
            if timed
            else "aim"
            if lasting
            else "to"
            if is_person(other.phrase) or predication.verb.lemma != "take"
            else "object_of"
        )
    if any(slot.is_each for slot in found.slots) or "each" in found.cues:
        assign_denominators(found)
    return found


def _stranded_sense(word: Word) -> str:
    return {
        "to": "goal",
        "into": "goal",
        "from": "source",
        "at": "place",
        "with": "with",
        "for": "for",
        "among": "among",
    }.get(word.norm, "topic")


def _find_out_of(found: Slots) -> None:
    """ "10 out of 25 pupils" is "10 of the 25 pupils"."""
    for part, whole in pairwise(found.slots):
        bare = part.is_counted and part.phrase.head is None and part.phrase.of is None
        if (
            bare
            and whole.word is not None
            and whole.word.norm == "in"
            and whole.phrase.head is None
            and (count := numeral_of(whole.phrase))
            and count.value > 1
        ):
            raise unsupported(whole.phrase, 'a share with "in"')  # "one in five"
        if (
            bare
            and whole.word is not None
            and whole.word.norm == "out of"
            and numeral_of(whole.phrase)
            and not whole.is_each
        ):
            part.phrase = replace(
                part.phrase, of=replace(whole.phrase, determiner=replace(whole.word, norm="the", sense="definite"))
            )
            found.slots.remove(whole)
            return


def _add(found: Slots, slot: Slot) -> None:
    phrase = slot.phrase
    while (
        phrase.head is not None and phrase.of is not None and phrase.amount is None and Slot("", phrase.of).is_counted
    ):
        lemma = phrase.head.lemma
        if lemma in _TOTALS:
            slot.cues.add("total")
        elif lemma not in _HOLDERS_OF_AMOUNTS and not (
            has_trait(phrase, "group") and number_of(phrase) == "singular" and not slot.is_each and phrase.of.head
        ):
            break
        scale = replace(phrase.head, sense="aspect") if lemma in ASPECTS else phrase.of.scale
        slot.cues |= {"start"} if any(word.norm in ("initial", "original") for word in phrase.modifiers) else set()
        phrase = replace(phrase.of, parts=phrase.parts, relative=phrase.relative or phrase.of.relative, scale=scale)
    head, opening = phrase.head, phrase.determiner
    if (
        head
        and head.lemma in _DUES
        and phrase.size
        and is_money(phrase.size)
        and not (opening or phrase.amount or phrase.owner)
    ):
        found.slots.append(Slot("for", Phrase(head.span, head)))  # "$40 rent" is $40 for rent.
        phrase = phrase.size
    elif (
        head
        and head.lemma in _LOTS
        and phrase.of
        and opening
        and opening.sense == "indefinite"
        and not phrase.of.amount
        and not phrase.modifiers
    ):
        phrase = replace(phrase.of, span=phrase.span, determiner=None)  # "a collection of shells" is just shells.
    elif (
        head
        and head.lemma in ("part", "portion")
        and phrase.of
        and not phrase.amount
        and not is_definite(phrase)
        and not phrase.modifiers
    ):
        phrase = Phrase(phrase.span, amount=Amount(quantifier=replace(head, sense="vague")), of=phrase.of)
    slot.phrase = phrase
    found.slots.append(slot)


def _latest_amount(found: Slots) -> Slot | None:
    return next((slot for slot in reversed(found.slots) if slot.is_counted), None)


def _sort_part(found: Slots, part: Part) -> None:
    word, phrase = part.word, part.phrase
    if part.kind in ("object", "asked") and phrase:
        _add(found, Slot("object", phrase))
    elif part.kind == "preposition" and word and phrase:
        _sort_preposition(found, word, phrase)
    elif part.kind == "extent" and phrase:
        for vehicle in found.with_role("object"):
            vehicle.role = "with"
        _add(found, Slot("object", phrase))
    elif part.kind == "time" and phrase:
        _add(found, Slot("time", phrase))
    elif part.kind == "shift" and word and phrase:
        found.spent.append(word)
        _add(found, Slot("ago" if word.norm in ("ago", "earlier") else "hence", phrase, word))
        found.cues |= {"later"} if word.norm == "later" else set()
    elif part.kind == "period" and word:
        unit = Word(word.span, word.sense, word.sense, word.sense, "singular", frozenset({"unit", "time"}))
        found.slots.append(Slot("per", Phrase(word.span, unit), word))
    elif part.kind == "than" and word:
        found.standard = phrase
        found.spent.append(word)
    elif part.kind == "degree" and word:
        _sort_degree(found, part, word)
    elif part.kind == "apposition" and phrase:
        _add(found, Slot("apposition", phrase))
        for inner in phrase.parts:
            _sort_part(found, inner)
    elif part.kind == "adjective" and word:
        measured = _latest_amount(found)
        if measured is not None and word.lemma in SCALES and has_trait(measured.phrase, "unit"):
            measured.phrase = replace(measured.phrase, scale=word)
        elif (
            measured is None or measured.role != "object" or word.lemma not in ("long", "tall", "high")
        ):  # "14 pages long"
            found.adjectives.append(word)
    elif part.kind == "adverb" and word:
        _sort_adverb(found, word)
    elif part.kind == "activity" and word:
        found.activities.append(word)
        found.doubt = word if word.lemma in ("include", "exclude") else found.doubt
    elif part.kind == "manner" and word:
        found.manners.append(word)
    elif part.kind == "particle" and word and word.norm in ("out", "away", "off"):
        found.absence = word


def _sort_preposition(found: Slots, word: Word, phrase: Phrase) -> None:
    if word.sense == "excluding" and (
        word.norm != "without" or phrase.amount or number_of(phrase) == "plural" or is_definite(phrase)
    ):
        found.doubt = word
    role = _ROLES.get(word.sense, word.sense)
    if role in ("after", "before") and not phrase.amount:
        found.cues.add("later" if role == "after" else "earlier")
    elif (
        has_trait(phrase, "unit")
        and word.norm == "in"
        and number_of(phrase) != "singular"
        and not (phrase.amount or phrase.determiner)
    ):
        role = "unit"
    elif role in ("place", "for", "by") and (word.norm == "during" or _is_time(phrase)):
        role = "time"
        found.cues |= {"by_then"} if word.norm == "by" else set()
    elif (
        role == "place" and phrase.head is not None and phrase.head.lemma in ("end", "start", "beginning") and phrase.of
    ):
        found.cues.add("end" if phrase.head.lemma == "end" else "start")
        role = "about"
    if word.norm in ("outside", "outside of") or (
        role == "place" and any(m.norm == "other" for m in phrase.modifiers) and number_of(phrase) == "plural"
    ):
        role = "elsewhere"
    if (
        word.sense == "goal"
        and role == "to"
        and word.norm == "into"
        and any(m.norm in ("equal", "identical") for m in phrase.modifiers)
    ):
        found.cues.add("equally")
    if word.sense == "among":
        found.cues.add("equally")
    found.spent.append(word)
    _add(found, Slot(role, phrase, word, {"within"} if role == "time" and word.norm in ("in", "within") else set()))


def _is_time(phrase: Phrase) -> bool:
    inner = phrase.conjuncts[0] if phrase.conjuncts else phrase.of if phrase.head is None and phrase.of else phrase
    return has_trait(inner, "time")


def _sort_degree(found: Slots, part: Part, word: Word) -> None:
    """ "3 years older", "$2 more": the word belongs to the amount before it."""
    scale = part.phrase.scale if part.phrase else word if word.sense == "comparative" else None
    measured = _latest_amount(found)
    if (
        measured is not None
        and measured.phrase.amount is not None
        and measured.phrase.amount.degree is not None
        and measured.phrase.amount.degree.norm == word.norm
    ):
        found.spent.append(word)  # "how many more stamps does he have more than"
        return
    if measured is None or measured.phrase.amount is None or measured.phrase.amount.degree is not None:
        vague = Phrase(part.span, amount=Amount(degree=word), scale=scale)
        found.slots.append(Slot("object" if not found.with_role("object") else "about", vague))
        return
    measured.phrase = replace(
        measured.phrase, amount=replace(measured.phrase.amount, degree=word), scale=scale or measured.phrase.scale
    )


def _sort_adverb(found: Slots, word: Word) -> None:
    found.spent.append(word)
    if word.sense in ("unsure", "respectively", "ago"):
        found.doubt = word
    elif (
        word.sense == "each"
        and (measured := _latest_amount(found))
        and measured.role != "subject"
        and measured.phrase.span[0] < word.span[0]
    ):
        measured.cues.add("each")
        found.cues.add("each")
    elif word.sense == "each":
        found.cues |= {"each", "subject_each"}
    elif word.sense != "harmless":
        found.cues.add(word.sense)
