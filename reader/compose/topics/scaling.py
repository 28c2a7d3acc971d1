"""A stock that is scaled: "Bo doubles his shells", "the herd tripled", "she multiplies her savings by 4"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount, Kind, Mark
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.meanings import NOUNS, VERBS
from wordstep.lexicon.numbers import word_value
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, kind_of, last_kind, latest
from wordstep.reader.compose.phrases import has, has_number, is_attribute, is_each, is_measured, norm, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import owner_of, resolve
from wordstep.reader.compose.shares import stock


def scaling(draft: Draft, predication: Predication) -> bool:
    if (factor := _factor(predication)) is None:
        return False
    things = predication.objects[0] if predication.objects else predication.subject
    if things is None or is_measured(things) or not _happens_once(predication):
        return False
    if any(is_attribute(part.phrase) for part in predication.adjuncts):
        return False  # "They tripled in value" leaves their number as it is.
    if predication.subject is not None:
        resolve(draft, predication.subject)
    kind = _kind(draft, things)
    last = next((each for _, each in draft.recent() if each.kind.noun == kind.noun and not each.per), None)
    if last is None:
        return False
    owner = owner_of(draft, things) or (owner_of(draft, things.of) if things.of else None)
    marks = (Mark("agent", owner),) if owner else ()
    before = replace(stock(last, kind, "now", *marks), span=predication.span, event=draft.event - 1)
    before = replace(before, effect="price") if last.effect == "price" else before
    operands = [draft.state(draft.operand(NUMBER, predication.span, "scaling"), factor), draft.add(before)]
    after = draft.add(_recount(draft, before, last))
    if predication.lemma == "divide":
        draft.equate("product", "rate", "scaling", operands[1], (operands[0], after), predication.span)
    else:
        draft.equate("product", "rate", "scaling", after, operands, predication.span)
    return True


def _factor(predication: Predication) -> Number | None:
    verb = predication.verb
    if verb is None or verb.lemma not in VERBS["scaling"]:
        return None
    if (value := word_value(verb.norm)) is not None:
        return None if any(map(has_number, predication.phrases)) else Number(value, verb.span)
    by = [part.phrase for part in predication.parts if norm(part.word) == "by" and part.phrase]
    return number(by[0]) if by and (by[0].head is None or noun(by[0]) in NOUNS["occasion"]) else None


def _happens_once(predication: Predication) -> bool:
    is_repeated = any(is_each(part.phrase) or part.kind == "period" for part in predication.parts)
    return not (is_repeated or predication.question or predication.denied or predication.mode != "actual")


def _kind(draft: Draft, things: Phrase) -> Kind:
    """The things that are named, if the story counts them; else what it last counted."""
    kind = last_kind(draft) if has(things, "pronoun") else kind_of(draft, things)
    is_counted = latest(draft, lambda each: (each.noun, each.dimension) == (kind.noun, kind.dimension))
    return kind if is_counted else last_kind(draft)


def _recount(draft: Draft, before: Amount, last: Amount) -> Amount:
    marks = before.marks or (last.marks if last.effect in STATES else ())
    after = replace(before, status="told", rule="scaling", event=draft.event, marks=marks, cues=frozenset({"now"}))
    return replace(after, label=labels.midway(after))
