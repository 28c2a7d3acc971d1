"""How to say an amount, in the text's own words where they will serve."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Label
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import has, has_number, is_each, is_measured, is_person, is_plural, norm, sense
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot

_PLURAL_FORMS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SAID_ADVERBS = ("total", "start", "now", "left", "each", "equally")
_LOW_ENDS = ("short", "young", "light", "narrow", "shallow", "thin", "small", "low", "slow", "cheap")
_TAKING_A_TIME = ("be", "take", "spend", "need", "have", "last", "work")
_IRREGULAR = {"be": ("is", "are", "was", "were"), "have": ("has", "have", "had", "had")}
_OPENERS = (
    "the", "his", "her", "its", "their", "a", "an", "my", "our", "your", "each", "every", "they", "it", "he", "she",
    "we", "you", "this", "that", "these", "those", "one", "another", "all", "both", "some", "there",
)  # fmt: skip


def label_of(draft: Draft, predication: Predication, spot: Spot, kind: Kind) -> Label:
    label = _worded(draft, predication, spot, kind)
    is_fluent = _is_whole(draft, predication, spot) and not _misleads(label, predication, spot, kind)
    return label if is_fluent else replace(label, is_loose=True)


def _misleads(label: Label, predication: Predication, spot: Spot, kind: Kind) -> bool:
    """ "9 girls are boys", "Bo is 63 inches short", "Bo jumps 6 minutes", or a "they" that the text does not have."""
    is_sorting = spot.part is None and predication.lemma == "be" and bool(predication.objects) and not label.subject
    is_low_end = spot.phrase.scale is not None and label.tail.partition(" ")[0] in _LOW_ENDS
    is_bare_time = kind.dimension == "time" and spot.part is not None and spot.part.kind == "object"
    is_made_up = label.subject == "they" and predication.subject is not None and is_measured(predication.subject)
    return is_sorting or is_low_end or is_made_up or (is_bare_time and predication.lemma not in _TAKING_A_TIME)


def _is_whole(draft: Draft, predication: Predication, spot: Spot) -> bool:
    """Whether the label keeps enough of its clause to be a true sentence: no other number, and no idiom, is lost."""
    is_dependent = predication.host is not None or predication.link in ("relative", "ing")
    has_listed_times = any(part.kind == "time" and part.phrase and part.phrase.conjuncts for part in predication.parts)
    if predication.denied or is_dependent or has_listed_times or not predication.group:
        return False
    last = predication.group[-1]
    is_idiom = (
        all(each.lemma != last.lemma for each in draft.lexicon.analyses(last.norm)) and last.lemma not in _IRREGULAR
    )
    others = [phrase for phrase in predication.objects if phrase is not spot.whole]
    subject = predication.subject
    has_measured_subject = subject is not spot.whole and is_measured(subject) and not is_each(subject)
    return not (is_idiom or has_measured_subject or any(map(is_measured, others)))


def _worded(draft: Draft, predication: Predication, spot: Spot, kind: Kind) -> Label:
    subject, tail = predication.subject, _tail(draft, predication, spot.whole)
    if predication.group and predication.group[0].sense == "named":
        named = _lowered(draft.words(predication.group[0].span))
        return Label(named, "was" if "past" in predication.cues else "is", kind.singular, kind.plural, tail)
    if spot.part is None or subject is None or spot.part.kind == "within":
        return _as_subject(draft, predication, spot, kind, tail)
    who = _subject(draft, subject)
    verb = _verb(draft, predication, is_plural(subject) or who in ("I", "you", "they", "we"))
    scale = spot.phrase.scale
    if scale is not None and scale.sense == "attribute" and spot.part.kind != "object":
        return Label(f"the {scale.norm}", "is", kind.singular, kind.plural, tail)
    if scale is not None and scale.sense == "attribute" and predication.lemma == "have":
        verb += f" {'an' if scale.norm[0] in 'aeiou' else 'a'} {scale.norm} of"
    elif scale is not None and scale.sense not in ("attribute", "aspect") and predication.lemma == "be":
        tail = f"{scale.lemma} {tail}".strip()
    return Label(who, " ".join([verb, *_lead_up(draft, predication, spot.part)]), kind.singular, kind.plural, tail)


def _lowered(words: str) -> str:
    return words[0].lower() + words[1:] if words.partition(" ")[0].lower() in _OPENERS else words


def _sort_named(predication: Predication) -> Word | None:
    """The "boys" of "the rest are boys"."""
    if predication.lemma != "be" or predication.denied or not predication.objects:
        return None
    head = predication.objects[0].head
    return head if sense(head) == "plural" and predication.objects[0].determiner is None else None


def _as_subject(draft: Draft, predication: Predication, spot: Spot, kind: Kind, tail: str) -> Label:
    if spot.part is not None or any(map(is_measured, predication.objects)):
        return Label("there", "are", kind.singular, kind.plural)
    verb = _verb(draft, predication, plural=True)
    if (sort := _sort_named(predication)) is not None:
        plural = draft.words((predication.objects[0].span[0], sort.span[1]))
        return Label("there", verb, plural.removesuffix(sort.text) + sort.lemma, plural)
    is_located = all(part.kind not in ("adjective", "object") for part in predication.parts)
    is_there = predication.lemma == "be" and is_located and not predication.denied
    return Label("there" if is_there else "", verb, kind.singular, kind.plural, tail)


def _subject(draft: Draft, subject: Phrase) -> str:
    referent = draft.resolved.get(subject.span)
    if is_each(subject):
        return _lowered(draft.words((subject.span[0], (subject.of or subject.head or subject).span[1])))
    if is_measured(subject):
        return f"the {subject.head.norm}" if subject.head and not has(subject, "unit") else "they"
    written = draft.words(subject.span)
    is_called_so = (
        referent is not None and referent.words == written.lower() and is_person(subject) and not is_plural(subject)
    )
    return _lowered(written) if referent is None or is_called_so else referent.words


def _verb(draft: Draft, predication: Predication, plural: bool) -> str:
    """The verbs as a statement has them: "did eat" is "ate"."""
    group = predication.group
    if not group or (predication.link in ("to", "ing", "command") and len(group) == 1):
        return _finite(draft, predication.lemma or "have", "past" in predication.cues, plural)
    if len(group) > 1 and group[0].lemma == "do" and not predication.denied:
        first = _finite(draft, group[1].lemma, group[0].sense == "past", plural)
        return " ".join([first, *(word.norm for word in group[2:])])
    words = [word.norm if word.norm != "'s" else "is" for word in group]
    if predication.passive and len(group) == 1:
        words.insert(0, "is")
    return " ".join([_PLURAL_FORMS.get(words[0], words[0]) if plural else words[0], *words[1:]])


def _finite(draft: Draft, lemma: str, past: bool, plural: bool) -> str:
    if lemma in _IRREGULAR:
        return _IRREGULAR[lemma][2 * past + plural]
    return draft.lexicon.inflect(lemma, "past" if past else "base" if plural else "s")


def _lead_up(draft: Draft, predication: Predication, own: Part) -> list[str]:
    """What stands between the verb and the amount: a particle, a recipient, or the thing and its preposition."""
    words = [norm(part.word) for part in predication.parts if part.kind == "particle" and norm(part.word) != "there"]
    if own.kind == "object":
        others = [phrase for phrase in predication.objects if phrase is not own.phrase and not is_measured(phrase)]
        return words + [_named(draft, phrase) for phrase in others]
    return words + [_named(draft, phrase) for phrase in predication.objects] + ([own.word.norm] if own.word else [])


def _named(draft: Draft, phrase: Phrase) -> str:
    if is_measured(phrase):
        return f"the {phrase.head.norm}" if phrase.head and not has(phrase, "unit") else "this"
    referent = draft.resolved.get(phrase.span)
    is_name = referent is not None and bool(referent.gender) and has(phrase, "pronoun")
    return referent.words if referent and is_name else draft.words(phrase.span)


def _tail(draft: Draft, predication: Predication, own: Phrase) -> str:
    parts = [part for part in (*own.parts, *predication.parts) if part.phrase is not own]
    said = [part for part in parts if _is_said(part, own is predication.subject)]
    # "Now she has 3 left" is told as "has 3 left now".
    said.sort(
        key=lambda part: (part.kind != "adjective" and sense(part.word) != "left", _is_fronted(part, predication))
    )
    return " ".join(dict.fromkeys(filter(None, (_said(draft, part) for part in said))))


def _is_fronted(part: Part, predication: Predication) -> bool:
    return bool(predication.group) and part.span[0] < predication.group[-1].span[0]


def _is_said(part: Part, after_subject: bool) -> bool:
    if part.kind == "adverb":
        return sense(part.word) in _SAID_ADVERBS
    if part.kind in ("object", "adjective", "particle"):
        return after_subject and norm(part.word) != "there" and not is_measured(part.phrase)
    if norm(part.word) == "in" and part.phrase and has(part.phrase, "unit") and is_plural(part.phrase):
        return False  # "in minutes"
    is_rate = sense(part.word) == "per" or is_each(part.phrase)
    is_plain = not is_measured(part.phrase) or (is_rate and not has_number(part.phrase))
    return part.kind in ("preposition", "time", "period") and is_plain


def _said(draft: Draft, part: Part) -> str:
    words = draft.words(part.span).replace("/", "per ")
    is_name = part.word is None and part.phrase is not None and sense(part.phrase.head) in ("weekday", "month")
    return words if is_name or part.kind == "object" else words[:1].lower() + words[1:]
